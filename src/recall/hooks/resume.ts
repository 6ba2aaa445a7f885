import { dataOf, type ThreadState } from "../../core/bookkeeping.js";
import { type StoredEntry, threadGroup } from "../../core/entries.js";
import { readEntries, readerOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { intentOf } from "../../extractors/english/intent.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { isGreeting } from "./prompts.js";

const LOOKED_AT = { threads: 8, turns: 12 };
const SHOWN_TURNS = 3;
/** A thread of one exchange is closed if its request wants no memory at least this surely. */
const IMPERSONAL = 0.5;

/** Pleasantries and earlier calls to resume say nothing of the matter. */
const tells = ({ text }: StoredEntry): boolean => !isGreeting(text) && intentOf(text).resume < 0.5;

/** A question of general knowledge that got its answer leaves nothing open. */
function isOpen(turns: readonly StoredEntry[]): boolean {
  const own = turns.filter(({ role }) => role !== "assistant");
  return own.length > 2 || own.some(({ text }) => intentOf(text).none < IMPERSONAL);
}

/**
 * What "where were we?" asks for: the latest thread with something open in it, as its summary, how it began and how it
 * ended. `score` is how surely the prompt asks that.
 */
export async function lastOpenMatter(
  { runtime: { store }, name: scope }: ScopeContext,
  filter: RowFilter,
  score: number,
  isLive: (entry: StoredEntry) => boolean,
): Promise<Item[]> {
  const threads = await readerOf(store, scope)({ kinds: ["thread"], order: "newest", limit: LOOKED_AT.threads });
  const queries = threads.flatMap((row) => {
    const spans = [{ group: threadGroup(dataOf<ThreadState>(row)?.id ?? "") }];
    return [
      narrow(filter, { kinds: ["message"], spans, order: "newest", limit: LOOKED_AT.turns } as const),
      narrow(filter, { kinds: ["summary"], spans, order: "newest", limit: 1 } as const),
    ].map((query) => ({ ...query, scope }));
  });
  const read = await readEntries(store, queries);
  const matters = threads
    .map((_, index) => ({ turns: (read[2 * index] ?? []).filter(tells).reverse(), summary: read[2 * index + 1] ?? [] }))
    .filter(({ turns }) => turns.length > 0);
  const { turns = [], summary = [] } = matters.find(({ turns }) => isOpen(turns)) ?? matters[0] ?? {};
  // The model sees the matter already, and an older one would only mislead it.
  if (turns.every(isLive)) return [];
  const entries = new Set([...summary, ...turns.slice(0, 1), ...turns.slice(-SHOWN_TURNS)]);
  return [...entries].map((entry) => ({ entry, text: entry.text, score, signals: { resume: score } }));
}
