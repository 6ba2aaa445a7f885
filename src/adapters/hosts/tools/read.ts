import { z } from "zod";
import { MemoryError } from "../../../core/errors.js";
import { MEMORY_TYPES } from "../../../extractors/types.js";
import { defineTool, fields, previewChars } from "./definition.js";
import {
  boundaryAt,
  clip,
  entryView,
  largestThatFits,
  messageView,
  threadView,
  withoutEchoes,
  withPassages,
} from "./views.js";

export const WORKING_MEMORY_PATH = "MEMORY.md";
const SOURCES_SHOWN = 5;

/** As much of `text` from `offset` as fits beside `head`, and where the rest begins. */
export function textPage(head: object, text: string, offset: number, maxChars: number) {
  const start = boundaryAt(text, Math.min(offset, text.length));
  return largestThatFits(Math.min(text.length - start, maxChars), maxChars, (length) => {
    const end = boundaryAt(text, start + length);
    const truncated = end < text.length || undefined;
    return { ...head, text: text.slice(start, end), truncated, nextOffset: truncated && end };
  });
}

export const search = defineTool({
  title: "Search memory",
  description:
    "Search long-term memory for facts, preferences, decisions and documents. Also gives matching snippets of past " +
    "conversations. Pass an id to memory_get, or a threadId to memory_thread_fetch, to read more.",
  effect: "reads",
  input: z.object({
    query: fields.query,
    maxResults: fields.count(50, 6),
    minScore: z.number().min(0).max(1).optional(),
    tags: z.array(z.string()).optional().describe("Only memories that have all of these"),
    types: z.array(z.enum(MEMORY_TYPES)).optional(),
    threadId: z.string().optional().describe("Only from this conversation"),
    from: fields.from,
    to: fields.to,
  }),
  async run({ query, maxResults, tags, types, ...shared }, context) {
    const options = { ...shared, limit: maxResults, askedBy: context.speaker, metadata: context.metadata };
    const narrowed = { tags: tags?.length ? tags : undefined, types: types?.length ? types : undefined };
    const [hits, messages] = await Promise.all([
      context.scope.search(query, { ...options, ...narrowed, kinds: ["memory", "summary", "passage"] }),
      context.scope.search(query, { ...options, kinds: ["message"] }),
    ]);
    const ranked = withPassages(withoutEchoes([...hits, ...messages]), query, previewChars(context));
    ranked.sort((a, b) => b.score - a.score);

    return largestThatFits(ranked.length, context.maxChars, (count) => {
      const shown = ranked.slice(0, count);
      const snippets = shown.filter((hit) => hit.kind === "message");
      return {
        results: shown.filter((hit) => hit.kind !== "message").map((hit) => entryView(hit, previewChars(context))),
        relatedThreads: [...new Set(snippets.map((hit) => hit.threadId))].map((threadId) => ({
          threadId,
          snippets: snippets
            .filter((hit) => hit.threadId === threadId)
            .map((hit) => messageView(hit, previewChars(context))),
        })),
        omitted: ranked.length - count || undefined,
      };
    });
  },
});

export const get = defineTool({
  title: "Read a memory",
  description: `Read a memory, message or passage in full by its id. "${WORKING_MEMORY_PATH}" reads working memory.`,
  effect: "reads",
  input: z.object({
    id: z.string().optional().describe(`An id from another memory tool, or "${WORKING_MEMORY_PATH}"`),
    path: z.string().optional().describe("Another name for id"),
    offset: fields.offset.describe("The nextOffset of a truncated text"),
  }),
  async run({ path, id = path, offset }, { scope, maxChars, metadata }) {
    if (id === undefined) throw new MemoryError("invalid_input", "Give the id of what to read.");
    if (id.replace(/^\.\//, "").toLowerCase() === WORKING_MEMORY_PATH.toLowerCase()) {
      const { date, text } = await scope.workingMemory({ metadata });
      return textPage({ id: WORKING_MEMORY_PATH, date }, text, offset, maxChars);
    }
    const entry = await scope.get(id);
    if (!entry) throw new MemoryError("not_found", `Nothing has the id "${clip(id, 100)}". Use memory_search.`);
    const { importance, pinned } = entry;
    const sourceIds = entry.sources?.slice(0, SOURCES_SHOWN).map((source) => source.id);
    return textPage({ ...entryView(entry, 1), importance, pinned, sourceIds }, entry.text, offset, maxChars);
  },
});

export const timeline = defineTool({
  title: "Memory timeline",
  description:
    'What was remembered, by day, newest first. For questions such as "what did I work on last week?". ' +
    "Covers the last 7 days unless told otherwise.",
  effect: "reads",
  input: z.object({
    lastDays: z.number().int().min(1).max(3660).optional(),
    from: fields.from,
    to: fields.to,
    by: z.enum(["said", "event"]).optional().describe("Group by when it was said (default) or when it happened"),
    limit: fields.count(200, 30),
  }),
  async run({ limit, ...range }, context) {
    const days = await context.scope.timeline({ ...range, limit: limit + 1, metadata: context.metadata });
    const dated = days.flatMap(({ date, entries }) => entries.map((entry) => ({ date, entry })));
    return largestThatFits(Math.min(dated.length, limit), context.maxChars, (count) => {
      const shown = dated.slice(0, count);
      return {
        days: [...new Set(shown.map(({ date }) => date))].map((date) => ({
          date,
          entries: shown.filter((one) => one.date === date).map(({ entry }) => entryView(entry, previewChars(context))),
        })),
        hasMore: count < dated.length,
      };
    });
  },
});

export const connections = defineTool({
  title: "Memory connections",
  description:
    "How a memory or topic connects to others: shared people, places and things, related memories, earlier and " +
    "later versions, and the conversation or document that it came from.",
  effect: "reads",
  input: z.object({ target: z.string().describe("A memory's id, or a topic"), limit: fields.count(50, 10) }),
  async run({ target, limit }, context) {
    const found = await context.scope.connections(target, { limit, metadata: context.metadata });
    const { memory, entities, related, history, thread, document } = found;
    const chars = previewChars(context);
    const versions = history.length > 1 ? history : [];
    const longest = Math.max(entities.length, related.length, versions.length);
    return largestThatFits(longest, context.maxChars, (count) => ({
      memory: memory && entryView(memory, chars),
      entities: entities.slice(0, count).map(({ name, kind }) => ({ name: clip(name, chars), kind })),
      related: related.slice(0, count).map((entry) => ({ ...entryView(entry, chars), link: entry.link })),
      history: versions.slice(Math.max(0, versions.length - count)).map((entry) => entryView(entry, chars)),
      thread: thread && threadView(thread),
      document: document && clip(document.source, chars),
      hasMore: count < longest || undefined,
    }));
  },
});
