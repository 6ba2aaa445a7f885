import { randomUUID } from "node:crypto";
import type { Changes, Row } from "../../../core/store.js";
import { freeCell, replaceCell, storeCell } from "./cells.js";
import type { Database } from "./database.js";
import { labelHash } from "./hashes.js";
import { countTerms, erasingTerms, indexKeys, indexTerms, unindexKeys, unindexTerms } from "./indexes.js";
import { encodeBody, findScope, type Located, locateById, locator } from "./records.js";
import { removeVector } from "./vectors/table.js";
import { forgetWork, rewindEmbedders } from "./work.js";

const someOfScope = locator("r.sid = ? LIMIT 2000");

const speakerHash = ({ speaker }: Row): string | null => (speaker === undefined ? null : labelHash(speaker));

function without(keys: readonly string[], others: readonly string[]): string[] {
  const unwanted = new Set(others);
  return keys.filter((key) => !unwanted.has(key));
}

/** The changes of one commit to one scope. A row whose text changes gets a new rowid, which makes it new work too. */
class ScopeWriter {
  private readonly totals = { textRows: 0, termRows: 0, terms: 0 };
  private unindexed: Located[] = [];
  private indexed: Located[] = [];

  constructor(
    private readonly db: Database,
    private readonly sid: number,
  ) {}

  apply({ clear, delete: deleted, put = [] }: Changes): void {
    const { db, sid } = this;
    if (clear) this.clear();
    const removed = [...new Set(deleted)].flatMap((id) => locateById(db, sid, id) ?? []);
    const inserted: Row[] = [];
    for (const row of put) {
      const before = locateById(db, sid, row.id);
      if (before?.row.text === row.text) {
        this.update(before, row);
        continue;
      }
      if (before) removed.push(before);
      inserted.push(row);
    }
    for (const located of removed) this.remove(located);
    if (clear || removed.length > 0) rewindEmbedders(db);
    for (const row of inserted) this.insert(row);
    this.finish(put.length > 0);
  }

  private clear(): void {
    for (;;) {
      const batch = someOfScope(this.db, this.sid);
      if (batch.length === 0) return;
      for (const located of batch) this.remove(located);
      this.flushTerms();
    }
  }

  private remove(located: Located): void {
    const { db } = this;
    db.run("DELETE FROM rows WHERE rid = ?", located.rid);
    db.cache.rows.delete(located.rid);
    freeCell(db, located.cell);
    unindexKeys(db, located);
    removeVector(db, located.rid);
    forgetWork(db, located.rid);
    this.unindexed.push(located);
    this.count(located.row, -1);
  }

  private insert(row: Row): void {
    const { db, sid } = this;
    const cell = storeCell(db, encodeBody(row));
    const rid = db.run(
      `INSERT INTO rows (sid, id, kind, at, seq, grp, speaker_hash, until, due, has_text, cell)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[sid, row.id, row.kind, row.at, row.seq, row.group ?? null, speakerHash(row)],
      ...[row.until ?? null, row.due ?? null, Number(row.text !== ""), cell],
    );
    const located = { rid, sid, cell, row };
    indexKeys(db, located);
    this.indexed.push(located);
    this.count(row, 1);
  }

  /** For a row that keeps its text. */
  private update(before: Located, row: Row): void {
    const { db } = this;
    const after = { ...before, row, cell: replaceCell(db, before.cell, encodeBody(row)) };
    db.run(
      "UPDATE rows SET kind = ?, at = ?, seq = ?, grp = ?, speaker_hash = ?, until = ?, due = ?, cell = ? WHERE rid = ?",
      ...[row.kind, row.at, row.seq, row.group ?? null, speakerHash(row)],
      ...[row.until ?? null, row.due ?? null, after.cell, after.rid],
    );
    db.cache.rows.delete(after.rid);
    const moved = row.at !== before.row.at || row.seq !== before.row.seq;
    unindexKeys(db, before, without(before.row.keys, moved ? [] : row.keys));
    indexKeys(db, after, without(row.keys, moved ? [] : before.row.keys));
    if (row.terms === before.row.terms) return;
    this.unindexed.push(before);
    this.indexed.push(after);
    this.count(before.row, -1);
    this.count(row, 1);
  }

  private finish(hasPut: boolean): void {
    const { db, sid, totals } = this;
    if (hasPut || db.first("SELECT 1 FROM rows WHERE sid = ? LIMIT 1", sid)) {
      db.run(
        "UPDATE scopes SET revision = ?, text_rows = text_rows + ?, term_rows = term_rows + ?, terms = terms + ? WHERE sid = ?",
        ...[randomUUID(), totals.textRows, totals.termRows, totals.terms, sid],
      );
    } else db.run("DELETE FROM scopes WHERE sid = ?", sid);
    this.flushTerms();
  }

  /** Term changes go in together, because other statements between them would make FTS5 write a segment for each. */
  private flushTerms(): void {
    unindexTerms(this.db, this.unindexed);
    indexTerms(this.db, this.indexed);
    this.unindexed = [];
    this.indexed = [];
  }

  private count(row: Row, sign: 1 | -1): void {
    if (row.text !== "") this.totals.textRows += sign;
    if (row.terms !== "") this.totals.termRows += sign;
    this.totals.terms += sign * countTerms(row.terms);
  }
}

/** Gives the scope's number, or undefined if its revision is not the expected one. */
export function applyChanges(
  db: Database,
  name: string,
  changes: Changes,
  expectedRevision: string,
): number | undefined {
  const scope = findScope(db, name);
  if (scope.revision !== expectedRevision) return undefined;
  const sid = scope.sid || db.run("INSERT INTO scopes (name) VALUES (?)", name);
  const doomed = changes.clear ? scope.rowCount : (changes.delete?.length ?? 0);
  const { series } = changes;
  // The last commit of a series comes after the merge.
  const mergesLater = series?.last === false;
  erasingTerms(db, mergesLater ? series.rows : doomed, mergesLater, () => new ScopeWriter(db, sid).apply(changes));
  return sid;
}
