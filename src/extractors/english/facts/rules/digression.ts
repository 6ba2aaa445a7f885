import { DATE, TALK_VERBS } from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { isConcrete, isName, isNumber } from "../../tokens.js";
import { complementOf, hasDetail, hasSubstance, isRoutine } from "../features.js";
import type { Rule } from "./rule.js";

const STEERS_TALK = /^(?:wonder|hop|look|need|want|ask|curious)|^(?:think|thought|guess|know|mean)$/;

/** "The ring was valued at $3,000, by the way". */
const isFigureOfOwnThing = ({ subject, rest, tense }: Clause) =>
  subject[0]?.word === "the" &&
  subject.some(isConcrete) &&
  !subject.some(isName) &&
  tense === "past" &&
  rest.some(isNumber);

/** "By the way, I'm still waiting for my Trek to be repaired": what a speaker goes out of their way to say. */
export const digression: Rule = {
  type: "context",
  confidence: 0.5,
  fits: (clause, { digresses }) => {
    const { verb, tense, object, rest } = clause;
    if (digresses && clause.about === "other") return isFigureOfOwnThing(clause);
    if (
      !digresses ||
      clause.about === "none" ||
      tense === "modal" ||
      (STEERS_TALK.test(verb) && !(verb === "need" && rest.slice(0, 5).some(isNumber))) ||
      STEERS_TALK.test(complementOf(clause)?.word ?? "")
    )
      return false;
    if (verb === "thinking" && !/^(?:of|about) \w+ing (?:my|our|an?|up|to)\b/.test(object)) return false;
    const dated = DATE.test(object) || isRoutine(clause);
    if (BE.has(verb) && !rest.some(isName) && !(dated && (hasDetail(clause) || /\bmy\b/.test(object)))) return false;
    const owns = /\b(?:my|our)\b/.test(object) && rest.filter(isConcrete).length > 1;
    const done =
      (tense === "past" || tense === "perfect") && !BE.has(verb) && !TALK_VERBS.has(verb) && !verb.endsWith("ing");
    const tells = done && rest.filter(isConcrete).length > 1;
    return (owns || tells || dated || hasDetail(clause)) && hasSubstance(clause);
  },
};
