import { Classifier, type Features } from "../meaning/classifier.js";
import { BOUNDARY } from "./boundaries.generated.js";
import { TIME_NOUN } from "./lexicon.js";
import { wordSet } from "./patterns.js";
import type { Token } from "./tagger.js";

const model = new Classifier(BOUNDARY);

/** A note that is too long costs a few tokens, and one that is cut short can be untrue. */
const THRESHOLD = 0.5;
const LOOK_BACK = 8;

/** The clause after one of these is supposed, wished or someone's opinion, and must keep the word that says so. */
const GOVERNORS = wordSet(`
  if unless whether assuming assume suppose supposing pretend pretending wish hope doubt thinks thought claims saying
  dreamt dreamed not never now`);

export function isWord({ word }: Token): boolean {
  // This is asked of each token many times, and most start with a letter from "a" to "z".
  const code = word.charCodeAt(0);
  return (code >= 97 && code <= 122) || /^[\p{L}\p{N}$€£#@`]/u.test(word);
}

const isVerb = ({ pos }: Token): boolean => pos === "VERB" || pos === "AUX";

const SUBJECT = /^(?:i|we)$/;

/** "On Fridays," and "After the move," say when the clause after them holds. */
function isSetting(tokens: readonly Token[]): boolean {
  if (tokens.length >= 6 || tokens.some(({ word, pos }) => SUBJECT.test(word) || pos === "AUX")) return false;
  if (/^(?:after|before|during)$/.test(tokens[0]?.word ?? "")) return tokens.at(-1)?.word === ",";
  return !tokens.some(isVerb) && tokens.some(({ word }) => TIME_NOUN.test(word));
}

/** "I am vegan and I live in Berlin" is two statements, either of which may change. */
function followsOwnClause(tokens: readonly Token[], at: number, start: number): boolean {
  const isRepeated = tokens[at - 1]?.word === "and" && tokens[at]?.word === "i" && tokens[start]?.word === "i";
  return isRepeated && tokens.slice(start, at).some(isVerb);
}

/** Whether a clause could begin with this token: a word, and not the second half of a contraction. */
export function mayBegin(tokens: readonly Token[], at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]];
  return (
    before !== undefined && token !== undefined && isWord(token) && !(before.end === token.start && isWord(before))
  );
}

/** Pairs of tags that stand inside one phrase. Skipping them halves the work. */
const BOUND: Partial<Record<Token["pos"], Token["pos"][]>> = {
  DET: ["NOUN", "ADJ", "PROPN", "NUM"],
  ADJ: ["NOUN"],
  PRON: ["VERB", "AUX"],
  AUX: ["VERB", "ADJ", "ADV", "DET", "PART", "AUX"],
  PART: ["VERB"],
  ADP: ["DET", "NOUN", "PROPN"],
  VERB: ["DET", "PART"],
};

/** The features of the gap before a token. `start` is where the clause that it may end began. */
export function boundaryFeatures(tokens: readonly Token[], at: number, start: number): Features {
  const [w2, w1, w, n1, n2] = [-2, -1, 0, 1, 2].map((offset) => tokens[at + offset]?.word ?? "_");
  const [p3, p2, p1, p, q1, q2] = [-3, -2, -1, 0, 1, 2].map((offset) => tokens[at + offset]?.pos ?? "_");
  const before = tokens.slice(Math.max(start, at - LOOK_BACK), at);
  const state = `${Math.min(at - start, 6)}${before.some(isVerb) ? "v" : ""}`;
  const verbAhead = tokens.slice(at, at + 5).findIndex(isVerb);
  return {
    names: [
      "bias",
      ["word", w],
      ["last", w1],
      ["second", n1],
      ["third", n2],
      ["across", w1, w],
      ["opens", w, n1],
      ["closes", w2, w1],
      ["tag,word", p1, w],
      ["word,tag", w, q1],
      ["word,tags", w, q1, q2],
      ["last,tag", w1, p],
      ["tags across", p1, p],
      ["tags before", p3, p2, p1],
      ["tags around", p2, p1, p, q1],
      ["tags after", p, q1, q2],
      ["so far", state],
      ["so far,tag", state, p],
      ["began,last", tokens[start]?.word, p1],
      ["verb ahead", verbAhead, p1 === "PUNCT" ? w1 : p],
      ["left", Math.min(tokens.length - at, 5), p],
    ],
  };
}

/** Cuts a sentence's tokens where a statement begins or ends, with or without punctuation. */
export function splitAtBoundaries(tokens: readonly Token[], classifier = model): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (let at = 1; at < tokens.length; at++) {
    const [last, token] = [tokens[at - 1] as Token, tokens[at] as Token];
    if (BOUND[last.pos]?.includes(token.pos) || !mayBegin(tokens, at) || GOVERNORS.has(last.word)) continue;
    const isSure = followsOwnClause(tokens, at, start);
    if (!isSure && classifier.probability(boundaryFeatures(tokens, at, start)) < THRESHOLD) continue;
    const part = tokens.slice(start, at);
    if (isSetting(part) && SUBJECT.test(token.word)) continue;
    parts.push(part);
    start = at;
  }
  return [...parts, tokens.slice(start)].filter((part) => part.some(isWord));
}
