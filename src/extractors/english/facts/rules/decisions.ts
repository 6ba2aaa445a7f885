import { CLOCK_TIME, DATE, ROUTINE } from "../../lexicon.js";
import { inflected, pattern } from "../../patterns.js";
import { isConcrete } from "../../tokens.js";
import { hasDetail, hasSubstance, isMomentary, isNegated, isVague } from "../features.js";
import type { Rule } from "./rule.js";

const DECIDED = pattern`^(?:decided|chose|chosen|opted|agreed (?:to|on|that)|agree (?:to|on)|settled (?:on|for)|picked (?!up)|
  standardi[sz]ed on)`;
const GOES_WITH = /^(?:go|going|went|stick|sticking) with (?!(?:my|our|a (?:group|friend|few)|friends|some)\b)/;
const ADOPTS =
  /^(?:(?:going to |gonna )?(?:use|switch|drop|adopt|keep|migrate|support)|switching|dropping|adopting|renewing|keeping|supporting)\b/;
const OUTING = /^to (?:do|go|have|grab|head|stay|take a|watch|eat|make|try|give|get|walk|stop by|spend)\b/;

/** "We decided to use Postgres", "We'll go with Fastify", "We're not going to support IE11". */
export const decision: Rule = {
  type: "decision",
  confidence: 0.85,
  tag: "decision",
  fits: (clause) => {
    const { verb, object, tense, subject, words } = clause;
    if (!(hasSubstance(clause) || DATE.test(object) || /\d/.test(object)) || isMomentary(clause)) return false;
    const phrase = `${verb} ${object}`;
    const ahead = tense === "future" || tense === "progressive";
    if (ahead && subject[0]?.word === "we" && ADOPTS.test(phrase)) return true;
    if (isNegated(clause)) return false;
    // "We decided to grab lunch" is how an outing is told.
    if (DECIDED.test(phrase))
      return !OUTING.test(object) || /^to go (?:with|for|ahead|vegan)/.test(object) || DATE.test(words);
    return GOES_WITH.test(phrase) && (ahead || verb === "went" || subject[0]?.word === "we");
  },
};

/** "We have not decided to drop Redis" is kept whole, and not as a decision. */
export const openQuestion: Rule = {
  type: "context",
  confidence: 0.7,
  fits: (clause) =>
    isNegated(clause) &&
    /^(?:decided?|agreed|chosen|settled)$/.test(clause.verb) &&
    (hasDetail(clause) || (clause.subject[0]?.word === "we" && hasSubstance(clause))),
};

const TEAM_EVENTS = inflected("announce cut demo deploy freeze launch migrate publish release roll ship");

/** "We launch on Thursday", "We'll go live on 3 May". */
export const commitment: Rule = {
  type: "decision",
  confidence: 0.8,
  tag: "decision",
  fits: ({ subject, verb, object, tense }) =>
    subject[0]?.word === "we" &&
    (tense === "present" || tense === "future" || tense === "progressive") &&
    (TEAM_EVENTS.has(verb) || /^go(?:ing)? (?:live|to (?:launch|ship|release))\b/.test(`${verb} ${object}`)) &&
    DATE.test(object) &&
    !ROUTINE.test(object),
};

/** "The team decided to postpone the launch". */
export const agreement: Rule = {
  type: "decision",
  confidence: 0.75,
  tag: "decision",
  fits: (clause, surroundings) => {
    const { verb, object, subject } = clause;
    const decides =
      DECIDED.test(`${verb} ${object}`) && !isNegated(clause) && !OUTING.test(object) && hasSubstance(clause);
    const body =
      clause.about === "own" || subject.some(({ word }) => /^(?:team|board|client|management|legal)$/.test(word));
    return decides && body && surroundings.brief;
  },
};

const STEERS_TALK = pattern`^let(?: us|s) (?:\w+ly )?(?:talk|discuss|see|say|try|focus|move on|look|chat|catch|hope|dive|continue|
  think|explore|get back)\b`;
const CHOOSES = pattern`^let(?: us|s) (?:just )?(?:go with|use(?! an? )|stick (?:with|to)|switch to|adopt|drop|settle on|
  standardi[sz]e on|(?:call|name) the)\b`;

/** "Let's launch on Thursday", "Let's go with Postgres". */
export const proposal: Rule = {
  type: "decision",
  confidence: 0.7,
  tag: "decision",
  fits: (clause, { setsTask }) => {
    const { words, tokens } = clause;
    if (setsTask || !/^let(?: us|s) /.test(words) || STEERS_TALK.test(words)) return false;
    return (
      DATE.test(words) || CLOCK_TIME.test(words) || (CHOOSES.test(words) && tokens.some(isConcrete) && !isVague(clause))
    );
  },
};
