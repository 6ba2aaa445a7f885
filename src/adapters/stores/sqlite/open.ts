import { chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Database } from "./database.js";
import type { Driver } from "./driver.js";
import { FORMAT_VERSION, foreignFile, formatOf, migrate } from "./schema.js";

export const IN_MEMORY = ":memory:";
const OWNER_WRITES = 0o200;

/** What a write that has resolved survives. */
export type Durability = "process-crash" | "power-loss";

export interface Settings {
  path: string;
  lockTimeoutMs: number;
  durability: Durability;
}

/** What every connection sets. */
export const pragmasFor = (durability: Durability): string => `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = ${durability === "power-loss" ? "FULL" : "NORMAL"};
  PRAGMA secure_delete = ON;
  PRAGMA cache_size = -32000;
  PRAGMA wal_autocheckpoint = 4000;
  PRAGMA journal_size_limit = 33554432;`;

/** Reading a file while it was read-only leaves its -wal and -shm files so, and they would refuse every later write. */
function restoreLogModes(path: string, mode: number): void {
  for (const suffix of ["-wal", "-shm"]) {
    const log = statSync(path + suffix, { throwIfNoEntry: false });
    if (log && log.uid === process.getuid?.() && mode & ~log.mode & OWNER_WRITES) chmodSync(path + suffix, mode);
  }
}

/** SQLite gives the -wal and -shm files the mode of the main one. */
function createPrivateFile(path: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // SQLite would take a file of one byte for an empty database, and overwrite it.
  if (existing && (!existing.isFile() || existing.size === 1)) throw foreignFile(path);
  if (existing) {
    restoreLogModes(path, existing.mode);
    return;
  }
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never opens a file that exists: closing it would drop the locks that other threads of this process hold on it.
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** Connects, creating or migrating the file. Writes nothing before it knows that the file is ours. */
export function openDatabase(driver: Driver, path: string, durability: Durability): Database {
  if (path !== IN_MEMORY) createPrivateFile(path);
  const db = new Database(driver.open(path));
  try {
    const format = db.transaction("DEFERRED", () => formatOf(db, path));
    if (format === 0 && path !== IN_MEMORY && statSync(path).uid === process.getuid?.()) chmodSync(path, 0o600);
    db.handle.exec(pragmasFor(durability));
    if (format < FORMAT_VERSION) migrate(db, path);
    return db;
  } catch (error) {
    db.handle.close();
    throw error;
  }
}
