import type { Claim, Strength } from "./claim.js";
import type { Clause } from "./clauses.js";
import { holdsForMany } from "./kinds.js";
import { isContent, keyOf, keySet, wordsOf } from "./wording.js";

const MONTH =
  /^(?:[Jj]anuary|[Ff]ebruary|March|[Aa]pril|May|[Jj]une|[Jj]uly|[Aa]ugust|[Ss]eptember|[Oo]ctober|[Nn]ovember|[Dd]ecember)$/;
const DAY =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?|tomorrow|daily|weekly|monthly|hourly|q[1-4])$/i;
const NUMBER = /^(?:-?\d|v\d|noon$|midnight$|once$|twice$)/;
const DURATION = /^(?:ms|milliseconds?|seconds?|minutes?|hours?|days?|weeks?|months?|years?)$/;
/** Words that only tie a thing to its time or amount. */
const LINKING = keySet(`go run happen take place hold schedule set due begin fall meet get settle next around
  approximately time o'clock plan $ € £`);
/** A number after one of these is a value. After another word it tells which one is meant: "issue 12". */
const MEASURED = keySet(`port floor room version level size grade gate weigh earn cost pay spend make sleep work drink
  under below above before after only`);

interface Figures {
  days: string[];
  numbers: string[];
  /** The terms that are left, which name what the figures are of. */
  frame: string[];
  /** A number only tells things of one kind apart. */
  isLabel: boolean;
}

function figuresIn(words: readonly string[]): Figures {
  const figures: Figures = { days: [], numbers: [], frame: [], isLabel: false };
  for (const [index, word] of words.entries()) {
    const [key, before = "", after = ""] = [keyOf(word), words[index - 1], words[index + 1]];
    const isDayOfMonth =
      /^\d+(?:st|nd|rd|th)?$/.test(word) &&
      (MONTH.test(before) || MONTH.test(after) || (before === "the" && !isContent(after || "a")));
    if (DAY.test(word) || MONTH.test(word) || isDayOfMonth) figures.days.push(key);
    else if (NUMBER.test(key)) {
      if (key.includes("'")) figures.frame.push("feet");
      figures.numbers.push(key.replace(/^0(?=\d)|:00$|am$/g, ""));
      const isRate = /^(?:once|twice)$/.test(word) || after === "times";
      const followsNoun = index > 1 && /^\p{L}+$/u.test(before) && isContent(before) && !DAY.test(before);
      figures.isLabel ||= followsNoun && !isRate && !MEASURED.has(keyOf(before)) && !LINKING.has(keyOf(before));
    } else if (DURATION.test(word) && NUMBER.test(keyOf(before))) {
      figures.numbers.push(key);
      figures.frame.push("duration");
    } else if (isContent(word) && !LINKING.has(key)) figures.frame.push(key);
  }
  return figures;
}

function strengthOf(
  { predicate, decided }: Clause,
  { numbers, frame, isLabel }: Figures,
  isOwnDoing: boolean,
): Strength {
  // "I have a meeting at 3" and "The shop is closed on Monday" leave room for more.
  const isOneOfMany = /^(?:have|has|am|is|are|own)s? an? |^(?:am|are) \w+ing\b/.test(predicate);
  const isState = numbers.length === 0 && frame.length > 0 && /^(?:am|is|are) /.test(predicate);
  if (isLabel || isOneOfMany || isState) return "loose";
  return isOwnDoing && !decided && numbers.length === 0 ? "loose" : "single";
}

/** Schedules and amounts: what is left of the clause without its days and numbers is the attribute. */
export function figureClaims(clause: Clause): Claim[] {
  const { predicate, person, noun, terms } = clause;
  if (predicate === "is cancelled") return [{ attribute: "figure ", value: terms, strength: "single" }];
  if (holdsForMany(terms[0]) && !predicate.startsWith("like to ")) return [];
  const plain = predicate
    .replace(/^(?:like|prefer) to |(?<=^(?:am|is) \d+) years? old\b/, "")
    .replace(/^(have|has) an? (?=[a-z]+$)/, "$1 one ");
  const figures = figuresIn(wordsOf(plain));
  const { days, numbers, frame } = figures;
  const isOwnDoing = person === "self" || person === "we";
  if (days.length + numbers.length === 0) return [];
  if (isOwnDoing && frame.length === 0 && !/^(?:run|meet|get up|start|begin|am \d)/.test(predicate)) return [];

  const attribute = `figure ${frame.join(" ")}`;
  const strength = strengthOf(clause, figures, isOwnDoing);
  // "At 9 on Mondays" and "at 10 on Saturdays" are two rules, but the day and hour of one occasion move together.
  const isRule =
    /^ha(?:ve|s) \w+ \w+s |days\b|weekends\b|\b(?:every|each)\b/i.test(predicate) && !/\bweekly\b/i.test(noun);
  if (!isRule || numbers.length === 0) {
    return [{ attribute, value: [...days, ...numbers], strength, grain: days.length > 0 ? "day" : "number" }];
  }
  const dayStrength = frame.length === 0 && !isOwnDoing ? strength : "loose";
  return [
    { attribute, value: numbers, strength, limit: days.join(" "), grain: "number" },
    { attribute, value: days, strength: dayStrength, limit: numbers.join(" "), grain: "day" },
  ];
}
