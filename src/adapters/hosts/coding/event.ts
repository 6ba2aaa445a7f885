import { parseJson } from "../../../core/json.js";
import { isFields } from "../../importers/json/record.js";

const MAX_ID_CHARS = 500;
const TEXTS = [
  "cwd",
  "transcript_path",
  "agent_id",
  "source",
  "prompt",
  "tool_name",
  "tool_use_id",
  "error",
  "last_assistant_message",
  "compact_summary",
] as const;

/** What the two hosts send. */
export interface HookEvent extends Partial<Record<(typeof TEXTS)[number], string>> {
  hook_event_name: string;
  session_id: string;
  tool_input?: unknown;
  tool_response?: unknown;
}

/** A field of another type than today's counts as absent. No schema is used, since building one slows every hook. */
export function parseEvent(input: string): HookEvent {
  const value = parseJson(input.trim());
  if (value === undefined) throw new Error("Standard input is not JSON. The host sends its event there");
  if (!isFields(value)) throw new Error("event: must be an object");
  const { hook_event_name, session_id, tool_input, tool_response } = value;
  if (typeof hook_event_name !== "string") throw new Error("event.hook_event_name: must be a string");
  if (typeof session_id !== "string" || session_id === "" || session_id.length > MAX_ID_CHARS)
    throw new Error(`event.session_id: must be a string of 1 to ${MAX_ID_CHARS} characters`);
  const texts = TEXTS.flatMap((name) => (typeof value[name] === "string" ? [[name, value[name]]] : []));
  return { ...Object.fromEntries(texts), hook_event_name, session_id, tool_input, tool_response };
}
