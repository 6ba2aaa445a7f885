import { materialStart } from "../../extractors/english/facts/material.js";
import { FIRST_PERSON } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import { splitSentences } from "../../extractors/text/sentences.js";

const MAX = { sentences: 48, chars: 1000, promptChars: 200_000 };
/** A prompt up to this long is read whole and in order. */
const SHORT_CHARS = 500;
const RUN_ON_CHARS = 140;

/** The asker alone, and the asker with others. */
export const SELF = /\b(?:[Ii](?:m|ve)?|[Mm]y|[Mm]ine)\b|\b(?:about|for) me\b|我(?!们)|私|僕/;
export const PERSONAL = pattern`${SELF.source}|\b(?:${FIRST_PERSON}|ours)\b|我们`;
export const QUESTION = /[?？]\W{0,3}$|^(?:what|which|who|when|where|why|how)\b|\b(?:remind|tell) me\b/i;

const BARE_REQUEST =
  /^(?:(?:do you have |got )?any (?:other |good )?(?:tips|advice|ideas?|suggestions|recommendations|thoughts)|what do you (?:think|suggest|recommend)|(?:can|could) you help(?: me)?)\W{0,3}$/i;
/** Where a sentence that runs on turns to a question. */
const TURN_TO_QUESTION =
  / (?=(?:what|where|when|who)(?:['’]?s| (?:is|are|was|do|does|did))\b|which \w+ (?:is|do|did)\b|(?:can|could|do) you\b|remind me\b)(?<=(?:[,;:]|\b(?:anyway|by the way|btw|but|so|and|also)) )/i;

/** Whether a text is one question and nothing else. */
export const onlyAsks = (text: string): boolean =>
  text.length <= SHORT_CHARS && !/[.!。！](?:\s|$)|[?？]\s*[^\s?？]/.test(text) && QUESTION.test(text);

/** Whether a prompt opens by setting work on a text that follows, whose questions are then not the asker's. */
export function worksOnMaterial(prompt: string): boolean {
  const [opening = "", material] = prompt.slice(0, MAX.chars).trim().split("\n", 2);
  return material !== undefined && materialStart(opening) !== undefined;
}

/** How likely a sentence is to hold the request. */
export const requestCues = (sentence: string): number =>
  2 * Number(QUESTION.test(sentence)) + Number(PERSONAL.test(sentence));

/** Both ends of a text that is longer than `chars`. */
export const endsOf = (text: string, chars: number): string =>
  text.length > chars ? `${text.slice(0, chars / 2)} ${text.slice(-chars / 2)}` : text;

/** Of a very long sentence, both ends. One that runs on is split before each question. */
function partsOf(sentence: string): string[] {
  const text = endsOf(sentence, MAX.chars);
  return text.length > RUN_ON_CHARS ? text.split(TURN_TO_QUESTION) : [text];
}

/** "Any tips?" has no subject: it turns the sentence before it into a question. */
function withRequestsJoined(sentences: readonly string[]): string[] {
  return sentences.flatMap((text, index) => {
    if (index > 0 && BARE_REQUEST.test(text)) return [];
    return BARE_REQUEST.test(sentences[index + 1] ?? "") ? `${text}?` : text;
  });
}

/**
 * The distinct sentences that are read of a prompt, and their text. Of a long one they are its personal questions, its
 * other questions and both its ends, in that order.
 */
export function readPrompt(prompt: string): { sentences: string[]; text: string } {
  const all = [
    ...new Set(
      withRequestsJoined(splitSentences(endsOf(prompt, MAX.promptChars)).flatMap(({ text }) => partsOf(text))),
    ),
  ];
  if (prompt.length <= SHORT_CHARS) return { sentences: all, text: prompt };
  const nearEnd = (index: number) => 2 / (1 + Math.min(index + 0.5, all.length - 1 - index));
  const sentences = all
    .map((text, index) => ({ text, priority: requestCues(text) + nearEnd(index) }))
    .sort((a, b) => b.priority - a.priority)
    .slice(0, MAX.sentences)
    .map(({ text }) => text);
  return { sentences, text: sentences.join(" ").slice(0, MAX.chars) };
}
