import type { Entry } from "./api/records.js";
import type { Row, RowFilter, RowQuery, Store } from "./store.js";

/** A filter with the conditions that the `Store` port cannot express. */
export interface EntryFilter extends RowFilter {
  /** Leaves out what had expired by this time. Default: with `currentAt` the earlier of that and now, else nothing. */
  unexpiredAt?: number;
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

/** The store as core reads it: every read takes an `EntryFilter`, and the store itself sees only what its port names. */
export function filteredStore(store: Store, now: () => number): Store {
  const own: Pick<Store, "read" | "match" | "nearest"> = {
    async read(queries) {
      const splits = queries.map((query) => splitEnds(query, now));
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
      const { filter, passes } = splitEnds(request.filter, now);
      const ask = (limit: number) => store.match(scope, { ...request, filter, limit });
      if (!passes) return ask(request.limit);
      const found = await widen(request.limit, ask, ({ rows }) => rows, passes);
      return { ...found, rows: found.rows.filter(passes) };
    },
    async nearest(scope, request) {
      const { filter, passes } = splitEnds(request.filter, now);
      const ask = (limit: number) => store.nearest(scope, { ...request, filter, limit });
      if (!passes) return ask(request.limit);
      const found = await widen(request.limit, ask, (nearest) => nearest.map(({ row }) => row), passes);
      return found.filter(({ row }) => passes(row)).slice(0, request.limit);
    },
  };
  // Methods are looked up on each call, optional ones included, and keep the store as their `this`.
  return new Proxy(own as Store, {
    get(target, name) {
      if (Object.hasOwn(target, name)) return Reflect.get(target, name);
      const value: unknown = Reflect.get(store, name);
      return typeof value === "function" ? value.bind(store) : value;
    },
  });
}
