import { trafficOf } from "../../../extractors/coding/traffic.js";
import { stripWrappers } from "../../../extractors/text/wrappers.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, label, listOf, plain } from "../json/record.js";
import { contentText } from "./content.js";
import { type LogReader, roleOf, type Sink, type Turn } from "./reader.js";

const HOST_ROLES = new Set(["custom", "compactionsummary", "branchsummary", "bashexecution"]);
/** Prompts of older releases, which carry no mark that `stripWrappers` knows. */
const OLD_HOST_PROMPT = /^(?:Read HEARTBEAT\.md|A new session was started via \/new)/;

/** A session that was exported whole, as `{ header, leafId, entries }`. */
const isExport = (value: unknown): boolean =>
  isFields(value) &&
  isFields(value.header) &&
  Array.isArray(value.entries) &&
  ("leafId" in value || value.header.type === "session");

function isFromHost(message: Fields, text: string): boolean {
  const provenance = fieldsOf(message.provenance).kind;
  if (provenance === "inter_session" || provenance === "internal_system") return true;
  const words = stripWrappers(text);
  return text !== "" && (words === "" || OLD_HOST_PROMPT.test(words));
}

function open(sink: Sink): ReturnType<LogReader["open"]> {
  let thread: Turn["thread"] = {};
  let cwd: string | undefined;
  let answersHost = false;

  function readTools(message: Fields, line: number, at: Turn["at"]): void {
    const { calls, results } = trafficOf(message);
    // A command that the user ran with "!".
    if (message.role === "bashExecution" && !message.cancelled) {
      const id = `own-${label(message.timestamp)}`;
      calls.push({ id, tool: "bash", args: { command: message.command } });
      results.push({ id, output: label(message.output) ?? "", isError: message.exitCode !== 0 });
    }
    if (!answersHost) sink.act({ line, thread, at, calls: calls.map((call) => ({ ...call, cwd })), results });
  }

  function readEvent(event: Fields, line: number) {
    const type = plain(event.type);
    if (type === "session") {
      thread = label(event.id) ?? {};
      cwd = label(event.cwd);
      answersHost = false;
      sink.describe(thread, { cwd });
    }
    if (type === "sessioninfo") sink.describe(thread, { title: label(event.name) });
    if (type === "compaction") sink.compact(thread, sink.fallbackTime(event.timestamp), label(event.summary) ?? "");
    const message = fieldsOf(event.message);
    if (type !== "message") {
      if (type && !message.role) return sink.ignore();
      throw new Unreadable('The record\'s "type" is missing, or is not that of a message');
    }
    const time = event.timestamp ?? message.timestamp;
    const role = HOST_ROLES.has(plain(message.role)) ? "host" : roleOf(message.role);
    if (role !== "host" && !("content" in message)) throw new Unreadable('The message has no "content"');
    const text = role === "host" ? "" : contentText(message.content).trim();
    // Heartbeats and scheduled prompts stay in the main transcript. Neither they nor their answers are a person's turn.
    if (role === "user") answersHost = isFromHost(message, text);
    if (role === "host" || answersHost || !text) sink.ignore();
    else {
      const speaker = role === "user" ? label(fieldsOf(message.__openclaw).senderName) : undefined;
      sink.keep({ line, thread, id: label(event.id), role, text, speaker, at: sink.time(time) });
    }
    readTools(message, line, sink.fallbackTime(time));
  }

  return ({ value, line }) => {
    const { header, entries } = fieldsOf(value);
    if (!isExport(value)) return readEvent(fieldsOf(value), line);
    for (const [index, event] of listOf([header, ...listOf(entries)]).entries()) {
      sink.attempt(line, () => readEvent(event, line), `entry ${index}`);
    }
  };
}

function recognizes(value: unknown): boolean {
  if (!isFields(value)) return false;
  const type = plain(value.type);
  if (type === "session") return "id" in value && ("cwd" in value || "version" in value);
  return isExport(value) || (type === "message" && "parentId" in value && isFields(value.message));
}

export const openclaw: LogReader = { recognizes, open };

/** Where pi keeps its sessions, and how it names them. */
const PI_FILE = /[\\/]\.pi[\\/]|\d{4}-\d\d-\d\dT[\d-]+Z_[\da-f-]{36}\.jsonl/;

/** OpenClaw is built on pi and shares its format. Only an older header, or the file's place, tells them apart. */
export const pi: LogReader = {
  recognizes: (value, { file }) => recognizes(value) && (PI_FILE.test(file) || "thinkingLevel" in fieldsOf(value)),
  open,
};
