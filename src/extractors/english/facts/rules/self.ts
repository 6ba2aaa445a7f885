import {
  COMPANIONS,
  LIKING_VERBS,
  PASSING_STATES,
  ROUTINE,
  TALK_VERBS,
  VAGUE_NOUNS,
  WANTING_VERBS,
} from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { pattern, wordSet } from "../../patterns.js";
import { isConcrete, isName, isNumber } from "../../tokens.js";
import {
  complementOf,
  hasActivity,
  hasDetail,
  hasSubstance,
  isMomentary,
  isNegated,
  isRoutine,
  isVague,
  mentions,
  objectHead,
} from "../features.js";
import type { Rule } from "./rule.js";

const SKILL_OR_BOND = /^(?:\w+ )?(?:(?:good|great|bad|terrible) (?:at|with)|close (?:to|with) my|proud to be) /;
const MOOD = pattern`^(?:not )?(?:\w+ly )?(?:so|too|beyond|still|just|all|kinda|kind of|sort of|a (?:bit|little)|such an?|an? (?:\w+ )?(?:idiot|fool|mess|moron|genius)|like|as|with|
  at (?!(?:\w+ )?(?:university|college|school))|on (?:my|the|our) (?:way|lookout|fence|topic|same|right|bus|train|phone)|
  (?:always )?on (?:the|a) (?:lookout|hunt|mission|roll)|in (?:the |a |my )?(?:mood|market|early|between|middle|process|need|bed|car|kitchen|rush|hurry|hospital|meeting|rut|room))\b`;
const LASTING_PARTICIPLE = pattern`^(?:\w+-\w+|(?:un)?married|retired|divorced|engaged|widowed|separated|based|located|
  (?:un)?employed|enrolled|licen[sc]ed|certified|registered|trained|qualified|named|called|adopted|disabled|diagnosed|
  scared|terrified|introverted|extroverted|organi[sz]ed|experienced|vaccinated|subscribed|involved|red)$`;
const NEEDS_COMPLEMENT = pattern`^(?:(?:not|an?|\w+ly|big|huge) )*(?:fan|allergic|afraid|scared|new|aware|expert|able|
  similar|same|early|due|fluent)(?: \w+ly| yet| either| too| as well)?$`;

/** "I'm vegan", "I am a nurse", "I'm from Turku". */
export const identity: Rule = {
  type: "fact",
  confidence: 0.85,
  fits: (clause) => {
    const { verb, tense, object, rest } = clause;
    const complement = complementOf(clause);
    if (!BE.has(verb) || !complement || !(tense === "present" || tense === "perfect") || isMomentary(clause))
      return false;
    if (SKILL_OR_BOND.test(object)) return hasSubstance(clause) || hasActivity(clause);
    if (
      /^(?:not )?(?:at|with) \S+(?: |$)/.test(object) &&
      /\b(?:now|any ?more|these days)\b/.test(clause.words) &&
      rest.slice(0, 3).some(isName)
    )
      return true;
    if (/^(?:off|away|out|free|busy|home) /.test(object) && isRoutine(clause)) return true;
    const { word, pos } = complement;
    if (PASSING_STATES.has(word) || word === "interested" || word === "to") return false;
    if (
      /^(?:\w+ )?(?:\w+er|more \w+|less \w+)(?: now)?$/.test(object) &&
      pos === "ADJ" &&
      !/^(?:sober|queer|transgender|bitter)$/.test(word)
    )
      return false;
    if (MOOD.test(object) || NEEDS_COMPLEMENT.test(object)) return false;
    if (/[^e]ed$/.test(word) && !LASTING_PARTICIPLE.test(word) && !hasDetail(clause)) return false;
    const says = hasSubstance(clause) || hasDetail(clause);
    if (pos !== "ADP" && pos !== "DET")
      return !VAGUE_NOUNS.has(word) && (rest.length <= 4 || says || /\bfor \w+ years/.test(object));
    return !isVague(clause) && (says || (pos === "DET" && rest.at(-1)?.pos === "ADJ"));
  },
};

const PASSING_POSSESSIONS = wordSet(`
  chores class cold confession errands favor favour flu headache homework hunch leftovers tasks theory work`);
const UNCOUNTED =
  /^(?:a few|some|a couple|a lot to|a (?:bag|box|can|jar) of|anything|any (?:specific|particular|other)|like |as \w+|a (?:little|certain|similar))\b|\b(?:more|left)$|\bfor (?:breakfast|lunch|dinner)$/;

/** "I have two sons", "We've got a cabin in Lapland". */
export const possession: Rule = {
  type: "fact",
  confidence: 0.8,
  fits: (clause) => {
    const { verb, tense, object, rest } = clause;
    const has = (tense === "present" && /^(?:have|own)$/.test(verb)) || (tense === "perfect" && verb === "got");
    const head = objectHead(clause);
    if (!has || !head || /^(?:to|yet|so much|no (?:idea|clue))\b/.test(object)) return false;
    if (isMomentary(clause) || PASSING_POSSESSIONS.has(head.word) || UNCOUNTED.test(object)) {
      return (
        rest.some(isName) ||
        /^\d\d/.test(object) ||
        isRoutine(clause) ||
        (mentions(rest, COMPANIONS) && !isMomentary(clause))
      );
    }
    if (/^(?:trouble|issues|problems|difficulty|experience|time)$/.test(head.word)) {
      return hasSubstance(clause) || hasActivity(clause);
    }
    return (
      isConcrete(head) || (hasDetail(clause) && hasSubstance(clause) && !/^(?:questions?|ideas?)$/.test(head.word))
    );
  },
};

/** "I know Python", "I know how to sail", "I can't swim". */
export const skill: Rule = {
  type: "fact",
  confidence: 0.75,
  fits: (clause) => {
    const { verb, object, rest, helpers, tense } = clause;
    if (verb === "know" && tense === "present") {
      if (object.startsWith("how to ")) return !isNegated(clause) || /^how to (?:swim|drive|cook|ride)/.test(object);
      return rest.slice(0, 2).some(isName) && !rest.some(({ pos }) => pos === "VERB" || pos === "AUX");
    }
    if (!helpers.includes("can") || isMomentary(clause)) return false;
    const lasting = /^(?:speak|play|read|swim|drive|cook|sing|eat|drink|dance|ride|ski|digest|walk|juggle)$/.test(verb);
    if (!isNegated(clause)) return lasting && (hasSubstance(clause) || rest.length < 2);
    return (
      lasting ||
      (/^(?:have|use|wear|watch|handle|afford|do|travel|work|take|learn|study|focus)$/.test(verb) &&
        hasSubstance(clause))
    );
  },
};

/** Verbs that say how someone lives or works. */
const WAY_OF_LIFE = wordSet(`
  attend belong bike coach collect commute cook cycle deploy drink drive earn eat follow host identify lead live manage
  own pay play practice practise rent report ride run smoke speak study suffer swim teach train travel use volunteer
  wear weigh work write`);
const LIGHT =
  /^(?:get|keep|do|make|put|let|give|come|end|start|find|stay|wait|help|decide|relate|blame|miss|add|mix|throw|pick|lose|place|cover|incorporate|bounce|meet|emphasi[sz]e|catch|mean|include|expect)$/;
const MAX_PLAIN_TOKENS = 12;
const MAX_NEGATED_TOKENS = 22;

function isOfLife(clause: Clause): boolean {
  const { verb, object, rest, tokens } = clause;
  const says = hasSubstance(clause) || hasDetail(clause);
  if (WAY_OF_LIFE.has(verb)) {
    return (
      says ||
      hasActivity(clause) ||
      isRoutine(clause) ||
      (rest.length < 3 && verb !== "follow" && !/^too? /.test(object))
    );
  }
  if (verb === "spend" && /\btime \w/.test(object)) return true;
  if (isRoutine(clause) || (hasDetail(clause) && !LIGHT.test(verb)))
    return says || (!LIGHT.test(verb) && tokens.length > 4);
  if (verb === "get" && /^(?:\w+ )?(?:\w*sick|migraines|anxious|hives|nervous|headaches)\b/.test(object)) return true;
  const meansSomething = !LIGHT.test(verb) || /^(?:do|keep|make|stay|come) (?!\w+ing |sure)/.test(`${verb} ${object}`);
  return says && meansSomething && tokens.length <= (isNegated(clause) ? MAX_NEGATED_TOKENS : MAX_PLAIN_TOKENS);
}

/** "I live in Ghent", "I swim on Tuesdays", "I don't drive". */
export const habit: Rule = {
  type: "fact",
  confidence: 0.75,
  fits: (clause) => {
    const { verb, tense, helpers, object } = clause;
    if (tense !== "present" || isMomentary(clause) || helpers.includes("just")) return false;
    if (
      BE.has(verb) ||
      verb === "have" ||
      verb === "require" ||
      (TALK_VERBS.has(verb) && !ROUTINE.test(object)) ||
      LIKING_VERBS.has(verb)
    )
      return false;
    if (
      WANTING_VERBS.has(verb) &&
      !((verb === "try" || verb === "aim") && (isRoutine(clause) || /^to (?:eat|avoid|stay)/.test(object)))
    )
      return false;
    if (
      /^(?:how|why|what|to (?:feel|think)|like)\b/.test(object) ||
      (isVague(clause) && verb !== "spend" && !isRoutine(clause))
    )
      return false;
    return isOfLife(clause);
  },
};

const LASTING_NEED =
  /\b(?:(?:because of|due to) my|wheelchair|step-free|subtitles|captions|glasses|insulin|gluten-free)\b|^being /;

/** "I need 120 points for gold status", "I need wheelchair access". */
export const requirement: Rule = {
  type: "context",
  confidence: 0.6,
  fits: (clause, { setsTask, asks }) => {
    const { tense, verb, rest, object, helpers, words } = clause;
    if (helpers.includes("must")) return clause.subject[0]?.word === "we" && hasDetail(clause) && !setsTask;
    if (tense !== "present" || !/^(?:need|require)$/.test(verb) || !hasSubstance(clause)) return false;
    if (LASTING_NEED.test(words) || helpers.includes("always")) return true;
    const counted =
      rest.slice(0, 3).some(isNumber) &&
      !object.startsWith("to ") &&
      !isVague(clause) &&
      !/\b(?:ideas|examples|names|options|tips|ways|questions)\b/.test(object) &&
      (!asks || / to \w/.test(object));
    return !setsTask && (counted || verb === "require");
  },
};
