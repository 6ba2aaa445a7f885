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
const OPENING =
  "^(?:(?:no+|wait|sorry|oops|actually|i meant?|correction|make (?:that|it))[ ,.!:-]+)+(?:(?:it'?s|on|at|in|the) )*";
const ONLY_A_VALUE = pattern`${OPENING}(\w+(?:[:.]\d+\w*)?(?: ${UNIT}\b)?)
  (?:,? (?:not \S+|sorry|i mean|now|(?:they|i|we|he|she) \w+ed it))?\W*$`;
/** "Sorry, £34 a kilo, I misread": the two words after the amount show which one it corrects. */
const AMOUNT = String.raw`[$€£₹R]?\d+(?:[.,]\d+)*k?`;
const AN_AMOUNT = pattern`${OPENING}(${AMOUNT})( [a-z]+(?: [a-z]+)?)\b`;
/** "It's my wife who is allergic, not me." */
const WRONG_PERSON = /\bit(?:['’]?s| is) (my [\p{L} ]{2,30}?) (?:who|that)(['’]s| is| has) (\p{L}+),? not me\W*$/iu;

/** Whether a sentence has the form of a correction that cannot stand alone. */
export const isCorrection = (sentence: string): boolean =>
  [ONLY_A_VALUE, AN_AMOUNT, WRONG_PERSON].some((form) => form.test(sentence));

/** The earlier sentence as it should have been, if it is plain which part was wrong. */
export function corrected(earlier: string, correction: string): string | undefined {
  const [, person, verb, word] = WRONG_PERSON.exec(correction) ?? [];
  if (word) {
    const rest = new RegExp(`\\b${word}\\b[^.,;!?]*`, "iu").exec(earlier)?.[0];
    return rest && `${person}${verb} ${rest}, not me`;
  }
  const [, amount, unit] = AN_AMOUNT.exec(correction) ?? [];
  const [old, another] = (amount && earlier.match(new RegExp(`(?<![\\w.,])${AMOUNT}(?=${unit}\\b)`, "g"))) || [];
  if (old && !another) return earlier.replace(old + unit, () => `${amount}${unit}`);
  const value = ONLY_A_VALUE.exec(correction)?.[1] ?? "";
  const kind = VALUES.find((one) => value.match(one)?.[0] === value && earlier.match(one));
  const [wrong, ...others] = (kind && earlier.match(kind)) ?? [];
  if (!kind || !wrong || others.length > 0) return undefined;
  // "Mondays" is a habit, and so is the day that corrects it.
  return earlier.replace(kind, /days$/i.test(wrong) && /day$/i.test(value) ? `${value}s` : value);
}
