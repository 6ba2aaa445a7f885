import { anyOf, pattern } from "../patterns.js";
import { canBe } from "../tagger.js";

const TRAIT = anyOf(`allergic to, (?:based|living|born and raised) in, originally from, \\d\\d years old,
  (?:lactose|gluten) intolerant, (?:not )?an? (?:big |huge )?fan of`);
const CHANGE = anyOf("adopted, bought, got (?:an?|engaged|married|promoted), joined, moved (?:to|into), started, quit");

/** Openings that in a chat can only mean the speaker, with the words that were left out. */
const OPENINGS: [opening: RegExp, omitted: string][] = [
  [/^(?:really |absolutely |also )?(?:can'?t (?:stand|eat)|(?:love|hate) (?!the\b)|work as an? )/i, "I "],
  [/^(?:[Ll]ive|[Ww]ork) (?:in|at|for) [A-Z]/, "I "],
  [
    pattern`^(?:(?:just|recently|finally) ${CHANGE}|got (?:a new|engaged|married)|grew up in|moved to \w+ (?:last|in))\b`,
    "I ",
  ],
  [/^been (?:an? )?\w+ .*\b(?:for \w+ (?:years|months)|since)\b/i, "I've "],
  [/^(?:big|huge) fan of /i, "I'm a "],
  [pattern`^${TRAIT}\b`, "I'm "],
  [/^(?:favou?rite (?:\w+ ){1,2}is|name(?:'s| is)|birthday is|pronouns are) /i, "My "],
];

const ANY_OPENING = new RegExp(`\\b(?:${OPENINGS.map(([{ source }]) => source.slice("^".length)).join("|")})`, "i");

/** Whether some clause of a sentence may leave out its subject. */
export const mayOmitSubject = (sentence: string) => ANY_OPENING.test(sentence);

/** The subject that a clause leaves out, as in "Just moved to Berlin". */
export function omittedSubject(clause: string): string | undefined {
  return OPENINGS.find(([opening]) => opening.test(clause))?.[1];
}

/** The subject of an item in a list about the speaker: "live in Leeds", "vegetarian", "two cats". */
export function listedSubject(item: string): string | undefined {
  const first = /^[\w']+/.exec(item)?.[0].toLowerCase() ?? "";
  if (/^(?:i|im|my|we|our)(?:'|$)/.test(first) || item.includes(":")) return undefined;
  if (/^(?:one|two|three|four|five|\d)$/.test(first)) return "I have ";
  const isVerb = /^(?:don't|can't|never|always)$/.test(first) || (canBe(first, "VERB") && item.includes(" "));
  return isVerb && !/(?:ing|ed)$/.test(first) ? "I " : "I'm ";
}
