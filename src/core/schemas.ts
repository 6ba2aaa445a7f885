import * as z from "zod";
import { claimsSchema } from "../extractors/claim-schema.js";
import { CATEGORIES, type Extractor } from "../extractors/types.js";
import type { ForgetTarget, ObserveInput } from "./api/inputs.js";
import type { MemoryOptions } from "./api/memory.js";
import type { Time } from "./api/records.js";
import { MemoryError } from "./errors.js";
import { callable, field, LIMITS, parse, withMethods } from "./fields.js";
import { fromHost } from "./host-messages.js";
import type { Embedder, LanguageModel } from "./ports.js";
import type { Store } from "./store.js";
import { isTime } from "./time.js";

/** Every field optional, and no others: a misspelt option is an error rather than a silent default. */
const options = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

const ids = z.array(field.id).max(LIMITS.results);

const chatMessage = z
  .object({
    id: z.union([field.id, z.number()]).optional(),
    role: z.enum(["user", "assistant", "system", "developer", "tool", "toolResult", "function"]),
    text: field.text.optional(),
    content: z.union([field.text, z.array(z.unknown())], "must be a string or a list of content blocks").nullish(),
    // With `keepActions`, these pair a tool's result with its call.
    tool_calls: z.unknown().optional(),
    tool_call_id: z.unknown().optional(),
    toolCallId: z.unknown().optional(),
    isError: z.unknown().optional(),
    speaker: field.speaker.optional(),
    name: field.speaker.optional(),
    at: z.custom<Time>(isTime, "must be a Date, an ISO 8601 string, or an epoch time from 1990 on").optional(),
    timeZone: field.timeZone.optional(),
    metadata: field.metadata.optional(),
  })
  .refine(({ text, content, tool_calls }) => text !== undefined || content !== undefined || tool_calls !== undefined, {
    message: "a message needs text or content",
    path: ["text"],
  });
const message = z.preprocess(fromHost, chatMessage);

const observeOptions = options({
  keepActions: z.boolean(),
  extract: z.boolean(),
  tags: field.tags,
  metadata: field.metadata,
  minAssistantChars: field.count,
  minFactChars: field.count,
  maxFactsPerMessage: field.count,
});

export const observeSchema: z.ZodType<ObserveInput> = observeOptions.extend({
  threadId: field.id,
  // The length is checked first, so that a huge list is refused without being read.
  messages: z
    .custom<unknown>(
      (value) => !Array.isArray(value) || value.length <= LIMITS.messagesPerCall,
      `must hold at most ${LIMITS.messagesPerCall} messages; send the rest in another call`,
    )
    .pipe(z.array(message)),
  origin: field.origin.optional(),
  title: field.title.optional(),
});

const memoryFields = {
  type: field.type,
  category: z.enum(CATEGORIES),
  title: field.title,
  tags: field.tags,
  importance: field.share,
  pinned: z.boolean(),
  eventAt: field.eventAt,
  claims: claimsSchema,
  replaces: z.union([field.id, z.array(field.id).max(100)], "must be an id or a list of ids"),
  expiresAt: field.time.nullable(),
  metadata: field.metadata,
};
export const rememberSchema = options({ ...memoryFields, speaker: field.speaker, at: field.time });
export const updateSchema = options({ ...memoryFields, text: field.memoryText });

const digestLimits = {
  minTurns: field.count,
  minChars: field.count,
  maxChars: field.count.min(1).max(LIMITS.memoryChars),
  cooldownMs: field.duration,
  instructions: z.string().max(LIMITS.memoryChars),
  maxPromptChars: field.count.min(4000),
};
export const digestSchema = options({
  ...digestLimits,
  reason: z.enum(["end", "compaction", "idle"]),
  summary: field.text,
});

const labels = { tags: field.tags, anyTags: field.tags, metadata: field.metadataFilter };
const unboundedInTime = {
  ...labels,
  threadId: field.id,
  kinds: z.array(field.kind),
  types: z.array(field.type),
  speaker: field.speaker,
  from: field.time,
  to: field.time,
  includeSuperseded: z.boolean(),
};
const filters = { ...unboundedInTime, asOf: field.time };
const page = { limit: field.limit.min(1), cursor: z.string().max(1000) };

export const pageSchema = options(page);
export const listSchema = options({ ...filters, ...page });
export const limitSchema = options({ ...labels, limit: field.limit });
export const fetchSchema = options({ offset: field.count, around: field.id, limit: field.limit });
export const searchSchema = options({
  ...filters,
  limit: field.limit,
  minScore: field.share,
  askedBy: field.speaker,
  now: field.time,
  timeoutMs: field.duration,
});
export const timelineSchema = options({
  ...unboundedInTime,
  lastDays: field.count.min(1).max(36_600),
  by: z.enum(["said", "event"]),
  limit: field.limit,
  now: field.time,
});

export const blockSchema = options({
  ...labels,
  enabled: z.boolean(),
  maxTokens: field.count,
  maxItems: field.limit,
  format: z.enum(["markdown", "plain", "xml"]),
  prefix: z.string().max(10_000),
  suffix: z.string().max(10_000),
  showSources: z.boolean(),
  instructions: z.boolean(),
  timeoutMs: field.duration,
  threadId: field.id,
  origin: field.origin,
  exclude: ids,
  excludeThreads: ids,
  disabledThreads: ids,
});
export const recallSchema = options({
  ...blockSchema.shape,
  ...filters,
  limit: field.limit,
  sensitivity: z.enum(["strict", "balanced", "loose"]),
  minScore: field.share,
  liveFrom: z.union([field.time, field.id]),
  liveMessages: field.count,
  askedBy: field.speaker,
  documents: z.enum(["fallback", "always"]),
  now: field.time,
});
const enrichOptions = options({ ...blockSchema.shape, tools: ids, minScore: field.share, minChars: field.count });
export const enrichSchema = enrichOptions.extend({ tool: z.string(), args: z.unknown().optional(), text: z.string() });

export const connectionsSchema = z.union(
  [field.text, z.strictObject({ id: field.id }), z.strictObject({ topic: field.text })],
  "must be a string, { id } or { topic }",
);

export const workingMemorySchema = options({
  ...labels,
  now: field.time,
  patch: z
    .strictObject({
      section: field.speaker.regex(/^[^\r\n]*[^\s#][^\r\n]*$/, "must be a heading on one line"),
      content: z.string().max(LIMITS.memoryChars).nullish(),
      append: field.memoryText.optional(),
    })
    .refine(({ content, append }) => content !== undefined || append !== undefined, "needs content or append"),
});

export const documentSchema = options({
  title: field.title,
  as: z.enum(["passages", "notes"]),
  extract: z.boolean(),
  at: field.time,
  tags: field.tags,
  metadata: field.metadata,
}).extend({ text: z.string().max(LIMITS.documentChars), source: field.source });

export const exportSchema = options({ format: z.enum(["jsonl", "markdown"]) });
export const reindexSchema = options({ extract: z.boolean() });
export const flushSchema = options({ timeoutMs: field.duration });
export const scopesSchema = options({ prefix: field.prefix });
export const scopeSchema = options({ alsoRead: z.array(field.scope).max(100), timeZone: field.timeZone });

const messageIds = z.array(z.union([field.id, z.number()])).max(LIMITS.results);

/** An empty condition would hold for everything, and so would one that is undefined by mistake. */
const labelTarget = z.strictObject({
  tags: field.tags.min(1).exactOptional(),
  metadata: field.metadataFilter
    .refine((filter) => Object.keys(filter).length > 0, "must not be empty")
    .exactOptional(),
}) as z.ZodType<ForgetTarget>;

const forgetTargets: Record<string, z.ZodType<ForgetTarget>> = {
  id: z.strictObject({ id: field.id }),
  query: z.strictObject({ query: field.memoryText, confirm: z.union([z.boolean(), ids]).optional() }),
  threadId: z.strictObject({ threadId: field.id, messageIds: messageIds.optional() }),
  documentId: z.strictObject({ documentId: field.id }),
  speaker: z.strictObject({ speaker: field.speaker }),
  before: z.strictObject({ before: field.time }),
  tags: labelTarget,
  metadata: labelTarget,
  all: z.strictObject({ all: z.literal(true), purge: z.boolean().optional() }),
};

export function parseForgetTarget(target: unknown): ForgetTarget {
  const named = Object.entries(forgetTargets).find(([name]) => name in Object(target));
  if (named) return parse(named[1], target, "target");
  throw new MemoryError("invalid_input", `target: must name one of ${Object.keys(forgetTargets).join(", ")}`);
}

export const defaultsSchema = options({
  observe: observeOptions,
  digest: options({ ...digestLimits, automatic: z.boolean(), idleMs: field.duration, intervalMs: field.duration }),
  recall: recallSchema,
  bootstrap: blockSchema,
  enrich: enrichOptions,
});

/** What a memory keeps apart, and for how long. */
export const keepingSchema = options({
  partitionBy: z.array(field.id).max(20),
  retention: options({ messageDays: field.days, memoryDays: field.days }),
});

export const memorySchema: z.ZodType<MemoryOptions> = options({
  embedder: withMethods<Embedder>("embed").refine(({ id }) => field.id.safeParse(id).success, "needs a string id"),
  model: withMethods<LanguageModel>("complete"),
  extractors: z.array(callable<Extractor>()),
  countTokens: callable<(text: string) => number>(),
  timeZone: field.timeZone,
  clock: callable<() => Date | number>(),
  background: z.boolean(),
  redact: z.union([z.boolean(), callable<(text: string) => string>()]),
  ...keepingSchema.shape,
  defaults: defaultsSchema,
}).extend({ store: withMethods<Store>("read", "commit", "match") });

export { message as messageSchema };
