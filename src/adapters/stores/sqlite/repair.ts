import { setImmediate as nextTurn } from "node:timers/promises";
import { splitTerms } from "../memory/query.js";
import type { Database } from "./database.js";
import { termToken } from "./hashes.js";
import { indexKeys, indexTerms } from "./indexes.js";
import { locator } from "./records.js";
import { assertFormat, DERIVED_SCHEMA } from "./schema.js";

const batchAfter = locator("r.rid > ? ORDER BY r.rid LIMIT 100");
const ENDS = ["ASC", "DESC"].map((direction) => locator(`r.has_text ORDER BY r.rid ${direction} LIMIT 4`));

/** A cheap check for damage that raises no error: the term index must know the first and the last rows. */
export function termIndexAnswers(db: Database): boolean {
  return db.transaction("DEFERRED", () =>
    ENDS.every((rowsAtEnd) => {
      const sample = rowsAtEnd(db).find(({ row }) => row.terms !== "");
      if (!sample) return true;
      const token = termToken(sample.sid, splitTerms(sample.row.terms)[0] ?? "");
      return db.first(
        "SELECT 1 FROM ix_terms WHERE ix_terms MATCH ? AND rowid = CAST(? AS INTEGER)",
        token,
        sample.rid,
      );
    }),
  );
}

/**
 * Makes every index again from the rows, or changes nothing if the rows themselves cannot be read. It lets the event
 * loop run inside its transaction, so nothing else may use the connection until it settles.
 */
export async function rebuildIndexes(db: Database, path: string): Promise<void> {
  db.handle.allowSchemaEdits();
  db.cache.clear();
  db.run("BEGIN IMMEDIATE");
  try {
    assertFormat(db, path);
    // DROP would have to read the damaged pages. This abandons them, until the next VACUUM.
    db.handle.exec(`
      PRAGMA writable_schema = ON;
      DELETE FROM sqlite_schema WHERE name GLOB 'ix_*';
      PRAGMA writable_schema = RESET`);
    for (const statement of DERIVED_SCHEMA.split(";")) {
      await nextTurn();
      db.handle.exec(statement);
    }
    for (let last: number | undefined = 0; last !== undefined; ) {
      await nextTurn();
      const batch = batchAfter(db, last);
      for (const located of batch) indexKeys(db, located);
      indexTerms(db, batch);
      last = batch.at(-1)?.rid;
    }
    await nextTurn();
    db.run("COMMIT");
  } catch (error) {
    db.rollBack();
    throw error;
  }
  // Closing the connection is a long step too.
  await nextTurn();
}

/** Deletes some of the free cells, which VACUUM must follow. Gives false once there are none. */
export function dropFreeCells(db: Database): boolean {
  const some = "SELECT size, cell FROM free_cells ORDER BY size, cell LIMIT 500";
  db.run(`DELETE FROM cells WHERE cell IN (SELECT cell FROM (${some}))`);
  db.run(`DELETE FROM free_cells WHERE (size, cell) IN (${some})`);
  return db.first("SELECT 1 FROM free_cells LIMIT 1") !== undefined;
}
