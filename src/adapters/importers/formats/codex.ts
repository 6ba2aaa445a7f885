import { trafficOf } from "../../../extractors/coding/traffic.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, isFields, label } from "../json/record.js";
import { contentText } from "./content.js";
import type { LogReader, Sink, Turn } from "./reader.js";

const LINE_TYPES = new Set(["session_meta", "turn_context", "response_item", "event_msg", "compacted"]);
const ROLES = new Map<unknown, Turn["role"]>([
  ["user_message", "user"],
  ["UserMessage", "user"],
  ["agent_message", "assistant"],
  ["AgentMessage", "assistant"],
]);
const IDE_CONTEXT = /^# (?:Context from my IDE setup|Files mentioned by the user):.*?\n## My request for Codex:\s*/s;
const BEFORE_SUMMARY = /^Another language model started to solve this problem[^\n]*\n/;

/** The tool traffic in an item of the Responses API. */
function trafficIn(item: Fields): ReturnType<typeof trafficOf> {
  const type = (label(item.type) ?? "").replace(/^(?:custom_tool|local_shell)_/, "function_");
  const shell = item.type === "local_shell_call" && { name: "shell", input: item.action };
  return trafficOf({ content: [{ ...item, ...shell, type }] });
}

/** Turns come from the events. The items sent to the model repeat them, with the host's own text in the user's role. */
function open(sink: Sink): ReturnType<LogReader["open"]> {
  let thread: Turn["thread"] = {};
  let cwd: string | undefined;
  let delegated = false;
  let last: { role: Turn["role"]; text: string; isItem: boolean } | undefined;

  return ({ value, line }) => {
    const { type, timestamp, payload } = fieldsOf(value);
    if (typeof type !== "string") throw new Unreadable('The record has no "type"');
    const fields = fieldsOf(payload);
    // A fork's log goes on to quote the header of the session that it came from.
    if (type === "session_meta" && (typeof thread !== "string" || last)) {
      thread = label(fields.id) ?? {};
      cwd = label(fields.cwd);
      delegated = "subagent" in fieldsOf(fields.source);
      sink.describe(thread, { cwd });
    }
    if (fields.type === "thread_name_updated") sink.describe(thread, { title: label(fields.thread_name) });
    const at = () => sink.fallbackTime(timestamp);
    if (type === "compacted") sink.compact(thread, at(), label(fields.message)?.replace(BEFORE_SUMMARY, "") ?? "");
    if (type === "response_item") {
      const { calls, results } = trafficIn(fields);
      sink.act({ line, thread, at: at(), calls: calls.map((call) => ({ ...call, cwd })), results });
    }

    const isItem = fields.type === "item_completed";
    const event = isItem ? fieldsOf(fields.item) : fields;
    if (isItem && event.type === "CommandExecution" && typeof event.exit_code === "number") {
      const output = `Exit code ${event.exit_code}\n${label(event.aggregated_output) ?? ""}`;
      sink.act({ line, thread, at: at(), calls: [], results: [{ id: label(event.id) ?? "", output }] });
    }
    const role = type === "event_msg" ? ROLES.get(event.type) : undefined;
    if (!role || (event.kind ?? "plain") !== "plain") return sink.ignore();
    const text = contentText(event.message ?? event.content).replace(IDE_CONTEXT, "");
    // Some releases log a turn in both the older and the newer form.
    if (last?.role === role && last.text === text && last.isItem !== isItem) return sink.ignore();
    last = { role, text, isItem };
    sink.keep({ line, thread, role: delegated ? "assistant" : role, text, at: sink.time(timestamp), delegated });
  };
}

export const codex: LogReader = {
  recognizes: (value) => isFields(value) && LINE_TYPES.has(label(value.type) ?? "") && isFields(value.payload),
  open,
};
