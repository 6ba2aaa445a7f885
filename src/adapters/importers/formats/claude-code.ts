import { trafficOf } from "../../../extractors/coding/traffic.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, label, plain } from "../json/record.js";
import { contentText } from "./content.js";
import type { LogReader, Sink, Turn } from "./reader.js";

/** Events that only this program's logs have, by which a log without a message is known. */
const OWN_EVENTS = new Set(["filehistorysnapshot", "queueoperation", "permissionmode", "apirequestblob"]);
const PEOPLE = new Set(["", "human", "user", "cli"]);
/** A log that was shared may have a field masked, as in "[redacted]". The message then takes the time before it. */
const MASKED = /^\[\D+\]$/;
const INTERRUPTED = /^\[Request interrupted by user[^\]]*\]$/;
/** A command that the user ran with "!", and its output. */
const OWN_COMMAND = /^<bash-input>(.+)<\/bash-input>$/s;
const OWN_OUTPUT = /<\/?bash-std(?:out|err)>/g;
const AROUND_SUMMARY =
  /^This session is being continued[^\n]*\n+|<analysis>.*?<\/analysis>|<\/?summary>|^Summary:$|\n(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from where).*/gms;

/** The role, content and origin of an event that is part of the conversation. */
function spoken(event: Fields): { role: "user" | "assistant"; content: unknown; origin: string } | undefined {
  const type = plain(event.type);
  const attachment = fieldsOf(event.attachment);
  // What the user types while the agent works is logged as an attachment.
  if (attachment.type === "queued_command" && (attachment.commandMode ?? "prompt") === "prompt" && !attachment.isMeta) {
    return { role: "user", content: attachment.prompt, origin: plain(fieldsOf(attachment.origin).kind) };
  }
  if (type !== "user" && type !== "assistant") {
    // Copies of what was sent to the API hold messages too.
    if (type.startsWith("api") || (type && !fieldsOf(event.message).role)) return undefined;
    throw new Unreadable('The record\'s "type" is missing, or is not that of a message');
  }
  const message = fieldsOf(event.message);
  if (!("content" in message)) throw new Unreadable('The record has no "message" with a "content"');
  if (event.isMeta || event.isCompactSummary || event.isApiErrorMessage || message.model === "<synthetic>")
    return undefined;
  return { role: type, content: message.content, origin: plain(fieldsOf(event.origin).kind) };
}

function open(sink: Sink): ReturnType<LogReader["open"]> {
  let session: Turn["thread"] = {};
  let at: Turn["at"];
  let root: string | undefined;
  let ownCommand: string | undefined;
  const warmUps = new Set<string | undefined>();
  /** A title names the last message that it covers, which may be in another log. */
  const titles = new Map<string | undefined, string>();
  const seen = new Set<string | undefined>();

  function readHostEvent(event: Fields): void {
    const summary = event.type === "summary" ? label(event.summary) : undefined;
    if (summary) titles.set(label(event.leafUuid), summary);
    const title = label(event.customTitle ?? event.aiTitle) ?? (seen.has(label(event.leafUuid)) ? summary : undefined);
    if (title) sink.describe(session, { title });
    if (event.isSidechain || !(event.isCompactSummary || event.subtype === "compact_boundary")) return;
    const text = event.isCompactSummary ? contentText(fieldsOf(event.message).content) : "";
    sink.compact(session, sink.fallbackTime(event.timestamp), text.replace(AROUND_SUMMARY, "").trim());
  }

  function readTools(event: Fields, text: string, line: number): void {
    const [id, command] = [label(event.uuid), OWN_COMMAND.exec(text)?.[1]];
    const { calls, results } = trafficOf(fieldsOf(event.message));
    if (ownCommand && /^<bash-std/.test(text)) results.push({ id: ownCommand, output: text.replace(OWN_OUTPUT, "") });
    else for (const result of results) result.isError ??= false;
    if (id && command) calls.push({ id, tool: "Bash", args: { command } });
    ownCommand = command && id;
    // The shell may have moved into a folder of the project, where its commands then run.
    const workdir = label(event.cwd);
    const placed = calls.map((call) => ({ ...call, args: { workdir, ...call.args }, cwd: root }));
    // A subagent's work is its session's work.
    sink.act({ line, thread: session, at, calls: placed, results });
  }

  return ({ value, line }) => {
    const event = fieldsOf(value);
    const said = spoken(event);
    const [before, id, agentId] = [session, label(event.uuid), label(event.agentId)];
    session = label(event.sessionId) ?? session;
    root = (session === before ? root : undefined) ?? label(event.cwd);
    sink.describe(session, { cwd: root, title: id && titles.get(id) });
    if (id) seen.add(id);
    if (!said) readHostEvent(event);
    if (!said || !PEOPLE.has(said.origin)) return sink.ignore();

    // In a subagent's log the "user" is the agent that started it.
    const delegated = event.isSidechain === true && !said.origin;
    const text = contentText(said.content);
    if (delegated && said.role === "user" && text === "Warmup") warmUps.add(agentId);
    else if (delegated && event.parentUuid === null) warmUps.delete(agentId);
    if (delegated && warmUps.has(agentId)) return sink.ignore();
    if (!text.trim() || INTERRUPTED.test(text)) {
      at = sink.fallbackTime(event.timestamp) ?? at;
      sink.ignore();
    } else {
      if (!MASKED.test(label(event.timestamp) ?? "")) at = sink.time(event.timestamp);
      const thread = delegated && agentId && typeof session === "string" ? `${session}/${agentId}` : session;
      sink.describe(thread, { cwd: root });
      sink.keep({ line, thread, id, role: delegated ? "assistant" : said.role, text, at, delegated });
    }
    readTools(event, text, line);
  };
}

export const claudeCode: LogReader = {
  recognizes(value) {
    if (!isFields(value)) return false;
    const type = plain(value.type);
    if (OWN_EVENTS.has(type) || (type && ("isSidechain" in value || "leafUuid" in value))) return true;
    return (
      (type === "user" || type === "assistant") && isFields(value.message) && ("sessionId" in value || "uuid" in value)
    );
  },
  open,
};
