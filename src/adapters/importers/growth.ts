import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import type { Scope } from "../../core/api/scope.js";
import { importConversations } from "./conversations.js";
import { noCounts } from "./job.js";
import { type JsonRecord, parseRecord } from "./json/record.js";
import type { LogFormat } from "./types.js";

const LINE_FEED = 0x0a;
const TAIL_BYTES = 200_000;

interface Growth {
  format: LogFormat;
  /** The offset that the last call gave. */
  from: number;
  /** Stands in for the start of the log, which says whose it is. */
  header: object;
  onProblem(message: string): void;
}

/** Imports the whole lines that a live JSONL log has gained, and gives the offset to go on from. */
export async function importGrowth(
  scope: Scope,
  path: string,
  { format, from, header, onProblem }: Growth,
): Promise<number> {
  const { size } = await stat(path);
  if (size === from) return from;
  // A log that has shrunk was written anew.
  let offset = size < from ? 0 : from;

  async function* records(): AsyncGenerator<JsonRecord> {
    if (offset > 0) yield { line: 0, value: header };
    let [pending, line] = [[] as Buffer[], 0];
    for await (const chunk of createReadStream(path, { start: offset }) as AsyncIterable<Buffer>) {
      let start = 0;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
        const bytes = Buffer.concat([...pending, chunk.subarray(start, end + 1)]);
        [pending, start, offset] = [[], end + 1, offset + bytes.length];
        const text = bytes.toString().replaceAll("\0", "").trim();
        const value = parseRecord(text);
        if (value !== undefined) yield { line: ++line, value };
        else if (text) onProblem(`${path}: a line is not valid JSON`);
      }
      pending.push(chunk.subarray(start));
    }
    // A last line without its end is read if it is whole, and read again next time.
    const value = parseRecord(Buffer.concat(pending).toString());
    if (value !== undefined) yield { line: ++line, value };
  }

  const problem = (_line: unknown, message: string) => onProblem(`${path}: ${message}`);
  const job = { scope, path, options: { summarize: false }, counts: noCounts(), problem, advance: () => {} };
  await importConversations(job, records(), format, () => {});
  return offset;
}

/** Whether the end of a JSONL log holds the end of a text. */
export async function endsWith(path: string, text: string): Promise<boolean> {
  const start = Math.max(0, (await stat(path)).size - TAIL_BYTES);
  const words = text.trim().split("\n").at(-1)?.slice(-60) ?? "";
  return (await readAll(createReadStream(path, { start }))).includes(JSON.stringify(words).slice(1, -1));
}
