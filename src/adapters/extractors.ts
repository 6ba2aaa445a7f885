import { z } from "zod";
import type { HostMessage, Message } from "../core/api/inputs.js";
import type { Time } from "../core/api/records.js";
import { MemoryError, messageOf } from "../core/errors.js";
import { callable, field, LIMITS, parse } from "../core/fields.js";
import { messageSchema } from "../core/schemas.js";
import { toEpoch } from "../core/time.js";
import { type SummaryOptions, summarizeSession as summarize } from "../extractors/english/summary.js";
import { runExtractors } from "../extractors/facts.js";
import { messageText as wordsOf } from "../extractors/text/messages.js";
import { redactSecrets as redact } from "../extractors/text/secrets.js";
import { stripWrappers as strip } from "../extractors/text/wrappers.js";
import type { ExtractedFact, ExtractLimits, Extractor, Role, Turn } from "../extractors/types.js";

export { defaultExtractors } from "../extractors/facts.js";
export type { Claim, ExtractContext, Extractor, Fact, MemoryType, Role } from "../extractors/types.js";
export type { Message, SummaryOptions };

export interface ExtractOptions extends ExtractLimits {
  /** Default: "user". */
  role?: Role;
  speaker?: string;
  /** When the text was said. Default: now. */
  at?: Time;
  /** An IANA name. Default: "UTC". */
  timeZone?: string;
  /** The turns before, oldest first. Only those of the user and the assistant count. */
  previous?: readonly Message[];
  /** Replaces `defaultExtractors`. */
  extractors?: readonly Extractor[];
}

export type FoundFact = Omit<ExtractedFact, "quote">;

const extractSchema = z
  .strictObject({
    role: z.enum(["user", "assistant", "system", "tool"]),
    speaker: field.speaker,
    at: field.time,
    timeZone: field.timeZone,
    previous: z.array(messageSchema),
    extractors: z.array(callable<Extractor>()),
    minAssistantChars: field.count,
    minFactChars: field.count,
    maxFactsPerMessage: field.count,
  })
  .partial();

const summarySchema = z
  .strictObject({ maxChars: field.count, minChars: field.count, minTurns: field.count, timeZone: field.timeZone })
  .partial();

const anyText = z.string().max(LIMITS.documentChars);

function fail(cause: unknown): never {
  throw new MemoryError("extractor_failed", `An extractor failed: ${messageOf(cause)}`, { cause });
}

/**
 * The facts that `observe` would draw from a message, without redaction. There is no event to report an extractor's
 * failure here, so it throws `extractor_failed`.
 */
export function extractFacts(text: string, options: ExtractOptions = {}): FoundFact[] {
  const said = strip(parse(field.text, text, "text"));
  const {
    role = "user",
    speaker,
    at = new Date(),
    timeZone = "UTC",
    previous: messages,
    ...rest
  } = parse(extractSchema, options, "options");
  const previous = messages?.flatMap((turn): Turn[] =>
    turn.role === "user" || turn.role === "assistant"
      ? [{ role: turn.role, text: strip(wordsOf(turn)), ...(turn.speaker && { speaker: turn.speaker }) }]
      : [],
  );
  const context = { role, speaker, at: new Date(toEpoch(at, timeZone)), timeZone, ...(previous && { previous }) };
  return runExtractors(said, context, { ...rest, onError: fail }).map(({ quote: _quote, ...fact }) => fact);
}

/** The sentences of a conversation that are most likely to be asked about, or undefined if it is too short. */
export function summarizeSession(messages: readonly Message[], options: SummaryOptions = {}): string | undefined {
  const checked = parse(summarySchema, options, "options");
  const turns = parse(z.array(messageSchema), messages, "messages").map(({ at, ...message }) => ({
    ...message,
    speaker: message.speaker ?? message.name,
    at: at && new Date(toEpoch(at, message.timeZone ?? checked.timeZone ?? "UTC")),
  }));
  return summarize(turns, checked);
}

/** The text with keys, tokens and passwords replaced by a marker. */
export function redactSecrets(text: string): string {
  return redact(parse(anyText, text, "text"));
}

/** What a message says, in any shape that `observe` takes. Tool calls, reasoning and media are left out. */
export function messageText(message: Message | HostMessage): string {
  return wordsOf(parse(messageSchema, message, "message"));
}

/** The text without recalled blocks and hosts' wrappers, as `observe` would store it before redaction. */
export function stripWrappers(text: string): string {
  return strip(parse(anyText, text, "text"));
}
