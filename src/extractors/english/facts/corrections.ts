// A correction repeats only what was wrong. The rest of the fact is in the sentence before.

import { MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { pattern } from "../patterns.js";

const UNIT = "(?:[ap]m|st|nd|rd|th|mg|mcg|ml|kg|km|cm|lbs?|k)";
/** A value can only correct another of its kind. A number with a unit is tried before one without. */
const VALUES = [
  `${WEEKDAY}s?`,
  MONTH_NAME,
  String.raw`\d+(?:[:.]\d+)? ?${UNIT}`,
  String.raw`\d+(?:[:.]\d+)?${UNIT}?`,
].map((kind) => new RegExp(String.raw`\b${kind}\b`, "gi"));
const ONLY_A_VALUE = pattern`^(?:(?:no+|wait|sorry|oops|actually|i meant?|correction|make (?:that|it))[ ,.!:-]+)+
  (?:(?:it'?s|on|at|in|the) )*(\w+(?:[:.]\d+\w*)?(?: ${UNIT}\b)?)(?:,? (?:not \S+|sorry|i mean|now|(?:they|i|we|he|she) \w+ed it))?\W*$`;
/** "It's my wife who is allergic, not me." */
const WRONG_PERSON = /\bit(?:['’]?s| is) (my [\p{L} ]{2,30}?) (?:who|that)(['’]s| is| has) (\p{L}+),? not me\W*$/iu;

/** Whether a sentence has the form of a correction that cannot stand alone. */
export const isCorrection = (sentence: string): boolean => ONLY_A_VALUE.test(sentence) || WRONG_PERSON.test(sentence);

/** The earlier sentence as it should have been, if it is plain which part was wrong. */
export function corrected(earlier: string, correction: string): string | undefined {
  const [, person, verb, word] = WRONG_PERSON.exec(correction) ?? [];
  if (word) {
    const rest = new RegExp(`\\b${word}\\b[^.,;!?]*`, "iu").exec(earlier)?.[0];
    return rest && `${person}${verb} ${rest}, not me`;
  }
  const value = ONLY_A_VALUE.exec(correction)?.[1] ?? "";
  const kind = VALUES.find((one) => value.match(one)?.[0] === value && earlier.match(one));
  const [wrong, ...others] = (kind && earlier.match(kind)) ?? [];
  if (!kind || !wrong || others.length > 0) return undefined;
  // "Mondays" is a habit, and so is the day that corrects it.
  return earlier.replace(kind, /days$/i.test(wrong) && /day$/i.test(value) ? `${value}s` : value);
}
