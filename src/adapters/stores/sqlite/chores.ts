import { once } from "node:events";
import type { Database } from "./database.js";
import { chooseDriver, moduleOf } from "./driver.js";
import { pragmasFor, type Settings } from "./open.js";

/** Upkeep with a step that grows with the file, and that SQLite cannot cut short. */
export interface Chore {
  first: string;
  /** Runs again and again, for as long as there was work for the statement before. */
  next?: string;
}

/** An FTS5 command counts as one change even if it had nothing to do. */
const IDLE_CHANGES = 1;
/** In a smaller file, a chore takes less than starting a thread does. */
const THREAD_FROM_BYTES = 4 * 2 ** 20;

export const isWorthAThread = (db: Database): boolean =>
  db.number("PRAGMA page_count") * db.number("PRAGMA page_size") >= THREAD_FROM_BYTES;

/** Runs one statement of a chore, and tells whether it had work. */
export function takeStep(db: Database, sql: string): boolean {
  const before = db.number("SELECT total_changes()");
  db.handle.exec(sql);
  return db.number("SELECT total_changes()") - before > IDLE_CHANGES;
}

/** A string, since a bundler would not carry a file along. It must run both as a script and as a module. */
const PROGRAM = `
Promise.all([import("node:worker_threads"), import("node:module")]).then(async ([threads, { createRequire }]) => {
  const { driver, path, pragmas, first, next } = threads.workerData;
  process.emitWarning = () => {};
  const loaded = createRequire(path)(driver);
  const db = new (loaded.DatabaseSync ?? loaded)(path);
  try {
    db.exec(pragmas);
    const changes = () => db.prepare("SELECT total_changes() AS n").get().n;
    for (let sql = first; sql; ) {
      const before = changes();
      db.exec(sql);
      sql = changes() - before > ${IDLE_CHANGES} ? next : undefined;
      // Other writers poll for the lock.
      if (sql) await new Promise((resolve) => setTimeout(resolve, 5));
    }
    db.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
  } finally {
    db.close();
  }
});`;

/** Does a chore on a thread and a connection of its own. False if that failed, or if there are no threads to be had. */
export async function onAnotherThread({ path, lockTimeoutMs, durability }: Settings, chore: Chore): Promise<boolean> {
  try {
    const { Worker } = await import("node:worker_threads");
    const pragmas = `PRAGMA busy_timeout = ${Math.min(Math.ceil(lockTimeoutMs), 2 ** 31 - 1)}; ${pragmasFor(durability)}`;
    const workerData = { ...chore, path, pragmas, driver: moduleOf(chooseDriver()) };
    const [status] = await once(new Worker(PROGRAM, { eval: true, workerData }), "exit");
    return status === 0;
  } catch {
    return false;
  }
}
