import { stripWrappers } from "../../../extractors/text/wrappers.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, label, plain } from "../json/record.js";
import { contentText } from "./content.js";
import { type LogReader, roleOf } from "./reader.js";

const HOST_ROLES = new Set(["custom", "compactionsummary", "branchsummary", "bashexecution"]);
/** Prompts of older releases, which carry no mark that `stripWrappers` knows. */
const OLD_HOST_PROMPT = /^(?:Read HEARTBEAT\.md|A new session was started via \/new)/;

function isFromHost(message: Fields, text: string): boolean {
  const provenance = fieldsOf(message.provenance).kind;
  if (provenance === "inter_session" || provenance === "internal_system") return true;
  const words = stripWrappers(text);
  return text !== "" && (words === "" || OLD_HOST_PROMPT.test(words));
}

export const openclaw: LogReader = {
  recognizes(value) {
    if (!isFields(value)) return false;
    const type = plain(value.type);
    if (type === "session") return "id" in value && ("cwd" in value || "version" in value);
    return type === "message" && "parentId" in value && isFields(value.message);
  },

  open(sink) {
    let thread: string | object = {};
    let answersHost = false;
    return ({ value, line }) => {
      const event = fieldsOf(value);
      const type = plain(event.type);
      if (type === "session") {
        thread = label(event.id) ?? {};
        answersHost = false;
      }
      const message = fieldsOf(event.message);
      if (type !== "message") {
        if (type && !message.role) return sink.ignore();
        throw new Unreadable('The record\'s "type" is missing, or is not that of a message');
      }
      const role = HOST_ROLES.has(plain(message.role)) ? "host" : roleOf(message.role);
      if (role === "host") return sink.ignore();
      if (!("content" in message)) throw new Unreadable('The message has no "content"');
      const text = contentText(message.content).trim();
      // Heartbeats and scheduled prompts stay in the main transcript. Neither they nor their answers are a person's turn.
      if (role === "user") answersHost = isFromHost(message, text);
      if (answersHost || !text) return sink.ignore();
      sink.keep({
        line,
        thread,
        id: label(event.id),
        role,
        text,
        speaker: role === "user" ? label(fieldsOf(message.__openclaw).senderName) : undefined,
        at: sink.time(event.timestamp ?? message.timestamp),
      });
    };
  },
};
