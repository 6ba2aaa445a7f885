import { ANALYSER_ID } from "../extractors/text/terms.js";
import type { Entry } from "./api/records.js";
import { STATE_ID, stateOf } from "./bookkeeping.js";
import { filterKeysOf, isFilterKey } from "./keys.js";
import type { Row, RowFilter, RowQuery, Store } from "./store.js";

/** A filter with the conditions that the `Store` port cannot express. */
export interface EntryFilter extends RowFilter {
  /** Leaves out what had expired by this time. Default: with `currentAt` the earlier of that and now, else nothing. */
  unexpiredAt?: number;
  /** Checked on the rows that pass the rest, reading on until the limit is filled. */
  where?: (row: Row) => boolean;
}

/** What the store is asked, and what its rows must pass besides. */
interface Split<Filter> {
  filter: Filter;
  passes?: (row: Row) => boolean;
}

/** How many times more rows are asked for when too many of them fail. */
const GROWTH = 4;

function endsOf({ data }: Row): { superseded: number; expired: number } {
  const { supersededAt, expiresAt }: Entry = JSON.parse(data);
  const epoch = (time?: string): number => (time === undefined ? Number.POSITIVE_INFINITY : Date.parse(time));
  return { superseded: epoch(supersededAt), expired: epoch(expiresAt) };
}

/**
 * A row's `until` is the earlier of two ends, which are measured against different times: a memory is superseded
 * whatever the clock says, but expires by it. The store binds what one bound can, and the rest is checked here.
 */
function splitEnds<Filter extends EntryFilter>(given: Filter, now: () => number): Split<Filter> {
  const { currentAt, unexpiredAt = currentAt === undefined ? undefined : Math.min(currentAt, now()) } = given;
  if (unexpiredAt === undefined) return { filter: given };
  const { unexpiredAt: _ours, ...rest } = given;
  const passes = (row: Row): boolean => {
    if (row.until === undefined) return true;
    const { superseded, expired } = endsOf(row);
    // A read that wants superseded memories gets those that were replaced before they could expire.
    if (currentAt === undefined) return expired > unexpiredAt || superseded < expired;
    return expired > unexpiredAt && superseded > currentAt;
  };
  const bound = currentAt === undefined ? undefined : Math.min(currentAt, unexpiredAt);
  return { filter: { ...rest, currentAt: bound } as Filter, passes };
}

function splitFilter<Filter extends EntryFilter>(given: Filter, now: () => number): Split<Filter> {
  const { where } = given;
  if (!where) return splitEnds(given, now);
  const { filter, passes } = splitEnds({ ...given, where: undefined }, now);
  return { filter, passes: (row) => (passes?.(row) ?? true) && where(row) };
}

const needsFilterKeys = ({ keys = [] }: RowFilter): boolean => keys.some((list) => list.some(isFilterKey));

/** Of these scopes, those that an older analyser indexed and that have not been indexed again yet. */
async function outdatedAmong(store: Store, scopes: readonly string[]): Promise<string[]> {
  const distinct = [...new Set(scopes)];
  const { results } = await store.read(distinct.map((scope) => ({ scope, ids: [STATE_ID] })));
  return distinct.filter((_, index) => stateOf(results[index]?.[0]).analyser !== ANALYSER_ID);
}

/** For an outdated scope: checks the keys that its rows may lack against their records. */
function withoutFilterKeys<Filter extends RowFilter>({ filter, passes }: Split<Filter>): Split<Filter> {
  const { keys = [] } = filter;
  const checked = keys.filter((list) => list.some(isFilterKey));
  if (checked.length === 0) return { filter, passes };
  const hasKeys = (row: Row): boolean => {
    const held = new Set([...row.keys, ...filterKeysOf({ ...JSON.parse(row.data), kind: row.kind })]);
    return checked.every((list) => list.some((label) => held.has(label)));
  };
  const bound = keys.filter((list) => !checked.includes(list));
  return {
    filter: { ...filter, keys: bound.length > 0 ? bound : undefined },
    passes: (row) => hasKeys(row) && (passes?.(row) ?? true),
  };
}

/** Reads on until the rows that pass fill the query's limit. `first` answers it without its offset. */
async function fill(store: Store, query: RowQuery, first: Row[], passes: (row: Row) => boolean): Promise<Row[]> {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = query;
  const kept = first.filter(passes);
  let [rows, asked] = [first, offset + limit];
  for (let last = rows[asked - 1]; last && kept.length < offset + limit; last = rows[asked - 1]) {
    asked = Math.max(asked, Math.min(GROWTH * asked, 1000));
    const after = { at: last.at, seq: last.seq, id: last.id };
    rows = (await store.read([{ ...query, offset: undefined, after, limit: asked }])).results[0] ?? [];
    kept.push(...rows.filter(passes));
  }
  return kept.slice(offset, offset + limit);
}

/** Asks for more of a ranked list until at least half of what was wanted passes, or there is no more. */
async function widen<Found>(
  wanted: number,
  ask: (limit: number) => Promise<Found>,
  rowsOf: (found: Found) => Row[],
  passes: (row: Row) => boolean,
): Promise<Found> {
  for (let limit = wanted; ; limit *= GROWTH) {
    const found = await ask(limit);
    const rows = rowsOf(found);
    if (rows.length < limit || rows.filter(passes).length >= wanted / 2) return found;
  }
}

type Reads = Pick<Store, "read" | "match" | "nearest">;

/** A store with other reads. Its other methods, optional ones included, keep the store as their `this`. */
export function overriding(store: Store, reads: Reads): Store {
  return new Proxy(reads as Store, {
    get(target, name) {
      if (Object.hasOwn(target, name)) return Reflect.get(target, name);
      const value: unknown = Reflect.get(store, name);
      return typeof value === "function" ? value.bind(store) : value;
    },
  });
}

/** The store as core reads it: every read takes an `EntryFilter`, and the store itself sees only what its port names. */
export function filteredStore(store: Store, now: () => number): Store {
  async function split(scope: string, filter: EntryFilter): Promise<Split<RowFilter>> {
    const outdated = needsFilterKeys(filter) && (await outdatedAmong(store, [scope])).length > 0;
    return outdated ? withoutFilterKeys(splitFilter(filter, now)) : splitFilter(filter, now);
  }

  return overriding(store, {
    async read(queries) {
      const filtered = queries.filter(needsFilterKeys).map(({ scope }) => scope);
      const outdated = filtered.length > 0 ? await outdatedAmong(store, filtered) : [];
      const splits = queries.map((query) =>
        outdated.includes(query.scope) ? withoutFilterKeys(splitFilter(query, now)) : splitFilter(query, now),
      );
      const asked = splits.map(({ filter, passes }) => {
        const { offset, limit } = filter;
        return passes && offset ? { ...filter, offset: undefined, limit: limit && offset + limit } : filter;
      });
      const { revision, results } = await store.read(asked);
      for (const [index, { filter, passes }] of splits.entries()) {
        if (passes) results[index] = await fill(store, filter, results[index] ?? [], passes);
      }
      return { revision, results };
    },
    async match(scope, request) {
      const { filter, passes } = await split(scope, request.filter);
      const ask = (limit: number) => store.match(scope, { ...request, filter, limit });
      if (!passes) return ask(request.limit);
      const found = await widen(request.limit, ask, ({ rows }) => rows, passes);
      return { ...found, rows: found.rows.filter(passes) };
    },
    async nearest(scope, request) {
      const { filter, passes } = await split(scope, request.filter);
      const ask = (limit: number) => store.nearest(scope, { ...request, filter, limit });
      if (!passes) return ask(request.limit);
      const found = await widen(request.limit, ask, (nearest) => nearest.map(({ row }) => row), passes);
      return found.filter(({ row }) => passes(row)).slice(0, request.limit);
    },
  });
}
