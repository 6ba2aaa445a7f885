import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { MemoryError, messageOf } from "../../../core/errors.js";

export type Value = string | number | Uint8Array | null;

export interface Statement {
  all(...values: Value[]): unknown[];
  run(...values: Value[]): { lastInsertRowid: number | bigint };
}

/** One connection, whichever driver made it. Statements give their rows as arrays, and never wait for a lock. */
export interface Handle {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  /** Lets `PRAGMA writable_schema` take effect. */
  allowSchemaEdits(): void;
  close(): void;
}

export interface Driver {
  name: string;
  open(path: string): Handle;
}

interface NativeDatabase<Extras> {
  exec(sql: string): unknown;
  prepare(sql: string): Statement & Extras;
  close(): unknown;
}

interface NodeSqlite {
  DatabaseSync: new (
    path: string,
  ) => NativeDatabase<{ setReturnArrays(on: boolean): void }> & { enableDefensive?(on: boolean): void };
}

type BetterSqlite = new (
  path: string,
  options: { timeout: number; nativeBinding?: string },
) => NativeDatabase<{ reader: boolean; raw(): Statement }> & { unsafeMode(on: boolean): unknown };

/** Loads a module at run time, out of the sight of bundlers. */
export const loadModule = <Module>(name: string): Module => createRequire(import.meta.url)(name);

/** What another thread must load to have the same driver. */
export const moduleOf = ({ name }: Driver): string => createRequire(import.meta.url).resolve(name);

/** Node 22 warns, while it loads the module, that it is experimental. */
function withoutWarning<Result>(load: () => Result): Result {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}

function openBuiltIn(path: string): Handle {
  const { DatabaseSync } = withoutWarning(() => loadModule<NodeSqlite>("node:sqlite"));
  const database = new DatabaseSync(path);
  return {
    exec: (sql) => void database.exec(sql),
    prepare(sql) {
      const statement = database.prepare(sql);
      statement.setReturnArrays(true);
      return statement;
    },
    allowSchemaEdits: () => database.enableDefensive?.(false),
    close: () => void database.close(),
  };
}

function openAddon(path: string): Handle {
  const main = createRequire(import.meta.url).resolve("better-sqlite3");
  // Left to itself, the package searches for its addon for longer than it takes to load.
  const usual = join(main, "../../build/Release/better_sqlite3.node");
  const nativeBinding = existsSync(usual) ? usual : undefined;
  const database = new (loadModule<BetterSqlite>(main))(path, { timeout: 0, nativeBinding });
  return {
    exec: (sql) => void database.exec(sql),
    prepare(sql) {
      const statement = database.prepare(sql);
      return statement.reader ? statement.raw() : statement;
    },
    allowSchemaEdits: () => void database.unsafeMode(true),
    close: () => void database.close(),
  };
}

export const DRIVERS: readonly Driver[] = [
  { name: "node:sqlite", open: openBuiltIn },
  { name: "better-sqlite3", open: openAddon },
];

const proven = new WeakSet<Driver>();

function probe(driver: Driver): void {
  const handle = driver.open(":memory:");
  try {
    handle.exec("CREATE VIRTUAL TABLE t USING fts5(a); INSERT INTO t (t, rank) VALUES ('secure-delete', 1)");
    handle.prepare("SELECT a FROM t");
  } finally {
    handle.close();
  }
}

/** The first driver that loads and has all that the store needs. */
export function chooseDriver(drivers: readonly Driver[] = DRIVERS): Driver {
  const reasons: string[] = [];
  for (const driver of drivers) {
    try {
      if (!proven.has(driver)) probe(driver);
      proven.add(driver);
      return driver;
    } catch (error) {
      reasons.push(`${driver.name}: ${messageOf(error).split("\n")[0]}`);
    }
  }
  throw new MemoryError(
    "missing_dependency",
    `No SQLite driver with FTS5 could be loaded (${reasons.join("; ")}). Use Node 22.16 or later, or run ` +
      '"npm install better-sqlite3@12" with install scripts enabled ("npm rebuild better-sqlite3" after changing Node).',
  );
}
