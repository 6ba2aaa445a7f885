import type { Features } from "../../meaning/classifier.js";
import { meaningOf, wordTable } from "../../meaning/index.js";
import type { Name } from "../../meaning/names.js";
import { wordsOf } from "../../meaning/pieces.js";
import { dot, normalize } from "../../meaning/table.js";
import { isWord } from "../boundaries.js";
import { COMPANIONS, DATE, FIRST_PERSON, ROUTINE, TODAY } from "../lexicon.js";
import type { Token } from "../tagger.js";
import { isConcrete, isIdentifier, isName } from "../tokens.js";
import type { Candidate } from "./candidates.js";
import type { Prose } from "./prose.js";

/** What the rest of the message and the turn before say about how to read a clause. */
export interface Setting {
  /** The message's clauses. */
  candidates: readonly Candidate[];
  /** The question that the message answers. */
  question?: string;
  /** The features of the message as a whole. */
  traits: string[];
}

/** The clauses at the start of a reply that may lean on its question. */
const ANSWER_CLAUSES = 2;
const OPEN_CLASSES = new Set(["NOUN", "PROPN", "VERB", "ADJ", "NUM", "ADV", "X", "SYM"]);

const SELF = new RegExp(`^(?:${FIRST_PERSON}|me)$`);
const isSelf = ({ word }: Token): boolean => word.length <= 3 && SELF.test(word);

export const bucket = (count: number): number => Math.floor(2 * Math.log2(1 + count));

/** A word as the classifier knows it: numbers, names and relatives stand for their kind. */
export function lemmaOf(token: Token): string {
  if (!/^[A-Z]?[a-z]*$/.test(token.text)) {
    if (/^[$€£]/.test(token.word)) return "<money>";
    if (/^\d/.test(token.word)) return "<number>";
    if (isIdentifier(token)) return "<identifier>";
  }
  if (COMPANIONS.has(token.word)) return "<companion>";
  return isName(token) ? "<name>" : token.word;
}

/** A clause's grammar: its function words, and the part of speech of the others. */
export const shapeOf = (token: Token): string =>
  OPEN_CLASSES.has(token.pos) ? token.pos + (/(?:ed|ing|s)$/.exec(token.word)?.[0] ?? "") : token.word;

const isRare = ({ word }: Token): boolean => word.length > 3 && (wordTable().rankOf(word) ?? Infinity) > 10_000;

/** The features of a clause by itself. They serve a saved note too, which has no setting. */
export function clauseFeatures(text: string, all: readonly Token[]): Required<Features> {
  const tokens = all.filter(isWord);
  const lemmas = tokens.map(lemmaOf);
  const shapes = ["^", ...tokens.map(shapeOf), "$"];
  const words = tokens.map(({ word }) => word).join(" ");
  const sum = wordTable().sum(text);
  const nouns = tokens.filter(isConcrete);
  const verb = tokens.find(({ pos }) => pos === "VERB");
  const first = lemmas[0];
  const names: Name[] = [
    "bias",
    ["opens", lemmas.slice(0, 3).join(" ")],
    ["opening shape", ...shapes.slice(1, 5)],
    ["first,verb", first, verb?.word],
    ["length", bucket(tokens.length)],
    ["content", bucket(dot(sum, sum))],
    ["nouns", Math.min(nouns.length, 4)],
    ["opening,nouns", ...shapes.slice(1, 3), Math.min(nouns.length, 2)],
  ];
  for (const lemma of lemmas) {
    if (!lemma.includes("-")) names.push(["word", lemma]);
    else for (const part of lemma.split("-")) names.push(["word", part]);
  }
  for (let at = 0; at <= tokens.length; at++) {
    names.push(["pair", at > 0 ? lemmas[at - 1] : "^", lemmas[at] ?? "$"]);
    names.push(["shape", shapes[at], shapes[at + 1], shapes[at + 2] ?? ""]);
  }
  if (DATE.test(words)) names.push("date", ["date,first", first]);
  if (TODAY.test(words)) names.push("today", ["today,first", first]);
  if (ROUTINE.test(words)) names.push("routine", ["routine,first", first]);
  if (tokens.some(isRare)) names.push("rare word", ["rare word,first", first]);
  if (all.at(-1)?.word === "?") names.push("question mark", ["question mark,first", first]);
  const meaning = normalize(sum);
  return { names, vectors: verb ? { meaning, verb: meaningOf(verb.word) } : { meaning } };
}

export function messageTraits({ text, setsTask, hasCode }: Prose, candidates: readonly Candidate[]): string[] {
  const words = ([] as Token[]).concat(...candidates.map(({ tokens }) => tokens));
  const [first] = words;
  const isTidy = /^\p{Lu}/u.test(first?.text ?? "") && /^[.?]$/.test(words.at(-1)?.word ?? "");
  const selves = Math.min(words.filter(isSelf).length, 3);
  const traits = [
    `message opens=${first && lemmaOf(first)}`,
    `message length=${bucket(words.length) >> 1},tidy=${isTidy},first person=${selves}`,
    `message asks=${text.includes("?")},first person=${selves}`,
    `message numbers=${Math.min(words.filter(({ pos }) => pos === "NUM").length, 4)},first person=${selves > 0}`,
  ];
  return [...traits, ...(setsTask ? ["sets task"] : []), ...(hasCode ? ["has code"] : [])];
}

/** Whether a clause stands where the answer to the question would. */
export const mayAnswer = (candidate: Candidate, { question, candidates }: Setting): boolean =>
  question !== undefined && candidates.slice(0, ANSWER_CLAUSES).includes(candidate);

function answerFeatures(candidate: Candidate, { question = "", candidates }: Setting): Required<Features> {
  const asked = wordsOf(question);
  const place = candidates.indexOf(candidate);
  const size = candidate.tokens.length <= 4 ? "short" : "long";
  const label = `asked,${place ? "later" : size}`;
  const names: Name[] = [
    ["answer", place, size],
    ["asked,first", asked[0], candidate.tokens[0]?.word],
  ];
  for (const [at, word] of asked.entries()) names.push([label, word], [label, at > 0 ? asked[at - 1] : "^", word]);
  return { names, vectors: place === 0 ? { question: meaningOf(question) } : {} };
}

/** The features of a clause in its message. To teach the classifier something new, add a name here and train again. */
export function featuresOf(candidate: Candidate, setting: Setting): Features {
  const { text, tokens, before, after, inQuestion } = candidate;
  const { candidates, traits } = setting;
  const { names, vectors } = clauseFeatures(text, tokens);
  const place = candidates.indexOf(candidate);
  const [earlier, later] = [candidates[place - 1], candidates[place + 1]];
  const lemmas = (some: readonly Token[] = []) => some.map(lemmaOf).join(" ");
  const first = lemmas(tokens.slice(0, 1));
  names.push(
    ["follows", lemmas(before.slice(-1))],
    ["follows two", lemmas(before.slice(-2))],
    ["precedes", lemmas(after.slice(0, 1))],
    ["precedes two", lemmas(after.slice(0, 2))],
    ["sentence opens", lemmas(before.slice(0, 2))],
    ["earlier clause", lemmas(earlier?.tokens.slice(0, 2))],
    ["later clause", lemmas(later?.tokens.slice(0, 2))],
    ["place", Math.min(place, 2), "of", bucket(candidates.length)],
  );
  if (inQuestion) names.push(["in question", after.length > 0], ["in question,first", first]);
  // A statement that is the whole message was typed in order to tell it.
  if (candidates.length === 1 && !inQuestion) {
    names.push("alone", ["alone,first", first], ["alone,shape", ...tokens.slice(0, 3).map(shapeOf)]);
  }
  const person = tokens.some(isSelf) ? "self" : "other";
  names.push(...traits.map((trait) => `${person},${trait}`));
  if (!mayAnswer(candidate, setting)) return { names, vectors };
  const answer = answerFeatures(candidate, setting);
  return { names: [...names, ...answer.names], vectors: Object.assign(vectors, answer.vectors) };
}
