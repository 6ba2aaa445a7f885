import type { Row, Work } from "../../../core/store.js";
import type { Database } from "./database.js";
import { findScope, locateById, locator } from "./records.js";
import { addVector, removeVector } from "./vectors/table.js";

/*
 * Writes queue nothing for embedding. Each embedder has a mark, `seen_rid`: a row above it may await the embedder, and
 * a row at or below it does so only if it is in `claims`. So a poll reads no more than what is new or claimed.
 */

type Request = { now: number; until: number; limit: number };

const UNCLAIMED = Number.MIN_SAFE_INTEGER;
const LAST_RID = "SELECT coalesce(max(rid), 0) FROM rows";

const withRid = locator("r.rid = ?");

const markOf = (db: Database, embedder: string): number =>
  db.number("SELECT seen_rid FROM embedders WHERE name = ?", embedder);

export function forgetWork(db: Database, rid: number): void {
  db.run("DELETE FROM claims WHERE rid = ?", rid);
}

/** SQLite uses the rowids of deleted last rows again. */
export function rewindEmbedders(db: Database): void {
  db.run(`UPDATE embedders SET seen_rid = (${LAST_RID}) WHERE seen_rid > (${LAST_RID})`);
}

/** False if `lease` would surely give nothing, so that an idle poll need not take the write lock. */
export function mayHaveWork(db: Database, work: Work, now: number): boolean {
  if (work.kind === "due") return db.first("SELECT 1 FROM rows WHERE due <= ? LIMIT 1", now) !== undefined;
  return (
    markOf(db, work.embedder) < db.number(LAST_RID) ||
    db.first("SELECT 1 FROM claims WHERE embedder = ? AND until <= ? LIMIT 1", work.embedder, now) !== undefined
  );
}

function claimDue(db: Database, { now, until, limit }: Request): number[] {
  const rids = db.numbers("SELECT rid FROM rows WHERE due <= ? ORDER BY due LIMIT +?", now, limit);
  for (const rid of rids) {
    db.run("UPDATE rows SET due = ? WHERE rid = ?", until, rid);
    db.cache.rows.delete(rid);
  }
  return rids;
}

function claimUnembedded(db: Database, embedder: string, { now, until, limit }: Request): number[] {
  const mark = markOf(db, embedder);
  const lapsed = db.numbers("SELECT rid FROM claims WHERE embedder = ? AND until <= ? LIMIT +?", embedder, now, limit);
  const fresh = db.numbers(
    `SELECT rid FROM rows r WHERE rid > ? AND has_text AND NOT EXISTS (
       SELECT 1 FROM vectors v CROSS JOIN spaces s ON s.space = v.space WHERE v.rid = r.rid AND s.embedder = ?
     ) ORDER BY rid LIMIT +?`,
    ...[mark, embedder, limit - lapsed.length],
  );
  const rids = [...lapsed, ...fresh];
  const seen = rids.length < limit ? db.number(LAST_RID) : (fresh.at(-1) ?? mark);
  db.run("INSERT OR REPLACE INTO embedders VALUES (?, ?)", embedder, seen);
  for (const rid of rids) db.run("INSERT OR REPLACE INTO claims VALUES (?, ?, ?)", rid, embedder, until);
  return rids;
}

export function lease(db: Database, work: Work, request: Request): { scope: string; row: Row }[] {
  const rids = work.kind === "due" ? claimDue(db, request) : claimUnembedded(db, work.embedder, request);
  return rids
    .flatMap((rid) => withRid(db, rid))
    .map(({ sid, row }) => ({
      scope: db.first<[string]>("SELECT name FROM scopes WHERE sid = ?", sid)?.[0] ?? "",
      row,
    }));
}

export function pending(db: Database, work: Work, now: number): number {
  if (work.kind === "due") return db.number("SELECT count(*) FROM rows WHERE due <= ?", now);
  return (
    db.number("SELECT sum(text_rows) FROM scopes") -
    db.number("SELECT sum(added - removed) FROM spaces WHERE embedder = ?", work.embedder)
  );
}

export function putVectors(
  db: Database,
  scope: string,
  embedder: string,
  vectors: readonly { id: string; text: string; vector?: Float32Array }[],
): void {
  const { sid } = findScope(db, scope);
  for (const { id, text, vector } of vectors) {
    const located = locateById(db, sid, id);
    if (text === "" || located?.row.text !== text) continue;
    const { rid } = located;
    if (!vector) {
      db.run("UPDATE claims SET until = ? WHERE rid = ? AND embedder = ?", UNCLAIMED, rid, embedder);
      continue;
    }
    const replaced = removeVector(db, rid);
    if (replaced !== undefined && rid <= markOf(db, replaced)) {
      db.run("INSERT OR IGNORE INTO claims VALUES (?, ?, ?)", rid, replaced, UNCLAIMED);
    }
    db.run("DELETE FROM claims WHERE rid = ? AND embedder = ?", rid, embedder);
    addVector(db, { sid, rid, embedder, vector });
  }
}
