import type { Scalar } from "../../../core/api/inputs.js";
import type { Scope } from "../../../core/api/scope.js";
import { field, parse } from "../../../core/fields.js";
import { bindTool, type MemoryTool, type MemoryToolName, TOOL_NAMES, toolOptionsSchema } from "./catalog.js";
import { scopeSchema } from "./definition.js";

export type { MemoryTool, MemoryToolName, MemoryToolResult } from "./catalog.js";
export { memoryGuidance } from "./guidance.js";

export interface MemoryToolsOptions {
  /** Default: all nine. */
  only?: readonly MemoryToolName[];
  /** The most characters in one result. Default: 12,000; at least 4,000. */
  maxChars?: number;
  /** Who "I" and "my" are, in a scope that several people share. */
  speaker?: string;
  /** Searches find only entries with these values, and saved memories get them. Reading by id and forgetting are not bound. */
  metadata?: Record<string, Scalar>;
}

const optionsSchema = toolOptionsSchema.extend({
  speaker: field.speaker.optional(),
  metadata: field.scalars.optional(),
});

/** The memory tools, bound to a scope that no argument can change. */
export function memoryTools(scope: Scope, options: MemoryToolsOptions = {}): MemoryTool[] {
  parse(scopeSchema, scope, "scope");
  const { only, ...settings } = parse(optionsSchema, options, "options");
  const names = TOOL_NAMES.filter((name) => only?.includes(name) ?? true);
  return names.map((name) => bindTool(name, () => ({ scope, ...settings })));
}
