import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Message } from "../../../core/api/inputs.js";
import { hash } from "../../../core/ids.js";
import { DAY_MS } from "../../../core/time.js";
import { appendLine, readLines } from "./lines.js";

const KEPT_DAYS = { state: 30, turn: 1 };
const MAX_SHOWN = 2000;

interface Note {
  cwd?: string;
  /** Entries that the model has been given, by whom: "" is the main agent. */
  shown?: string[];
  agent?: string;
  /** The model has lost its context. */
  reset?: boolean;
  /** How many bytes of a log are stored. */
  log?: string;
  offset?: number;
}

/** What the hooks of one session tell each other, since each runs in a process of its own. */
export class SessionNotes {
  private readonly path: string;
  private readonly notes: Note[];

  constructor(db: string, sessionId: string) {
    this.path = join(dirname(db), "hook-sessions", hash(db, sessionId));
    this.notes = readLines(`${this.path}.state`);
  }

  add(note: Note): void {
    this.notes.push(note);
    appendLine(`${this.path}.state`, note);
  }

  /** The folder that the session began in. It stays in that project wherever its shell goes. */
  folder(current: string): string {
    const first = this.notes.find(({ cwd }) => cwd)?.cwd;
    if (!first) this.add({ cwd: current });
    return first ?? current;
  }

  shownTo(agent = ""): string[] {
    const since = this.notes.slice(this.notes.findLastIndex(({ reset }) => reset) + 1);
    return since.flatMap((note) => ((note.agent ?? "") === agent && note.shown) || []).slice(-MAX_SHOWN);
  }

  offsetIn(log: string): number {
    return this.notes.findLast((note) => note.log === log)?.offset ?? 0;
  }

  /** Holds a part of the current turn until it ends, for a host that writes no log. */
  hold(message: Message): void {
    appendLine(`${this.path}.turn`, message);
  }

  get held(): Message[] {
    return readLines(`${this.path}.turn`);
  }

  release(): void {
    rmSync(`${this.path}.turn`, { force: true });
  }

  /** Deletes the notes of sessions that are long over. */
  prune(): void {
    for (const name of readdirSync(dirname(this.path))) {
      const path = join(dirname(this.path), name);
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (age > KEPT_DAYS[name.endsWith(".turn") ? "turn" : "state"] * DAY_MS) rmSync(path, { force: true });
    }
  }
}
