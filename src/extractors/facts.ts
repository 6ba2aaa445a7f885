import { z } from "zod";
import { toDotPath } from "zod/v4/core";
import { claimsSchema } from "./claim-schema.js";
import { claimsOf } from "./claims.js";
import { eventDateOf } from "./english/dates.js";
import { englishFacts } from "./english/facts/index.js";
import { extended } from "./extended.js";
import { splitSentences } from "./text/sentences.js";
import {
  CATEGORIES,
  type ExtractContext,
  type ExtractedFact,
  type ExtractLimits,
  type Extractor,
  type Fact,
  MEMORY_TYPES,
} from "./types.js";

export { classify } from "./english/facts/classify.js";

export const defaultExtractors: readonly Extractor[] = Object.freeze([englishFacts]);

const DEFAULT_CONFIDENCE = 0.8;

const factsSchema = z.array(
  z.object({
    text: z.string().trim().max(10_000),
    type: z.enum(MEMORY_TYPES).optional(),
    tags: z.array(z.string().min(1).max(100)).max(50).optional(),
    confidence: z.number().min(0).max(1).optional(),
    eventAt: z
      .string()
      .refine((date) => z.iso.date().safeParse(`${date}-01-01`.slice(0, Math.max(10, date.length))).success, {
        error: 'expected a date such as "2024", "2024-03" or "2024-03-28"',
      })
      .optional(),
    expiresAt: z
      .union([z.iso.datetime({ offset: true }), z.iso.date()], 'expected a time such as "2024-03-28T12:00:00Z"')
      .transform((time) => new Date(time).toISOString())
      .optional(),
    importance: z.number().min(0).max(1).optional(),
    category: z.enum(CATEGORIES).optional(),
    restsOn: z.array(z.int().min(0)).max(20).optional(),
    claims: claimsSchema.optional(),
    quote: z.string().optional(),
  }),
);

function checked(extractor: Extractor, text: string, context: ExtractContext): Fact[] {
  if (extractor === englishFacts) return extractor(text, context);
  const returned: unknown = extractor(text, {
    ...context,
    at: new Date(context.at),
    ...(context.previous && { previous: context.previous.map((turn) => ({ ...turn })) }),
  });
  const name = extractor.name ? `Extractor "${extractor.name}"` : "An extractor";
  if (returned instanceof Promise) {
    returned.catch(() => {}); // Its rejection would otherwise end the process.
    throw new TypeError(`${name} returned a promise. Extractors must be synchronous.`);
  }
  const result = factsSchema.safeParse(returned);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new TypeError(
    `${name} must return an array of facts. At facts${toDotPath(issue?.path ?? [])}: ${issue?.message}`,
  );
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The sentence that shares the most words with a fact. */
function closestSentence(fact: string, message: string): { quote: string; position: number } {
  const wanted = new Set(wordsOf(fact));
  let best = { quote: message, position: 0, shared: -1 };
  for (const { text, start } of splitSentences(message)) {
    const shared = new Set(wordsOf(text).filter((word) => wanted.has(word))).size;
    if (shared > best.shared) best = { quote: text, position: start, shared };
  }
  return best;
}

/** The words of the message that state a fact. The search begins at `from`, so facts in order take one pass in all. */
function locate(fact: Fact, message: string, from: number): { quote: string; position: number } {
  for (const quote of [fact.quote, fact.text]) {
    if (!quote?.trim()) continue;
    const ahead = message.indexOf(quote, from);
    const position = ahead >= 0 ? ahead : message.indexOf(quote);
    if (position >= 0) return { quote, position };
  }
  return closestSentence(fact.text, message);
}

type Rated = Fact & { confidence: number; tags: string[] };

/** Of facts with the same words, the most confident stays, with the tags of all. */
function distinct(facts: readonly Fact[]): Rated[] {
  const byWords = new Map<string, Rated>();
  for (const fact of facts) {
    const words = fact.text.toLowerCase().replace(/[.!]$/, "");
    const same = byWords.get(words);
    const tags = [...new Set([...(same?.tags ?? ["auto-extracted"]), ...(fact.tags ?? [])])];
    const confidence = fact.confidence ?? DEFAULT_CONFIDENCE;
    byWords.set(
      words,
      same && same.confidence >= confidence ? { ...same, tags } : extended(fact, { confidence, tags }),
    );
  }
  return [...byWords.values()];
}

function weightiest(facts: Rated[], count: number): Rated[] {
  const weightOf = ({ confidence, importance = 0.5 }: Rated) => confidence + importance;
  const kept = new Set([...facts].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, count));
  return facts.filter((fact) => kept.has(fact));
}

/** The facts of one message, in the order said. An extractor that fails is reported and costs its own facts only. */
export function runExtractors(
  text: string,
  context: ExtractContext,
  options: ExtractLimits & { extractors?: readonly Extractor[]; onError(error: unknown): void },
): ExtractedFact[] {
  const { extractors = defaultExtractors, minAssistantChars = 50, minFactChars = 8, maxFactsPerMessage = 5 } = options;
  if (context.role !== "user" && (context.role !== "assistant" || text.length < minAssistantChars)) return [];

  const found = extractors.flatMap((extractor) => {
    try {
      return checked(extractor, text, context).filter((fact) => fact.text.length >= Math.max(1, minFactChars));
    } catch (error) {
      options.onError(error);
      return [];
    }
  });

  let from = 0;
  const located = weightiest(distinct(found), maxFactsPerMessage).map((fact) => {
    const { quote, position } = locate(fact, text, from);
    const { type = "fact", eventAt = eventDateOf(fact.text, context), claims = claimsOf(fact.text, context) } = fact;
    from = position;
    return { position, fact: extended(fact, { type, ...(eventAt && { eventAt }), claims, quote }) };
  });
  return located.sort((a, b) => a.position - b.position).map(({ fact }) => fact);
}
