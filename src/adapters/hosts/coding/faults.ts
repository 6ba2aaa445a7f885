import { renameSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { DAY_MS } from "../../../core/time.js";
import { appendLine, readLines } from "./lines.js";

const MAX_BYTES = 100_000;
const MAX_MESSAGE_CHARS = 500;
const SHOWN_DAYS = 7;

export interface HookFault {
  at: string;
  host: string;
  event: string;
  message: string;
}

/** Beside the database; or in the home folder, when the fault is that there is no such place. */
const placesFor = (db?: string): string[] => [
  ...new Set([...(db ? [dirname(db)] : []), join(homedir(), ".recallkit")].map((at) => join(at, "hook-faults.jsonl"))),
];

export function logFault(db: string | undefined, fault: Omit<HookFault, "at">): void {
  for (const path of placesFor(db)) {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(path, `${path}.1`);
      appendLine(path, { at: new Date().toISOString(), ...fault, message: fault.message.slice(0, MAX_MESSAGE_CHARS) });
      return;
    } catch {
      // The next place may do. If none does, the fault has still gone to standard error.
    }
  }
}

/** Oldest first. */
export function recentFaults(db?: string): HookFault[] {
  return placesFor(db)
    .flatMap((path) => readLines<HookFault>(path))
    .filter(({ at }) => Date.parse(at) > Date.now() - SHOWN_DAYS * DAY_MS)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
