import type { Entry, Hit, Thread } from "../../../core/api/records.js";
import { termsOf } from "../../../extractors/text/terms.js";
import { defuseTags } from "../../../extractors/text/wrappers.js";
import { matchingPassage } from "../../../recall/passage.js";

const LABEL_CHARS = 120;
const MAX_TAGS = 8;

/** The largest index up to `index` that does not split a surrogate pair. */
export function boundaryAt(text: string, index: number): number {
  const unit = text.charCodeAt(index);
  return unit >= 0xdc00 && unit <= 0xdfff ? index - 1 : index;
}

export function clip(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, boundaryAt(text, maxChars - 1))}…`;
}

/** JSON would make each control character six long. */
const label = (text: string | undefined) => text && clip(text, LABEL_CHARS).replace(/\p{Cc}/gu, " ");

/** What a model needs of an entry, with the ids that lead to its thread. Metadata is the host's, and is left out. */
export function entryView(entry: (Entry | Hit) & { passage?: string }, textChars: number) {
  const text = clip(entry.passage ?? entry.text, textChars);
  return {
    id: entry.id,
    kind: entry.kind,
    type: entry.type,
    title: label(entry.title),
    heading: label(entry.heading),
    role: entry.kind === "message" ? entry.role : undefined,
    speaker: label(entry.speaker),
    at: entry.at,
    eventAt: entry.eventAt,
    text,
    truncated: text !== entry.text || undefined,
    tags: entry.tags?.length ? entry.tags.slice(0, MAX_TAGS).map(label) : undefined,
    expiresAt: entry.expiresAt,
    supersededAt: entry.supersededAt,
    supersededBy: entry.supersededBy,
    threadId: entry.threadId,
    source: label(entry.source),
    score: "score" in entry ? Math.round(entry.score * 100) / 100 : undefined,
  };
}

/** A message listed under its thread. */
export function messageView(message: Entry, textChars: number) {
  const { id, role, speaker, at, text, truncated } = entryView(message, textChars);
  return { id, role, speaker, at, text, truncated };
}

/** Gives each long hit the `passage` that matches the query, which a view then shows in place of its opening. */
export function withPassages(hits: readonly Hit[], query: string, maxChars: number) {
  const weights = new Map(termsOf(query).map((term) => [term, 1]));
  return hits.map((hit) => {
    // A summary mostly points to its thread.
    const chars = hit.kind === "summary" ? maxChars / 2 : maxChars;
    return { ...hit, passage: matchingPassage(hit.text, weights, chars) || undefined };
  });
}

/** Drops each message that says no more than another of the hits does. */
export function withoutEchoes(hits: readonly Hit[]): Hit[] {
  const stated = new Set(hits.filter(({ kind }) => kind !== "message").map(({ text }) => text));
  return hits.filter(({ kind, text }) => kind !== "message" || !stated.has(text));
}

export function threadView({ id, messageCount, startedAt, lastAt }: Thread) {
  return { threadId: id, messageCount, startedAt, lastAt };
}

/** JSON keeps stored text from passing for another result, and no string in it can close or forge the block's tag. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, field) => (typeof field === "string" ? defuseTags(field) : field));
}

/** The value built for the largest `count` up to `most` whose JSON fits. `build` must not shrink as `count` grows. */
export function largestThatFits<Value>(most: number, maxChars: number, build: (count: number) => Value): Value {
  let low = 0;
  let high = most;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (toJson(build(middle)).length <= maxChars) low = middle;
    else high = middle - 1;
  }
  return build(low);
}
