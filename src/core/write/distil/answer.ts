import { z } from "zod";
import { claimSchema } from "../../../extractors/claim-schema.js";
import { eventDateOf } from "../../../extractors/english/dates.js";
import { coverage, gistOf } from "../../../extractors/text/restating.js";
import { splitSentences } from "../../../extractors/text/sentences.js";
import type { ExtractedFact } from "../../../extractors/types.js";
import type { StoredEntry } from "../../entries.js";
import { field, parse } from "../../fields.js";
import type { ScopeContext } from "../../runtime.js";
import { cleanText, expiryOf } from "../clean.js";

/** Facts of these types stay true of a person, and so belong in the profile. */
const LASTING = new Set(["fact", "preference", "procedure"]);

export interface DistilledFact extends ExtractedFact {
  /** The id of the message that states it. */
  source: string;
  /** The ids of the memories that it makes untrue. */
  replaces: string[];
}

/** Models write null and "" for what they leave out, and add fields of their own. */
const withoutBlanks = (claim: unknown) =>
  Object.fromEntries(
    Object.entries(Object(claim)).filter(([name, value]) => value && Object.hasOwn(claimSchema.shape, name)),
  );

/** A slip in a detail costs that detail only. */
const answerSchema = z.object({
  worthKeeping: z.boolean().default(true),
  summary: z.string().default(""),
  memories: z
    .array(
      z.object({
        text: field.memoryText.max(2000),
        type: field.type.catch("fact"),
        message: z.coerce.number().int(),
        quote: z.string().catch(""),
        importance: field.share.optional().catch(undefined),
        replaces: z.array(z.coerce.number()).catch([]),
        expires: z.iso.date().optional().catch(undefined),
        claims: z.array(z.preprocess(withoutBlanks, claimSchema)).min(1).max(20).optional().catch(undefined),
      }),
    )
    .max(100)
    .default([]),
});

/** The words of a message that state a fact: the model's quote if it is really there, else the closest sentence. */
function quoteFor(message: StoredEntry, text: string, quote = ""): string | undefined {
  if (quote.trim() !== "" && message.text.includes(quote)) return quote;
  const statement = gistOf(text);
  const scored = splitSentences(message.text).map((span) => ({ span, share: coverage(gistOf(span.text), statement) }));
  const [best] = scored.sort((a, b) => b.share - a.share);
  return best && best.share >= 0.3 ? best.span.text : undefined;
}

/** The summary is undefined when the model found nothing worth keeping. Throws on a reply that is no answer. */
export function readAnswer(
  context: ScopeContext,
  reply: string,
  messages: readonly StoredEntry[],
  known: readonly StoredEntry[],
): { summary?: string; facts: DistilledFact[] } {
  const json: unknown = JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
  const answer = parse(answerSchema, json, "answer");
  if (!answer.worthKeeping) return { facts: [] };
  const summary = cleanText(context.runtime, answer.summary);
  if (summary === "") throw new Error("answer.summary: is empty");

  const facts = answer.memories.flatMap(({ type, importance, expires, claims, ...memory }) => {
    const message = messages[memory.message - 1];
    const text = cleanText(context.runtime, memory.text);
    const quote = message && quoteFor(message, text, memory.quote);
    // What no message supports is the model's invention.
    if (!message || !quote || text === "") return [];
    const { timeZone = context.timeZone, role, speaker } = message;
    // The assistant's word ends nothing that a person said, nor one person's what another did.
    const mayEnd = (old?: StoredEntry): old is StoredEntry =>
      old !== undefined && (role === "assistant" ? old.role === role : (old.speaker ?? speaker) === speaker);
    return {
      text,
      type,
      tags: ["auto-extracted", "distilled", ...(role === "user" && LASTING.has(type) && !expires ? ["profile"] : [])],
      confidence: 0.8,
      importance,
      eventAt: eventDateOf(quote, { at: new Date(message.at), timeZone }),
      expiresAt: expires && expiryOf(expires, timeZone),
      claims,
      quote,
      source: message.id,
      replaces: memory.replaces
        .map((number) => known[number - 1])
        .filter(mayEnd)
        .map(({ id }) => id),
    };
  });
  return { summary, facts };
}
