import { CLOCK_TIME, DATE, PASSING_STATES, ROUTINE, TODAY, VAGUE_NOUNS } from "../lexicon.js";
import type { Clause } from "../parse.js";
import type { Token } from "../tagger.js";
import { isConcrete, isDetail, isName, isNoun } from "../tokens.js";

export const mentions = (tokens: Token[], words: ReadonlySet<string>) => tokens.some(({ word }) => words.has(word));

/** After the verb comes a noun that names something in particular. */
export const hasSubstance = ({ rest }: Clause) => rest.some((token) => isConcrete(token) || isName(token));
/** After the verb comes a name, a number or an identifier. */
export const hasDetail = ({ rest }: Clause) => rest.some(isDetail);

const LIGHT_VERB = /^(?:be|being|do|doing|go|going|get|getting|have|having|know|think|say|see|hear|try|trying|make)$/;
const isActivity = ({ pos, word }: Token) => pos === "VERB" && !LIGHT_VERB.test(word);
/** After the verb comes another that means something alone: "I like to swim". */
export const hasActivity = ({ rest, object }: Clause) => rest.some(isActivity) || /\b(?:get|getting) up\b/.test(object);

export const isNegated = ({ helpers }: Clause) => helpers.includes("not") || helpers.includes("never");
export const isScheduled = ({ object }: Clause) => DATE.test(object) || ROUTINE.test(object) || CLOCK_TIME.test(object);
export const isRoutine = ({ words, helpers }: Clause) =>
  ROUTINE.test(words) || helpers.some((word) => /^(?:always|never|often|rarely)$/.test(word));

const RIGHT_NOW =
  /\b(?:right now|for now|rn|(?<!a )later|so far today|in the meantime|in a (?:little )?(?:bit|minute|second))\b/;
export const isMomentary = ({ words }: Clause) => TODAY.test(words) || RIGHT_NOW.test(words);

const DEGREE = /^(?:not|pretty|super|so|kinda|all|more|most|too|both)$/;

/** The first word after the verb that is no matter of degree: "tall" in "I am not very tall". */
export function complementOf({ rest }: Clause): Token | undefined {
  return rest.find(({ pos, word }) => !DEGREE.test(word) && (pos !== "ADV" || PASSING_STATES.has(word)));
}

const MEASURE = /^(?:lots?|couple|bunch|tons?|plenty|kinds?|sorts?|types?|bit|variety|number)$/;

/** The last noun of the first noun phrase after the verb: "cars" in "I have a lot of model cars in a box". */
export function objectHead({ rest }: Clause): Token | undefined {
  return rest.find((token, index) => {
    const next = rest[index + 1];
    return isNoun(token) && !(next && (isNoun(next) || (next.word === "of" && MEASURE.test(token.word))));
  });
}

const UNNAMED_KINDS = /\b(?:different|various|new things|some (?:new|other))\b/;

/** What the verb acts on is an abstraction or a part of the conversation: "I enjoy the challenge of…". */
export function isVague(clause: Clause): boolean {
  const head = objectHead(clause);
  if (!head || hasDetail(clause)) return false;
  const concrete = clause.rest.filter(isConcrete).length;
  if (UNNAMED_KINDS.test(clause.object) && !/\b(?:like|such as|including)\b/.test(clause.object)) return concrete < 3;
  const before = clause.rest.slice(0, clause.rest.indexOf(head));
  if (!VAGUE_NOUNS.has(head.word) || before.some(isConcrete) || before.some(isActivity)) return false;
  return before[0]?.word === "the" || concrete < 2;
}
