// A correction repeats only what was wrong. The rest of the fact is in what was said before.

import { termsOf } from "../../text/terms.js";
import { MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { pattern } from "../patterns.js";

const OWNS_UP = pattern`\b(?:sorry|oops|whoops|typo|wait|hang on|actually|correction|corrects? me|i meant?|mis(?:read|typed)|
  my (?:mistake|bad)|wrong|make (?:that|it)|should (?:be|say|have been)|fat (?:thumbs|fingers)|no+(?=\W+(?:it|that|on|at|in|the|\d)))`;
const DISOWNS = /\bnot (?:the |on |at )?[$€£₹R]?(\d+(?:[:.,]\d+)*|\p{L}+)|\b(\d+(?:[:.,]\d+)*) was\b/iu;
/** Words that may stand beside a corrected value and name no other matter. */
const FRAMING = new Set(termsOf("sorry oops typo wait actually correction mean meant make lol ha now thanks check"));

const NUMBER = /(?<![\w.,:])(\d+(?:[:.,]\d+)*)(?: ?([ap]m|st|nd|rd|th|mg|mcg|ml|kg|km|cm|lbs?|k|%))?(?![\w])/gi;
const NAMED = [`${WEEKDAY}s?`, MONTH_NAME].map((kind) => new RegExp(String.raw`\b${kind}\b`, "gi"));
/** A number that is more than so many times another, and of another length, is no slip for it. */
const MAX_RATIO = 3;

/** "It's my wife who is allergic, not me." */
const WRONG_PERSON = /\bit(?:['’]?s| is) (my [\p{L} ]{2,30}?) (?:who|that)(['’]s| is| has) (\p{L}+),? not me\W*$/iu;

/** A figure, a day, a month or a person is all that can be put right. */
const CORRECTABLE = pattern`\d|\b(?:${WEEKDAY}|${MONTH_NAME}|not me)`;

/** Whether words could be correcting something. */
export const soundsLikeCorrection = (words: string): boolean =>
  CORRECTABLE.test(words) && (OWNS_UP.test(words) || /\bnot (?:the )?\W?\d/.test(words) || WRONG_PERSON.test(words));

function figuresIn(text: string) {
  return [...text.matchAll(NUMBER)].map(({ 0: whole, 1: digits = "", 2: unit = "", index }) => ({
    whole,
    index,
    digits,
    unit: unit
      .toLowerCase()
      .replace(/^(?:st|nd|rd)$/, "th")
      .replace("pm", "am"),
    size: Number(digits.replace(/,(?=\d{3})/g, "").replace(/[:,]/, ".")) * (unit === "k" ? 1000 : 1),
    next: termsOf(text.slice(index + whole.length, index + whole.length + 20))[0],
  }));
}

type Figure = ReturnType<typeof figuresIn>[number];

/** How much speaks for `old` being the figure that `right` corrects; 0 if it cannot be. */
function likenessOf(old: Figure, right: Figure, disowned?: string): number {
  if (old.digits === disowned) return 10;
  if (old.unit && right.unit && old.unit !== right.unit) return 0;
  const isNear = Math.max(old.size / right.size, right.size / old.size) <= MAX_RATIO;
  const signs = [isNear, old.digits.length === right.digits.length, old.unit !== "" && old.unit === right.unit];
  return signs.filter(Boolean).length + 2 * Number(old.next !== undefined && old.next === right.next);
}

function withFigure(earlier: string, statement: string, disowned?: string): string {
  const olds = figuresIn(earlier);
  const right = figuresIn(statement).find(({ digits }) => digits !== disowned);
  if (!right || olds.some(({ size }) => size === right.size)) return earlier;
  const [best, second] = olds
    .map((old) => ({ old, likeness: likenessOf(old, right, disowned) }))
    .sort((a, b) => b.likeness - a.likeness);
  if (!best || best.likeness <= (second?.likeness ?? 0)) return earlier;
  const { index, whole, digits, unit } = best.old;
  const replaced = right.unit || /^(?:th|k)$/.test(unit) ? whole : digits;
  return earlier.slice(0, index) + right.whole + earlier.slice(index + replaced.length);
}

function withNamed(earlier: string, kind: RegExp, statement: string, disowned?: string): string {
  const right = statement.match(kind)?.find((name) => name !== disowned);
  const [wrong, another] = earlier.match(kind) ?? [];
  if (!right || !wrong || another || wrong.toLowerCase().startsWith(right.toLowerCase())) return earlier;
  // "Mondays" is a habit, and so is the day that corrects it.
  return earlier.replace(kind, /days$/i.test(wrong) && /day$/i.test(right) ? `${right}s` : right);
}

/** The earlier words as they should have been, if it is plain which part the statement corrects. */
export function corrected(earlier: string, statement: string, sentence: string): string | undefined {
  const [, person, verb, word] = WRONG_PERSON.exec(sentence) ?? [];
  if (word) {
    const rest = new RegExp(`\\b${word}\\b[^.,;!?]*`, "iu").exec(earlier)?.[0];
    return rest && `${person}${verb} ${rest}, not me`;
  }
  const disowned = DISOWNS.exec(sentence)?.slice(1).find(Boolean);
  const figures = figuresIn(earlier);
  const isNamed = figures.some(({ digits }) => digits === disowned);
  if (!isNamed && /^\d/.test(disowned ?? "")) return undefined;
  const known = new Set(termsOf(earlier));
  const values = [NUMBER, ...NAMED].reduce((rest, kind) => rest.replace(kind, " "), statement);
  const others = termsOf(values).filter((term) => !FRAMING.has(term));
  // "Sorry, I have 2 kids" does not correct "I have 3 cats".
  const units = figures.flatMap(({ unit }) => unit || []);
  const sharesUnit = figuresIn(statement).some(({ unit }) => !/^(?:th|am|k)$/.test(unit) && units.includes(unit));
  const isOfIt = others.length === 0 || sharesUnit || others.some((term) => known.has(term));
  if (!isOfIt && !isNamed) return undefined;
  const text = NAMED.reduce(
    (rest, kind) => withNamed(rest, kind, statement, disowned),
    withFigure(earlier, statement, disowned),
  );
  return text === earlier ? undefined : text;
}
