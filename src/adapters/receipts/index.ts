import { appendFileSync, chmodSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import type { MemoryEvents } from "../../core/api/memory.js";
import { toMemoryError } from "../../core/errors.js";
import { parse } from "../../core/fields.js";
import { redactSecrets } from "../../extractors/text/secrets.js";

export interface ReceiptLogOptions {
  /** A full log is renamed to `<path>.1`, which replaces the one before. Default: 10 MiB. */
  maxBytes?: number;
  /** Also logs the prompt, with secrets redacted, and the text of each item. `forget` does not reach the log. */
  includeText?: boolean;
}

type Recalled = MemoryEvents["recall"];

const inputSchema = z.strictObject({
  path: z.string().min(1),
  maxBytes: z
    .int()
    .positive()
    .default(10 * 2 ** 20),
  includeText: z.boolean().default(false),
});

const MAX_QUERY_CHARS = 4000;
const OWNER_ONLY = 0o600;

/** The record in full, then with less and less in it. */
function* recordsOf([receipt, block]: Recalled, includeText: boolean): Generator<object> {
  if (includeText) {
    const query = redactSecrets(block.query).slice(0, MAX_QUERY_CHARS);
    yield { ...receipt, query, items: block.items.map(({ id, text }) => ({ id, text: redactSecrets(text) })) };
  }
  yield includeText ? { ...receipt, truncated: true } : receipt;
  yield { ...receipt, cut: [], truncated: true };
  yield { ...receipt, cut: [], chosen: [], truncated: true };
}

function lineWithin(maxBytes: number, records: Iterable<object>): Buffer {
  for (const record of records) {
    const line = Buffer.from(`${JSON.stringify(record)}\n`);
    if (line.length <= maxBytes) return line;
  }
  throw new Error(`one receipt is longer than maxBytes (${maxBytes}); raise it`);
}

function append(file: string, line: Buffer, maxBytes: number): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    if (existing?.isFile() && (existing.mode & 0o077) !== 0) chmodSync(file, OWNER_ONLY);
    if (existing?.isFile() && existing.size + line.length > maxBytes) renameSync(file, `${file}.1`);
  } catch (error) {
    // Another process rotated the log first.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  appendFileSync(file, line, { mode: OWNER_ONLY });
}

/**
 * A listener for `memory.on("recall", ...)` that appends each receipt to a JSONL file that only its owner can read.
 * The line is written before the hook call returns. If it cannot be, the listener throws, and so an event reports it.
 */
export function receiptLog(path: string, options: ReceiptLogOptions = {}): (...recalled: Recalled) => void {
  const { maxBytes, includeText } = parse(inputSchema, { ...options, path }, "receiptLog");
  const file = resolve(path);
  return (...recalled) => {
    try {
      append(file, lineWithin(maxBytes, recordsOf(recalled, includeText)), maxBytes);
    } catch (error) {
      throw toMemoryError(error, "listener_failed", `Could not write the receipt log ${file}`);
    }
  };
}
