// A change that yields no fact leaves the old value current, so these accept more than the rules for plain statements.

import { pattern } from "../../patterns.js";
import { isName } from "../../tokens.js";
import { mentions } from "../features.js";
import type { Rule } from "./rule.js";
import { isPlainReport, WORK_NOUNS } from "./world.js";

const ADJUSTED = "(?:changed|updated|bumped|raised|lowered|increased|decreased|reduced|set)";
const WE_ADJUSTED = pattern`^${ADJUSTED} (?:(?:my|our) (?:\S+ ){1,3}to (?:\S*[\d@])|the (?:\S+ ){1,3}to \S*\d)`;
const WAS_ADJUSTED = pattern`^(?:(?:is|are|was|were|been) (?:now )?${ADJUSTED}|(?:went|gone) (?:up|down)) to \S`;

/** "We bumped the pool size to 25", "The log level is set to warn", "Rent went up to 950 euros". */
export const newValue: Rule = {
  type: "fact",
  confidence: 0.75,
  fits: (clause, surroundings) => {
    const { about, subject, verb, object, tense } = clause;
    const phrase = `${verb} ${object}`;
    if (about !== "self")
      return WAS_ADJUSTED.test(phrase) && mentions(subject, WORK_NOUNS) && isPlainReport(clause, surroundings);
    // "I changed the width to 300" is a step in some piece of work.
    const lasts = subject[0]?.word === "we" || !object.startsWith("the ");
    return (tense === "past" || tense === "perfect") && lasts && !surroundings.hasCode && WE_ADJUSTED.test(phrase);
  },
};

/** "Tom moved to York". */
export const relocation: Rule = {
  type: "fact",
  confidence: 0.7,
  fits: (clause, surroundings) => {
    const { subject, verb, rest, tense } = clause;
    const [to, place] = rest;
    if (verb !== "moved" || to?.word !== "to" || !place || !isName(place)) return false;
    const isPerson = subject.length === 1 && /^\p{Lu}\p{Ll}+$/u.test(subject[0]?.text ?? "");
    return (
      (tense === "past" || tense === "perfect") && isPerson && !surroundings.asks && isPlainReport(clause, surroundings)
    );
  },
};

/** "I've gone vegan". */
export const newDiet: Rule = {
  type: "fact",
  confidence: 0.85,
  fits: ({ verb, object, tense }) =>
    (tense === "past" || tense === "perfect") &&
    /^(?:went|gone|turned) (?:vegan|vegetarian|keto|gluten-free)\b/.test(`${verb} ${object}`),
};
