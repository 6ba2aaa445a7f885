import { STOP_WORDS } from "../../text/terms/stop-words.js";
import { wordsOf } from "../../text/words.js";
import { NUMBER_WORDS } from "../lexicon.js";
import { inflected, pattern, wordSet } from "../patterns.js";
import { isCoined } from "../tokens.js";

/** A word, then others that say the same in a statement about oneself or one's work. */
const SAME_MEANING = `like love enjoy adore|answer reply respond response|engineer developer programmer dev
  mother mom mum|father dad|husband hubby|child kid children|apartment flat|movie film|repository repo|database db|begin start
  buy purchase|girlfriend gf|boyfriend bf|big large|favorite fave fav|Postgres postgresql|MongoDB mongo|manager boss|phone mobile cellphone
  email e-mail|standup stand-up|configuration config|application app|production prod|folder directory|bike bicycle
  concise brief short terse succinct|detailed long thorough verbose|appointment appt|allergic alergic|vegetarian veggie
  Monday mon|Tuesday tue tues|Wednesday weds|Thursday thu thur thurs|Friday fri`;

const SYNONYMS = new Map([
  ...NUMBER_WORDS.map((word, number) => [word, String(number)] as const),
  ...SAME_MEANING.split(/[|\n]/).flatMap((line) => {
    const [first = "", ...others] = line.trim().split(" ");
    return [...inflected(others.join(" "))]
      .filter((other) => !STOP_WORDS.has(other))
      .map((other) => [other, first] as const);
  }),
]);

export const canonical = (word: string): string => SYNONYMS.get(word.toLowerCase().replace(/'s$/, "")) ?? word;

/** A word and those that say the same. */
export const synonymsOf = (word: string): string[] => [
  word,
  ...[...SYNONYMS].flatMap(([other, usual]) => (usual === word ? other : [])),
];

/** Clock times, and names that would be mistaken for other words. */
const SPELLINGS: [RegExp, string][] = [
  [/(?<=[a-z] )Go\b(?! [A-Z])|(?<=^|[a-z] )Go(?= (?:for|these|now|in)\b|$)/g, "Golang"],
  [/\bWindows\b/g, "MSWindows"],
  [/\btimezone\b/gi, "time zone"],
  [/\bGitHub Actions\b/gi, "GitHubActions"],
  [/\bVS Code\b/gi, "VSCode"],
  [/\bphone (?=calls)/gi, ""],
  [/\b(\d\d?)(?::00|(:\d\d))? ?([ap])\.?m\b\.?/gi, "$1$2$3m"],
  [/\b0(?=\d:\d\d\b)|(?<=\b\d\d?):00\b|(?<=\b\d\d?(?::\d\d)?)am\b/g, ""],
];

export const respelt = (text: string): string =>
  SPELLINGS.reduce((result, [source, words]) => result.replace(source, words), text);

/** Function words that change what is claimed. */
const TELLING = wordSet("before after without off above below under other only");

export function isContent(word: string): boolean {
  const lower = word.toLowerCase();
  return !STOP_WORDS.has(lower) || TELLING.has(lower) || word === "May" || /^(?:[A-HJ-Z]|[A-Z]{2,3})$/.test(word);
}

/** The words of a phrase that carry meaning, each as its usual synonym. */
export const contentOf = (phrase = ""): string[] => wordsOf(phrase).filter(isContent).map(canonical);
export const plain = (phrase = ""): string => contentOf(phrase).join(" ");

const PHRASE_END = pattern`, |[;(]| (?:per|as|at|because|but|by|during|each|every|for|from|in|instead|last|most|near|next|on|over|rather|
  since|so|than|that|this|to|today|tomorrow|until|when|while|with|yesterday|earlier|about|named|called|daily|once|twice|
  \w+ times|(?:a |an )?(?:\w+ ){1,2}(?:days?|weeks?|months?|years?) ago|an? \w+ ago)(?= |$)`;

/** A text cut where its first noun phrase ends. */
export function firstPhrase(text: string): [phrase: string, rest: string] {
  const end = text.search(PHRASE_END);
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end)];
}

/** Whether a phrase opens with a name, also one typed without its capital. */
export function isNamed(phrase: string): boolean {
  const [word = ""] = phrase.replace(/^(?:the|an?) /i, "").split(" ", 1);
  return /^(?:\d*\p{Lu}|[a-z]+[A-Z])/u.test(word) || (/^\p{L}{3,}$/u.test(word) && isCoined(word));
}
