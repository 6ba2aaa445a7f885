import type { Metadata, Time } from "../../../core/api/records.js";
import { asChatMessage, knownRole } from "../../../extractors/text/messages.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, LIST_KEYS, label, plain } from "../json/record.js";
import { contentText } from "./content.js";
import { type LogReader, roleOf, type Sink } from "./reader.js";

const TEXT_KEYS = ["content", "text", "parts", "message", "body", "value", "msg"];
const AUTHOR_KEYS = ["speaker", "sender", "author", "from", "sendername", "username", "name", "user"];
const THREAD_KEYS = ["threadid", "conversationid", "sessionid", "chatid", "thread", "conversation", "session"];
const ID_KEYS = ["id", "messageid", "uuid"];
const TIME_KEYS = [
  ...["at", "timestamp", "createdat", "createtime", "created", "sentat", "datetime", "ts"],
  ...["timestampms", "startedat", "date", "time"],
];
const MAX_NESTING = 4;

type Keyed = Map<string, unknown>;

/** A record's fields under their plain keys, with those of a message that it wraps. */
function keyed(record: Fields): Keyed {
  const entries = (fields: Fields) =>
    Object.entries(fields).flatMap(([key, value]) =>
      value === null || value === undefined ? [] : [[plain(key), value] as const],
    );
  const fields: Keyed = new Map(entries(asChatMessage(record)));
  for (const wrapper of ["message", "data"]) {
    const inner = fields.get(wrapper);
    if (!isFields(inner)) continue;
    fields.delete(wrapper);
    for (const [key, value] of entries(inner)) if (!fields.has(key)) fields.set(key, value);
  }
  return fields;
}

function first<Value>(fields: Keyed, keys: string[], read: (value: unknown) => Value | undefined): Value | undefined {
  for (const key of keys) {
    const value = read(fields.get(key));
    if (value !== undefined) return value;
  }
  return undefined;
}

const filled = (value: unknown) => (value === "" ? undefined : value);
const asList = (value: unknown) => (Array.isArray(value) ? (value as unknown[]) : undefined);
const nameOf = (value: unknown) => label(isFields(value) ? (value.name ?? value.username) : value);

/** A named person without a role is a user. */
function authorOf(fields: Keyed): { role?: unknown; speaker?: string } {
  // "sender": "bot" names a role, but a user may be called Ai.
  const stated = knownRole(fields.get("role"));
  const isRole = (name?: string) => knownRole(name) !== undefined && knownRole(name) === (stated ?? knownRole(name));
  // On the assistant's message, "user" says whom it answers.
  const keys = stated === "assistant" ? AUTHOR_KEYS.filter((key) => !key.startsWith("user")) : AUTHOR_KEYS;
  const speaker = first(fields, keys, (value) => (isRole(nameOf(value)) ? undefined : nameOf(value)));
  const implied = first(fields, [...AUTHOR_KEYS, "type"], (value) => knownRole(fieldsOf(value).role ?? value));
  const role = fields.get("role") ?? (implied === "host" ? "system" : implied) ?? (speaker ? "user" : undefined);
  return { role, speaker };
}

function timeOf(fields: Keyed): unknown {
  const time = first(fields, TIME_KEYS, filled);
  const clock = fields.get("time");
  const isSplit = typeof time === "string" && time === fields.get("date") && /^\d\d?:/.test(label(clock) ?? "");
  return isSplit && !time.includes(":") ? `${time} ${clock}` : time;
}

function textOf(fields: Keyed): string {
  // Telegram cuts a text into runs wherever its style changes.
  const runs = asList(fields.get("textentities"))?.map((run) => contentText(fieldsOf(run).text));
  return runs?.join("") || (first(fields, TEXT_KEYS, (value) => contentText(value) || undefined) ?? "");
}

/** Stricter than reading: a list of things that have a "name" and a "value" is not a chat. */
function isMessage(fields: Keyed): boolean {
  if (!TEXT_KEYS.some((key) => fields.has(key))) return false;
  if (fields.has("role") || knownRole(fields.get("type")) === "user" || knownRole(fields.get("type")) === "assistant")
    return true;
  return AUTHOR_KEYS.some((key) => key !== "name" && fields.has(key)) && authorOf(fields).role !== undefined;
}

function listIn(fields: Keyed): unknown[] | undefined {
  return isMessage(fields) ? undefined : first(fields, LIST_KEYS, asList);
}

function recognizes(value: unknown, depth = 0): boolean {
  if (depth > MAX_NESTING) return false;
  const fields = keyed(fieldsOf(value));
  return isMessage(fields) || Boolean((asList(value) ?? listIn(fields))?.some((item) => recognizes(item, depth + 1)));
}

interface Conversation {
  thread: string | object;
  /** The time of its start, and then of its last message: what a message without one takes. */
  at?: Time;
}

function open(sink: Sink): ReturnType<LogReader["open"]> {
  const conversations = new WeakMap<Fields, Conversation>();
  const topLevel: Fields = {};

  function conversationOf(header: Fields, outer?: Fields): Conversation {
    let conversation = conversations.get(header);
    if (!conversation) {
      const fields = keyed(header);
      const name = first(fields, [...THREAD_KEYS, "id", "uuid"], label);
      // Each conversation numbers its sessions from the start, so "s1" alone would join strangers in one thread.
      const owner = outer?.sessions ? label(outer.id) : undefined;
      const thread = name && owner ? `${owner}/${name}` : (name ?? {});
      conversation = { thread, at: sink.fallbackTime(timeOf(fields)) };
      conversations.set(header, conversation);
    }
    return conversation;
  }

  function readMessage(fields: Keyed, conversation: Conversation, line: number): void {
    const author = authorOf(fields);
    const role = roleOf(author.role);
    if (role === "host") {
      sink.ignore();
      return;
    }
    if (!TEXT_KEYS.some((key) => fields.has(key)) && !fields.has("toolcalls") && !fields.has("functioncall")) {
      throw new Unreadable('The message has no "text" or "content"');
    }
    const text = textOf(fields);
    const thread = first(fields, THREAD_KEYS, label) ?? conversation.thread;
    const at = sink.time(timeOf(fields)) ?? conversation.at;
    if (thread === conversation.thread) conversation.at = at;
    const metadata = fields.get("metadata");
    sink.keep({
      line,
      thread,
      id: first(fields, ID_KEYS, label),
      role,
      text,
      speaker: author.speaker,
      at,
      timeZone: label(fields.get("timezone")),
      metadata: isFields(metadata) ? (metadata as Metadata) : undefined,
    });
  }

  function read(value: unknown, header: Fields, line: number, depth: number, outer?: Fields): void {
    const fields = keyed(fieldsOf(value));
    const list = asList(value) ?? listIn(fields);
    if (list && depth <= MAX_NESTING) {
      const inner = fieldsOf(value);
      for (const [index, item] of list.entries()) {
        sink.attempt(line, () => read(item, inner, line, depth + 1, header), `message ${index + 1}`);
      }
    } else if (!list && isFields(value)) {
      readMessage(fields, conversationOf(header, outer), line);
    } else {
      throw new Unreadable("The record is not a message or a conversation");
    }
  }

  return ({ value, parent = topLevel, line }) => read(value, parent, line, 0);
}

/** Messages with a role or an author and a text: alone, in lists, or in conversation objects. */
export const chat: LogReader = { recognizes: (value) => recognizes(value), open };
