// Grammar that shows a clause is not asserted: it is asked, supposed, quoted, reported or taken back.

import { pattern } from "../patterns.js";
import type { Candidate } from "./candidates.js";
import { asksForWork } from "./material.js";

/** These govern the clause after them. Like `SUPPOSES`, it reads normalised words. */
const GOVERNS = pattern`(?:^|\s)(?:(?:not|it) true that|forget that|doubt(?: that)?|thinks(?: that)?|(?:dream(?:ed|t)?|wish|pretend\w*|assum\w+|suppos\w+|claims?)(?: that)?|
  (?<!\bi )(?:say|saying|tell (?:him|her|them))(?: that)?|ideal world|(?:what|which|how) \w+ of|(?<!\b(?:see|know|check|wonder|sure|ask) )if)$`;
const SUPPOSES = pattern`^(?:\w+ ){0,2}(?:thinks|doubt|wish|saying|pretend\w*) (?:that )?(?:i|we)\b|^(?:say|suppose|assuming|imagine|what if) (?:i|we)\b|
  ^in an ideal world|^(?:i|we) (?:had a dream|dream(?:t|ed)) (?:that )?(?:i|we)\b|^(?:i|we) (?:almost|nearly) \w+(?:ed|t)\b`;
const TAKES_BACK =
  /^\W*(?:just kidding|jk|kidding|only joking|not really|scratch that|not|i lied|that was a (?:joke|lie))\W*$|(?:^\W*|[,–—-] )(?:well,? )?i used to\W*$|\/s$/i;
/** An option of a multiple-choice question. People letter their own points too, but then speak of themselves. */
const OPTION = /^\(?[a-f]\) (?!.*\b(?:i|im|my|we|our)\b)/i;
/** A whole sentence in quotation marks, as `proseOf` leaves it. */
const QUOTATION = /^\W*Qq{60,}\W*$/;
/** "Tom, do you still work there?" */
const ASKS_LISTENER = /^(?:\w+ ,? ?)?(?:do|did|are|were|have) (?:you|u) (?!.*\b(?:i|my|we|our)\b)/;
const LOOK_BACK = 5;

const wordsOf = (tokens: Candidate["tokens"]): string => tokens.map(({ word }) => word).join(" ");

export function isAsserted({ tokens, before, after, inQuestion, text, sentence }: Candidate): boolean {
  if (OPTION.test(sentence.text) || QUOTATION.test(text)) return false;
  const words = wordsOf(tokens);
  // "I live in Ghent?" asks.
  if (
    inQuestion &&
    before.length + after.length === 0 &&
    /^(?:i|we|my|our) (?!.*\b(?:what|how|any|can|you)\b)/.test(words)
  )
    return false;
  if (inQuestion && ASKS_LISTENER.test(words)) return false;
  // "As a pilot, describe your day" casts the listener.
  if (
    /^as an? /.test(words) &&
    !/\bi\b/.test(words) &&
    !after.some(({ word }) => /^(?:i|me|my|we)$/.test(word)) &&
    asksForWork(wordsOf(after))
  )
    return false;
  if (/\bwould\b/.test(words) && after[0]?.word === "if") return false;
  // What is supposed or dictated goes on past an "and".
  const opening = wordsOf(before.slice(0, LOOK_BACK));
  if (before.at(-1)?.word === "and" && SUPPOSES.test(opening)) return false;
  return !SUPPOSES.test(words) && !GOVERNS.test(wordsOf(before.slice(-LOOK_BACK)));
}

/** Whether a clause withdraws the one before it. */
export const takesBack = ({ text, sentence }: Candidate): boolean =>
  TAKES_BACK.test(text) || TAKES_BACK.test(sentence.text);
