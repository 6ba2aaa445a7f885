import { z } from "zod";
import { field, parse } from "../../../core/fields.js";
import { parseJson } from "../../../core/json.js";

const text = z.string().optional().catch(undefined);

/** What the two hosts send. A field of another type than today's counts as absent. */
const eventSchema = z.object({
  hook_event_name: z.string(),
  session_id: field.id,
  cwd: text,
  transcript_path: text,
  agent_id: text,
  source: text,
  prompt: text,
  tool_name: text,
  tool_use_id: text,
  tool_input: z.unknown().optional(),
  tool_response: z.unknown().optional(),
  error: text,
  last_assistant_message: text,
  compact_summary: text,
});

export type HookEvent = z.infer<typeof eventSchema>;

export function parseEvent(input: string): HookEvent {
  const value = parseJson(input.trim());
  if (value === undefined) throw new Error("Standard input is not JSON. The host sends its event there");
  return parse(eventSchema, value, "event");
}
