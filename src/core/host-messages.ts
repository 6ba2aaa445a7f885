import { asChatMessage, isFields, knownRole } from "../extractors/text/messages.js";
import { field } from "./fields.js";
import { fromEpoch, isTime } from "./time.js";

const KEPT_ROLES: unknown[] = ["system", "developer", "tool", "toolResult", "function"];

const asTime = (value: unknown): unknown => (typeof value === "number" ? (fromEpoch(value) ?? value) : value);

/**
 * A message as a host holds it, reduced to the fields of a `Message`. What cannot be read in those is left for the schema to
 * name. The host's own times and names are taken only if they are sound, since they were not written for us.
 */
export function fromHost(given: unknown): unknown {
  if (!isFields(given)) return given;
  const message = asChatMessage(given);
  // Gemini leaves the role out of what the user says.
  const {
    role = Array.isArray(given.parts) ? "user" : undefined,
    at,
    createdAt,
    created_at,
    timestamp,
    name,
  } = message;
  const side = KEPT_ROLES.includes(role) ? undefined : knownRole(role);
  // LangChain's agents name their messages after the node that made them.
  const isSpeaker =
    name !== undefined &&
    (side === "user" || (side === "assistant" && name !== "model")) &&
    field.speaker.safeParse(name).success;
  // Hosts write null for a field that is not set.
  return {
    id: message.id ?? undefined,
    role: side === "host" ? "system" : (side ?? role),
    text: message.text ?? undefined,
    content: message.content,
    speaker: message.speaker ?? undefined,
    name: isSpeaker ? name : undefined,
    at: asTime(at) ?? [createdAt, created_at, timestamp].map(asTime).find(isTime),
    timeZone: message.timeZone ?? undefined,
    metadata: message.metadata ?? undefined,
    tool_calls: message.tool_calls,
    tool_call_id: message.tool_call_id,
    toolCallId: message.toolCallId,
    isError: message.isError,
  };
}
