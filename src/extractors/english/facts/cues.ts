// Tagging is most of what extraction costs, and most clauses state nothing. These tests read the bare words, and pass
// every clause that some rule could accept, but for openings that almost never yield.

import { DATE, ROUTINE, TODAY } from "../lexicon.js";
import { anyOf, pattern } from "../patterns.js";
import { mayOmitSubject } from "./ellipsis.js";
import { PERSONAL_VERBS, SHARED_VERBS } from "./rules/people.js";
import { KEPT_THINGS, STATUSES, WORK_NOUNS } from "./rules/world.js";

const SOFTENER = "(?: (?:also|just|really|so|do|totally|definitely|super|always|all))?";
const IDLE_WORD =
  anyOf(`it(?!(?:'s| is| was| will be) my (?!fav)| (?:only )?(?:took|cost) (?:me|us) ), its, that, thats, they, he, she, you, your, there, here, what, how, why,
  maybe, if, sounds, looks, seems, glad, hope, hopefully, congrats, appreciate, keep, take, can't wait, no worries`);
const IDLE_VERB =
  anyOf(`think, hope, guess, wonder, mean, agree(?! (?:to|on)), appreciate, feel(?! uncomfortable), felt,
  see(?! my| an? ), bet, wish, believe, should, could, might, told (?:you|u), hate to, prefer not to (?:say|answer),
  can't (?:wait|believe|imagine)`);
const IDLE_STATE = anyOf(`glad, curious, sure, not sure, sorry, excited, wondering, here, happy, grateful, stoked,
  writing to, looking(?! forward)`);
/** Openings that only lead into a request or answer the listener. */
const LEADING_ON = anyOf(`i(?:'d| would)${SOFTENER} (?:like|love)(?!.*\\b(?:some ?day|one day)), i've${SOFTENER} heard,
  i(?:'m| am| was)(?: also| actually| just)? (?:hoping|thinking(?!.*\\b(?:my|our|a new)\\b)), i thought,
  i'm(?: also| still| just)? trying to (?:find|figure|decide|plan|come|make|understand|create|get(?! pregnant))(?!.*\\bmy\\b),
  i(?:'ll| will)${SOFTENER} have to, i know (?:that|what|it|you|right), i need (?:some )?(?:help|advice),
  i(?: didn't| don't| dont)${SOFTENER} (?:know(?! how to)|think|mind|reali[sz]e|mean),
  i${SOFTENER} want(?:ed)? to (?:know|ask|see|make sure|understand|try), i can${SOFTENER} (?:see|imagine|tell|relate|understand),
  i'm (?:\\w+ly |also )(?:curious|excited|wondering|glad)(?!.*\\bmy\\b)`);
const IDLE_OPENING = pattern`^(?:${IDLE_WORD}|${LEADING_ON}|(?:i|we)${SOFTENER} ${IDLE_VERB}|i(?:'m| am| was)${SOFTENER} ${IDLE_STATE}|
  we can(?!'t|not| only)|i'll${SOFTENER} (?:check|try|give|keep|let|look|make sure))\b`;

const FIRST_PERSON = /\b(?:i|im|ive|we)\b/i;
const OWN = pattern`^(?:\S+ ){0,4}(?:my|our) |, (?:my|our) |\b(?:is|are|be(?:en)?|not|n't)(?: \w+){0,3} (?:my|our) |
  (?:took|cost|charged|gave|lent|sent|sold|bought|got|paid|offered|gives?|makes?|keeps?|with|for|interest|appeal to|terrif\w+|scares?|bores?) me\b|(?:upsets?|triggers?) my|^let'?s `;
const REPORT = pattern`\d|\w[_/@.]\w|\x60|\b(?:noon|midnight|two|three|four|five|six|ten|user|decided|agreed|chose|likes|loves|
  hates|prefers|enjoys|dislikes|avoids|doesn'?t|does not|turn(?:s|ed) out|til|root cause|the fix|culprit|workaround|
  was (?:caused|due))\b`;
const REPORT_WORDS = new Set([...WORK_NOUNS, ...STATUSES, ...KEPT_THINGS, ...PERSONAL_VERBS, ...SHARED_VERBS]);
const TIME = new RegExp([DATE, ROUTINE, TODAY].map(({ source }) => source).join("|"), "i");
const WORDS = /[a-z-]+/g;
const NAME_AFTER_VERB = / (?:is|are|uses?|in|on|at|by) [A-Z]/;

function mayReport(clause: string): boolean {
  if (REPORT.test(clause) || NAME_AFTER_VERB.test(clause)) return true;
  const words = clause.toLowerCase().match(WORDS) ?? [];
  return words.some((word) => REPORT_WORDS.has(word)) || TIME.test(clause);
}

/** Whether a clause is worth tagging. `reports` says whether one with no "I" or "my" counts in its message. */
export function mayState(clause: string, reports: boolean): boolean {
  if (!clause.includes(" ") || IDLE_OPENING.test(clause)) return false;
  return FIRST_PERSON.test(clause) || OWN.test(clause) || (reports && mayReport(clause));
}

const OF_SPEAKER = /\b(?:i|im|ive|we|my|our|me|us|mine|ours|let'?s)\b/i;

/** Whether a sentence is worth cutting into clauses. */
export const mayHoldStatement = (sentence: string, reports: boolean) =>
  OF_SPEAKER.test(sentence) || mayOmitSubject(sentence) || (reports && mayReport(sentence));
