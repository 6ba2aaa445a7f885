import type { Metadata, Time } from "../../../core/api/records.js";
import { knownRole } from "../../../extractors/text/messages.js";
import { quoted, Unreadable } from "../job.js";
import type { JsonRecord } from "../json/record.js";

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

/** Where a reader puts what it finds. */
export interface Sink {
  /** A turn that is blank, or is all host wrappers, counts as ignored. */
  keep(turn: Turn): void;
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
  recognizes(value: unknown): boolean;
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
