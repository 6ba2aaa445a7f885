// Well-formed statements that nobody would want back in a later conversation.

import { COMPANIONS, DATE, MILESTONE_VERBS, TODAY } from "../lexicon.js";
import { BE } from "../parse.js";
import { pattern } from "../patterns.js";
import { isConcrete, isDetail, isName, isNumber } from "../tokens.js";
import { hasDetail, isRoutine, mentions } from "./features.js";
import type { Veto } from "./rules/rule.js";

const LEAVES_OUT = pattern`\b(?:to|started|been|like|love|enjoy) (?:watch|use|collect|try|tri|mak|see|visit|wear|buy|play|practi[cs])e?(?:ing)?
  (?: again| too| as well| a lot| more| with \w+)?$|^(?:i|we) (?:\w+ )?go (?:on|every) (?:\w+days?|weekends?)\b(?! to)|
  \b(?:helps?|helped) (?:me|us)(?: out)?$|\b(?:that|so|too|as) (?:many|much|far) (?:over|in|from|of them)\b|
  \b(?:someplace|somewhere|one of those)\b`;
/** "I also like to watch", "We usually go on Mondays": what or where was said in another message. */
export const elliptical: Veto = ({ words }) => LEAVES_OUT.test(words);

/** "I've had any time off", cut from "It's been ages since…": the negation stood in other words. */
export const lostNegation: Veto = ({ helpers, object, tense }) =>
  tense === "perfect" &&
  object.startsWith("any ") &&
  !helpers.some((word) => /^(?:not|never|hardly|barely|rarely)$/.test(word));

const PAST_REACTION = /^(?:liked|loved|enjoyed|hated|found)$/;
/** "I really liked her speech", "I found the town very pretty": a verdict on whatever was being discussed. */
export const reaction: Veto = ({ about, verb, tense, object, words, helpers }) => {
  if (about !== "self" || tense !== "past" || !PAST_REACTION.test(verb) || helpers.includes("always")) return false;
  if (verb === "found") return /^\S+(?: \S+)? (?:very|really|so|quite|pretty) /.test(object);
  return /^(?:the|\S+ 's) /.test(object) && !/\b(?:my|our|last|ago|when)\b/.test(words);
};

const UNDER_WAY = /^(?:at|in) (?:\S+ ){1,3}\w+ing (?:\w+ )?(?:and|some|for|with)\b/;
/** "I'm at the market buying some fruit", "I had to finish a report", "I played chess today": the course of a day. */
export const dayToDay: Veto = (clause, type) => {
  const { about, verb, tense, object, words, rest, tokens } = clause;
  if (about !== "self" || type === "decision" || type === "learning") return false;
  if (BE.has(verb) && UNDER_WAY.test(object) && !/\b(?:school|college|university)\b/.test(object)) return true;
  if (/^(?:had to|have (?:to )?go)\b/.test(`${verb} ${object}`))
    return !DATE.test(words) && !hasDetail(clause) && !/^(?:to )?(?:\S+ ){1,6}my /.test(object);
  if (tense !== "past" || !TODAY.test(words) || MILESTONE_VERBS.has(verb)) return false;
  return (
    /^(?:played|watched|cooked|ate|had|did|made|walked|listened|cleaned)$/.test(verb) &&
    !tokens.some(isNumber) &&
    !/\b(?:first|new)\b/.test(object) &&
    !rest.some(isName)
  );
};

/** "I saw a video about owls", "I've seen cats live for 20 years": something noticed, at no time and with no name. */
export const sighting: Veto = ({ about, verb, object, words, rest, helpers }) =>
  about === "self" &&
  /^(?:saw|seen|noticed|spotted)$/.test(verb) &&
  !helpers.includes("never") &&
  !DATE.test(words) &&
  !/\b(?:times|twice)\b/.test(object) &&
  !/^(?:my|our) /.test(object) &&
  (!rest.some(isName) || /^an? (?:\S+ ){1,2}(?:about|of|on|that|where) /.test(object));

const UNSPECIFIED = pattern`^(?:\w+ing )?(?:with |out |up on )?(?:a (?:lot|ton|bunch|variety) of|lots of|tons of|some|different|various|new)\b`;
/** "We've been learning a lot of new techniques": an amount of things, none of them named. */
export const unspecific: Veto = ({ about, subject, object, rest, tense, words }, type) => {
  if (about !== "self" || type === "preference" || tense === "present" || !UNSPECIFIED.test(object)) return false;
  if (rest.some(isDetail) || DATE.test(words) || /\b(?:my|our|like|such as|including)\b/.test(object)) return false;
  return (
    subject[0]?.word === "we" ||
    (/\b(?:different|various|stuff|things|items)\b/.test(object) && rest.filter(isConcrete).length < 2)
  );
};

/** "We had a variety of desserts", "We love a game of padel": nothing says who "we" are, or when. */
export const untoldWe: Veto = (clause, type) => {
  const { subject, words, tokens, tense, verb, helpers } = clause;
  if (subject.length !== 1 || subject[0]?.word !== "we" || type === "decision") return false;
  if (DATE.test(words) || /\b(?:my|our)\b/.test(words) || mentions(tokens, COMPANIONS)) return false;
  if (tense === "past") return /^(?:had|saw|ate|did|made|played|watched|talked)$/.test(verb);
  const adds = helpers.some((word) => /^(?:also|both|all)$/.test(word));
  return type === "preference" && adds && !isRoutine(clause) && !tokens.some(isName);
};

const INITIAL = /^i ?['.] /;
/** "I. J. Good (1965)", "I have trying not to": an initial read as "I", or a slip of the keys read as "have". */
export const misread: Veto = ({ words, verb, object }) =>
  INITIAL.test(words) || (verb === "have" && /^(?:trying|going|getting|doing|being) /.test(object));
