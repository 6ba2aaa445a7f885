import type { LabelFilters, PageOptions } from "../../core/api/inputs.js";
import type { Hit, Page, Thread } from "../../core/api/records.js";
import type { ThreadMessages } from "../../core/api/scope.js";
import { threadRowId, toThread } from "../../core/bookkeeping.js";
import { fromRow, threadGroup, toEntry } from "../../core/entries.js";
import { MemoryError } from "../../core/errors.js";
import { messageEntryId } from "../../core/ids.js";
import { findEntries, findEntry, pagesOf, readerOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { termsOf } from "../../extractors/text/terms.js";
import { matchingPassage } from "../passage.js";
import { search } from "../search.js";
import { readPage } from "./pages.js";

const DEFAULTS = { threads: 10, messages: 50 };
const SNIPPETS = 3;
const SNIPPET_CHARS = 500;
const HITS_PER_THREAD = 20;

export const listThreads = (context: ScopeContext, options: PageOptions): Promise<Page<Thread>> =>
  readPage(context, { kinds: ["thread"] }, options, toThread);

/** The thread of each of these, if it still exists. */
export async function threadsOf(
  { runtime }: ScopeContext,
  places: readonly { scope: string; threadId?: string }[],
): Promise<(Thread | undefined)[]> {
  if (places.length === 0) return [];
  const queries = places.map(({ scope, threadId }) => ({
    scope,
    ids: threadId === undefined ? [] : [threadRowId(threadId)],
  }));
  const { results } = await runtime.store.read(queries);
  return places.map(({ scope }, index) => results[index]?.map((row) => toThread(scope, row))[0]);
}

export async function searchThreads(
  context: ScopeContext,
  query: string,
  { limit = DEFAULTS.threads, ...filters }: LabelFilters & { limit?: number },
): Promise<(Thread & { score: number; snippets: Hit[] })[]> {
  const hits = await search(context, query, {
    ...filters,
    kinds: ["message", "summary"],
    limit: Math.min(limit * HITS_PER_THREAD, 2000),
  });
  const byThread = new Map<string, { scope: string; threadId?: string; score: number; hits: Hit[] }>();
  for (const hit of hits) {
    const { scope, threadId, score } = hit;
    const place = byThread.get(`${scope}\0${threadId}`) ?? { scope, threadId, score, hits: [] };
    byThread.set(`${scope}\0${threadId}`, place);
    if (place.hits.length < SNIPPETS) place.hits.push(hit);
  }
  const places = [...byThread.values()].slice(0, limit);
  const threads = await threadsOf(context, places);
  const weights = new Map(termsOf(query).map((term) => [term, 1]));
  return places.flatMap(({ score, hits }, index) => {
    const thread = threads[index];
    const snippets = hits.map((hit) => ({ ...hit, text: matchingPassage(hit.text, weights, SNIPPET_CHARS) }));
    return thread ? { ...thread, score, snippets } : [];
  });
}

/** How many of a thread's messages come before a message, or before the one that states a memory or opens a summary. */
async function placeOf(context: ScopeContext, threadId: string, id: string): Promise<number> {
  const [[entry] = [], [byCallersId] = []] = await findEntries(
    context,
    { ids: [id] },
    { ids: [messageEntryId(threadId, id)] },
  );
  const source = entry?.sources?.find((other) => other.threadId === threadId);
  const message = source ? await findEntry(context, source.id) : (byCallersId ?? entry);
  if (message?.threadId !== threadId) {
    throw new MemoryError("not_found", `options.around: "${id}" is not a message of this thread or a memory from one`);
  }
  // Positions have gaps where messages were forgotten.
  const spans = [{ group: threadGroup(threadId), to: (message.covers?.[0] ?? message.seq) - 1 }];
  const read = readerOf(context.runtime.store, message.scope);
  let before = 0;
  for await (const rows of pagesOf(read, { kinds: ["message"], spans, order: "position" })) before += rows.length;
  return before;
}

/** From the first readable scope that has the thread. */
export async function fetchThread(
  context: ScopeContext,
  threadId: string,
  options: { offset?: number; around?: string; limit?: number },
): Promise<ThreadMessages> {
  const { around, limit = DEFAULTS.messages } = options;
  const centred = async (id: string) => Math.max(0, (await placeOf(context, threadId, id)) - Math.floor(limit / 2));
  const offset = options.offset ?? (around === undefined ? 0 : await centred(around));
  const spans = [{ group: threadGroup(threadId) }];
  for (const scope of context.readable) {
    const { results } = await context.runtime.store.read([
      { scope, ids: [threadRowId(threadId)] },
      { scope, kinds: ["message"], spans, order: "position", offset, limit: limit + 1 },
    ]);
    const [[row] = [], rows = []] = results;
    if (!row) continue;
    const thread = toThread(scope, row);
    const messages = rows.slice(0, limit).map((message) => toEntry(fromRow(scope, message)));
    return { thread, messages, offset, total: thread.messageCount, hasMore: rows.length > limit };
  }
  return { messages: [], offset, total: 0, hasMore: false };
}
