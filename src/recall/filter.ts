import type { Filters } from "../core/api/inputs.js";
import type { EntryKind, Time } from "../core/api/records.js";
import { threadGroup } from "../core/entries.js";
import type { EntryFilter } from "../core/filtered-store.js";
import { type Query, toFilter } from "../core/reading.js";
import type { ScopeContext } from "../core/runtime.js";
import type { RowFilter } from "../core/store.js";

/**
 * What every item of a read must pass. It lets superseded memories through, so that they can lead to their successors.
 * `kinds` are those that are read unless the caller names others.
 */
export function filterOf(
  { runtime, timeZone }: ScopeContext,
  options: Filters & { now?: Time; excludeThreads?: readonly string[] },
  kinds?: readonly EntryKind[],
): EntryFilter {
  const filter = toFilter({ ...options, now: options.now ?? new Date(runtime.now()) }, timeZone, kinds);
  return { ...filter, currentAt: undefined, excludeGroups: options.excludeThreads?.map(threadGroup) };
}

const tighter = (pick: typeof Math.min, a?: number, b?: number): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : pick(a, b);

/**
 * The part of a query that also passes the filter. Every read that can bring in an item goes through this, since
 * spreading one over the other would drop a condition that both set.
 */
export function narrow<Own extends Query>(filter: RowFilter, query: Own): Own & RowFilter {
  const keys = [...(query.keys ?? []), ...(filter.keys ?? [])];
  const excluded = [...(query.excludeGroups ?? []), ...(filter.excludeGroups ?? [])];
  const speaker = query.speaker ?? filter.speaker;
  const kinds = query.kinds?.filter((kind) => filter.kinds?.includes(kind) ?? true) ?? filter.kinds;
  return {
    ...filter,
    ...query,
    kinds: speaker === (filter.speaker ?? speaker) ? kinds : [],
    speaker,
    keys: keys.length > 0 ? keys : undefined,
    excludeGroups: excluded.length > 0 ? excluded : undefined,
    from: tighter(Math.max, filter.from, query.from),
    to: tighter(Math.min, filter.to, query.to),
    currentAt: tighter(Math.max, filter.currentAt, query.currentAt),
  };
}
