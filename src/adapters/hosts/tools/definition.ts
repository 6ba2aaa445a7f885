import { z } from "zod";
import type { Scalar } from "../../../core/api/inputs.js";
import type { Scope } from "../../../core/api/scope.js";
import { parse, withMethods } from "../../../core/fields.js";
import { clip, toJson } from "./views.js";

export interface ToolContext {
  scope: Scope;
  /** The most that the result's JSON may hold. */
  maxChars: number;
  /** Who "I" and "my" are. */
  speaker?: string;
  /** What searches are narrowed to, and saved memories are given. */
  metadata?: Record<string, Scalar>;
}

/** A tool before it is bound to a scope. */
export interface ToolDefinition {
  title: string;
  description: string;
  effect: "reads" | "writes" | "deletes";
  input: z.ZodType;
  run(args: unknown, context: ToolContext): Promise<object>;
}

/** Models in strict mode send null or "" for the fields that they mean to leave out. */
function withoutBlanks(args: unknown): unknown {
  if (typeof args !== "object" || args === null || Array.isArray(args)) return args ?? {};
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null && value !== ""));
}

const IGNORED_CHARS = 100;

export function defineTool<Args>(
  tool: Omit<ToolDefinition, "input" | "run"> & {
    input: z.ZodType<Args> & { shape: object };
    run(args: Args, context: ToolContext): Promise<object>;
  },
): ToolDefinition {
  return {
    ...tool,
    async run(args, context) {
      const given = withoutBlanks(args);
      const parsed = parse(tool.input, given, "arguments");
      // An invented argument is not worth a failed call, but the model must not think that it took effect.
      const unknown = Object.keys(given as object).filter((name) => !Object.hasOwn(tool.input.shape, name));
      if (unknown.length === 0) return tool.run(parsed, context);
      const note = { ignoredArguments: clip(unknown.join(", "), IGNORED_CHARS) };
      return { ...(await tool.run(parsed, { ...context, maxChars: context.maxChars - toJson(note).length })), ...note };
    },
  };
}

/** Fields that several tools share. */
export const fields = {
  query: z.string().describe("A question or a few keywords"),
  count: (most: number, fallback: number) => z.number().int().min(1).max(most).default(fallback),
  offset: z.number().int().min(0).max(1e9).default(0),
  from: z.string().optional().describe("First day, as YYYY-MM-DD"),
  to: z.string().optional().describe("Last day, as YYYY-MM-DD"),
};

/** How much of an entry's text a list shows. `memory_get` reads the rest. */
export const previewChars = (context: ToolContext) => Math.floor(context.maxChars / 16);

export const scopeSchema = withMethods<Scope>("recall", "search");
