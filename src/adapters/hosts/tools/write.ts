import { z } from "zod";
import type { ForgetTarget, WorkingMemoryOptions } from "../../../core/api/inputs.js";
import { MemoryError } from "../../../core/errors.js";
import { MEMORY_TYPES } from "../../../extractors/types.js";
import { defineTool, previewChars } from "./definition.js";
import { textPage, WORKING_MEMORY_PATH } from "./read.js";
import { entryView, largestThatFits } from "./views.js";

export const save = defineTool({
  title: "Save a memory",
  description:
    "Save one lasting fact, preference, decision or lesson. A repeat is merged, and a newer value replaces the old one.",
  effect: "writes",
  input: z.object({
    text: z.string().describe("One whole statement that makes sense alone"),
    type: z.enum(MEMORY_TYPES).optional(),
    title: z.string().optional(),
    tags: z.array(z.string()).optional().describe("Tagged memories replace only those that share a tag, or have none"),
    importance: z.number().min(0).max(1).optional().describe("0.5 is ordinary"),
    eventAt: z.string().optional().describe("When it happened or will: YYYY, YYYY-MM or YYYY-MM-DD"),
    expiresAt: z.string().optional().describe("For something temporary, its last day: YYYY-MM-DD"),
  }),
  async run({ text, ...options }, context) {
    const { scope, speaker, metadata } = context;
    const { status, memory } = await scope.remember(text, { ...options, speaker, metadata });
    const { id, type, eventAt, text: saved } = entryView(memory, previewChars(context));
    return { status, id, type, eventAt, text: saved };
  },
});

function forgetTarget({ id, query, confirm }: { id?: string; query?: string; confirm?: string[] }): ForgetTarget {
  if (id !== undefined && query === undefined) return { id };
  if (query !== undefined && id === undefined) return { query, confirm: confirm?.length ? confirm : undefined };
  throw new MemoryError("invalid_input", "Give either id or query.");
}

export const forget = defineTool({
  title: "Forget a memory",
  description:
    "Delete a memory for good, when the user asks. Give an id or a query. If a query matches several, nothing is " +
    "deleted: ask the user which they mean, then repeat it with those ids in confirm.",
  effect: "deletes",
  input: z.object({
    id: z.string().optional(),
    query: z.string().optional(),
    confirm: z.array(z.string()).optional().describe("The ids of the candidates to delete"),
  }),
  async run(args, context) {
    const {
      status,
      forgotten,
      trimmed,
      candidates,
      omitted = 0,
      partial,
      notes,
    } = await context.scope.forget(forgetTarget(args));
    const counts = {
      status,
      forgotten,
      ...(trimmed > 0 && { trimmed }),
      ...(partial && { partial }),
      ...(notes && { notes }),
    };
    if (candidates.length === 0) return counts;
    return largestThatFits(candidates.length, context.maxChars, (count) => ({
      ...counts,
      [status === "forgotten" ? "stillMentioned" : "candidates"]: candidates
        .slice(0, count)
        .map((hit) => entryView(hit, previewChars(context))),
      omitted: candidates.length + omitted - count || undefined,
    }));
  },
});

const contextInput = z.object({
  section: z.string().optional().describe("The heading of the section to change or add"),
  content: z.string().optional().describe("Replaces the section"),
  append: z.string().optional().describe("Is added to the section"),
  reset: z.boolean().optional().describe("Drops the section's edits"),
});

function patchOf({ section, content, append, reset }: z.output<typeof contextInput>): WorkingMemoryOptions["patch"] {
  const changes = [content, append, reset].filter(Boolean).length;
  if (changes === 0) return undefined;
  if (section === undefined || changes > 1) {
    throw new MemoryError("invalid_input", "To edit, give section and one of content, append and reset.");
  }
  return append ? { section, append } : { section, content: content ?? null };
}

export const workingMemory = defineTool({
  title: "Working memory",
  description:
    "Read today's briefing: focus, open plans, unresolved conflicts and recent activity. To edit it, give a section " +
    "and one of content, append and reset.",
  effect: "writes",
  input: contextInput,
  async run(args, { scope, maxChars, metadata }) {
    const patch = patchOf(args);
    const { date, text } = await scope.workingMemory({ patch, metadata });
    return textPage({ id: WORKING_MEMORY_PATH, date, patched: patch && true }, text, 0, maxChars);
  },
});
