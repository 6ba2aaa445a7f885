import type { Row, RowFilter } from "../../../core/store.js";
import { copyOf, filterTest } from "../memory/query.js";
import { filterConditions } from "./conditions.js";
import type { Database } from "./database.js";
import { decode, ROW_COLUMNS, type RowColumns } from "./records.js";

export const LISTED_ROWS = "json_each(?) j CROSS JOIN rows r ON r.rid = j.value";

function readRows(db: Database, rids: readonly number[], filter: RowFilter, limit: number): Map<number, Row> {
  const rows = new Map<number, Row>();
  if (rids.length === 0) return rows;
  const { sql, values } = filterConditions(filter);
  const select = `SELECT ${ROW_COLUMNS}, r.rid FROM ${LISTED_ROWS} WHERE ${sql} LIMIT +?`;
  for (const columns of db.all<[...RowColumns, number]>(select, JSON.stringify(rids), ...values, limit)) {
    const row = decode(columns);
    rows.set(columns[8], row);
    db.cache.rows.set(columns[8], row);
  }
  return rows;
}

/** The first `limit` of these rows that pass the filter, in the order given. */
export function load(db: Database, rids: readonly number[], filter: RowFilter, limit: number): Row[] {
  const passes = filterTest(filter);
  const known = rids.map((rid) => db.cache.rows.get(rid));
  const unknown = rids.filter((_, index) => !known[index]);
  const read = readRows(db, unknown, filter, limit);
  const rows: Row[] = [];
  for (let index = 0; index < rids.length && rows.length < limit; index++) {
    const cached = known[index];
    const row = cached ? passes(cached) && cached : read.get(rids[index] as number);
    if (row) rows.push(copyOf(row));
  }
  return rows;
}

/** Those of these rowids whose rows pass the filter. */
export function passing(db: Database, rids: readonly number[], filter: RowFilter): number[] {
  if (rids.length === 0) return [];
  const { sql, values } = filterConditions(filter);
  return db.numbers(`SELECT r.rid FROM ${LISTED_ROWS} WHERE ${sql}`, JSON.stringify(rids), ...values);
}
