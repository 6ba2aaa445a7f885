import type { Row, RowFilter, RowQuery } from "../../../core/store.js";

export type Position = Pick<Row, "at" | "seq" | "id">;

export const splitTerms = (terms: string): string[] => (terms === "" ? [] : terms.split(" "));

export const copyOf = (row: Row): Row => ({ ...row, keys: row.keys.slice() });

export const byPosition = (a: Position, b: Position): number =>
  a.seq - b.seq || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);

export const byTime = (a: Position, b: Position): number => a.at - b.at || byPosition(a, b);

export const comparators = {
  oldest: byTime,
  newest: (a: Position, b: Position): number => byTime(b, a),
  position: byPosition,
};

export function filterTest(filter: RowFilter): (row: Row) => boolean {
  const { kinds, from = -Infinity, to = Infinity, speaker, currentAt } = filter;
  const keyLists = (filter.keys ?? []).map((keys) => new Set(keys));
  const excluded = new Set(filter.excludeGroups);
  return (row) =>
    (kinds === undefined || kinds.includes(row.kind)) &&
    row.at >= from &&
    row.at <= to &&
    (speaker === undefined || row.speaker === speaker) &&
    (currentAt === undefined || row.until === undefined || row.until > currentAt) &&
    (row.group === undefined || !excluded.has(row.group)) &&
    keyLists.every((keys) => row.keys.some((key) => keys.has(key)));
}

/** Tests every condition but the scope and the ids. */
export function queryTest(query: RowQuery): (row: Row) => boolean {
  const { maxSeq = Infinity, after } = query;
  const passes = filterTest(query);
  const compare = comparators[query.order ?? "oldest"];
  // Without ids, the spans have chosen the rows already.
  const spans = query.ids && query.spans;
  return (row) =>
    passes(row) &&
    row.seq <= maxSeq &&
    (!after || compare(row, after) > 0) &&
    (!spans ||
      spans.some(
        ({ group, from = -Infinity, to = Infinity }) => row.group === group && row.seq >= from && row.seq <= to,
      ));
}
