import { splitSentences } from "../../text/sentences.js";
import type { ExtractContext, Fact } from "../../types.js";
import { pattern } from "../patterns.js";
import { isOfProfile } from "./profile.js";
import { proseOf } from "./prose.js";
import { read } from "./reading.js";
import { keyValue } from "./rules/triggers.js";
import type { Finding } from "./statements.js";
import { asSentence, withoutLayout } from "./wording.js";

const MAX_SENTENCE_CHARS = 700;
const PROFILE_CONFIDENCE = 0.9;
const BRIEF_CHARS = 500;

/** A long assistant message without one of these is not read further. */
const ASSISTANT_CUE = pattern`\bI(?:['’]| wi| ha)\w\w (?:remember|note|keep in mind|ma[kd]e a note|recorded|saved)|
  \b(?:noted|recording|preference|decision|decided)(?::|\*\*)|\b(?:we|you)(?:['’]ve| have)? (?:decided|agreed)|
  \buser prefers|\bthe decision is`;
const OF_SHARED_WORK = pattern`\b(?:we|our|your|config\w*|settings?|setup|project|deploy\w*|server|service|database|
  environment|release|noted|saved)\b`;
const PRIVATE = pattern`\b(?:off the record|(?:don't|do not|never) (?:save|store|record|memori[sz]e) (?:this|that|any of))\b|
  (?:^|[.!,] |please )(?:don't|do not) remember (?:this|that)\b`;

/** `source` is the message from the start of the finding's sentence. */
function toFact(source: string, { start, end, type, confidence, tag, omitted, restate }: Finding): Fact {
  const quote = source.slice(start, end);
  const text = tag === keyValue.tag ? withoutLayout(quote) : asSentence(restate?.(source) ?? quote, omitted);
  const tags = tag ? [tag] : [];
  if (type === "plan" || !isOfProfile(text)) return { text, type, confidence, tags, quote };
  return { text, type, confidence: Math.max(confidence, PROFILE_CONFIDENCE), tags: [...tags, "profile"], quote };
}

/** The built-in extractor: set phrases from users and assistants, and sentence structure from users. */
export function englishFacts(message: string, { role }: ExtractContext): Fact[] {
  const isUser = role === "user";
  if (!isUser && (role !== "assistant" || (message.length > BRIEF_CHARS && !ASSISTANT_CUE.test(message)))) return [];
  const { text, setsTask, hasCode } = proseOf(message);
  if (PRIVATE.test(text)) return [];
  const sentences = splitSentences(text).filter((sentence) => sentence.text.length <= MAX_SENTENCE_CHARS);
  const length = isUser ? sentences.reduce((sum, sentence) => sum + sentence.text.length, 0) : message.length;
  const lectures = !isUser && /:\s*\n/.test(text) && !OF_SHARED_WORK.test(text);
  const surroundings = { isUser, lectures, setsTask, hasCode, asks: text.includes("?"), brief: length <= BRIEF_CHARS };
  return read(sentences, text, surroundings).flatMap(({ start, findings }) =>
    findings.map((finding) => toFact(message.slice(start), finding)),
  );
}
