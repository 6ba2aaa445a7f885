import { CHORE, COMPANIONS, DATE, ROUTINE, TALK_VERBS } from "../../lexicon.js";
import type { Clause } from "../../parse.js";
import { pattern } from "../../patterns.js";
import { isConcrete, isName } from "../../tokens.js";
import { hasDetail, hasSubstance, isMomentary, mentions } from "../features.js";
import type { Rule } from "./rule.js";

const AMBITION =
  /^(?:to (?:be|become)(?! \w+ed\b)|of|about)\b|\b(?:some ?day|one day|when i (?:grow|retire|graduate))\b/;
const LIFE_CHANGE = pattern`^(?:forward )?to (?:move|learn|study|travel|visit|buy|run|open|start|retir\w+|live|work|own|adopt|
  marry|get (?:married|a (?:job|dog|cat|degree))|have (?:\w+ )?(?:kids|children|family))\b`;
const SELF_IMPROVEMENT = pattern`^to (?:lose (?:\w+ )?(?:weight|pounds|kilos|kg)|quit|cut (?:down|back|out)|give up|
  eat (?:less|more|healthier)|save (?:up )?for|get pregnant)\b`;

/** "I want to become a vet", "I'm trying to quit smoking". Beside a request, a wish is only the request's purpose. */
export const ambition: Rule = {
  type: "plan",
  confidence: 0.7,
  fits: (clause, { asks, setsTask }) => {
    const { verb, tense, object, helpers } = clause;
    if (tense === "past") return false;
    if (verb === "trying") return SELF_IMPROVEMENT.test(object);
    if (verb === "aiming") return hasDetail(clause);
    const wishes = tense === "present" && /^(?:want|hope|dream|plan|aspire)$/.test(verb);
    const longs =
      (verb === "looking" && tense === "progressive") ||
      (/^(?:like|love)$/.test(verb) && helpers.includes("would") && /\b(?:some ?day|one day)\b/.test(object));
    if (asks || setsTask || !(wishes || longs) || /\b(?:able|sure|clear|careful)\b/.test(object)) return false;
    return (
      AMBITION.test(object) ||
      (LIFE_CHANGE.test(object) && (hasSubstance(clause) || hasDetail(clause) || /\b(?:married|travel)\b/.test(object)))
    );
  },
};

/** "My goal is to run a marathon". */
export const goal: Rule = {
  type: "plan",
  confidence: 0.75,
  fits: ({ about, subject, verb, rest }, { setsTask }) =>
    about === "own" &&
    !setsTask &&
    verb === "is" &&
    subject.some(({ word }) => /^(?:goal|dream|plan|ambition|aim)$/.test(word)) &&
    rest.some(isConcrete),
};

function looksAhead({ verb, tense, object, words }: Clause): boolean {
  if (tense === "future" || tense === "progressive")
    return verb === "expecting" || !(TALK_VERBS.has(verb) || /^try/.test(verb));
  if (tense !== "present") return false;
  if (/^(?:start|leave|fly|graduate|retire|turn|move)$/.test(verb)) return !ROUTINE.test(words);
  if (verb === "need") return /^to .*\b(?:by|before) /.test(object) && /\b(?:my|our)\b/.test(object);
  return /^(?:plan|intend|have)$/.test(verb) && /^(?:to|on) /.test(object);
}

const BIG_STEP =
  /^(?:(?:moving|relocating|marrying|joining|starting|leaving) |expecting (?:a baby|twins|our)|getting (?:married|divorced))/;
const SOME_SEASON = /^(?:next|this) (?:spring|summer|autumn|fall|winter|year)$/;

/** "I'm flying to Oslo on Friday", "We're moving to Leeds". */
export const plan: Rule = {
  type: "plan",
  confidence: 0.7,
  fits: (clause, { asks }) => {
    const { verb, words, rest, tense, object } = clause;
    if (!looksAhead(clause) || isMomentary(clause)) return false;
    const date = DATE.exec(words)?.[0];
    const named = rest.some(isName);
    const bigStep = tense === "progressive" && BIG_STEP.test(`${verb} ${object}`);
    if (bigStep && (named || date || /^(?:expecting|getting)$/.test(verb))) return true;
    if (!hasSubstance(clause) && !(date && hasDetail(clause))) return false;
    if (/\b(?:grocery shopping|errands|laundry)\b|^to go (?:in|on|next) /.test(object)) return named;
    if (!date) return named && !asks && verb === "planning" && tense === "progressive";
    // A loose plan that opens a request is that request's topic.
    if (asks && verb === "planning" && SOME_SEASON.test(date)) return mentions(rest, COMPANIONS);
    if (/^(?:tomorrow|this week(?:end)?)$/.test(date) && !hasDetail(clause)) {
      return mentions(rest, COMPANIONS) || (tense === "progressive" && !CHORE.test(object));
    }
    return true;
  },
};

/** "I'm thinking of selling my Vespa". An idea counts only if it is about a named thing of the speaker's own. */
export const intention: Rule = {
  type: "plan",
  confidence: 0.55,
  fits: (clause) => {
    const { verb, object, rest } = clause;
    const muses =
      /^(?:thinking (?:of|about) \w+ing|considering \w+ing|planning (?:to|on)|trying to (?:sell|finali[sz]e|renew|restore|finish))\b/.test(
        `${verb} ${object}`,
      );
    const ownsNamed = rest.some(
      ({ word }, index) => /^(?:my|our)$/.test(word) && rest.slice(index, index + 6).some(isName),
    );
    return muses && (ownsNamed || (/\ba new\b/.test(object) && rest.some(isName))) && !isMomentary(clause);
  },
};
