import { splitTerms } from "../memory/query.js";
import type { Chore } from "./chores.js";
import type { Database } from "./database.js";
import { labelHash, termToken } from "./hashes.js";
import type { Located } from "./records.js";

const MERGE_PAGES = 50;
const BULK = { rows: 200, share: 0.01 };

export function countTerms(terms: string): number {
  let count = Number(terms !== "");
  for (let at = terms.indexOf(" "); at >= 0; at = terms.indexOf(" ", at + 1)) count++;
  return count;
}

/** The rowids of the rows that have the term, ascending. */
export function postings(db: Database, sid: number, term: string): readonly number[] {
  const token = termToken(sid, term);
  const known = db.cache.postings.get(token);
  if (known) return known;
  const rids = db.numbers("SELECT rowid FROM ix_terms WHERE ix_terms MATCH ?", token);
  db.cache.postings.set(token, rids);
  return rids;
}

export const hasKey = (db: Database, sid: number, key: string): boolean =>
  db.first("SELECT 1 FROM ix_keys WHERE sid = ? AND key = ? LIMIT 1", sid, labelHash(key)) !== undefined;

function writeTerms(
  db: Database,
  sql: string,
  rows: readonly Located[],
  note: (token: string, rid: number) => void,
): void {
  // FTS5 starts a new segment whenever a rowid goes backwards.
  for (const { rid, sid, row } of [...rows].sort((a, b) => a.rid - b.rid)) {
    const tokens = splitTerms(row.terms).map((term) => termToken(sid, term));
    if (tokens.length > 0) db.run(sql, rid, tokens.join(" "));
    for (const token of tokens) note(token, rid);
  }
}

export function indexTerms(db: Database, rows: readonly Located[]): void {
  const sql = "INSERT INTO ix_terms (rowid, tokens) VALUES (CAST(? AS INTEGER), ?)";
  writeTerms(db, sql, rows, (token, rid) => db.cache.addPosting(token, rid));
}

export function unindexTerms(db: Database, rows: readonly Located[]): void {
  const sql = "INSERT INTO ix_terms (ix_terms, rowid, tokens) VALUES ('delete', CAST(? AS INTEGER), ?)";
  writeTerms(db, sql, rows, (token) => db.cache.postings.delete(token));
  // A savepoint makes FTS5 write these out. If one write both erased a row's token and added it again, FTS5 would drop
  // that token from all later rows of the write (with secure-delete and detail=none; seen in SQLite 3.53).
  if (rows.length > 0) db.handle.exec("SAVEPOINT erased; RELEASE erased");
}

export const isBulk = (db: Database, count: number): boolean =>
  count >= BULK.rows && count >= BULK.share * db.number("SELECT max(rid) FROM rows");

/**
 * Runs work that unindexes about `count` rows. FTS5 erases a row's tokens in place, at a cost that grows with the index,
 * so beyond a small share of all rows it is quicker to mark them and then write the whole index again: at once, or if
 * `mergesLater` by `MERGE_TERMS`.
 */
export function erasingTerms(db: Database, count: number, mergesLater: boolean, work: () => void): void {
  const inBulk = isBulk(db, count);
  const eraseInPlace = (on: 0 | 1) =>
    db.handle.exec(`INSERT INTO ix_terms (ix_terms, rank) VALUES ('secure-delete', ${on})`);
  if (inBulk) eraseInPlace(0);
  work();
  if (!inBulk) return;
  if (!mergesLater) db.run("INSERT INTO ix_terms (ix_terms) VALUES ('optimize')");
  eraseInPlace(1);
}

/** Writes the index again without the marked rows. A negative number starts the merge, and a positive one goes on with it. */
export const MERGE_TERMS: Chore = {
  first: `INSERT INTO ix_terms (ix_terms, rank) VALUES ('merge', ${-MERGE_PAGES})`,
  next: `INSERT INTO ix_terms (ix_terms, rank) VALUES ('merge', ${MERGE_PAGES})`,
};

export function indexKeys(db: Database, { rid, sid, row }: Located, keys = row.keys): void {
  for (const key of keys) {
    db.run("INSERT OR IGNORE INTO ix_keys VALUES (?, ?, ?, ?, ?)", sid, labelHash(key), row.at, row.seq, rid);
  }
}

export function unindexKeys(db: Database, { rid, sid, row }: Located, keys = row.keys): void {
  const sql = "DELETE FROM ix_keys WHERE sid = ? AND key = ? AND at = ? AND seq = ? AND rid = ?";
  for (const key of keys) db.run(sql, sid, labelHash(key), row.at, row.seq, rid);
}
