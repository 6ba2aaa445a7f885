import type { Row, RowFilter, RowQuery, Span } from "../../../core/store.js";
import { extended } from "../../../extractors/extended.js";
import { comparators, queryTest } from "../memory/query.js";
import { filterConditions } from "./conditions.js";
import type { Database } from "./database.js";
import type { Value } from "./driver.js";
import { labelHash } from "./hashes.js";
import { hasKey } from "./indexes.js";
import { LISTED_ROWS, load } from "./load.js";
import { decode, ROW_COLUMNS, type RowColumns } from "./records.js";

const { MIN_SAFE_INTEGER: LOWEST, MAX_SAFE_INTEGER: HIGHEST } = Number;
/** How many walks one statement merges. */
const MAX_MERGED = 8;

// `LIMIT +?` rather than `LIMIT ?`, which makes SQLite compile the statement again for every value that is bound.

/** One index, walked once for each of `walks`. The plan is spelled out so that no statistics can turn it into a scan. */
interface Path {
  /** Takes the scope's number, then the values of a walk. */
  source: string;
  walks: Value[][];
  /** The table that holds `at` and `seq` in the order of the index. */
  timed: string;
  /** What is left to check. */
  filter: RowFilter;
}

const distinct = (labels: readonly string[]): Value[][] => [...new Set(labels)].map((label) => [label]);

/** Spans that overlap or touch become one, so that no row is read twice. */
function merged(spans: readonly Span[]): Required<Span>[] {
  const last = new Map<string, Required<Span>>();
  const bounded = spans.map(({ group, from = LOWEST, to = HIGHEST }) => ({ group, from, to }));
  return bounded
    .sort((a, b) => a.from - b.from)
    .filter((span) => {
      const before = last.get(span.group);
      const joins = before !== undefined && span.from <= before.to + 1;
      if (joins) before.to = Math.max(before.to, span.to);
      else last.set(span.group, span);
      return !joins;
    });
}

function pathOf(query: Omit<RowQuery, "scope">): Path {
  const { spans, keys: [keys, ...otherKeys] = [], kinds, after, order } = query;
  if (spans) {
    const start = after && order === "position" ? after.seq : LOWEST;
    const end = query.maxSeq ?? HIGHEST;
    return {
      source: "rows r INDEXED BY ix_rows_by_group WHERE r.sid = ? AND r.grp = ? AND r.seq BETWEEN ? AND ?",
      walks: merged(spans).map(({ group, from, to }) => [group, Math.max(from, start), Math.min(to, end)]),
      timed: "r",
      filter: query,
    };
  }
  if (keys) {
    return {
      source: "ix_keys k CROSS JOIN rows r ON r.rid = k.rid WHERE k.sid = ? AND k.key = ?",
      walks: distinct(keys.map(labelHash)),
      timed: "k",
      filter: { ...query, keys: otherKeys },
    };
  }
  return {
    source: `rows r INDEXED BY ix_rows_by_kind WHERE r.sid = ? ${kinds ? "AND r.kind = ?" : ""}`,
    walks: kinds ? distinct(kinds) : [[]],
    timed: "r",
    filter: { ...query, kinds: undefined },
  };
}

/** The SQL after FROM that finds the query's rows, with the values for each walk, and the columns that order them. */
function plan(sid: number, query: RowQuery): { source: string; walks: Value[][]; sortedBy: string[] } {
  const { order = "oldest", after } = query;
  const { source, walks, timed, filter } = pathOf(query);
  const sortedBy = order === "position" ? [`${timed}.seq`, "r.id"] : [`${timed}.at`, `${timed}.seq`, "r.id"];
  const bounds = { from: filter.from, to: filter.to };
  if (after && order === "oldest") bounds.from = Math.max(after.at, bounds.from ?? LOWEST);
  if (after && order === "newest") bounds.to = Math.min(after.at, bounds.to ?? HIGHEST);
  const conditions = filterConditions(extended(filter, bounds), timed).and("+r.seq <= ?", query.maxSeq);
  if (after) {
    const values = [after.at, after.seq, after.id].slice(-sortedBy.length);
    conditions.and(`(${sortedBy}) ${order === "newest" ? "<" : ">"} (${values.map(() => "?")})`, ...values);
  }
  return {
    source: `${source} AND ${conditions.sql}`,
    walks: walks.map((values) => [sid, ...values, ...conditions.values]),
    sortedBy,
  };
}

/** SQLite merges the walks of one statement as it goes, so each is read only as far as the page needs. */
function selectPage(db: Database, sid: number, query: RowQuery, offset: number, limit: number): Row[] {
  const { source, walks, sortedBy } = plan(sid, query);
  const { order = "oldest" } = query;
  const sorting = (columns: unknown[]) => columns.map((column) => `${column} ${order === "newest" ? "DESC" : "ASC"}`);
  let rids: number[] = [];
  for (let start = 0; start < walks.length; start += MAX_MERGED) {
    const some = walks.slice(start, start + MAX_MERGED);
    const union = some.map(() => `SELECT r.rid, ${sortedBy} FROM ${source}`).join(" UNION ");
    const sql = `SELECT rid FROM (${union} ORDER BY ${sorting(sortedBy.map((_, index) => index + 2))} LIMIT +?)`;
    rids = rids.concat(db.numbers(sql, ...some.flat(), offset + limit));
  }
  if (offset > 0 || walks.length > MAX_MERGED) {
    const columns = ["r.at", "r.seq", "r.id"].slice(-sortedBy.length);
    const sql = `SELECT r.rid FROM ${LISTED_ROWS} ORDER BY ${sorting(columns)} LIMIT +? OFFSET +?`;
    rids = db.numbers(sql, JSON.stringify([...new Set(rids)]), limit, offset);
  }
  return load(db, rids, {}, limit).sort(comparators[order]);
}

function selectAll(db: Database, sid: number, query: RowQuery): Row[] {
  const { source, walks } = plan(sid, query);
  const sql = `SELECT ${ROW_COLUMNS} FROM ${source}`;
  const byId = new Map<string, RowColumns>();
  for (const values of walks) for (const columns of db.all<RowColumns>(sql, ...values)) byId.set(columns[0], columns);
  return [...byId.values()].map(decode);
}

const BY_IDS = `SELECT ${ROW_COLUMNS} FROM json_each(?) j CROSS JOIN rows r ON r.sid = ? AND r.id = j.value`;

function selectByIds(db: Database, sid: number, query: RowQuery): Row[] {
  const rows = db.all<RowColumns>(BY_IDS, JSON.stringify([...new Set(query.ids)]), sid).map(decode);
  return rows.length > 0 ? rows.filter(queryTest(query)) : rows;
}

/** Most keys that a write asks for are new, and this costs far less than a plan. A far shorter list is tried first. */
function lacksKeys(db: Database, sid: number, [first, ...others]: readonly (readonly string[])[]): boolean {
  if (!first) return false;
  const lists = [...others.filter((list) => 4 * list.length < first.length), first];
  return lists.some((list) => list.every((key) => !hasKey(db, sid, key)));
}

export function selectRows(db: Database, sid: number, query: RowQuery): Row[] {
  const { ids, keys, order = "oldest", offset = 0, limit = Infinity } = query;
  if (keys && lacksKeys(db, sid, keys)) return [];
  if (!ids && limit !== Infinity) return selectPage(db, sid, query, offset, limit);
  const rows = ids ? selectByIds(db, sid, query) : selectAll(db, sid, query);
  return rows.sort(comparators[order]).slice(offset, offset + limit);
}

/** The rowids that an index gives for a filter, which hold all that pass it. Undefined if there are more than `most`. */
export function indexedRids(db: Database, sid: number, filter: RowFilter, most: number): number[] | undefined {
  const { source, walks, timed } = pathOf(filter);
  const { sql, values } = filterConditions({ from: filter.from, to: filter.to }, timed);
  let rids: number[] = [];
  for (const walk of walks) {
    const select = `SELECT r.rid FROM ${source} AND ${sql} LIMIT +?`;
    rids = rids.concat(db.numbers(select, sid, ...walk, ...values, most + 1 - rids.length));
    if (rids.length > most) return undefined;
  }
  return rids;
}

/** The vectors of a space whose rows pass the filter. */
export function selectVectorIds(db: Database, sid: number, space: number, filter: RowFilter): number[] {
  const path = pathOf(filter);
  const { sql, values } = filterConditions(path.filter, path.timed);
  const select = `SELECT (SELECT vid FROM vectors v INDEXED BY ix_vectors_by_row WHERE v.rid = r.rid AND v.space = ?)
    FROM ${path.source} AND ${sql}`;
  return [...new Set(path.walks.flatMap((walk) => db.numbers(select, space, sid, ...walk, ...values)))].filter(Boolean);
}
