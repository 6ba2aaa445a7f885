import { tellingTerms } from "../../extractors/meaning/telling.js";
import { ENTRY_KINDS } from "../api/records.js";
import type { ForgetResult } from "../api/scope.js";
import { fromRow, type StoredEntry, toEntry } from "../entries.js";
import type { ScopeContext } from "../runtime.js";
import type { Row } from "../store.js";

const MAX_TERMS = 16;
const MAX_MENTIONS = 100;

export const hasTerm = ({ terms }: Pick<Row, "terms">, term: string): boolean => ` ${terms} `.includes(` ${term} `);

/** The terms that would give a memory away, each with whether a memory that is not `doomed` has it too. */
export async function giveaways(context: ScopeContext, text: string, doomed: (id: string) => boolean) {
  const { runtime, name } = context;
  const found = [];
  for (const telling of tellingTerms(text).slice(0, MAX_TERMS)) {
    const request = { terms: [telling.term], filter: { kinds: ["memory"] }, limit: 20 };
    const { rows } = await runtime.store.match(name, request);
    found.push({ ...telling, shared: rows.some(({ id }) => !doomed(id)) });
  }
  return found;
}

/** Adds the entries that still mention what the forgotten memories said. They say something else too, so they stay. */
export async function withMentions(
  context: ScopeContext,
  result: ForgetResult,
  memories: readonly StoredEntry[],
): Promise<ForgetResult> {
  const { runtime, name } = context;
  if (memories.length === 0) return result;
  const telling = await giveaways(context, memories.map(({ text }) => text).join("\n"), () => false);
  const own = telling.filter(({ rare, shared }) => rare || !shared);
  const terms = own.map(({ term }) => term);
  const isMention = (row: Row): boolean => {
    const held = own.filter(({ term }) => hasTerm(row, term));
    return held.length > 1 || held.some(({ weak }) => !weak);
  };
  const { rows } = await runtime.store.match(name, { terms, filter: { kinds: ENTRY_KINDS }, limit: MAX_MENTIONS + 1 });
  const listed = new Set(result.candidates.map(({ id }) => id));
  const mentions = rows
    .filter((row) => !listed.has(row.id) && isMention(row))
    .map((row) => ({
      ...toEntry(fromRow(name, row)),
      score: terms.filter((term) => hasTerm(row, term)).length / terms.length,
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_MENTIONS);
  const candidates = [...result.candidates, ...mentions];
  if (rows.length <= MAX_MENTIONS) return { ...result, candidates };
  const note = `More than ${MAX_MENTIONS} entries still mention words of it. Forget by query to reach them all.`;
  return { ...result, candidates, notes: [...(result.notes ?? []), note] };
}
