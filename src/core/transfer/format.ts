import { z } from "zod";
import { claimSchema } from "../../extractors/claim-schema.js";
import { ACTION_TYPES, OUTCOMES } from "../../extractors/coding/calls.js";
import { CATEGORIES } from "../../extractors/types.js";
import { field, LIMITS } from "../fields.js";
import { iso, isPartialDate, toEpoch } from "../time.js";

export const EXPORT_VERSION = 1;

const time = field.time.transform((value) => iso(toEpoch(value, "UTC")));
const words = z.string().optional();
const epochMs = z.number().int();
const hashes = z.array(z.string().max(64));
const runs = z.array(z.object({ length: field.count, hash: z.string().max(64) }));
const prefixed = (prefixes: string) =>
  z.string().regex(new RegExp(`^(${prefixes})_[\\w-]{1,100}$`), "is not a valid id");
const entryId = prefixed("mem|msg|sum|psg|act");
const standing = { pinned: z.boolean(), tags: z.array(field.id), type: field.type, importance: field.share };

const source = z.object({
  id: prefixed("msg|psg|note"),
  at: time,
  threadId: field.id.optional(),
  messageId: field.id.optional(),
  documentId: prefixed("doc").optional(),
  sentences: hashes.optional(),
  context: z.array(prefixed("msg")).optional(),
});

const entry = z
  .object({
    ...standing,
    eventAt: z.string().refine(isPartialDate, "is not a date"),
    expiresAt: time,
    category: z.enum(CATEGORIES),
    timeZone: field.timeZone,
    threadId: field.id,
    messageId: field.id,
    role: z.enum(["user", "assistant"]),
    speaker: field.speaker,
    title: z.string(),
    confidence: field.share,
    sources: z.array(source),
    links: z.array(z.object({ type: z.enum(["replaces", "enriches", "confirms", "challenges"]), id: entryId })),
    supersededAt: time,
    supersededBy: entryId,
    supersededStamp: field.count,
    confirmedAt: time,
    explicit: z.boolean(),
    // Redaction can take a stored claim past the limits for input.
    claims: z.array(claimSchema.extend({ subject: words, attribute: z.string(), value: words, context: words })),
    edited: z.boolean(),
    ownClaims: z.boolean(),
    callerTags: standing.tags,
    wordingOf: entryId,
    earlier: z.array(z.object(standing).partial().extend({ until: field.count })),
    covers: z.tuple([z.number().int(), z.number().int()]),
    documentId: prefixed("doc"),
    source: z.string(),
    heading: z.string(),
    action: z.object({
      cwd: z.string().optional(),
      outcome: z.enum(OUTCOMES),
      position: field.count,
      tool: z.string(),
      type: z.enum(ACTION_TYPES),
    }),
    // Redaction and provenance can take stored metadata past the limit for input.
    metadata: z.record(z.string(), z.json()),
  })
  .partial()
  .extend({
    id: entryId,
    kind: field.kind,
    text: z
      .string()
      .min(1)
      .max(2 * LIMITS.messageChars),
    at: time,
    recordedAt: time,
    seq: field.count,
  })
  .refine(({ kind, threadId }) => kind !== "message" || threadId !== undefined, "a message needs a threadId");

const thread = z.object({
  id: field.id,
  title: z.string().optional(),
  timeZone: field.timeZone,
  messageCount: field.count,
  startedAt: epochMs,
  lastAt: epochMs,
  nextSeq: field.count,
  undigestedSeq: field.count,
  undigestedSince: epochMs.optional(),
  digestedAt: epochMs.optional(),
  digestDue: epochMs.optional(),
  liveSeq: field.count,
  compactedAt: epochMs.optional(),
  epoch: field.count,
});

const section = z.object({ heading: z.string(), content: z.string().optional(), appended: z.string().optional() });

/** Each line after the header is one of these. */
export const recordSchema = z.discriminatedUnion("record", [
  z.object({ record: z.literal("entry"), value: entry }),
  z.object({ record: z.literal("thread"), value: thread }),
  z.object({
    record: z.literal("document"),
    value: z.object({ id: prefixed("doc"), fingerprint: z.string(), passages: field.count }),
  }),
  z.object({ record: z.literal("patches"), value: z.object({ sections: z.array(section) }) }),
  z.object({
    record: z.literal("tombstone"),
    value: z.object({
      id: prefixed("gone"),
      salt: z.string(),
      texts: hashes,
      sentences: hashes,
      runs: runs.optional(),
    }),
  }),
  z.object({ record: z.literal("end"), value: z.object({ records: field.count }) }),
]);

export type ExportRecord = z.infer<typeof recordSchema>;

export const headerSchema = z.object({ format: z.literal("recallkit"), version: z.number().int().min(1) });

/** JSON with the keys of each record in order, so that equal data gives equal lines in every store. */
export function canonicalLine(record: string, value: object): string {
  const sorted = (fields: object): object =>
    Object.fromEntries(
      Object.entries(fields)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, item]) => [
          name,
          Array.isArray(item) ? item.map((part) => (typeof part === "object" ? sorted(part) : part)) : item,
        ]),
    );
  return `${JSON.stringify({ record, value: sorted(value) })}\n`;
}
