import * as z from "zod";
import type { ObserveInput } from "../../../core/api/inputs.js";
import { MemoryError, messageOf } from "../../../core/errors.js";
import { field, parse } from "../../../core/fields.js";
import { fromHost } from "../../../core/host-messages.js";
import { isFields, messageText } from "../../../extractors/text/messages.js";
import { CALLS, type CallName } from "./protocol.js";

/** JSON would turn these into null or leave them out, and the server would act on something else than was meant. */
function refuseLossy(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  const number = original instanceof Date ? original.getTime() : original;
  if (typeof number === "number" && !Number.isFinite(number)) throw new Error(`${key} is ${String(original)}`);
  if (["function", "symbol", "bigint"].includes(typeof value)) throw new Error(`${key} is a ${typeof value}`);
  if (value instanceof Set || value instanceof Map) throw new Error(`${key} is a ${value.constructor.name}`);
  // A local scope reads these two as JSON as well.
  return (key === "metadata" || key === "args") && value ? JSON.parse(JSON.stringify(value)) : value;
}

const filteredSchema = z.object({ metadata: field.metadataFilter.optional() });
const STORES_METADATA: CallName[] = ["observe", "remember", "addDocument", "update"];

/** JSON drops an undefined value, and a filter without it would find more than was asked for. */
function checkFilter(name: CallName, args: readonly unknown[]): void {
  const last = CALLS[name].length - 1;
  if (STORES_METADATA.includes(name) || !Object.hasOwn(Object(args[last]), "metadata")) return;
  parse(filteredSchema, args[last], CALLS[name][last] ?? name);
}

export function encodeCall(name: CallName, handle: object, args: readonly unknown[]): string {
  checkFilter(name, args);
  const named = Object.fromEntries(CALLS[name].map((parameter, index) => [parameter, args[index]]));
  try {
    return JSON.stringify({ ...handle, ...named }, refuseLossy);
  } catch (error) {
    throw new MemoryError("invalid_input", `${name}: the arguments cannot be sent as JSON: ${messageOf(error)}`);
  }
}

/** Hosts' messages carry images, tool results and private fields that the server would only drop. */
export function withoutBaggage(input: ObserveInput<unknown>): unknown {
  if (!Array.isArray(input?.messages)) return input;
  const messages = input.messages.map(fromHost).map((message) => {
    if (!isFields(message)) return message;
    const { id, role, text, content, speaker, name, at, timeZone, metadata, tool_calls } = message;
    const fields = { id, role, speaker, name, at, timeZone, metadata };
    if (input.keepActions) {
      const { tool_call_id, toolCallId, isError } = message;
      return { ...fields, text, content, tool_calls, tool_call_id, toolCallId, isError };
    }
    const isKept = role === "user" || role === "assistant";
    const words = (value: unknown) => (typeof value === "string" && !isKept ? "" : value);
    return {
      ...fields,
      tool_calls: tool_calls && [],
      text: words(text),
      content: words(Array.isArray(content) ? messageText({ content }) : content),
    };
  });
  return { ...input, messages };
}
