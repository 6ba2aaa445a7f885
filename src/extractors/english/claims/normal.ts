import { fold } from "../../text/terms/fold.js";
import { keyOf, wordsOf } from "../../text/words.js";
import { kindOf } from "../lexicon/alternatives.js";
import { isPastForm, MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { pattern, wordSet } from "../patterns.js";
import { isKnown, spelledOut } from "../tagger.js";
import { isCoined } from "../tokens.js";
import { canonical, contentOf, respelt } from "./wording.js";

const FILLERS = wordSet(`a an the really very just actually also too still now currently please so quite definitely
  absolutely totally honestly basically indeed always usually yes btw do does that anymore of`);
const PADDING =
  /\bany more\b|,? by the way\b|\bon (?=every )|\b(?:have|has) (?=decided|agreed)|(?<=\w.?) (?:\p{Emoji_Presentation} ?){1,9}$/giu;

/** A word that does not exist, with two neighbouring letters swapped back if that makes one that does. */
function mended(word: string): string {
  if (!/^[a-z]{6,20}$/.test(word) || isKnown(word)) return word;
  const swaps = [...word].map((letter, at) => word.slice(0, at) + word.charAt(at + 1) + letter + word.slice(at + 2));
  return swaps.find(isKnown) ?? word;
}

function formOf(word: string): string {
  const lower = word.toLowerCase();
  // Stems would make one name of Roberts and Robert, and one time of "live" and "lived".
  const isName = lower.endsWith("s") && word !== lower && isCoined(lower) && !kindOf(word);
  return isName || isPastForm(lower) ? lower : keyOf(canonical(mended(word)));
}

/** A text without fillers, contractions, case and inflection. Texts with the same normal form say the same. */
export function normalForm(text: string): string {
  const words = wordsOf(respelt(fold(text)).replace(PADDING, " ")).flatMap(spelledOut);
  const kept = words.filter((word, index) => !FILLERS.has(index === 0 ? word.toLowerCase() : word));
  return kept.map(formOf).join(" ") || text;
}

/** Whether a text means something else from another speaker. */
export const isPersonal = (text: string): boolean => /\b(?:i|im|ive|me|my|mine|you|your|user)\b/i.test(text);

/** Words that say what kind of note it is or when it was made, and not what it is about. */
const FILING = pattern`^(?:memor(?:y|ies)|(?:note|log|journal|doc|update|change|correction|decision|choice|fact|preference|setting|
  detail|meeting|session)s?|daily|diary|readme|index|md|markdown|txt|new|old|current|configuration|info|summary|misc|general|todo|
  ${MONTH_NAME}|${WEEKDAY})$`;
const DATE =
  /\b\d{4}[-/_.]\d\d?(?:[-/_.]\d\d?)?\b|\b\d\d?:\d\d\b|\b(?:19|20)\d\d\b|\b\d\d? (?=[A-Z][a-z]+ \d{4})|\b\d\d?(?=, \d{4})/g;

/** The words of a title, heading or path that name a subject: "billing" in "billing/README.md". */
export const subjectWords = (label: string): string[] =>
  contentOf(label.replace(DATE, " ").replace(/[-/\\_.>]/g, " ")).filter((word) => !FILING.test(word));

/** The words by which people ask for an attribute. A statement of it often has none of them: "I moved to Porto". */
export const ASKED_AS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    home: "live home city",
    employer: "work employer company",
    job: "work job occupation",
    diet: "diet eat",
    car: "car drive",
  }),
);
