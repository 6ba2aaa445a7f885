// Whether two neighbouring clauses make one note.

import type { Features } from "../../meaning/classifier.js";
import { isWord } from "../boundaries.js";
import { wordSet } from "../patterns.js";
import type { Token } from "../tagger.js";
import { isConcrete, isName, isNoun } from "../tokens.js";
import type { Candidate } from "./candidates.js";
import { bucket, lemmaOf, mayAnswer, type Setting, shapeOf } from "./features.js";
import { danglingPronoun } from "./pronouns.js";

const CONNECTIVES = wordSet(
  "and n or but so because bc cos cause cuz since as plus also that though although except then",
);
const NEGATIONS = wordSet("not no never");
const SUBJECTS = wordSet("i we my our me you the there");

export const isConnective = ({ tokens }: Candidate) =>
  tokens.every((token) => !isWord(token) || CONNECTIVES.has(token.word));
export const isNegated = ({ tokens }: Candidate) => tokens.some(({ word }) => NEGATIONS.has(word));
export const addresses = ({ tokens }: Candidate) => tokens.some(({ word }) => /^(?:you|u|your|\?)$/.test(word));

/** "2 years old", "overnights on Fridays": it has no subject, and does not open like an order or a deed. */
export function isFragment({ tokens }: Candidate): boolean {
  const words = tokens.filter(isWord);
  const opening = words.slice(0, 4);
  return (
    !opening.some(({ word, pos }) => SUBJECTS.has(word) || pos === "AUX" || pos === "VERB") || words[0]?.pos === "NUM"
  );
}

/** Whether a clause names its own subject, or plainly leaves out "I". */
export function standsAlone({ tokens }: Candidate, earlier: Candidate): boolean {
  const words = tokens.filter((token) => isWord(token) && !CONNECTIVES.has(token.word));
  const [first, second] = words;
  if (!first || !second || danglingPronoun(words)) return false;
  if (SUBJECTS.has(first.word)) return words.some(({ pos }) => pos === "VERB" || pos === "AUX");
  // In "I don't smoke and drive a van" the negation may cover both.
  if (first.pos === "VERB") return earlier.tokens[0]?.word === "i" && !isNegated(earlier) && !/ing$/.test(first.word);
  return (isName(first) || isNoun(first)) && words.slice(1, 4).some(({ pos }) => pos === "VERB" || pos === "AUX");
}

/** A clause, and how likely it is to be worth keeping by itself. */
export interface Weighed {
  clause: Candidate;
  probability: number;
}

const gradeOf = ({ probability }: Weighed): number =>
  [0.05, 0.15, 0.3, 0.5, 0.8].filter((edge) => probability > edge).length;

export function joinFeatures(earlier: Weighed, later: Weighed, setting: Setting): Features {
  const [first, second] = [earlier.clause, later.clause];
  const [before, after] = [first.tokens.filter(isWord), second.tokens.filter(isWord)];
  const last = first.tokens.at(-1) as Token;
  const link = `${first.sentence === second.sentence} ${isWord(last) ? "" : last.word}`;
  const weaker = earlier.probability < later.probability ? "earlier" : "later";
  const traits = [
    "bias",
    `link=${link}`,
    `follows=${second.before.at(-1)?.word}`,
    `word=${after.slice(0, 1).map(lemmaOf)}`,
    `shape=${after.slice(0, 2).map(shapeOf).join(" ")}`,
    `long shape=${after.slice(0, 3).map(shapeOf).join(" ")}`,
    `earlier word=${before.slice(0, 1).map(lemmaOf)}`,
    `earlier shape=${before.slice(0, 2).map(shapeOf).join(" ")}`,
    `earlier ends=${before.slice(-1).map(shapeOf)}`,
    `length=${bucket(after.length)}`,
    `earlier length=${bucket(before.length)}`,
    `nouns=${Math.min(before.filter(isConcrete).length, 2)} ${Math.min(after.filter(isConcrete).length, 2)}`,
    `names=${before.some(isName)} ${after.some(isName)}`,
    `numbers=${/\d/.test(first.text)} ${/\d/.test(second.text)}`,
    `fragments=${isFragment(first)} ${isFragment(second)}`,
    `stands alone=${standsAlone(second, first)}`,
    `pronoun=${danglingPronoun(after)?.word}`,
    `addresses=${addresses(first)} ${addresses(second)}`,
    `questions=${first.inQuestion} ${second.inQuestion}`,
    `answers=${mayAnswer(first, setting)}`,
    `new line=${second.startsLine}`,
    `last=${second === setting.candidates.at(-1)}`,
  ];
  const grades = `grades=${gradeOf(earlier)} ${gradeOf(later)}`;
  return { names: [grades, `${grades},${link}`, ...traits, ...traits.map((trait) => `${weaker} weaker,${trait}`)] };
}
