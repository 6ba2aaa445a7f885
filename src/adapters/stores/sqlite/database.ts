import type { Handle, Statement, Value } from "./driver.js";
import { ReadCache } from "./read-cache.js";

const MAX_CACHED_STATEMENTS = 300;

/** A connection with cached statements and transactions. Every method is synchronous. */
export class Database {
  readonly cache = new ReadCache();
  private readonly statements = new Map<string, Statement>();

  constructor(readonly handle: Handle) {}

  all<Columns extends unknown[]>(sql: string, ...values: Value[]): Columns[] {
    return this.statement(sql).all(...values) as Columns[];
  }

  first<Columns extends unknown[]>(sql: string, ...values: Value[]): Columns | undefined {
    return this.all<Columns>(sql, ...values)[0];
  }

  /** The first column of the first row, or 0 if there is none. */
  number(sql: string, ...values: Value[]): number {
    return this.first<[number | null]>(sql, ...values)?.[0] ?? 0;
  }

  /** The one column of a query, which crosses from SQLite far faster as JSON than as rows. */
  numbers(sql: string, ...values: Value[]): number[] {
    const list = this.first<[string]>(`WITH list (n) AS (${sql}) SELECT json_group_array(n) FROM list`, ...values);
    return JSON.parse(list?.[0] ?? "[]");
  }

  /** Gives the rowid of the last insert. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid);
  }

  /** "DEFERRED" gives a snapshot to read; "IMMEDIATE" takes the write lock first. */
  transaction<Result>(mode: "DEFERRED" | "IMMEDIATE", work: () => Result): Result {
    this.run(mode === "DEFERRED" ? "BEGIN" : "BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  rollBack(): void {
    this.cache.clear();
    try {
      this.run("ROLLBACK");
    } catch {
      // After a full disk or an I/O error, SQLite has rolled back already.
    }
  }

  private statement(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      if (this.statements.size >= MAX_CACHED_STATEMENTS) this.statements.clear();
      statement = this.handle.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
