import { extended } from "../../extractors/extended.js";
import { runExtractors } from "../../extractors/facts.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import type { ExtractedFact } from "../../extractors/types.js";
import type { ObserveOptions } from "../api/inputs.js";
import type { StoredEntry } from "../entries.js";
import { MemoryError, messageOf } from "../errors.js";
import { newMemoryId } from "../ids.js";
import type { ScopeContext } from "../runtime.js";
import { iso, stamp } from "../time.js";
import { sentenceHash } from "../tombstones.js";
import { storable } from "./clean.js";
import type { Draft } from "./draft.js";

/** A fact, with the entry ids of the earlier turns that it takes words from. */
export type DrawnFact = ExtractedFact & { context?: string[] };

export function factsIn(
  context: ScopeContext,
  source: StoredEntry,
  options: ObserveOptions = {},
  turns: readonly StoredEntry[] = [],
): DrawnFact[] {
  const { runtime } = context;
  const { role = "user", speaker, timeZone = context.timeZone } = source;
  const { minAssistantChars, minFactChars, maxFactsPerMessage } = options;
  const onError = (cause: unknown): void => {
    runtime.events.announce(
      "error",
      new MemoryError("extractor_failed", `An extractor failed on ${source.id}: ${messageOf(cause)}`, { cause }),
    );
  };
  const previous = turns.map(({ role = "user", text, speaker }) => ({ role, text, ...(speaker && { speaker }) }));
  const facts = runExtractors(
    source.text,
    { role, speaker, at: new Date(source.at), timeZone, previous },
    { minAssistantChars, minFactChars, maxFactsPerMessage, extractors: runtime.extractors, onError },
  );
  return facts.map((fact) =>
    extended(fact, {
      text: storable(fact.text),
      context: fact.restsOn?.flatMap((position) => turns[position]?.id ?? []),
    }),
  );
}

/** The sentences of a text that a quote from it touches. */
function sentencesAround(text: string, quote: string, sentences: ReturnType<typeof splitSentences>): string[] {
  const start = text.indexOf(quote);
  if (start < 0) return [];
  return sentences.filter((span) => span.end > start && span.start < start + quote.length).map((span) => span.text);
}

/** The memories that facts from a message or passage would become. */
export function toMemories(draft: Draft, source: StoredEntry, facts: readonly DrawnFact[]): StoredEntry[] {
  if (facts.length === 0) return [];
  const { id, scope, at, threadId, messageId, documentId, role, speaker, timeZone } = source;
  const recordedAt = iso(draft.now);
  const sentences = splitSentences(source.text);
  const provenance = { ...(threadId && { sessionKey: threadId }), ...(messageId && { messageId }) };
  return facts.map(
    ({ text, type, category, context, tags, confidence, importance, eventAt, expiresAt, claims, quote }) => {
      const hashes = sentencesAround(source.text, quote, sentences).map((sentence) => sentenceHash(id, sentence));
      return {
        id: newMemoryId(),
        scope,
        kind: "memory",
        seq: stamp(),
        text,
        at,
        recordedAt,
        eventAt,
        expiresAt,
        importance,
        timeZone,
        threadId,
        messageId,
        documentId,
        source: source.source,
        title: source.title,
        heading: source.heading,
        role,
        speaker,
        type,
        category,
        claims,
        tags: [...new Set([...tags, ...(source.tags ?? [])])],
        callerTags: source.tags,
        confidence,
        sources: [{ id, at, threadId, messageId, documentId, sentences: hashes, context }],
        metadata: extended(source.metadata ?? {}, { source: "auto-remember", ...provenance, extractedAt: recordedAt }),
      };
    },
  );
}
