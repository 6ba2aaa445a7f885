// The set phrases by which a prompt says what kind of answer it wants.
import { MONTH_NAME } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import { termsOf } from "../../extractors/text/terms.js";

export const HOW_IT_WORKS = /\bhow (?:do|does|did) (?!I\b|we\b).{1,80} work\W{0,3}$/i;
export const ABOUT_ME = /\babout (?:me|myself)\b|\bwho am I\b/i;
export const ABOUT_THEM = /\babout\b|\bwho(?: is|['’]s)\b|^\S+$/i;
export const ABOUT_ASKING = /\b(?:ask(?:ed)?|questions?)\b/i;

export const ASKS = {
  time: /\b(?:when|how long|how many (?:days|weeks|months|years)|(?:what|which) (?:day|date|month|year|time))\b/i,
  amount: /\bhow (?:many|much|long|often|old|far)\b|\b(?:total|number of|price|cost)\b/i,
  name: /\b(?:where|who|which|names?|called|titles?)\b/i,
  method: /\bhow (?:to|(?:do|can|should) (?:I|we|you))\b/i,
  assistant: pattern`\b(?:you(?:'ve|'d| had| have| \w+ly| also)? (?:\w+ed|said|told|gave|wrote|made|sent|came up)|did you|
    your (?:\w+ )?(?:answer|advice|suggestion|recommendation|reply|response|list)|
    (?:our|previous|last|earlier) (?:\w+ )?(?:chat|conversation|discussion)\b|we (?:discussed|talked))`,
  /** How something developed over time. */
  overview: pattern`\b(?:(?:in (?:what|which)|the) (?:order|sequence) (?:in which|that|of|did|I|we)|chronological\w*|over time|
    (?:throughout|across|over) (?:all )?(?:our|my|these) (?:\w+ )?(?:conversation|chat|session|discussion)s|
    (?:timeline|recap|history) of (?:my|our|how)|
    how (?:has|have|did|my|our)\b[^.?!]{1,120}\b(?:develop|evolv|progress|unfold)(?:e|ed)?|
    summar(?:y|i[sz]e)\b[^.?!]{0,40}\b(?:how (?:I|my|we|our)|(?:my|our) progress|(?:I|we)['’]ve))\b`,
};

/** The words that frame a request for an overview, and say nothing of its subject. */
export const OVERVIEW_TERMS = termsOf(`
  order sequence chronological chronologically timeline recap history summary summarize overview comprehensive list walk
  develop evolve progress unfold change throughout session aspect topic item stage step key main major brought`);

const THEN = String.raw`use to|before|previously|originally|at first|last year|back then|in (?:${MONTH_NAME}|\d{4})`;
const PAST = pattern`\b(?:(?:did|was|were)\b[^.?!]{1,60}\b(?:${THEN})|(?:I|we|he|she|they) used to|(?:my|our) (?:previous|former))\b`;

/** Whether a prompt wants what has been superseded, as "where did I live before?" and "how has it developed?" do. */
export const asksAboutThePast = (prompt: string): boolean =>
  [PAST, ASKS.overview].some((cue) => cue.test(prompt.slice(-2000)));
