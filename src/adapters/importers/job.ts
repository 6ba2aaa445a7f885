import type { Scope } from "../../core/api/scope.js";
import type { ImportCounts, ImportOptions } from "./types.js";

/** The import of one file. */
export interface Job {
  scope: Scope;
  options: ImportOptions;
  path: string;
  counts: ImportCounts;
  problem(line: number | undefined, message: string): void;
  /** Says how many of the file's bytes have been read. */
  advance(bytes: number): void;
}

/** A fault of the input that costs one record or one file, and is reported while the import goes on. */
export class Unreadable extends Error {}

/** A file that is sound but is nothing that we import. In a folder it is skipped, and is not a problem. */
export class UnknownFormat extends Unreadable {}

export function noCounts(): ImportCounts {
  return { messages: 0, memories: 0, actions: 0, documents: 0, records: 0, unchanged: 0, ignored: 0 };
}

/** A value from the file, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "[…]" : "{…}";
  const text = String(value);
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
