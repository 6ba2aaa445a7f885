import { fold } from "./terms/fold.js";
import { stemOf } from "./terms/stems.js";

/** A character of a script without spaces, a word or value ("gw-07", "C++", "-5", "9:30"), or a symbol. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?<!\S)-(?=\d))?[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,80}(?:(?:[-_./@']|:\/\/|(?<=\d)[:,](?=\d))[\p{L}\p{M}\p{N}]{1,80}){0,20}[+#]{0,2}|(?![`^])[\p{S}%]/gu;

/** The words of a text in any language. Unlike search terms, values stay whole and no word is left out. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

const MAX_CACHED = 10_000;
/** A longer slice would keep its whole message alive. */
const MAX_CACHED_CHARS = 12;
const keys = new Map<string, string>();

/** What a word is compared by: its stem, without case, accents or a possessive ending. */
export function keyOf(word: string): string {
  const known = keys.get(word);
  if (known !== undefined) return known;
  const lower = fold(word).toLowerCase().replace(/'s$/, "");
  const key = /^\p{L}{3,30}$/u.test(lower) ? stemOf(lower) : lower.replace(/(?<=\d)(?:st|nd|rd|th)$|,(?=\d{3})/g, "");
  if (keys.size >= MAX_CACHED) keys.clear();
  if (word.length <= MAX_CACHED_CHARS) keys.set(word, key);
  return key;
}

export const keysIn = (text = ""): string[] => wordsOf(text.replaceAll("’", "'")).map(keyOf);

export const includesAll = (whole: readonly string[], part: readonly string[]): boolean =>
  part.every((word) => whole.includes(word));
