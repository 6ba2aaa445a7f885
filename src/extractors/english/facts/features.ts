import type { Features } from "../../meaning/classifier.js";
import { meaningOf, wordTable } from "../../meaning/index.js";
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

export const bucket = (count: number): number => Math.floor(2 * Math.log2(1 + count));

/** A word as the classifier knows it: numbers, names and relatives stand for their kind. */
export function lemmaOf(token: Token): string {
  if (/^[$€£]/.test(token.word)) return "<money>";
  if (/^\d/.test(token.word)) return "<number>";
  if (isIdentifier(token)) return "<identifier>";
  if (COMPANIONS.has(token.word)) return "<companion>";
  return isName(token) ? "<name>" : token.word;
}

/** A clause's grammar: its function words, and the part of speech of the others. */
export const shapeOf = (token: Token): string =>
  OPEN_CLASSES.has(token.pos) ? token.pos + (/(?:ed|ing|s)$/.exec(token.word)?.[0] ?? "") : token.word;

const pairsOf = (words: readonly string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);

/** The features of a clause by itself. They serve a saved note too, which has no setting. */
export function clauseFeatures(text: string, all: readonly Token[]): Required<Features> {
  const tokens = all.filter(isWord);
  const lemmas = tokens.map(lemmaOf);
  const shapes = ["^", ...tokens.map(shapeOf), "$"];
  const words = tokens.map(({ word }) => word).join(" ");
  const sum = wordTable().sum(text);
  const nouns = tokens.filter(isConcrete);
  const verb = tokens.find(({ pos }) => pos === "VERB");
  const opening = shapes.slice(1, 3).join(" ");
  const flags = {
    date: DATE.test(words),
    today: TODAY.test(words),
    routine: ROUTINE.test(words),
    "rare word": tokens.some(({ word }) => word.length > 3 && (wordTable().rankOf(word) ?? Infinity) > 10_000),
    "question mark": all.at(-1)?.word === "?",
  };
  const names = [
    "bias",
    ...lemmas.flatMap((lemma) => lemma.split("-")).map((word) => `word=${word}`),
    ...pairsOf(["^", ...lemmas, "$"]).map((pair) => `pair=${pair}`),
    ...pairsOf(shapes).map((pair, at) => `shape=${pair} ${shapes[at + 2] ?? ""}`),
    `opens=${lemmas.slice(0, 3).join(" ")}`,
    `opening shape=${shapes.slice(1, 5).join(" ")}`,
    `first,verb=${lemmas[0]} ${verb?.word}`,
    `length=${bucket(tokens.length)}`,
    `content=${bucket(dot(sum, sum))}`,
    `nouns=${Math.min(nouns.length, 4)}`,
    `opening,nouns=${opening} ${Math.min(nouns.length, 2)}`,
    ...Object.entries(flags).flatMap(([name, holds]) => (holds ? [name, `${name},first=${lemmas[0]}`] : [])),
  ];
  const meaning = normalize(sum);
  return { names: [...new Set(names)], vectors: { meaning, ...(verb && { verb: meaningOf(verb.word) }) } };
}

export function messageTraits({ text, setsTask, hasCode }: Prose, candidates: readonly Candidate[]): string[] {
  const words = candidates.flatMap(({ tokens }) => tokens);
  const [first] = words;
  const isTidy = /^\p{Lu}/u.test(first?.text ?? "") && /^[.?]$/.test(words.at(-1)?.word ?? "");
  const selves = Math.min(words.filter(({ word }) => SELF.test(word)).length, 3);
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
  const names = [
    `answer=${place} ${size}`,
    `asked,first=${asked[0]} ${candidate.tokens[0]?.word}`,
    ...[...new Set([...asked, ...pairsOf(["^", ...asked])])].map((word) => `asked,${place ? "later" : size}=${word}`),
  ];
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
    `follows=${lemmas(before.slice(-1))}`,
    `follows two=${lemmas(before.slice(-2))}`,
    `precedes=${lemmas(after.slice(0, 1))}`,
    `precedes two=${lemmas(after.slice(0, 2))}`,
    `sentence opens=${lemmas(before.slice(0, 2))}`,
    `earlier clause=${lemmas(earlier?.tokens.slice(0, 2))}`,
    `later clause=${lemmas(later?.tokens.slice(0, 2))}`,
    `place=${Math.min(place, 2)} of ${bucket(candidates.length)}`,
  );
  if (inQuestion) names.push(`in question=${after.length > 0}`, `in question,first=${first}`);
  // A statement that is the whole message was typed in order to tell it.
  if (candidates.length === 1 && !inQuestion) {
    names.push("alone", `alone,first=${first}`, `alone,shape=${tokens.slice(0, 3).map(shapeOf).join(" ")}`);
  }
  const person = tokens.some(({ word }) => SELF.test(word)) ? "self" : "other";
  names.push(...traits.map((trait) => `${person},${trait}`));
  if (!mayAnswer(candidate, setting)) return { names, vectors };
  const answer = answerFeatures(candidate, setting);
  return { names: [...names, ...answer.names], vectors: { ...vectors, ...answer.vectors } };
}
