import { z } from "zod";
import { MemoryError } from "../../../core/errors.js";
import { defineTool, fields, previewChars } from "./definition.js";
import { clip, largestThatFits, messageView, threadView } from "./views.js";

/** The message asked for, and two on each side. */
const NEAR = 5;

export const threadSearch = defineTool({
  title: "Search past conversations",
  description: "Find past conversations, with the messages that match. Pass a threadId to memory_thread_fetch.",
  effect: "reads",
  input: z.object({ query: fields.query, limit: fields.count(20, 5) }),
  async run({ query, limit }, context) {
    const threads = await context.scope.threads.search(query, { limit, metadata: context.metadata });
    // A thread's best snippet is worth more than another's second best, so those go first.
    const snippets = threads
      .flatMap((thread) => thread.snippets.map((hit, rank) => ({ thread, hit, rank })))
      .sort((a, b) => a.rank - b.rank);
    return largestThatFits(snippets.length, context.maxChars, (count) => {
      const shown = snippets.slice(0, count);
      const listed = [...new Set(shown.map(({ thread }) => thread))];
      return {
        threads: listed.map((thread) => ({
          ...threadView(thread),
          snippets: shown
            .filter((one) => one.thread === thread)
            .map(({ hit }) => messageView(hit, previewChars(context))),
        })),
        omitted: threads.length - listed.length || undefined,
      };
    });
  },
});

export const threadFetch = defineTool({
  title: "Read a past conversation",
  description:
    "Read a past conversation's messages in order. Continue from nextOffset. Pass a truncated message's id to " +
    "memory_get for the whole of it.",
  effect: "reads",
  input: z.object({
    threadId: z.string(),
    around: z.string().optional().describe("A memory's or message's id: start just before where it was said"),
    offset: fields.offset,
    limit: fields.count(200, 50),
  }),
  async run({ threadId, around, offset: asked, limit }, { scope, maxChars }) {
    // A model that goes on from nextOffset tends to repeat its other arguments.
    const near =
      around && asked === 0 && (await scope.threads.fetch(threadId, { around, limit: Math.min(limit, NEAR) }));
    const offset = near ? near.offset : asked;
    const { thread, messages, total } = await scope.threads.fetch(threadId, { offset, limit });
    if (!thread) {
      throw new MemoryError("not_found", `There is no thread "${clip(threadId, 100)}". Use memory_thread_search.`);
    }
    // JSON can make a character six long. At an eighth, one message always fits, so that paging moves on.
    const chars = Math.floor(maxChars / 8);
    return largestThatFits(messages.length, maxChars, (count) => {
      const hasMore = offset + count < total;
      return {
        ...threadView(thread),
        offset,
        messages: messages.slice(0, count).map((message) => messageView(message, chars)),
        hasMore,
        nextOffset: hasMore ? offset + count : undefined,
      };
    });
  },
});
