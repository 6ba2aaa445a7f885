import { DATE } from "../../lexicon.js";
import { BE } from "../../parse.js";
import { pattern } from "../../patterns.js";
import { isConcrete, isDetail, isName, isNumber } from "../../tokens.js";
import { hasSubstance, isMomentary, isNegated } from "../features.js";
import type { Rule } from "./rule.js";
import { isPlainReport } from "./world.js";

const ORDINAL = String.raw`(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:st|nd|rd|th))`;
const STANDING = pattern`^(?:(?:up|down|at)(?: to)?(?: about| around| over)? \d|(?:in|on) (?:my|our) ${ORDINAL} \w|
  on (?:season|chapter|level|week|book) \w+ of )`;

/** "I'm down 6 kilos since January", "I'm in my third year at Aalto", "I can finally do ten pull-ups". */
export const progress: Rule = {
  type: "context",
  confidence: 0.65,
  fits: (clause) => {
    const { verb, tense, object, helpers, rest } = clause;
    if (isMomentary(clause) || !hasSubstance(clause)) return false;
    if (helpers.includes("can")) return helpers.some((word) => /^(?:finally|now)$/.test(word)) && rest.some(isNumber);
    if (verb === "remember") return /^\w+ing /.test(object) && rest.some(isDetail);
    return BE.has(verb) && tense === "present" && STANDING.test(object);
  },
};

const OCCASION = pattern`^(?:this|it) (?:is|was|will be) (?:my|our) (?:${ORDINAL} (?!question|attempt|try|message|draft)|\w+ 's )`;

/** "This is my second year of teaching Latin", "It's my mum's 70th on Saturday". */
export const occasion: Rule = {
  type: "context",
  confidence: 0.6,
  fits: ({ words, tokens }) => OCCASION.test(words) && (tokens.some(isName) || DATE.test(words)),
};

const BEFALLS = /\b(?:took|cost|charged|gave|lent|sent|sold|bought|got|paid|offered) (?:me|us) (?!to\b|\w+ing\b)/;

/** "It took me six hours to build the wardrobe", "Lena gave me a wok": the speaker is the object. */
export const dealing: Rule = {
  type: "event",
  confidence: 0.65,
  fits: (clause, { setsTask }) => {
    const { words, subject, rest, tense } = clause;
    if (setsTask || tense === "modal" || isNegated(clause) || !BEFALLS.test(words)) return false;
    const fromPerson = subject.some(isName) && /^(?:me|us) an? /.test(clause.object);
    return rest.some(isConcrete) && (rest.some(isNumber) || fromPerson);
  },
};

const MAX_CONNECTION_TOKENS = 18;

/** "The new flat is 15 minutes from my office", "Mr Ito fed my cat for two weeks": a figure about something of mine. */
export const connection: Rule = {
  type: "fact",
  confidence: 0.6,
  fits: (clause, surroundings) => {
    const { object, rest, tokens, tense } = clause;
    if (tense === "future" || tokens.length > MAX_CONNECTION_TOKENS || !/\b(?:my|our) /.test(object)) return false;
    if (isMomentary(clause)) return false;
    return rest.some(isNumber) && hasSubstance(clause) && isPlainReport(clause, surroundings);
  },
};
