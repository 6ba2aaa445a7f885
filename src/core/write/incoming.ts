import { MEDIA } from "../../extractors/text/wrappers/media.js";
import type { ObserveInput } from "../api/inputs.js";
import { pacer } from "../async.js";
import { dataOf, type ThreadState, threadRowId } from "../bookkeeping.js";
import type { StoredEntry } from "../entries.js";
import { iso, toEpoch } from "../time.js";
import { labelsOf } from "./clean.js";
import type { Draft } from "./draft.js";
import { identities } from "./identities.js";
import { type Cleaned, cleanTurn, maskAnswers, maskRepeats } from "./masking.js";
import { type Checkpoint, MIN_CHECKPOINT, recognise, type Sent } from "./transcript.js";

type Fields = "id" | "text" | "messageId" | "role" | "speaker" | "timeZone" | "tags" | "metadata";

export type Incoming = Pick<StoredEntry, Fields> & {
  at?: string;
  /** For a message without an id of the caller's: what it was stored as by releases that cleaned less. */
  former: { id: string; text: string }[];
};

/** With more new messages than this, looking for each among the known ones costs more than cleaning those. */
const MAX_LOOKALIKE_SEARCHES = 100;

/** Cleans the messages that the checkpoint does not vouch for, by their positions. */
async function cleanUnknown(
  draft: Draft,
  threadId: string,
  sent: readonly Sent[],
  checkpoint?: Checkpoint,
): Promise<{ cleaned: Map<number, Cleaned>; next: ReturnType<typeof recognise>["next"] }> {
  const { isKnown, next } = recognise(sent, checkpoint);
  const pause = pacer();
  const cleaned = new Map<number, Cleaned>();
  for (const [position, message] of sent.entries()) {
    if (isKnown(position)) continue;
    cleaned.set(position, cleanTurn(draft.context.runtime, message));
    await pause();
  }
  await maskAnswers(draft, threadId, sent, cleaned);
  const isMasked = maskRepeats(draft.context, threadId, sent, cleaned);
  // The fingerprint cannot notice that a secret has given way to ordinary words.
  const isStale = !isMasked || checkpoint?.secret.some((position) => !cleaned.get(position)?.hasSecret);
  return isStale ? cleanUnknown(draft, threadId, sent) : { cleaned, next };
}

/** Cleaning only cuts, so a message that cleans to this text holds this part of it as it is. */
const longestPart = (text: string): string =>
  text
    .slice(0, 2000)
    .replaceAll(MEDIA, "\n")
    .split(/[\n\uFFFD]/)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));

/** The messages worth keeping, cleaned and with their identity, less those that the thread's checkpoint knows. */
export async function readIncoming(
  draft: Draft,
  input: ObserveInput,
  sent: readonly Sent[],
): Promise<{ incoming: Incoming[]; checkpoint?: Checkpoint }> {
  const { runtime, timeZone: scopeZone } = draft.context;
  const { threadId } = input;
  const rowId = threadRowId(threadId);
  const row = sent.length < MIN_CHECKPOINT ? undefined : (await draft.rowsById([rowId])).get(rowId);
  const { cleaned, next } = await cleanUnknown(draft, threadId, sent, dataOf<ThreadState>(row)?.checkpoint);
  const pause = pacer();

  // A known message is not stored again, but it counts as an occurrence of its text.
  const counted = [...cleaned].flatMap(([position, { text, hasSecret, unmasked }]) =>
    sent[position]?.message.id === undefined ? (unmasked ?? (hasSecret || !text ? [] : text)) : [],
  );
  const parts = counted.length > MAX_LOOKALIKE_SEARCHES ? [""] : counted.map(longestPart);
  const idOf = identities(threadId);
  const incoming = new Map<string, Incoming>();
  for (const [position, given] of sent.entries()) {
    const { message, role, raw } = given;
    const { text, formerTexts = [] } = cleaned.get(position) ?? {};
    const messageId = message.id === undefined ? undefined : String(message.id);
    if (text === undefined && messageId === undefined && parts.some((part) => raw.includes(part))) {
      idOf(given, cleanTurn(runtime, given).text);
    }
    if (!text) continue;
    const { speaker = message.name, timeZone, at } = message;
    const id = idOf(given, text);
    const texts = new Set(messageId === undefined ? formerTexts : []);
    const former = [...texts].map((was) => ({ id: idOf(given, was, true), text: was }));
    const { tags, metadata } = labelsOf(draft.context, input, message);
    const saidAt = at === undefined ? undefined : iso(toEpoch(at, timeZone ?? scopeZone));
    // Of two with one id, the later text wins.
    incoming.set(id, { id, former, text, messageId, role, speaker, timeZone, tags, metadata, at: saidAt });
    await pause();
  }
  const withSecrets = [...cleaned].flatMap(([position, { hasSecret }]) => (hasSecret ? position : []));
  return { incoming: [...incoming.values()], checkpoint: next(withSecrets) };
}
