import { parseJson } from "../../../core/json.js";
import { type Fields, isFields, plain } from "../../../extractors/text/messages.js";

export { type Fields, isFields, plain };

/** A line of JSONL, an item of a JSON list, or a whole JSON value. */
export interface JsonRecord {
  line: number;
  value: unknown;
  /** The object or array whose list holds it, without that list. The same for all items of one list. */
  parent?: Fields;
}

export type OnProblem = (line: number, message: string) => void;

/** One record is held in memory at a time, so this bounds memory. */
export const MAX_RECORD_CHARS = 128_000_000;
const MAX_MENDED_CHARS = 4_000_000;
export const TOO_LARGE = "The record is longer than 128 million characters";

/** Keys, in their plain spelling, under which files keep a list of messages or of conversations. */
export const LIST_KEYS = [
  "messages",
  "chatmessages",
  "conversations",
  "conversation",
  "turns",
  "history",
  "contents",
  "chats",
  "threads",
  "sessions",
  "items",
  "data",
];

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

/** An id or a name, which files write as text or as a number. */
export function label(value: unknown): string | undefined {
  return (typeof value === "string" || typeof value === "number" ? String(value).trim() : "") || undefined;
}

const STRING_OR_SLIP = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|,(?=\s*[}\]])/g;

/** Also takes what has one meaning and is not quite JSON: Python's NaN and Infinity, and a comma before a bracket. */
export function parseRecord(text: string): unknown {
  const value = parseJson(text);
  if (value !== undefined || !/NaN|Infinity|,\s*[}\]]/.test(text) || text.length > MAX_MENDED_CHARS) return value;
  return parseJson(text.replace(STRING_OR_SLIP, (match) => (match[0] === '"' ? match : match === "," ? "" : "null")));
}
