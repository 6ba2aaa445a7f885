import { readlinkSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Memory, Retention } from "../../../core/api/memory.js";
import type { Scope } from "../../../core/api/scope.js";
import { withDefaults } from "../../../core/fields.js";
import { isTimeZone, setLocalZone } from "../../../extractors/text/zones.js";
import { projectScope } from "../coding/project.js";
import { type Config, checkConfig, readConfigFile } from "./config-file.js";
import { EXIT, Exit } from "./exit.js";
import { Output, oneLine } from "./output.js";

export interface GlobalOptions {
  db?: string;
  scope?: string;
  project?: boolean;
  alsoRead?: string[];
  partitionBy?: string[];
  config?: string;
  timeZone?: string;
  json?: boolean;
}

/** What a command decides for itself, over the flags and the settings. */
export interface OpenSettings {
  db?: string;
  scope?: string;
  /** Opens the scope of this folder's project, as `--project` does for the current folder. */
  folder?: string;
  countTokens?: (text: string) => number;
  lockTimeoutMs?: number;
  retention?: Retention;
  /** Gets the faults that are otherwise printed as warnings. */
  onFault?: (message: string) => void;
}

export interface Opened {
  memory: Memory;
  scope: Scope;
  config: Config;
  db: string;
  timeZone: string;
  /** The file that receipts go to, if the settings name one. */
  receipts?: string;
  /** The scopes that are read along with a scope. */
  sharedWith(scope: string): string[];
}

/** "read" needs the database to exist, "write" may create it, and "serve" also runs background work. */
type Purpose = "read" | "write" | "serve";

export const DEFAULT_SCOPE = "default";

const home = (name: string) => join(homedir(), ".recallkit", name);

/** A shell leaves "~" alone in `--db=~/x`, and so do JSON files and MCP clients. */
export function expandPath(path: string, base = "."): string {
  return resolve(base, path.replace(/^~(?=$|[\\/])/, homedir));
}

/** The zone that /etc/localtime links to, which is the system's unless TZ names another. */
function linkedTimeZone(): string | undefined {
  try {
    const link = process.env.TZ === undefined ? readlinkSync("/etc/localtime") : "";
    return /zoneinfo\/([A-Z][\w+/-]+)$/.exec(link)?.[1]?.replace(/^Etc\/UTC$/, "UTC");
  } catch {
    return undefined;
  }
}

export function systemTimeZone(): string {
  const linked = linkedTimeZone();
  if (linked) {
    setLocalZone(linked);
    return linked;
  }
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}

/** What the subcommands share: the options of all of them, the output, and the memory once one has opened it. */
export class Session {
  readonly output = new Output();
  private opened?: Opened;

  constructor(private readonly readOptions: () => GlobalOptions) {}

  get options(): GlobalOptions {
    return this.readOptions();
  }

  get json(): boolean {
    return this.options.json ?? false;
  }

  get configPath(): string {
    return expandPath(this.options.config ?? home("config.json"));
  }

  /** Prints the value under `--json`, and else the text. */
  async print(value: unknown, text: () => string | Promise<string>): Promise<void> {
    const printed = this.json ? JSON.stringify(value, null, 2) : await text();
    if (printed) await this.output.write(`${printed}\n`);
  }

  async databasePath(): Promise<string> {
    return this.findDatabase(await this.loadConfig(), "write");
  }

  /** Whether no settings file and no time zone is given. */
  async isPlain(): Promise<boolean> {
    return this.options.timeZone === undefined && Object.keys(await this.loadConfig()).length === 0;
  }

  async open(purpose: Purpose, settings: OpenSettings = {}): Promise<Opened> {
    const { options } = this;
    const { folder = options.project ? process.cwd() : undefined, countTokens, lockTimeoutMs, onFault } = settings;
    const config = await this.loadConfig();
    const db = settings.db ?? this.findDatabase(config, purpose);
    const timeZone = options.timeZone ?? config.timeZone ?? systemTimeZone();
    // Loaded here, so that help and `config` start without the tagger and the database driver.
    const [{ createMemory }, { sqliteStore }, { embedderFromConfig }] = await Promise.all([
      import("../../../memory.js"),
      import("../../stores/sqlite/index.js"),
      import("../embedder-config.js"),
    ]);
    const { observe, digest, recall, bootstrap, enrich, redact } = config;
    const retention = withDefaults(config.retention, settings.retention ?? {});
    const memory = createMemory({
      store: sqliteStore(db, { lockTimeoutMs }),
      embedder: config.embedder && embedderFromConfig(config.embedder),
      background: purpose === "serve",
      defaults: { observe, digest, recall, bootstrap, enrich },
      timeZone,
      redact,
      partitionBy: options.partitionBy ?? config.partitionBy,
      retention: Object.keys(retention).length > 0 ? retention : undefined,
      countTokens,
    });
    const warned = new Set<string>();
    memory.on("error", ({ code, message }) => {
      if (onFault) onFault(message);
      else if (purpose === "serve" || !warned.has(code)) this.output.note(`warning: ${oneLine(message)}`);
      warned.add(code);
    });
    const named = settings.scope ?? options.scope ?? config.scope ?? DEFAULT_SCOPE;
    const alsoRead = options.alsoRead ?? config.alsoRead ?? [];
    // The named scope is the person's own. What it holds is true in every project.
    const sharedWith = (name: string) => [...(name.startsWith("project:") ? [named] : []), ...alsoRead];
    const name = folder === undefined ? named : projectScope(folder);
    const scope = memory.scope(name, { alsoRead: sharedWith(name) });
    const receipts = config.receiptLog && expandPath(config.receiptLog.path, dirname(this.configPath));
    if (receipts)
      memory.on("recall", (await import("../../receipts/index.js")).receiptLog(receipts, config.receiptLog));
    this.opened = { memory, scope, config, db, timeZone, receipts, sharedWith };
    return this.opened;
  }

  /** Says that a read found nothing, and whether that is because the scope is misspelt. */
  async noteNothing(what: string): Promise<void> {
    if (this.json || !this.opened) return;
    const { memory, scope } = this.opened;
    const scopes = await memory.scopes();
    const names = scopes.slice(0, 10).map((name) => oneLine(name, 60));
    const isUnused = scopes.length > 0 && !scopes.includes(scope.name);
    const hint = isUnused ? ` The scope "${oneLine(scope.name)}" is empty; --scope can name ${names.join(", ")}.` : "";
    this.output.note(`${what}${hint}`);
  }

  async close(): Promise<void> {
    this.output.clearProgress();
    await this.opened?.memory.close();
  }

  private async loadConfig(): Promise<Config> {
    const fields = await readConfigFile(this.configPath);
    if (!fields && this.options.config) throw new Exit(EXIT.usage, `There is no settings file at ${this.configPath}`);
    return fields ? checkConfig(fields, this.configPath) : {};
  }

  private findDatabase(config: Config, purpose: Purpose): string {
    const flag = this.options.db;
    const given = flag ?? config.db;
    if (given !== undefined && /^[a-z][a-z+]+:\/\/|^:memory:$/i.test(given)) {
      throw new Exit(EXIT.usage, "--db takes the path of a SQLite file. Other stores are opened through the library");
    }
    const db = given === undefined ? home("memory.db") : expandPath(given, flag ? "." : dirname(this.configPath));
    const found = statSync(db, { throwIfNoEntry: false });
    if (found?.isDirectory())
      throw new Exit(EXIT.usage, `${db} is a folder. Name a file, such as ${join(db, "memory.db")}`);
    if (purpose === "read" && !found) {
      const remedy = 'Name one with --db, or start one with "recallkit remember" or "recallkit import"';
      throw new Exit(EXIT.failed, `There is no database at ${db}. ${remedy}`, "not_found");
    }
    return db;
  }
}
