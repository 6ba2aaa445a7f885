import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { MemoryError, messageOf } from "../../../core/errors.js";
import { type Chore, isWorthAThread, onAnotherThread, takeStep } from "./chores.js";
import type { Database } from "./database.js";
import { chooseDriver } from "./driver.js";
import { explain, isBusy, isDamage, isFull, isReadOnly } from "./failures.js";
import { OpenFile } from "./file.js";
import { IN_MEMORY, openDatabase, type Settings } from "./open.js";
import { dropFreeCells, rebuildIndexes, termIndexAnswers } from "./repair.js";
import { assertFormat } from "./schema.js";
import { WipeMark } from "./wipe-mark.js";

/** Each attempt at a repair holds up every writer, so one that did not help is not repeated sooner. */
const REPAIR_INTERVAL_MS = 30_000;
const LOG_WIPE_WAIT_MS = 5000;

/** Runs transactions on the file: opens it when needed, waits for locks without blocking, and recovers from faults. */
export class Connection {
  /** Faults that were survived, for `status`, by topic. */
  readonly notes = new Map<"repair" | "log" | "graph", string>();
  private current?: { db: Database; file?: OpenFile; checked: boolean };
  private closed = false;
  /** Set while a rebuild has the connection to itself. It never rejects. */
  private rebuilding?: Promise<void>;
  /** The chores that other threads are doing. They never reject. */
  private readonly chores = new Set<Promise<boolean>>();
  private repairFailedAt = -Infinity;
  private readonly wipeMark: WipeMark;

  constructor(readonly settings: Settings) {
    this.wipeMark = new WipeMark(settings.path === IN_MEMORY ? undefined : settings.path);
  }

  read<Result>(work: (db: Database) => Result): Promise<Result> {
    return this.run(() => {
      const db = this.checkedDatabase();
      return db.transaction("DEFERRED", () => {
        db.cache.follow(db.number("PRAGMA data_version"));
        return work(db);
      });
    });
  }

  /** `work` may run more than once, so it must change nothing but the database. `wipeLog` must follow one that `scrubs`. */
  write<Result>(work: (db: Database) => Result, scrubs = false): Promise<Result> {
    return this.run(() => {
      const db = this.checkedDatabase();
      const result = db.transaction("IMMEDIATE", () => {
        assertFormat(db, this.settings.path);
        // Before the commit, so that the wipe is not lost with this process.
        if (scrubs) this.wipeMark.set(true);
        return work(db);
      });
      if (!scrubs && (this.notes.has("log") || this.wipeMark.isSet)) this.tryToWipeLog();
      return result;
    });
  }

  /** Empties the write-ahead log, which holds old pages. If a reader keeps it in use, any process's writes try again. */
  async wipeLog(): Promise<void> {
    // A reader that has outlasted one wait is not waited for again.
    const waitMs = this.notes.has("log") ? 0 : Math.min(this.settings.lockTimeoutMs, LOG_WIPE_WAIT_MS);
    const deadline = performance.now() + waitMs;
    while (!this.tryToWipeLog() && this.current && performance.now() < deadline) await sleep(1 + Math.random() * 10);
  }

  /** Faults that were survived, a wipe that another process had to leave among them. */
  currentNotes(): string[] {
    if (this.wipeMark.isSet && !this.notes.has("log")) this.noteLog("a forget could not empty it");
    return [...this.notes.values()];
  }

  /** Does a chore on another thread if the file is large, and otherwise, or if that fails, on this one. */
  async perform(chore: Chore): Promise<void> {
    if (this.settings.path !== IN_MEMORY && (await this.read(isWorthAThread))) {
      const done = onAnotherThread(this.settings, chore);
      this.chores.add(done);
      if (await done.finally(() => this.chores.delete(done))) return;
    }
    for (let sql: string | undefined = chore.first; sql !== undefined; await nextTurn()) {
      const step: string = sql;
      sql = (await this.run(() => takeStep(this.connect().db, step))) ? chore.next : undefined;
    }
  }

  /** Makes the indexes again, and writes the file anew without free cells, abandoned pages or any trace of what was deleted. */
  async rebuild(): Promise<void> {
    await this.run(() => this.rebuildAlone(), false);
    do await nextTurn();
    while (await this.write(dropFreeCells));
    await this.perform({ first: "VACUUM" });
    await this.wipeLog();
    this.notes.delete("repair");
  }

  async close(): Promise<void> {
    while (this.rebuilding || this.chores.size > 0) await Promise.all([this.rebuilding, ...this.chores]);
    if (this.notes.has("log")) this.tryToWipeLog();
    this.closed = true;
    this.disconnect();
  }

  private async run<Result>(work: () => Result | Promise<Result>, mayRepair = true): Promise<Result> {
    const { path, lockTimeoutMs } = this.settings;
    const deadline = performance.now() + lockTimeoutMs;
    let damage: unknown;
    let repaired = false;
    for (let attempt = 1; ; attempt++) {
      while (this.rebuilding) await this.rebuilding;
      try {
        if (damage && !repaired) {
          await this.repair(damage);
          repaired = true;
          continue;
        }
        const result = work();
        // A needless wait would let a rebuild begin between a failure and its handling.
        return result instanceof Promise ? await result : result;
      } catch (error) {
        if (isBusy(error)) {
          if (performance.now() >= deadline && this.chores.size === 0) throw explain(error, path);
          // Whoever holds the lock may be making the same repair.
          if (!repaired) damage = undefined;
          await sleep(1 + Math.random() * Math.min(attempt, 15));
          continue;
        }
        // A new connection sees a file that has since been restored or made writable. On a full disk it might not
        // open at all, while this one can still read.
        if (!isFull(error) && !this.rebuilding) this.disconnect();
        if (isReadOnly(error) && attempt === 1) continue;
        if (damage && isDamage(error)) this.repairFailedAt = performance.now();
        const isHopeless = performance.now() - this.repairFailedAt < REPAIR_INTERVAL_MS;
        if (!mayRepair || !isDamage(error) || isHopeless) throw explain(error, path);
        damage = error;
      }
    }
  }

  private async repair(damage: unknown): Promise<void> {
    await this.rebuildAlone();
    this.notes.set(
      "repair",
      `A damaged index was rebuilt from the rows (${messageOf(damage)}). Check the disk, then run reindex to ` +
        "compact the file.",
    );
  }

  private rebuildAlone(): Promise<void> {
    const rebuilt = rebuildIndexes(this.connect().db, this.settings.path).finally(() => this.disconnect());
    const release = (): void => {
      this.rebuilding = undefined;
    };
    this.rebuilding = rebuilt.then(release, release);
    return rebuilt;
  }

  private checkedDatabase(): Database {
    const current = this.connect();
    if (!current.checked && !termIndexAnswers(current.db)) throw new Error("ix_terms lacks recent rows");
    current.checked = true;
    return current.db;
  }

  private connect(): NonNullable<Connection["current"]> {
    const { path, durability } = this.settings;
    if (this.closed) throw new MemoryError("closed", `The store ${path} was closed before this call could finish.`);
    if (this.current?.file?.isGone()) this.disconnect();
    if (!this.current) {
      this.current = { db: openDatabase(chooseDriver(), path, durability), checked: false };
      if (path !== IN_MEMORY) this.current.file = new OpenFile(path);
    }
    return this.current;
  }

  private disconnect(): void {
    const { current } = this;
    // An in-memory database would go with its connection.
    if (!current || (this.settings.path === IN_MEMORY && !this.closed)) return;
    this.current = undefined;
    current.file?.settleOrphanedLog(current.db);
    current.db.handle.close();
  }

  private tryToWipeLog(): boolean {
    let reason = "another connection is using it";
    try {
      if (!this.rebuilding && this.connect().db.number("PRAGMA wal_checkpoint(TRUNCATE)") === 0) {
        this.notes.delete("log");
        this.wipeMark.set(false);
        return true;
      }
    } catch (error) {
      reason = messageOf(error);
    }
    this.wipeMark.set(true);
    this.noteLog(reason);
    return false;
  }

  private noteLog(reason: string): void {
    this.notes.set(
      "log",
      `Forgotten text may remain on disk until the write-ahead log is emptied (${reason}). Each write tries again, in any process.`,
    );
  }
}
