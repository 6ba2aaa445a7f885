import { messageText } from "../../extractors/text/messages.js";
import { lostSentences } from "../../extractors/text/restating.js";
import { readActions, storeActions } from "../actions/keep.js";
import type { ObserveInput } from "../api/inputs.js";
import type { ObserveResult } from "../api/scope.js";
import { dataOf, newThread, type ThreadState, threadRow, threadRowId } from "../bookkeeping.js";
import { type StoredEntry, toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import { LIMITS } from "../fields.js";
import { hash, messageEntryId } from "../ids.js";
import type { ScopeContext } from "../runtime.js";
import { iso, stamp, toEpoch } from "../time.js";
import { tombstoneId, withoutForgotten } from "../tombstones.js";
import { cleanText, labelsOf } from "./clean.js";
import { scheduleDigest } from "./digest.js";
import type { Draft } from "./draft.js";
import { type DrawnFact, factsIn, toMemories } from "./facts.js";
import { turnsBefore } from "./previous.js";
import { createdIn, reconcile } from "./reconcile.js";
import { retractFacts, trimSummaries } from "./retract.js";
import { storeTitle } from "./title.js";
import { transact } from "./transact.js";

type Incoming = Pick<
  StoredEntry,
  "id" | "text" | "messageId" | "role" | "speaker" | "timeZone" | "tags" | "metadata"
> & {
  at?: string;
};

/** The messages worth keeping, cleaned and with their identity. Of two with one id, the later text wins. */
function prepare(context: ScopeContext, input: ObserveInput): Incoming[] {
  const { threadId, messages } = input;
  const prepared = new Map<string, Incoming>();
  const occurrences = new Map<string, number>();
  for (const [index, message] of messages.entries()) {
    const { role, speaker, timeZone, at } = message;
    if (role !== "user" && role !== "assistant") continue;
    const raw = messageText(message);
    if (raw.length > LIMITS.messageChars) {
      throw new MemoryError(
        "invalid_input",
        `input.messages[${index}].content: over ${LIMITS.messageChars} characters`,
      );
    }
    const text = cleanText(context.runtime, raw);
    if (text === "") continue;
    const messageId = message.id === undefined ? undefined : String(message.id);
    let identity = messageId;
    if (identity === undefined) {
      const content = hash(threadId, role, speaker ?? "", text);
      const occurrence = occurrences.get(content) ?? 0;
      occurrences.set(content, occurrence + 1);
      // No caller's id can hold NUL, so the two kinds of identity cannot meet.
      identity = `${content}\0${occurrence}`;
    }
    const id = messageEntryId(threadId, identity);
    const { tags, metadata } = labelsOf(context, input, message);
    const saidAt = at === undefined ? undefined : iso(toEpoch(at, timeZone ?? context.timeZone));
    prepared.set(id, {
      id,
      text,
      messageId,
      role,
      speaker: speaker ?? message.name,
      timeZone,
      tags,
      metadata,
      at: saidAt,
    });
  }
  return [...prepared.values()];
}

interface Stored {
  message: StoredEntry;
  /** The text before an edit. */
  was?: string;
}

async function storeMessages(draft: Draft, threadId: string, incoming: readonly Incoming[]): Promise<Stored[]> {
  const { name: scope, timeZone } = draft.context;
  const rowId = threadRowId(threadId);
  const rows = await draft.rowsById([rowId, ...incoming.flatMap(({ id }) => [id, tombstoneId(id)])]);
  const thread = dataOf<ThreadState>(rows.get(rowId)) ?? newThread(threadId, draft.now, timeZone, stamp());
  const recordedAt = iso(draft.now);
  const stored: Stored[] = [];
  for (const fields of incoming) {
    const old = rows.get(fields.id);
    const text = withoutForgotten(fields.text, rows.get(tombstoneId(fields.id)));
    if (text === "" || text === old?.text) continue;
    const at = fields.at ?? (old ? iso(old.at) : recordedAt);
    const seq = old?.seq ?? thread.nextSeq++;
    const message: StoredEntry = { ...fields, scope, kind: "message", text, at, recordedAt, threadId, seq };
    draft.save(message);
    stored.push({ message, was: old?.text });

    const atMs = Date.parse(at);
    const first = thread.messageCount === 0;
    thread.startedAt = first ? atMs : Math.min(thread.startedAt, atMs);
    thread.lastAt = first ? atMs : Math.max(thread.lastAt, atMs);
    if (!old) thread.messageCount++;
  }
  if (stored.some(({ was }) => was === undefined)) scheduleDigest(draft, thread);
  if (stored.length > 0) draft.put(threadRow(thread));
  return stored;
}

export async function observe(context: ScopeContext, input: ObserveInput): Promise<ObserveResult> {
  if ((input.origin ?? "user") !== "user") return { stored: 0, memories: [] };
  const { messages, actions } = input.keepActions ? await readActions(context, input) : { ...input, actions: [] };
  const incoming = prepare(context, { ...input, messages });
  if (incoming.length + actions.length === 0 && !input.title) return { stored: 0, memories: [] };

  // A retry after a conflict must not run the caller's extractors again.
  const extracted = new Map<string, { text: string; facts: DrawnFact[] }>();
  const factsOf = (message: StoredEntry, previous: StoredEntry[]): DrawnFact[] => {
    const known = extracted.get(message.id);
    if (known?.text === message.text) return known.facts;
    const facts = factsIn(context, message, input, previous);
    extracted.set(message.id, { text: message.text, facts });
    return facts;
  };

  return transact(context, async (draft) => {
    const stored = await storeMessages(draft, input.threadId, incoming);
    const labelled = actions.map((action) => ({ ...action, ...labelsOf(context, input, action) }));
    const acted = input.keepActions && { actions: await storeActions(draft, input.threadId, labelled) };
    if (input.title) await storeTitle(draft, input.threadId, input.title);
    const toRead = input.extract === false ? [] : stored.map(({ message }) => message);
    const before = await turnsBefore(draft, toRead);
    const statements = toRead.flatMap((message) => toMemories(draft, message, factsOf(message, before(message))));
    const edits = stored.filter(({ was }) => was !== undefined);
    if (edits.length > 0) {
      await retractFacts(draft, new Set(edits.map(({ message }) => message.id)), statements);
      const withdrawn = edits.map(({ message, was = "" }) => ({
        message,
        sentences: lostSentences(was, message.text),
      }));
      await trimSummaries(draft, withdrawn);
    }
    const outcomes = await reconcile(draft, statements);
    return { stored: stored.length, ...acted, memories: createdIn(outcomes).map(toEntry) };
  });
}
