import { MemoryError } from "../errors.js";
import { LIMITS } from "../fields.js";
import { parseJson } from "../json.js";

/** JSON takes up to six characters for one. */
const MAX_LINE_CHARS = 12 * LIMITS.messageChars;

export type Chunks = string | Iterable<string> | AsyncIterable<string>;

const isWholeRecord = (text: string): boolean =>
  text.endsWith("}") && text.startsWith("{") && typeof parseJson(text) === "object";

export async function* linesOf(chunks: Chunks): AsyncGenerator<string> {
  if (typeof chunks !== "string" && !(Symbol.iterator in Object(chunks) || Symbol.asyncIterator in Object(chunks))) {
    throw new MemoryError("invalid_input", "jsonl: must be a string or an iterable of strings");
  }
  let pending = "";
  for await (const chunk of typeof chunks === "string" ? [chunks] : chunks) {
    if (typeof chunk !== "string")
      throw new MemoryError("invalid_input", "jsonl: must give strings; decode bytes first");
    // Readers of lines drop the line breaks.
    if (chunk.startsWith("{") && isWholeRecord(pending)) {
      yield pending;
      pending = "";
    }
    let from = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", from)) {
      yield pending + chunk.slice(from, end);
      [pending, from] = ["", end + 1];
    }
    pending += chunk.slice(from);
    if (pending.length > MAX_LINE_CHARS)
      throw new MemoryError("invalid_input", "jsonl: a line is longer than any record");
  }
  if (pending !== "") yield pending;
}
