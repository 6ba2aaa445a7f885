import type { Filters } from "./api/inputs.js";
import { ENTRY_KINDS, type EntryKind, type Time, USUAL_KINDS } from "./api/records.js";
import { fromRow, type StoredEntry } from "./entries.js";
import type { EntryFilter } from "./filtered-store.js";
import { key } from "./keys.js";
import { labelKeys, threadKeys } from "./labels.js";
import type { ScopeContext } from "./runtime.js";
import type { Row, RowQuery, Store } from "./store.js";
import { END_OF_TIME, toEpoch } from "./time.js";

export type Query = Omit<RowQuery, "scope"> & EntryFilter;

const PAGE_ROWS = 500;

/** `inThread` is the `threadId` of the reads that filter by it. To a hook call, that is the thread it is made in. */
export function toFilter(
  filters: Filters & { now?: Time; inThread?: string },
  timeZone: string,
  kinds: readonly EntryKind[] = USUAL_KINDS,
): EntryFilter {
  const { types, inThread, from, to, asOf, now, includeSuperseded } = filters;
  const asOfMs = asOf === undefined ? undefined : toEpoch(asOf, timeZone, "end");
  const upTo = Math.min(to === undefined ? END_OF_TIME : toEpoch(to, timeZone, "end"), asOfMs ?? END_OF_TIME);
  const keys = [
    ...(inThread === undefined ? [] : [threadKeys(inThread)]),
    ...labelKeys(filters),
    ...(types ? [types.map(key.type)] : []),
  ];
  return {
    kinds: filters.kinds ?? kinds,
    speaker: filters.speaker,
    keys: keys.length > 0 ? keys : undefined,
    from: from === undefined ? undefined : toEpoch(from, timeZone),
    to: upTo < END_OF_TIME ? upTo : undefined,
    currentAt: includeSuperseded ? undefined : (asOfMs ?? END_OF_TIME),
    unexpiredAt: includeSuperseded ? undefined : (asOfMs ?? (now === undefined ? undefined : toEpoch(now, timeZone))),
  };
}

/** Answers queries that name their scopes, in one round trip. */
export async function readEntries(store: Store, queries: readonly RowQuery[]): Promise<StoredEntry[][]> {
  if (queries.length === 0) return [];
  const { results } = await store.read(queries.map((query) => ({ ...query, kinds: query.kinds ?? ENTRY_KINDS })));
  return queries.map(({ scope }, index) => (results[index] ?? []).map((row) => fromRow(scope, row)));
}

/** Asks each query of every readable scope, in one round trip. The answers are in scope order, each up to its limit. */
export async function findEntries(context: ScopeContext, ...queries: Query[]): Promise<StoredEntry[][]> {
  const { runtime, readable } = context;
  const found = await readEntries(
    runtime.store,
    queries.flatMap((query) => readable.map((scope) => ({ ...query, scope }))),
  );
  return queries.map((_, index) => found.slice(index * readable.length, (index + 1) * readable.length).flat());
}

export async function findEntry(context: ScopeContext, id: string): Promise<StoredEntry | undefined> {
  const [found] = await findEntries(context, { ids: [id] });
  return found?.[0];
}

/** Walks a query's rows a page at a time, so that no scope is loaded whole. */
export async function* pagesOf(read: (query: Query) => Promise<Row[]>, query: Query): AsyncGenerator<Row[]> {
  let after: Query["after"];
  do {
    const rows = await read({ ...query, after, limit: PAGE_ROWS });
    if (rows.length > 0) yield rows;
    const last = rows[PAGE_ROWS - 1];
    after = last && { at: last.at, seq: last.seq, id: last.id };
  } while (after);
}

export const readerOf =
  (store: Store, scope: string) =>
  async (query: Query): Promise<Row[]> =>
    (await store.read([{ ...query, scope }])).results[0] ?? [];

export function oldestFirst(a: StoredEntry, b: StoredEntry): number {
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  return a.seq - b.seq || (a.id < b.id ? -1 : Number(a.id > b.id));
}

export const newestFirst = (a: StoredEntry, b: StoredEntry): number => oldestFirst(b, a);

/** Every version of a memory, oldest first. `load` gives the entries that exist among the ids. */
export async function versionsOf(
  memory: StoredEntry,
  load: (ids: string[]) => Promise<StoredEntry[]>,
): Promise<StoredEntry[]> {
  const versions = new Map([[memory.id, memory]]);
  for (let found = [memory]; found.length > 0; ) {
    const adjacent = found.flatMap(({ supersededBy, links = [] }) => [
      ...(supersededBy ? [supersededBy] : []),
      ...links.filter((link) => link.type === "replaces").map((link) => link.id),
    ]);
    const unseen = [...new Set(adjacent)].filter((id) => !versions.has(id));
    found = unseen.length > 0 ? await load(unseen) : [];
    for (const version of found) versions.set(version.id, version);
  }
  // Versions from two processes can share an instant, and then only the chain knows their order.
  const precedes = (earlier: StoredEntry, later: StoredEntry): boolean => {
    let next = versions.get(earlier.supersededBy ?? "");
    for (let hops = 0; next && next !== later && next.at <= later.at && hops < versions.size; hops++) {
      next = versions.get(next.supersededBy ?? "");
    }
    return next === later;
  };
  return [...versions.values()].sort(
    (a, b) => (a.at === b.at && Number(precedes(b, a)) - Number(precedes(a, b))) || oldestFirst(a, b),
  );
}
