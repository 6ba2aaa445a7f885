import { extended } from "../../extractors/extended.js";
import { lostSentences } from "../../extractors/text/restating.js";
import { withWorkFacts } from "../actions/facts.js";
import { readActions, storeActions } from "../actions/keep.js";
import type { ObserveInput } from "../api/inputs.js";
import type { ObserveResult } from "../api/scope.js";
import { dataOf, newThread, type ThreadState, threadRow, threadRowId } from "../bookkeeping.js";
import { type StoredEntry, toEntry } from "../entries.js";
import type { ScopeContext } from "../runtime.js";
import type { Row } from "../store.js";
import { iso, stamp } from "../time.js";
import { tombstoneId, withoutForgotten } from "../tombstones.js";
import { labelsOf } from "./clean.js";
import { scheduleDigest } from "./digest.js";
import type { Draft } from "./draft.js";
import { type DrawnFact, factsIn, toMemories } from "./facts.js";
import { type Incoming, readIncoming } from "./incoming.js";
import { withoutRepeats } from "./masking.js";
import { turnsBefore } from "./previous.js";
import { createdIn, reconcile } from "./reconcile.js";
import { discardedReply } from "./regenerated.js";
import { retractFacts, trimSummaries } from "./retract.js";
import { storeTitle } from "./title.js";
import { transact } from "./transact.js";
import { type Sent, sentIn } from "./transcript.js";

interface Stored {
  message: StoredEntry;
  /** The text before an edit. */
  was?: string;
}

/** A message keeps the id that an earlier release gave it, and stays forgotten under that id. */
function underStoredId(message: Incoming, rows: ReadonlyMap<string, Row>): Incoming {
  const isKnown = ({ id }: { id: string }): boolean => rows.has(id) || rows.has(tombstoneId(id));
  const former = isKnown(message) ? undefined : message.former.find(isKnown);
  if (!former) return message;
  const isForgotten = withoutForgotten(former.text, rows.get(tombstoneId(former.id))) === "";
  return { ...message, id: former.id, text: isForgotten ? "" : message.text };
}

async function storeMessages(draft: Draft, input: ObserveInput, sent: readonly Sent[]) {
  const { name: scope, timeZone } = draft.context;
  const { threadId } = input;
  const { incoming: given, checkpoint } = await readIncoming(draft, input, sent);
  const rowId = threadRowId(threadId);
  const ids = given.flatMap((message) => [message, ...message.former]).flatMap(({ id }) => [id, tombstoneId(id)]);
  const rows = await draft.rowsById([rowId, ...ids]);
  const incoming = given.map((message) => underStoredId(message, rows));
  const thread = dataOf<ThreadState>(rows.get(rowId)) ?? newThread(threadId, draft.now, timeZone, stamp());
  const discarded = await discardedReply(draft, thread, incoming, rows);
  const recordedAt = iso(draft.now);
  const stored: Stored[] = [];
  for (const { former: _former, ...fields } of incoming) {
    const old = rows.get(fields.id);
    const text = withoutForgotten(fields.text, rows.get(tombstoneId(fields.id)));
    if (text === "" || text === old?.text) continue;
    const at = fields.at ?? (old ? iso(old.at) : recordedAt);
    const seq = old?.seq ?? thread.nextSeq++;
    const message: StoredEntry = extended(fields, {
      scope,
      kind: "message" as const,
      text,
      at,
      recordedAt,
      threadId,
      seq,
    });
    draft.save(message);
    stored.push({ message, was: old?.text });

    const atMs = Date.parse(at);
    const first = thread.messageCount === 0;
    thread.startedAt = first ? atMs : Math.min(thread.startedAt, atMs);
    thread.lastAt = first ? atMs : Math.max(thread.lastAt, atMs);
    if (!old) thread.messageCount++;
  }
  if (stored.some(({ was }) => was === undefined)) scheduleDigest(draft, thread);
  // After an edit, the transcript that the last checkpoint knew would be an edit itself.
  const isEdited = discarded.length > 0 || stored.some(({ was }) => was !== undefined);
  const moved = checkpoint && rows.has(rowId) && checkpoint.fingerprint !== thread.checkpoint?.fingerprint;
  if (checkpoint || isEdited) thread.checkpoint = checkpoint;
  if (stored.length > 0 || moved) draft.put(threadRow(thread));
  return { stored, discarded };
}

export async function observe(context: ScopeContext, input: ObserveInput): Promise<ObserveResult> {
  if ((input.origin ?? "user") !== "user") return { stored: 0, memories: [] };
  const { messages, actions = [] } = input.keepActions
    ? await readActions(context, input)
    : { messages: input.messages };
  const sent = sentIn(messages);
  if (sent.length + actions.length === 0 && !input.title) return { stored: 0, memories: [] };

  // A retry after a conflict must not run the caller's extractors again.
  const extracted = new Map<string, { text: string; facts: DrawnFact[] }>();
  const factsOf = (message: StoredEntry, previous: StoredEntry[]): DrawnFact[] => {
    const known = extracted.get(message.id);
    if (known?.text === message.text) return known.facts;
    const found = factsIn(context, message, input, previous);
    const facts =
      input.keepActions && !context.runtime.extractors ? withWorkFacts(found, message, previous.at(-1)) : found;
    extracted.set(message.id, { text: message.text, facts });
    return facts;
  };

  return transact(context, async (draft) => {
    const { stored, discarded } = await storeMessages(draft, input, sent);
    const labelled = actions.map((action) => ({
      ...action,
      ...labelsOf(context, input, action),
      text: withoutRepeats(context, input.threadId, action.text),
    }));
    const acted = input.keepActions && { actions: await storeActions(draft, input.threadId, labelled) };
    if (input.title) await storeTitle(draft, input.threadId, input.title);
    const toRead = input.extract === false ? [] : stored.map(({ message }) => message);
    const before = await turnsBefore(draft, toRead);
    const statements = toRead.flatMap((message) => toMemories(draft, message, factsOf(message, before(message))));
    const edits = [
      ...stored.filter(({ was }) => was !== undefined),
      ...discarded.map((message) => ({ message: { ...message, text: "" }, was: message.text })),
    ];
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
