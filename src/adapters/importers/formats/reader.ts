import type { Metadata, Time } from "../../../core/api/records.js";
import type { ToolCall, ToolResult } from "../../../extractors/coding/traffic.js";
import { knownRole } from "../../../extractors/text/messages.js";
import { quoted, Unreadable } from "../job.js";
import type { Fields, JsonRecord } from "../json/record.js";

/** One message of a conversation, as a file has it. */
export interface Turn {
  line: number;
  /** The file's name for the thread, or an object that stands for a conversation which it does not name. */
  thread: string | object;
  id?: string;
  role: "user" | "assistant";
  text: string;
  speaker?: string;
  at?: Time;
  timeZone?: string;
  metadata?: Metadata;
  /** Said by one agent to another: kept to search, but no source of facts. */
  delegated?: boolean;
}

/** The tool calls and results of one record. */
export interface Activity extends Pick<Turn, "line" | "thread" | "at"> {
  calls: ToolCall[];
  results: ToolResult[];
}

export interface About {
  title?: string;
  /** The folder that a coding agent worked in. */
  cwd?: string;
}

/** Where a reader puts what it finds. */
export interface Sink {
  /** The path of the file that is read. */
  file: string;
  /** A turn that is blank, or is all host wrappers, counts as ignored. */
  keep(turn: Turn): void;
  act(activity: Activity): void;
  /** A later title replaces an earlier one, and the first folder stays. */
  describe(thread: Turn["thread"], about: About): void;
  /** The host has compacted the turns so far. Its summary may be "". */
  compact(thread: Turn["thread"], at: Time | undefined, summary: string): void;
  ignore(count?: number): void;
  /** Runs `read`, and reports it at the line if it finds its input unreadable. */
  attempt(line: number, read: () => void, where?: string): void;
  /** Throws `Unreadable` unless the value is a time or a blank. */
  time(value: unknown): Time | undefined;
  /** For a time that only stands in for missing ones, and so is not worth losing messages over. */
  fallbackTime(value: unknown): Time | undefined;
}

export interface LogReader {
  /** Whether the record alone shows that it is in this format. */
  recognizes(value: unknown, place: { parent?: Fields; file: string }): boolean;
  /** Gives the function that reads one file's records in order. That throws `Unreadable` for a bad record. */
  open(sink: Sink): (record: JsonRecord) => void;
}

export function roleOf(name: unknown): Turn["role"] | "host" {
  const role = knownRole(name);
  if (role) return role;
  throw new Unreadable(
    name === undefined || name === null
      ? 'The message has no "role"'
      : `The role ${quoted(name)} is unknown. Use "user" or "assistant", and put a name in "speaker"`,
  );
}
