// The small files that hooks keep. Hooks run side by side, so they only ever append whole lines.

import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseJson } from "../../../core/json.js";

export function appendLine(path: string, value: object): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  appendFileSync(path, `${JSON.stringify(value)}\n`, { mode: 0o600 });
}

/** A file that is missing or cannot be read has no lines, and a damaged line is passed over. */
export function readLines<Value extends object>(path: string): Value[] {
  try {
    const values = readFileSync(path, "utf8")
      .split("\n")
      .map((line) => line && parseJson(line));
    return values.filter((value): value is Value => typeof value === "object" && value !== null);
  } catch {
    return [];
  }
}
