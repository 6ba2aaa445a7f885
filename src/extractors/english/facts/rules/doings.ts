import {
  CHORE,
  COMPANIONS,
  DATE,
  LASTING_VERBS,
  MILESTONE_VERBS,
  PASSING_STATES,
  ROUTINE,
  TALK_VERBS,
  TODAY,
  WANTING_VERBS,
} from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { inflected, pattern } from "../../patterns.js";
import { isConcrete, isName, isNumber } from "../../tokens.js";
import { complementOf, hasActivity, hasDetail, hasSubstance, isVague, mentions } from "../features.js";
import type { Rule } from "./rule.js";

/** Verbs for what goes on in the mind or merely happens to someone. */
const DRIFTING_VERBS = inflected("consume reconsider explore experiment get go ponder reflect seek search");
const PAST_DATE = /\b(?:ago|yesterday|last (?:week|weekend|month|year|\w+day))\b/;
const SINCE = /\bfor (?:\w+ ){1,4}(?:weeks|months|years?)\b|\bsince\b/;

function hasBeenDoing(clause: Clause): boolean {
  const { verb, words, object, rest } = clause;
  const pinned = hasDetail(clause) || ROUTINE.test(words) || SINCE.test(words);
  if (verb === "trying")
    return pinned || /^to (?:learn|improve my|reduce my|stick to|get (?:back )?into)\b/.test(object);
  if (TALK_VERBS.has(verb) || WANTING_VERBS.has(verb))
    return (
      rest.some(isNumber) ||
      (ROUTINE.test(object) && /\b(?:sticking|keeping) /.test(object)) ||
      (PAST_DATE.test(object) && /\bmy\b/.test(object)) ||
      (SINCE.test(words) && rest.some(isName))
    );
  if (pinned) return true;
  const thin =
    rest.filter(isConcrete).length < 2 && (DRIFTING_VERBS.has(verb) || /^(?:to )?(?:some|more|less)\b/.test(object));
  return !thin && !/^some (?:\w+ )?research(?! on| into)/.test(object) && !isVague(clause);
}

/** "I'm learning Finnish", "I've been swimming twice a week". */
export const ongoing: Rule = {
  type: "context",
  confidence: 0.7,
  fits: (clause) => {
    const { verb, tense, words, helpers, object, rest } = clause;
    if (!/progressive/.test(tense) || TODAY.test(words) || helpers.includes("just")) return false;
    if (helpers.includes("longer") || /\bany ?more$/.test(object))
      return hasSubstance(clause) && !WANTING_VERBS.has(verb) && !TALK_VERBS.has(verb);
    if (/\bright now\b/.test(words) && !rest.some(isName) && !LASTING_VERBS.has(verb)) return false;
    const regular = (ROUTINE.test(words) || SINCE.test(words)) && !/^(?:going|practi[cs]ing|doing|trying)$/.test(verb);
    if (!hasSubstance(clause) && !regular) return false;
    if (tense === "perfect-progressive") return hasBeenDoing(clause);
    if (
      TALK_VERBS.has(verb) ||
      WANTING_VERBS.has(verb) ||
      isVague(clause) ||
      /\bsoon\b/.test(words) ||
      CHORE.test(object)
    )
      return false;
    if (verb === "using" && !hasDetail(clause) && !regular && rest.length > 3) return false;
    if (verb === "going") return /^to (?:\w+ )?(?:school|college|university)\b/.test(object);
    if (verb === "taking" || verb === "doing")
      return /\b(?:class|course|lesson|degree|medication|phd|master|internship)/.test(object) || hasDetail(clause);
    if (/^(?:the|it) /.test(object) && !hasDetail(clause) && /^(?:running|reading|using|writing)$/.test(verb))
      return false;
    const raises = rest.length < 4 && mentions(rest, COMPANIONS) && /school|foster/.test(verb);
    return LASTING_VERBS.has(verb) || regular || raises || helpers.includes("currently");
  },
};

const EVERYDAY_VERBS = inflected("ate eat eaten wake woke sleep slept nap shower sat sit stay wait end keep kept skip");
const LIFE_STAGE = pattern`\b(?:recently|new|first|when i was|as a (?:kid|child|teen\w*)|growing up|school|college|university|
  for \w+ years|a while (?:back|ago)|the other day)\b`;
/** One step in the telling of an outing, whose time and place stand in another sentence. */
const STORY_STEP =
  /^(?:then|later|afterwards?|after (?:the|that|we)\b[^,]{0,25},? we)\b|^like |^we (?:stopped|went|came) and |\b(?:instead|too|afterwards?)$|^(?:i|we) (?:went with my|(?:loved|liked) the (?:part|scene|bit|way))/;
const STATUS_CHANGE = /^(?:married|engaged|divorced|promoted|fired|retired|graduated|laid off|sober|up$)\b/;

function isMilestone(clause: Clause): boolean {
  const { verb, object, helpers } = clause;
  if (verb === "gave" || verb === "given") return /^(?:up|birth)\b/.test(object);
  if (/^(?:got|was|were|been)$/.test(verb))
    return MILESTONE_VERBS.has(complementOf(clause)?.word ?? "") || STATUS_CHANGE.test(object);
  if (verb === "left" || verb === "worked")
    return hasDetail(clause) || /^(?:as|for|in an?|at an?|my (?:job|wife|husband|partner))\b/.test(object);
  if (verb === "found" && /^(?:that|out)\b|^\S+ (?:very|really|so) /.test(object)) return false;
  // "I just finished cooking" is news for an hour.
  const justNow =
    helpers.includes("just") &&
    (/^(?:\w+ing|up)\b/.test(object) || /\b(?:soon|now|the gym|workout|shift)\b/.test(object)) &&
    !hasDetail(clause);
  return MILESTONE_VERBS.has(verb) && !justNow;
}

/** An ordinary deed is worth keeping when something in it could be asked about later. */
function isMemorable(clause: Clause): boolean {
  const { verb, words, object, helpers, rest, subject, tokens } = clause;
  if (DATE.test(words) || tokens.some((token) => isName(token) || token.text.startsWith("#"))) return true;
  if (
    helpers.includes("just") &&
    !/^(?:got|gotten|ran)$/.test(verb) &&
    !/\b(?:my|our|first)\b/.test(object.slice(0, 10)) &&
    !hasDetail(clause)
  )
    return false;
  if (subject[0]?.word === "we" && !/\bour\b/.test(object) && verb !== "got") return false;
  if (TODAY.test(words))
    return (
      !/^(?:saw|seen)$/.test(verb) && /\b(?:my|our|new|first)\b/.test(object) && rest.filter(isConcrete).length > 1
    );
  const acquired =
    /^(?:got|gotten|was|ran|wrote|made)$/.test(verb) &&
    /^(?:(?:him|her|myself) )?(?:an?|my) (?!few|lot|bit|way)/.test(object);
  const neverDid = helpers.includes("never") && rest.length <= 5;
  const shared = /\bmy\b/.test(object) && mentions(rest, COMPANIONS) && rest.filter(isConcrete).length > 1;
  return acquired || neverDid || shared || hasDetail(clause) || LIFE_STAGE.test(words);
}

/** "I moved to Porto", "I signed the lease yesterday", "I used to row". */
export const event: Rule = {
  type: "event",
  confidence: 0.75,
  fits: (clause) => {
    const { verb, tense, words, object, helpers, rest } = clause;
    if (verb === "remember") return /^\w+ing /.test(object) && (DATE.test(object) || hasDetail(clause));
    if ((tense !== "past" && tense !== "perfect") || STORY_STEP.test(words)) return false;
    if (/^(?:took|snapped|got) (?:this|that|an?) (?:\w+ )?(?:photo|pic|picture|shot)\b/.test(`${verb} ${object}`))
      return false;
    if (/^(?:no idea|a few (?:\w+ )?(?:items|things|pieces)$)/.test(object)) return false;
    const dated = DATE.test(words);
    const says = hasSubstance(clause);
    if ((TALK_VERBS.has(verb) && !object.startsWith("out how")) || verb.endsWith("ing")) {
      if (verb === "thinking") return /^about (?:my|our) /.test(object) && PAST_DATE.test(object);
      return dated && hasDetail(clause) && !/^(?:wonder|hop|plann)ing$/.test(verb);
    }
    if (verb === "turned" && /^\d\d?\b/.test(object)) return true;
    if (verb === "used" && object.startsWith("to ")) return says || hasActivity(clause);
    if (WANTING_VERBS.has(verb) && verb !== "tried") return helpers.includes("always") && says;
    if (helpers.includes("not")) return says && (dated || MILESTONE_VERBS.has(verb));
    if (BE.has(verb) && PASSING_STATES.has(complementOf(clause)?.word ?? "")) return false;
    if (EVERYDAY_VERBS.has(verb) || CHORE.test(object))
      return rest.some(isName) || (dated && (isMilestone(clause) || hasDetail(clause)));
    if (isVague(clause) && (!dated || /^(?:had|hit)$/.test(verb))) return false;
    if (!isMilestone(clause)) return (says || rest.filter(isNumber).length > 1) && isMemorable(clause);
    return says || dated || hasDetail(clause) || hasActivity(clause) || STATUS_CHANGE.test(object || verb);
  },
};

const NEW_STATE = pattern`^(?:(?:moved|relocated|emigrated) (?:back )?(?:to|from)|(?:started|began) (?:at|working|a new job)|
  joined|left(?! (?:my|the|an?|and|for)\b)|quit|switched (?:to|from)|became|(?:gave|given) up|stopped (?:eating|drinking|smoking|using)|
  went (?:vegan|vegetarian)|(?:got|gotten) (?:married|engaged|divorced|promoted)|(?:was|been) (?:diagnosed|raised)|born|
  grew up|retired|graduated)\b`;

/** "I moved to Porto", "I quit smoking": an event whose result is still true of the speaker. */
export const lifeChange: Rule = {
  type: "fact",
  confidence: 0.85,
  fits: (clause, surroundings) => NEW_STATE.test(`${clause.verb} ${clause.object}`) && event.fits(clause, surroundings),
};
