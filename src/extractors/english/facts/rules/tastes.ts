import { LIKING_VERBS } from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { anyOf, pattern } from "../../patterns.js";
import { isConcrete, isName } from "../../tokens.js";
import { hasActivity, hasSubstance, isMomentary, isNegated, isVague } from "../features.js";
import type { Rule } from "./rule.js";

const DEGREE = "(?:(?:not|so|very|super|big|more|quite|also|too|that|\\w+ly) ){0,3}";
const KEEN =
  anyOf(`into, obsessed, passionate, fond, averse, opposed, partial, addicted, uninterested, committed to an?,
  against, uncomfortable, fascinated by, big on, an? \\S+ (?:fan|lover), an? (?:\\w+ )?(?:fan of|sucker for|stickler for|believer in), fans of`);
const TASTE = pattern`(?:^|, )(?:i|we) (?:\w+ ){0,3}?(?:can not (?:stand|bear|tolerate|stomach)|would (?:\w+ )?(?:rather|never)|
  care (?:for|about)|steer clear|(?:gone|went) off|stay away|insist on|will (?:only|never)|tend to (?:prefer|avoid|like|enjoy)|
  (?:am|are|been|get|feel) ${DEGREE}${KEEN}|
  (?:am|are) (?:not|only) (?:\w+ )?(?:interested|comfortable|keen|willing)|always been (?:interested|fascinated|drawn)|
  have (?:\S+ ){1,4}(?:aversion|preference|dislike|distaste|passion|soft spot|interest))\b`;
const FINDS = /^(?!ourselves|myself|that|out|someone|it to)(?:\S+ ){1,12}?(?:too|\w+(?:ing|ful|ive|able|ous|ant|ic))\b/;
const REJECTS =
  /^(?:i|we) (?:\w+ly )?(?:do not|never) (?:ever )?want (?!an? |to (?:be|have|go|get|make|miss|spend|end|feel)\b|the )/;
const CHOOSY = pattern`\b(?:i|we) (?:(?:\w+ly )?(?:learn|work|study|focus|sleep|perform) (?:best|better)|only (?:buy|purchase|wear|watch|
  read|listen|play|stay|shop|eat|drink|fly)|(?:need|try|have) to (?:avoid|minimi[sz]e|limit)|
  (?:need|require|want) .* when (?:choosing|booking|travell?ing|buying))\b`;
const SEASON_OR_DAY = pattern`^(?:the )?(?:(?:early |late )?(?:morning|evening|night|weekend|\w+day)s|spring|summer|
  autumn|fall|winter)\b`;
/** Praise for something that was just said or shown. */
const REACTION = pattern`^(?:to say|when the|how|that|those|these|what|where|the (?:\S+ ){0,3}(?:way|fact|look|concept|thought|idea|suggestion|tip|
  aspect|photo|pic|picture|direction|name|title)s?)\b`;

function statesTaste({ verb, tense, object, words, helpers }: Clause): boolean {
  if (verb === "prefer" && helpers.includes("would")) return true;
  const lasting = tense === "present" || tense === "perfect" || tense === "perfect-progressive";
  if (lasting && LIKING_VERBS.has(verb)) return true;
  if (tense === "present" && (helpers.includes("exclusively") || CHOOSY.test(words))) return true;
  return TASTE.test(words) || REJECTS.test(words) || (verb === "find" && tense === "present" && FINDS.test(object));
}

/** "I love the beach" is a taste. "I love the characters" is about whatever was being discussed. */
function praisesTopic({ verb, object, rest }: Clause, asks: boolean): boolean {
  if (!/^(?:like|love|loving|enjoy|enjoying)$/.test(verb) || !/^(?:the|some of the|all the) /.test(object))
    return false;
  if (asks && verb !== "enjoying") return true;
  const end = rest.findIndex(({ pos }, index) => index > 1 && /^(?:ADP|CCONJ|PUNCT|ADV|PRON)$/.test(pos));
  const phrase = rest.slice(1, end < 0 ? undefined : end);
  if (phrase.some(isName) || /^the (?:smell|taste|sound|colou?r|outdoors|mountains|woods|arts|movies)\b/.test(object))
    return false;
  return (
    phrase.length > 2 || / of the /.test(object) || /(?:[^s]s|ness|ity|dom|ance|tion)$/.test(phrase.at(-1)?.word ?? "")
  );
}

/** "I don't enjoy jazz any more", "I can't stand open offices". */
export const preference: Rule = {
  type: "preference",
  confidence: 0.85,
  tag: "preference",
  fits: (clause, { asks, setsTask }) => {
    const { verb, object, rest } = clause;
    // Beside a request, an interest is only the request's topic.
    const interested = !asks && !setsTask && verb === "am" && /^(?:\w+ )?interested in (?!\w+ing )/.test(object);
    if (!(interested || statesTaste(clause)) || REACTION.test(object) || isMomentary(clause)) return false;
    if (verb === "prefer") return rest.length > 0;
    if (praisesTopic(clause, asks) || /\b(?<!any )(?:more|better|less|especially)$/.test(object)) return false;
    const firm = /^(?:avoid|refuse|dislike|hate|despise)$/.test(verb) || isNegated(clause);
    return (firm || !isVague(clause)) && (hasSubstance(clause) || hasActivity(clause) || SEASON_OR_DAY.test(object));
  },
};

const NAMES_FAVOURITE = pattern`\b(?:my|our) (?:\S+ ){0,2}(?:(?:favou?rite|fave?|preferred|go-to)
  [ ](?!(?:is|are|part|one|so|too|moment|scene)\b)\w|preference)`;

/** "My favourite tea is oolong", "Oolong is my favourite tea". */
export const favourite: Rule = {
  type: "preference",
  confidence: 0.85,
  tag: "preference",
  fits: ({ words, verb, tense, tokens, rest, subject }) =>
    ((BE.has(verb) && tense !== "past") || /^(?:changed|used)$/.test(verb)) &&
    NAMES_FAVOURITE.test(words) &&
    rest.length > 0 &&
    (tokens.some(isConcrete) || subject.length > 2),
};

const AFFECTS = pattern`^(?!i )(?:\S+ ){1,5}?(?:(?:do|does) not agree with me|(?:is|are) not (?:\w+ly )?(?:my thing|my cup of tea|for me)$|
  gives? me (?:an? )?(?:\w+ )?(?:migraines?|headaches?|hives|rash|heartburn|anxiety|nightmares|cramps)|
  makes? me (?:\w+ )?(?:anxious|nauseous|\w*sick|dizzy|ill|sneeze|itch\w*|jittery|uncomfortable)|
  (?:upsets?|triggers?) my \w+|(?:is|are) what i (?:prefer|like|love)|(?:do|does) not (?:interest|appeal to) me|is (?:my|our) (?:\w+ ){0,2}priority|keeps? me (?:up|awake)|(?:terrif(?:y|ies)|scares?|bores?) me)`;

/** "Dairy gives me migraines", "Horror films aren't my thing". */
export const sensitivity: Rule = {
  type: "preference",
  confidence: 0.75,
  tag: "preference",
  fits: ({ words, tokens }) => AFFECTS.test(words) && !words.startsWith("the ") && tokens.slice(0, 3).some(isConcrete),
};
