import { withoutMedia } from "../../extractors/text/wrappers/media.js";
import { stripWrappers } from "../../extractors/text/wrappers.js";
import { localDate } from "../../extractors/text/zones.js";
import type { MemoryFields, Message, ObserveOptions } from "../api/inputs.js";
import type { Entry, Metadata, Time } from "../api/records.js";
import { MemoryError } from "../errors.js";
import { UNSTORABLE } from "../fields.js";
import type { Runtime, ScopeContext } from "../runtime.js";
import { END_OF_TIME, iso, isPartialDate, toEpoch } from "../time.js";

export const storable = (text: string): string => text.replace(UNSTORABLE, "\uFFFD");

export const redacted = (runtime: Runtime, text: string): string => storable(runtime.redact(text));

/** The text as it may be stored or sent to an embedder: without injected blocks, host wrappers, media and secrets. */
export function cleanText(runtime: Runtime, text: string): string {
  return redacted(runtime, withoutMedia(stripWrappers(text)));
}

export function cleanMemoryText(runtime: Runtime, text: string): string {
  const cleaned = cleanText(runtime, text);
  if (cleaned === "")
    throw new MemoryError("invalid_input", "text: holds nothing but recalled blocks or host wrappers");
  return cleaned;
}

export function cleanMetadata(runtime: Runtime, metadata: Metadata | undefined): Metadata | undefined {
  if (!metadata) return undefined;
  const json = JSON.stringify(metadata, (name, value: unknown) => {
    if (typeof value !== "string") return value;
    // Hosts call a thread's id by this name, and so does the provenance of our own memories.
    if (name === "sessionKey") return runtime.redact(value);
    // A value may be known as a secret only by its name, so the two are redacted together.
    const label = `${name}: "`;
    const pair = runtime.redact(`${label}${value}"`);
    return runtime.redact(pair.startsWith(label) && pair.endsWith('"') ? pair.slice(label.length, -1) : value);
  });
  return JSON.parse(json);
}

export type CleanFields = Pick<Entry, keyof MemoryFields>;

/** Only the fields that were given. */
export function cleanFields({ runtime, timeZone }: ScopeContext, fields: MemoryFields): CleanFields {
  const { type, category, importance, pinned, title, tags, eventAt, expiresAt } = fields;
  const cleaned: CleanFields = {
    type,
    category,
    importance,
    pinned,
    title: title && cleanText(runtime, title),
    tags: tags && [...new Set(tags.map((tag) => runtime.redact(tag)))],
    eventAt:
      eventAt === undefined || isPartialDate(eventAt) ? eventAt : localDate(toEpoch(eventAt, timeZone), timeZone),
    metadata: cleanMetadata(runtime, fields.metadata),
  };
  const given = Object.fromEntries(Object.entries(cleaned).filter(([, value]) => value !== undefined));
  if (expiresAt === undefined) return given;
  return { ...given, expiresAt: expiresAt === null ? undefined : expiryOf(expiresAt, timeZone) };
}

/** A bare date lasts until the next day starts. */
export function expiryOf(time: Time, timeZone: string): string {
  const last = toEpoch(time, timeZone, "end");
  return iso(Math.min(isPartialDate(time) ? last + 1 : last, END_OF_TIME - 1));
}

/** The tags and metadata that a message is stored with. */
export function labelsOf(context: ScopeContext, call: ObserveOptions, message: Pick<Message, "metadata">): CleanFields {
  const metadata = call.metadata ? { ...message.metadata, ...call.metadata } : message.metadata;
  return cleanFields(context, { metadata, tags: call.tags?.length ? call.tags : undefined });
}
