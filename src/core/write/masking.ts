// Cleans the messages of one `observe`, with the secrets that only a conversation shows: answers and repeats.

import { answeredSecrets, asksForSecret } from "../../extractors/text/secrets/answers.js";
import { removedSecrets } from "../../extractors/text/secrets/repeats.js";
import { REDACTED } from "../../extractors/text/secrets/values.js";
import { withoutMedia } from "../../extractors/text/wrappers/media.js";
import { withoutReasoning } from "../../extractors/text/wrappers/reasoning.js";
import { stripWrappers } from "../../extractors/text/wrappers.js";
import { dataOf, type ThreadState, threadRowId } from "../bookkeeping.js";
import { threadGroup } from "../entries.js";
import { type Runtime, type ScopeContext, visitKey } from "../runtime.js";
import { tombstoneId, withoutForgotten } from "../tombstones.js";
import { redacted, storable } from "./clean.js";
import type { Draft } from "./draft.js";
import { identities } from "./identities.js";
import type { Sent } from "./transcript.js";

export interface Cleaned {
  text: string;
  /** The text with fewer of the steps applied, where that differs. */
  formerTexts: string[];
  hasSecret: boolean;
  /** What was redacted from it. */
  secrets: string[];
  /** The text before an answer or a repeat was redacted from it. */
  unmasked?: string;
}

export function cleanTurn(runtime: Runtime, { role, raw }: Sent): Cleaned {
  const plain = stripWrappers(raw);
  const spoken = withoutMedia(role === "assistant" ? withoutReasoning(plain) : plain);
  const text = redacted(runtime, spoken);
  const formerTexts = text === plain ? [] : [storable(plain), ...(spoken === plain ? [] : [redacted(runtime, plain)])];
  const secrets = text === spoken ? [] : removedSecrets(storable(spoken), text);
  return { text, formerTexts, secrets, hasSecret: text !== spoken || text.includes(REDACTED) };
}

const masked = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);

function mask(turn: Cleaned, text: string): void {
  if (text === turn.text) return;
  turn.formerTexts.push(turn.text);
  turn.unmasked ??= turn.text;
  turn.hasSecret = true;
  turn.text = text;
}

/** The caller's own `redact` decides whether passwords are redacted at all. */
const redactsPasswords = ({ redact }: Runtime): boolean => !redact('password: "a1!b2?c3"').includes("a1!b2?c3");

/** Whether a call's first message answers a stored request for a secret, or did when it was first given. */
async function opensWithAnswer(
  draft: Draft,
  threadId: string,
  sent: readonly Sent[],
  [plain, text]: [string, string],
): Promise<boolean> {
  const [first, second] = sent as [Sent, Sent | undefined];
  const [id, plainId] = [identities(threadId)(first, text), identities(threadId)(first, plain)];
  const rows = await draft.rowsById([threadRowId(threadId), id, tombstoneId(id), plainId, tombstoneId(plainId)]);
  // A transcript that is given again from its start does not answer its own last turn.
  if (second && plainId !== id && (rows.has(plainId) || rows.has(tombstoneId(plainId)))) return false;
  const [old, { nextSeq = 0 } = {}] = [rows.get(id), dataOf<ThreadState>(rows.get(threadRowId(threadId)))];
  const hasId = first.message.id !== undefined;
  if (hasId && (old?.text === text || withoutForgotten(text, rows.get(tombstoneId(id))) === "")) return true;
  const seqs = [(hasId && old ? old.seq : nextSeq) - 1, (old?.seq ?? -2) + 1];
  const spans = seqs.map((seq) => [{ group: threadGroup(threadId), from: seq, to: seq }]);
  const [[before] = [], [after] = []] = await draft.readAll(spans.map((span) => ({ kinds: ["message"], spans: span })));
  if (before && (asksForSecret(before.text) || before.id === id)) return true;
  const opening = after?.text.split(REDACTED)[0]?.slice(0, 40);
  return !hasId && opening !== undefined && second?.raw.includes(opening) === true;
}

/** Redacts bare answers to requests for a secret, and the secret where the next turn says it back. */
export async function maskAnswers(
  draft: Draft,
  threadId: string,
  sent: readonly Sent[],
  cleaned: Map<number, Cleaned>,
) {
  const { runtime } = draft.context;
  for (const [position, turn] of cleaned) {
    const secrets = answeredSecrets(turn.text);
    if (secrets.length === 0 || !redactsPasswords(runtime)) continue;
    const before = sent[position - 1];
    const isAnswer = before
      ? asksForSecret(stripWrappers(before.raw))
      : await opensWithAnswer(draft, threadId, sent, [turn.text, masked(turn.text, secrets)]);
    if (!isAnswer) continue;
    mask(turn, masked(turn.text, secrets));
    turn.secrets.push(...secrets);
    const reply = cleaned.get(position + 1);
    const distinctive = secrets.filter(({ length }) => length >= 6);
    if (reply) mask(reply, masked(reply.text, distinctive));
  }
}

/** Redacts the secrets of this call and of recent ones wherever it repeats them. False if a known message repeats one too. */
export function maskRepeats(
  context: ScopeContext,
  threadId: string,
  sent: readonly Sent[],
  cleaned: Map<number, Cleaned>,
): boolean {
  const { runtime } = context;
  // One that has a known format is redacted anyway.
  const found = [...cleaned.values()]
    .flatMap(({ secrets }) => secrets)
    .filter((secret) => runtime.redact(secret) === secret);
  const repeats = runtime.secrets.repeatsIn(visitKey(context, threadId), runtime.now(), found);
  if (!repeats) return true;
  for (const turn of cleaned.values()) mask(turn, turn.text.replace(repeats, REDACTED));
  return sent.every(({ raw }, position) => cleaned.has(position) || raw.search(repeats) < 0);
}

/** Another text of a thread, such as a title or a command, without the secrets that its messages had. */
export function withoutRepeats(context: ScopeContext, threadId: string, text: string): string {
  const { secrets, now } = context.runtime;
  const repeats = secrets.repeatsIn(visitKey(context, threadId), now());
  return repeats ? text.replace(repeats, REDACTED) : text;
}
