import { answeredSecrets, asksForSecret } from "../../extractors/text/secrets/answers.js";
import { removedSecrets, repeatsOf } from "../../extractors/text/secrets/repeats.js";
import { REDACTED } from "../../extractors/text/secrets/values.js";
import { MEDIA, withoutMedia } from "../../extractors/text/wrappers/media.js";
import { withoutReasoning } from "../../extractors/text/wrappers/reasoning.js";
import { stripWrappers } from "../../extractors/text/wrappers.js";
import type { ObserveInput } from "../api/inputs.js";
import { pacer } from "../async.js";
import { dataOf, type ThreadState, threadRowId } from "../bookkeeping.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import { hash, messageEntryId } from "../ids.js";
import type { Runtime } from "../runtime.js";
import { iso, toEpoch } from "../time.js";
import { tombstoneId, withoutForgotten } from "../tombstones.js";
import { labelsOf, redacted, storable } from "./clean.js";
import type { Draft } from "./draft.js";
import { type Checkpoint, MIN_CHECKPOINT, recognise, type Sent } from "./transcript.js";

type Fields = "id" | "text" | "messageId" | "role" | "speaker" | "timeZone" | "tags" | "metadata";

export type Incoming = Pick<StoredEntry, Fields> & {
  at?: string;
  /** For a message without an id of the caller's: what it was stored as by releases that cleaned less. */
  former: { id: string; text: string }[];
};

interface Cleaned {
  text: string;
  /** The text with fewer of the steps applied, where that differs. */
  formerTexts: string[];
  hasSecret: boolean;
  /** What was redacted from it. */
  secrets: string[];
  /** The text before an answer or a repeat was redacted from it. */
  unmasked?: string;
}

/** With more new messages than this, looking for each among the known ones costs more than cleaning those. */
const MAX_LOOKALIKE_SEARCHES = 100;

function clean(runtime: Runtime, { role, raw }: Sent): Cleaned {
  const plain = stripWrappers(raw);
  const spoken = withoutMedia(role === "assistant" ? withoutReasoning(plain) : plain);
  const text = redacted(runtime, spoken);
  const formerTexts = text === plain ? [] : [storable(plain), ...(spoken === plain ? [] : [redacted(runtime, plain)])];
  const secrets = text === spoken ? [] : removedSecrets(storable(spoken), text);
  return { text, formerTexts, secrets, hasSecret: text !== spoken || text.includes(REDACTED) };
}

const masked = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);

function mask(cleaned: Cleaned, text: string): void {
  if (text !== cleaned.text)
    Object.assign(cleaned, {
      text,
      formerTexts: [...cleaned.formerTexts, cleaned.text],
      hasSecret: true,
      unmasked: cleaned.unmasked ?? cleaned.text,
    });
}

/** Gives each message its id. Without one of the caller's, that is its content and how often that has come before. */
function identities(threadId: string) {
  const [current, former] = [new Map<string, number>(), new Map<string, number>()];
  return ({ message: { id, speaker = "" }, role }: Sent, text: string, isFormer = false): string => {
    if (id !== undefined) return messageEntryId(threadId, String(id));
    const content = hash(threadId, role, speaker, text);
    const occurrence = (current.get(content) ?? 0) + (isFormer ? (former.get(content) ?? 0) : 0);
    const counts = isFormer ? former : current;
    counts.set(content, (counts.get(content) ?? 0) + 1);
    // No caller's id can hold NUL, so the two kinds of identity cannot meet.
    return messageEntryId(threadId, `${content}\0${occurrence}`);
  };
}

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
async function maskAnswers(draft: Draft, threadId: string, sent: readonly Sent[], cleaned: Map<number, Cleaned>) {
  const { runtime } = draft.context;
  for (const [position, turn] of cleaned) {
    // The caller's own `redact` decides whether passwords are redacted at all.
    const secrets = answeredSecrets(turn.text);
    if (secrets.length === 0 || runtime.redact('password: "a1!b2?c3"').includes("a1!b2?c3")) continue;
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

/** Redacts the secrets of any message wherever the call repeats them. False if a known message repeats one too. */
function maskRepeats(runtime: Runtime, sent: readonly Sent[], cleaned: Map<number, Cleaned>): boolean {
  const secrets = [...cleaned.values()].flatMap((turn) => turn.secrets);
  const repeats = repeatsOf(secrets.filter((secret) => runtime.redact(secret) === secret));
  if (!repeats) return true;
  for (const turn of cleaned.values()) mask(turn, turn.text.replace(repeats, REDACTED));
  return sent.every(({ raw }, position) => cleaned.has(position) || raw.search(repeats) < 0);
}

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
    cleaned.set(position, clean(draft.context.runtime, message));
    await pause();
  }
  await maskAnswers(draft, threadId, sent, cleaned);
  const isMasked = maskRepeats(draft.context.runtime, sent, cleaned);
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
      idOf(given, clean(runtime, given).text);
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
