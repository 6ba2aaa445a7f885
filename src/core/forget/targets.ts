import type { ForgetTarget } from "../api/inputs.js";
import { pacer } from "../async.js";
import { threadRowId } from "../bookkeeping.js";
import { documentGroup, type StoredEntry, threadGroup } from "../entries.js";
import { messageEntryId } from "../ids.js";
import { key } from "../keys.js";
import { labelKeys } from "../labels.js";
import { scan, scanIds } from "../pace.js";
import type { Query } from "../reading.js";
import type { ScopeContext } from "../runtime.js";
import { toEpoch } from "../time.js";
import { Draft } from "../write/draft.js";
import { holdersOf } from "./echoes.js";
import { sameAs } from "./entries.js";
import { MEMORY_WEIGHT, type Plan } from "./plan.js";
import { CONTENT_KINDS, type Task } from "./tasks.js";

/** What is derived goes first, so that it is not rewritten for each source that it loses. */
const DERIVED_FIRST = ["summary", "memory", "passage", "action", "message"];

/** Plans to forget a memory's words wherever they stand, and then the memory. */
async function planMemory(context: ScopeContext, plan: Plan, memory: StoredEntry): Promise<void> {
  const { same } = await sameAs(new Draft(context), memory);
  const like: Task = { do: "memory", memory: memory.id, ids: [] };
  const seen = new Set<string>();
  for (const { text, sources = [] } of same) {
    const stating = sources.flatMap(({ id, context = [] }) => [id, ...context]);
    for (const places of [scanIds(context, stating), holdersOf(context, text)]) {
      for await (const row of places) {
        if (!seen.has(row.id)) plan.include(like, row);
        seen.add(row.id);
      }
    }
  }
  plan.add({ ...like, ids: [], last: true }, 2 * MEMORY_WEIGHT);
}

/** Plans to forget a memory and the sentences that it was drawn from, without looking for echoes. */
export async function planStated(context: ScopeContext, plan: Plan, { id, sources = [] }: StoredEntry): Promise<void> {
  const like: Task = { do: "memory", memory: id, literal: true, ids: [] };
  const stating = sources.map((source) => source.id);
  for await (const source of scanIds(context, stating)) plan.include(like, source);
  plan.add({ ...like, last: true }, MEMORY_WEIGHT);
}

/** Plans to forget the entries with these ids, and gives the memories among them. */
export async function planIds(context: ScopeContext, plan: Plan, ids: readonly string[]): Promise<StoredEntry[]> {
  const pause = pacer();
  const entries: StoredEntry[] = [];
  for await (const entry of scanIds(context, ids)) entries.push(entry);
  const memories = entries.filter(({ kind }) => kind === "memory");
  for (const memory of memories) {
    await planMemory(context, plan, memory);
    await pause();
  }
  const like: Task = { do: "delete", ids: [] };
  for (const entry of entries) if (entry.kind !== "memory") plan.include(like, entry);
  return memories;
}

export async function planRows(context: ScopeContext, plan: Plan, query: Query, like: Task): Promise<void> {
  for await (const row of scan(context, { kinds: DERIVED_FIRST, ...query })) plan.include(like, row);
}

/** A thread or a document, and the memories that only it states. */
async function planGroup(context: ScopeContext, plan: Plan, origin: string, isThread: boolean): Promise<void> {
  const [group, rowId] = isThread ? [threadGroup(origin), threadRowId(origin)] : [documentGroup(origin), origin];
  const release = isThread ? undefined : origin;
  const own = (...kinds: string[]) =>
    planRows(context, plan, { kinds, spans: [{ group }], order: "position" }, { do: "delete", ids: [], release });
  await own("summary", "action");
  const stated = { kinds: ["memory"], keys: [[key.from(origin)]] };
  await planRows(context, plan, stated, { do: "unsource", ids: [], origin, release });
  await own(isThread ? "message" : "passage");
  plan.add({ do: "close", ids: [rowId], group });
}

async function planSpeaker(context: ScopeContext, plan: Plan, speaker: string): Promise<void> {
  const like: Task = { do: "speaker", ids: [], speaker };
  for await (const row of scan(context, { kinds: ["summary"] })) {
    if (row.text.includes(`${speaker}: `)) plan.include(like, row);
  }
  await planRows(context, plan, { speaker }, { do: "delete", ids: [] });
  plan.add(like);
}

export async function planTarget(
  context: ScopeContext,
  plan: Plan,
  target: Exclude<ForgetTarget, { query: string } | { id: string }>,
): Promise<void> {
  if ("all" in target) {
    const like: Task = { do: "clear", ids: [], purge: target.purge ?? false };
    await planRows(context, plan, { kinds: [...CONTENT_KINDS, ...(like.purge ? ["tombstone"] : [])] }, like);
    return plan.add({ ...like, last: true });
  }
  if ("speaker" in target) return planSpeaker(context, plan, target.speaker);
  if ("before" in target) {
    const before = toEpoch(target.before, context.timeZone);
    return planRows(context, plan, { to: before - 1 }, { do: "delete", ids: [], before });
  }
  if ("documentId" in target) {
    return target.documentId.startsWith("doc_") ? planGroup(context, plan, target.documentId, false) : undefined;
  }
  if (!("threadId" in target)) return planRows(context, plan, { keys: labelKeys(target) }, { do: "remove", ids: [] });
  const { threadId, messageIds } = target;
  if (!messageIds) return planGroup(context, plan, threadId, true);
  // Messages that came without an id are named by their entry's.
  const ids = messageIds.map(String).flatMap((id) => [messageEntryId(threadId, id), id]);
  const like: Task = { do: "delete", ids: [] };
  for await (const entry of scanIds(context, ids)) {
    if (entry.kind === "message" && entry.threadId === threadId) plan.include(like, entry);
  }
}
