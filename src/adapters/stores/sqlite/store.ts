import { toMemoryError } from "../../../core/errors.js";
import type { Store } from "../../../core/store.js";
import { applyChanges } from "./commit.js";
import { Connection } from "./connection.js";
import { chooseDriver } from "./driver.js";
import { isBulk, MERGE_TERMS } from "./indexes.js";
import { matchRows } from "./match.js";
import { findScope } from "./records.js";
import { FORMAT_VERSION } from "./schema.js";
import { selectRows } from "./select.js";
import { VectorSearch } from "./vectors/search.js";
import { lease, mayHaveWork, pending, putVectors } from "./work.js";

export interface SqliteStoreOptions {
  /** How long a call waits for another process's lock. Default: 30,000. */
  lockTimeoutMs?: number;
  /** What a write that has resolved survives. "power-loss" syncs the disk on every write. Default: "process-crash". */
  durability?: "process-crash" | "power-loss";
  /** A scope with this many vectors gets an HNSW index; false always scans exactly. Default: 10,000. */
  hnswFrom?: number | false;
}

/** It comes before a series' last commit, so that an interruption repeats it. */
async function dropMarkedTerms(connection: Connection, rows: number): Promise<void> {
  // The file has grown since the series began, so it errs towards merging.
  if (await connection.read((db) => isBulk(db, 4 * rows))) await connection.perform(MERGE_TERMS);
}

/** For an absolute path and options that are known to be valid. */
export function openStore(path: string, options: SqliteStoreOptions): Store {
  const { lockTimeoutMs = 30_000, durability = "process-crash", hnswFrom = 10_000 } = options;
  const settings = { lockTimeoutMs, durability, path };
  const start = () => {
    const connection = new Connection(settings);
    return { connection, vectors: new VectorSearch(connection, hnswFrom || Infinity) };
  };
  // Calls that began before `close` end with the old session. Later ones open the file again.
  let session = start();
  let closing: Promise<unknown> = Promise.resolve();

  return {
    read: (queries) =>
      session.connection.read((db) => {
        const scopes = new Map(
          [...new Set(queries.map(({ scope }) => scope))].map((name) => [name, findScope(db, name)]),
        );
        return {
          revision: (queries[0] && scopes.get(queries[0].scope)?.revision) ?? "",
          results: queries.map((query) => selectRows(db, scopes.get(query.scope)?.sid ?? 0, query)),
        };
      }),

    async commit(scope, changes, expectedRevision) {
      const { connection, vectors } = session;
      if (changes.series?.last) await dropMarkedTerms(connection, changes.series.rows);
      const sid = await connection.write((db) => applyChanges(db, scope, changes, expectedRevision), changes.scrub);
      if (sid !== undefined && (changes.scrub || changes.clear)) await vectors.scrub(sid);
      if (changes.scrub) await connection.wipeLog();
      return sid !== undefined;
    },

    match: (scope, request) => session.connection.read((db) => matchRows(db, scope, request)),

    nearest: (scope, request) =>
      session.vectors.nearest(scope, request).catch((error) => {
        throw toMemoryError(error, "store_failed", "The vector search failed");
      }),

    async lease(work, request) {
      const { connection } = session;
      if (!(await connection.read((db) => mayHaveWork(db, work, request.now)))) return [];
      return connection.write((db) => lease(db, work, request));
    },

    pending: (work, now) => session.connection.read((db) => pending(db, work, now)),

    putVectors: (scope, embedder, vectors) =>
      session.connection.write((db) => putVectors(db, scope, embedder, vectors)),

    async rebuild() {
      const { connection, vectors } = session;
      await connection.rebuild();
      await vectors.reset().catch((error) => {
        throw toMemoryError(error, "store_failed", "The saved vector indexes could not be deleted");
      });
    },

    async unscrubbed() {
      const { notes } = session.connection;
      return notes.get("log") ?? notes.get("graph");
    },

    scopes({ prefix = "" } = {}) {
      // No character has the byte FF, so it sorts after every name with the prefix.
      const sql = "SELECT name FROM scopes WHERE name >= ? AND name < ? || x'ff'";
      return session.connection.read((db) => db.all<[string]>(sql, prefix, prefix).map(([name]) => name));
    },

    status() {
      const { connection, vectors } = session;
      return connection.read((db) => {
        const counts = (sql: string) => Object.fromEntries(db.all<[string, number]>(sql));
        const embedded = counts("SELECT embedder, sum(added - removed) FROM spaces GROUP BY 1");
        const { vectorSearch, notes } = vectors.status(Object.keys(embedded).length > 0);
        return {
          name: `SQLite ${db.first("SELECT sqlite_version()")?.[0]} (${chooseDriver().name})`,
          formatVersion: FORMAT_VERSION,
          rows: counts("SELECT kind, sum(n) FROM (SELECT kind, count(*) AS n FROM rows GROUP BY sid, kind) GROUP BY 1"),
          vectors: embedded,
          vectorSearch,
          notes: [...connection.currentNotes(), ...notes],
        };
      });
    },

    async close() {
      const { connection, vectors } = session;
      session = start();
      const closed = vectors.close().finally(() => connection.close());
      const earlier = closing;
      closing = closed.catch(() => {});
      await Promise.all([earlier, closed]);
    },
  };
}
