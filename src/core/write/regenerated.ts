import type { ThreadState } from "../bookkeeping.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import type { Row } from "../store.js";
import { tombstoneId } from "../tombstones.js";
import type { Draft } from "./draft.js";
import type { Incoming } from "./incoming.js";

/** A reply may come in several messages. */
const MAX_PARTS = 20;

/**
 * The thread's last reply, if a transcript without ids now has another in its place. A host that sends only the newest
 * turn can repeat a prompt, so the call must also have what came before that prompt. `rows` has the call's messages
 * that are stored, and their tombstones.
 */
export async function discardedReply(
  draft: Draft,
  thread: ThreadState,
  incoming: readonly Incoming[],
  rows: ReadonlyMap<string, Row>,
): Promise<StoredEntry[]> {
  const first = incoming.findIndex(({ id }) => !rows.has(id) && !rows.has(tombstoneId(id)));
  const [reply, prompt] = [incoming[first], incoming[first - 1]];
  const anchor = prompt && rows.get(prompt.id);
  if (!anchor || reply?.role !== "assistant" || reply.messageId !== undefined) return [];
  const parts = thread.nextSeq - anchor.seq - 1;
  const isSameTurn =
    (first > 1 || anchor.seq === 0) && (prompt.at === undefined || Date.parse(prompt.at) === anchor.at);
  if (!isSameTurn || parts < 1 || parts > MAX_PARTS) return [];
  const spans = [{ group: threadGroup(thread.id), from: anchor.seq + 1 }];
  const rest = await draft.find({ kinds: ["message"], spans });
  const isReplaced = ({ id, role, speaker, messageId }: StoredEntry): boolean =>
    role === "assistant" && speaker === reply.speaker && messageId === undefined && !rows.has(id);
  if (rest.length === 0 || !rest.every(isReplaced)) return [];

  for (const { id } of rest) draft.remove(id);
  thread.messageCount -= rest.length;
  for (const mark of ["nextSeq", "undigestedSeq", "liveSeq"] as const)
    thread[mark] = Math.min(thread[mark], anchor.seq + 1);
  return rest;
}
