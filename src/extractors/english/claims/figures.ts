import { keyOf, wordsOf } from "../../text/words.js";
import { MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { pattern, wordSet } from "../patterns.js";
import type { Finding, Rule, Strength } from "./claim.js";
import { canonical, isContent, plain } from "./wording.js";

const MONTH = pattern`^${MONTH_NAME}$`;
const DAY = pattern`^(?:${WEEKDAY}s?|weekdays?|weekends?|tomorrow|daily|weekly|monthly|hourly|q[1-4])$`;
const DAYPART = /^(?:morning|afternoon|evening|night)s?$/;
const NUMBER = /^(?:-?\d|v\d|noon$|midnight$|once$|twice$)/;
const DURATION = /^(?:ms|milliseconds?|seconds?|minutes?|hours?|days?|weeks?|months?|years?)$/;
const keySet = (list: string) => new Set([...wordSet(list)].map(keyOf));
/** Words that only tie a thing to its time or amount. */
const LINKING = keySet(`go run happen take place hold schedule set due begin fall meet get settle next around
  approximately time o'clock plan use $ € £`);
/** A number after one of these is a value. After another word it tells which one is meant: "issue 12". */
const MEASURED = keySet(`port floor room version level size grade gate weigh earn cost pay spend make sleep work drink
  under below above before after only`);

interface Figures {
  days: string[];
  numbers: string[];
  /** The words that are left, which name what the figures are of. */
  matter: string[];
  /** A number only tells things of one kind apart. */
  isLabel: boolean;
}

function figuresIn(words: readonly string[]): Figures {
  const figures: Figures = { days: [], numbers: [], matter: [], isLabel: false };
  for (const [index, word] of words.entries()) {
    const [before = "", after = ""] = [words[index - 1], words[index + 1]];
    const isDayOfMonth =
      /^\d+(?:st|nd|rd|th)?$/.test(word) &&
      (MONTH.test(before) || MONTH.test(after) || (before === "the" && !isContent(after || "a")));
    if (DAY.test(word) || MONTH.test(word) || isDayOfMonth) figures.days.push(word);
    else if (NUMBER.test(word)) {
      if (word.includes("'")) figures.matter.push("feet");
      figures.numbers.push(word);
      const isRate = /^(?:once|twice)$/.test(word) || after === "times";
      const followsNoun = index > 1 && /^\p{L}+$/u.test(before) && isContent(before) && !DAY.test(before);
      figures.isLabel ||= followsNoun && !isRate && !MEASURED.has(keyOf(before)) && !LINKING.has(keyOf(before));
    } else if (DURATION.test(word) && NUMBER.test(before)) {
      figures.numbers.push(word);
      figures.matter.push("duration");
    } else if (isContent(word) && !LINKING.has(keyOf(word))) figures.matter.push(word);
  }
  return figures;
}

/** Schedules and amounts: what is left of the clause without its days and numbers names the attribute. */
export const figures: Rule = ({ predicate, decided, ongoing, changed, instead }, { noun }) => {
  const words = predicate
    .replace(/^(?:like|prefer) to |, [a-z]+ \D*$|(?<=^be \d+) years? old\b/, "")
    .replace(/^have an? (?=[a-z]+$)/, "have 1 ");
  const { days, numbers, matter, isLabel } = figuresIn(wordsOf(words).map(canonical));
  if (days.length + numbers.length === 0) return undefined;
  if (!noun && matter.length === 0 && !/^(?:run|meet|get up|start|begin|be \d)/.test(predicate)) return undefined;

  // "I have a meeting at 3" and "The shop is closed on Monday" leave room for more.
  const isOneOfMany = ongoing || /^(?:have|be|own) an? |^(?:return|throw|give|show) /.test(predicate);
  const isState = numbers.length === 0 && (noun ? matter.length > 0 && predicate.startsWith("be ") : !decided);
  const strength: Strength = isLabel || isOneOfMany || isState ? "loose" : "single";
  const found = (unit: string, values: string[], context: string[] = []): Finding => ({
    attribute: [...matter, unit].join(" "),
    value: values.join(" "),
    context: context.join(" "),
    strength,
  });
  if (days.length === 0) return found("figure", numbers);
  // "At 9 on Mondays" and "at 10 on Saturdays" are two rules, but the day and hour of one occasion move together.
  const isRule = /^have \w+ \w+s |days\b|weekends\b|\b(?:every|each)\b/i.test(predicate) && !/\bweekly\b/i.test(noun);
  if (numbers.length === 0) {
    const day = {
      ...found("day", days),
      attribute: [...matter.filter((word) => !DAYPART.test(word)), "day"].join(" "),
    };
    // "Choir has moved to Mondays" also moves "I have choir on Thursdays".
    const movesRoutine = noun && changed && isRule && matter.length === 0;
    const routine = { ...day, attribute: `${plain(noun)} day`, ofOwner: true };
    // A move "from Mondays" may be that of one day among several.
    return movesRoutine ? [day, instead ? { ...routine, strength: "doubtful" } : routine] : day;
  }
  if (!isRule) return [found("day", days), found("figure", numbers, days)];
  return [
    found("figure", numbers, days),
    { ...found("day", days, numbers), strength: matter.length === 0 && noun ? strength : "loose" },
  ];
};
