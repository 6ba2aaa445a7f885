import { fold } from "../../text/terms/fold.js";
import { stemOf } from "../../text/terms/stems.js";
import { STOP_WORDS } from "../../text/terms/stop-words.js";
import { wordSet } from "../patterns.js";

/** Contractions, clock times, and words that would be mistaken for others. */
const SPELLINGS: [RegExp, string][] = [
  [/\b(?:can'?t|cannot)\b/gi, "can not"],
  [/\bwon'?t\b/gi, "will not"],
  [/\b(do|does|did|is|are|was|were|has|have|had|could|would|should|must)n'?t\b/gi, "$1 not"],
  [/\b[Ii]'?m\b/g, "I am"],
  [/\b(i|we|you|they)'?ve\b/gi, "$1 have"],
  [/'re\b/gi, " are"],
  [/'ll\b/gi, " will"],
  [/'d\b/gi, " would"],
  [/\b(it|that|he|she|there|name|number|address|email)'s\b/gi, "$1 is"],
  [/\blet's\b/gi, "let us"],
  [/(?<=^|[.!?:] )A(?= )/g, "a"],
  [/(?<=[a-z] )Go\b(?! [A-Z])/g, "Golang"],
  [/\bWindows\b/g, "MSWindows"],
  [/\btimezone\b/gi, "time zone"],
  [/\bGitHub Actions\b/gi, "GitHubActions"],
  [/\bphone (?=calls)|,? by the way\b| (?:\p{Emoji_Presentation} ?){1,9}$/giu, ""],
  [/\b(\d\d?)(?::00|(:\d\d))? ?([ap])\.?m\b\.?/gi, "$1$2$3m"],
];

/** The text with single spaces, without accents, and with contractions spelled out. */
export function spelledOut(text: string): string {
  const plain = fold(text).replace(/\s+/g, " ").trim();
  return SPELLINGS.reduce((result, [pattern, words]) => result.replace(pattern, words), plain);
}

/** A character of a script without spaces, a word or value ("gw-07", "C++", "-5", "9:30"), or a symbol. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?<!\S)-(?=\d))?[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,80}(?:(?:[-_./@']|:\/\/|(?<=\d)[:,](?=\d))[\p{L}\p{M}\p{N}]{1,80}){0,20}[+#]{0,2}|(?![`^])[\p{S}%]/gu;

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** A word, then others that say the same in a statement about oneself or one's work. */
const SAME_MEANING = `like love enjoy adore|answer reply respond response|engineer developer programmer dev|have own
  mother mom mum|father dad|child kid|apartment flat|movie film|repository repo|database db|begin start|buy purchase
  big large|favorite fave fav|postgres postgresql|manager boss|phone mobile cellphone|email e-mail|standup stand-up
  configuration config|application app|production prod|folder directory|bike bicycle|concise brief short terse succinct
  detailed long thorough verbose|2 two|3 three|4 four|5 five|6 six|7 seven|8 eight|9 nine|10 ten|11 eleven|12 twelve|1 one`;

const CANONICAL = new Map(
  SAME_MEANING.split(/[|\n]/).flatMap((line) => {
    const [first = "", ...others] = line.trim().split(" ").map(stemOf);
    return others.map((other) => [other, first] as const);
  }),
);

/** What a word is compared by: its stem, shared with its synonyms. */
export function keyOf(word: string): string {
  const lower = word.toLowerCase().replace(/'s$/, "");
  const stem = /^[a-z]{3,30}$/.test(lower) ? stemOf(lower) : lower.replace(/(?<=\d)(?:st|nd|rd|th)$|,(?=\d{3})/g, "");
  return CANONICAL.get(stem) ?? stem;
}

export const keySet = (list: string): ReadonlySet<string> => new Set([...wordSet(list)].map(keyOf));

/** Function words that change what is claimed. */
const TELLING = wordSet("before after without off above below under other own only");

export function isContent(word: string): boolean {
  const lower = word.toLowerCase();
  return !STOP_WORDS.has(lower) || TELLING.has(lower) || /^(?:[A-HJ-Z]|[A-Z]{2,3})$/.test(word);
}

/** The keys of the words that carry meaning, in order. */
export const termsIn = (text: string): string[] => wordsOf(text).filter(isContent).map(keyOf);

export const includesAll = (whole: readonly string[], part: readonly string[]): boolean =>
  part.every((term) => whole.includes(term));

export const startsWithAll = (whole: readonly string[], part: readonly string[]): boolean =>
  part.every((term, index) => whole[index] === term);
