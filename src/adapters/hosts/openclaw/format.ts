import type { Entry, Receipt } from "../../../core/api/records.js";
import type { Scope } from "../../../core/api/scope.js";
import { localDate } from "../../../extractors/text/zones.js";
import { oneLine } from "../cli/output.js";

const LINE_CHARS = 240;
const CUTS_SHOWN = 5;

export const excerpt = (text: string): string => oneLine(text, LINE_CHARS);

export function entryLine({ text, speaker, role, kind, at, id }: Entry, timeZone: string): string {
  const who = speaker ?? (kind === "message" ? role : undefined);
  return `- ${excerpt(who ? `${who}: ${text}` : text)} (${localDate(Date.parse(at), timeZone)}, ${id})`;
}

const REASONS: Partial<Record<Receipt["reason"], string>> = {
  injected: "memories were added to the prompt",
  "no-match": "nothing matched",
  "all-cut": "every match was left out",
  greeting: "the message was only a greeting",
  fault: "it failed",
};

/** A receipt holds no text, so each entry is read again. What has been forgotten since stays forgotten. */
export async function explain(receipt: Receipt, scope: Scope): Promise<string> {
  const { reason, chosen, cut, minScore, tokens, maxTokens, durationMs, faults } = receipt;
  const describe = async (id: string, score: number, note: string) =>
    `- ${score.toFixed(2)} ${note}: ${excerpt((await scope.get(id))?.text ?? "(forgotten)")}`;
  const items = await Promise.all([
    ...chosen.map(({ id, score }) => describe(id, score, "used")),
    ...cut.slice(0, CUTS_SHOWN).map((item) => {
      return describe(item.id, item.score, item.reason === "excluded" ? "already in the system prompt" : item.reason);
    }),
  ]);
  return [
    `Last recall: ${REASONS[reason] ?? reason}.`,
    `Floor ${minScore}, ${tokens} of ${maxTokens} tokens, ${Math.round(durationMs)} ms.`,
    ...items,
    ...faults.map(({ code }) => `Fault: ${code}. The gateway's log has the details.`),
  ].join("\n");
}
