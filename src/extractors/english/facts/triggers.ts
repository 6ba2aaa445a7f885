import type { Category, MemoryType } from "../../types.js";
import { DATE, ROUTINE } from "../lexicon.js";
import { anyOf, pattern } from "../patterns.js";

/** What the rest of the message says about how to read a sentence. */
export interface Surroundings {
  isUser: boolean;
  /** The message sets a piece of work. */
  setsTask: boolean;
  /** The message asks something. */
  asks: boolean;
  /** The message is a few sentences at most, not an essay or a story. */
  brief: boolean;
  /** The message is an assistant's account of the world, not of the user or their work. */
  lectures: boolean;
  /** The message holds code or logs. */
  hasCode: boolean;
  /** The sentence opens or closes the message. */
  atEdge?: boolean;
}

/** A family of set phrases with which a speaker marks a statement as worth keeping. None needs tagging. */
export interface Trigger {
  tag: string;
  confidence: number;
  /** Default: read from the statement. */
  type?: MemoryType;
  /** Where in the sentence the statement starts, if the sentence is of this family. */
  find(sentence: string, surroundings: Surroundings): number | undefined;
}

/** The statement is what follows the phrase. */
const after = (phrase: RegExp, sentence: string) => phrase.exec(sentence)?.[0].length;
/** The phrase is part of the statement. */
const whole = (phrase: RegExp, sentence: string) => (phrase.test(sentence) ? 0 : undefined);

const NOTING = "i(?:'ll| will|'ve| have)(?: also)? (?:remember|noted?|keep in mind|ma[kd]e a note|recorded|saved)";
const WILL_NOTE = pattern`^${NOTING}(?: (?:that|this): ?| that |: ?|
  [ ](?=(?:you|your|the|we|our)\b.* (?:is|are|prefer|like|use|want|have|live|work)s?\b)| (?=you(?:'re|'ve| \w+) ))`;
const NOTE_LABEL = pattern`^(?:(?:noted|recording|note to self|lesson learn(?:ed|t)|for future reference)(?:\*\*)?(?::(?:\*\*)?| [-–—]) ?|
  (?:noted|noting|recording) that |noted, (?=your?\b)|for future reference, )`;
const USER_NOTE = /^(?:(?:please )?note that |(?:please )?note: )/i;
const REMEMBERS_WHOLE = /^i(?:'ll| will) remember (?:your|to) \S+ \S/i;

/** "I'll remember that…", "Noted: …", "Recording: …". */
export const note: Trigger = {
  tag: "noted",
  confidence: 0.9,
  find: (sentence, { isUser, setsTask, brief }) => {
    const start = after(NOTE_LABEL, sentence) ?? after(WILL_NOTE, sentence);
    if (!isUser) return start ?? whole(REMEMBERS_WHOLE, sentence);
    return start ?? (brief && !setsTask ? after(USER_NOTE, sentence) : undefined);
  },
};

const PREFERENCE_LABEL = /^(?:user )?preference(?:\*\*)?:(?:\*\*)? ?/i;
const USER_PREFERS = /^(?:the )?user (?:\w+ly |also )?prefers /i;
const PREFERS = /^(?:you (?:(?:\w+ly|also|still|don't|do not) )?|i )prefer (?!not to (?:say|answer))/i;
const KNOWS_PREFERENCE =
  /^(?:i (?:know|see|understand|remember)(?: that)?|you (?:mentioned|said|told me)(?: that)?) (?=you prefer )/i;
const GUESSING = /\bprobably|\bpossibly|\bi (?:guess|think|assume|suspect)\b/i;

/** "Preference: …", "The user prefers…", and from an assistant "You prefer…" and "I prefer…". */
export const statedPreference: Trigger = {
  tag: "preference",
  type: "preference",
  confidence: 0.85,
  find: (sentence, { isUser, brief }) => {
    const start = after(PREFERENCE_LABEL, sentence) ?? whole(USER_PREFERS, sentence);
    if (start !== undefined || isUser || !brief || GUESSING.test(sentence)) return start;
    return whole(PREFERS, sentence) ?? after(KNOWS_PREFERENCE, sentence);
  },
};

const DECISION_LABEL = pattern`^(?:(?:final )?decision|decided|the decision is|(?:we're|we are) agreed)(?:\*\*)?:(?:\*\*)? ?`;
const DECISION_IS =
  /^(?:(?:the|our) (?:final )?decision (?:is|was) \S|(?:it was )?decided (?:to|on|that|against) (?!.*\b(?:today|tonight)\b))/i;
const WE_DECIDED = pattern`^(?:(?:after|based on|in the end|as|following|for|today|yesterday|together)\b[^,]{0,80}, )?
  (?:we|i|you|the team)(?:'ve| have| has)? (?:also |finally )?(?:decided|agreed) (?:to|on|that|against|not to) `;

/** "Decision: …", "The decision is to…", and from an assistant "We decided…". */
export const statedDecision: Trigger = {
  tag: "decision",
  type: "decision",
  confidence: 0.85,
  find: (sentence, { isUser, brief, atEdge }) => {
    const start = after(DECISION_LABEL, sentence);
    // Deep in a long message these words belong to a story or a draft.
    if (start !== undefined || !(brief || atEdge) || /\bis (?:yours|up to|an? |not )/.test(sentence)) return start;
    return whole(DECISION_IS, sentence) ?? (isUser ? undefined : whole(WE_DECIDED, sentence));
  },
};

const CHOOSES_FROM_LIST = /^i prefer (?:th(?:is|at|ese|ose)|it|the (?:first|second|third|last|other|former|latter))\b/i;

/** The category of a user's clause that opens with "I prefer…" or "We decided…". Such a clause is always kept. */
export function setCategoryOf(clause: string): Category | undefined {
  if (WE_DECIDED.test(clause)) return "decision";
  return PREFERS.test(clause) && /^i /i.test(clause) && !CHOOSES_FROM_LIST.test(clause) ? "taste" : undefined;
}

const KEEP = "(?:remember|(?:don'?t|do not|never) forget|(?:keep|bear) in mind|(?:make|take) a note)";
const POLITELY = "(?:(?:please|pls|just|always|(?:can|could|will|would) you|i (?:want|need) you to) ){0,3}";
const SAVE_THIS = pattern`^${POLITELY}(?:save|store|note|remember|memori[sz]e|don'?t forget) (?:this|these|that|the following)
  (?: (?:facts?|notes?|down|please|for (?:later|next time|future reference|me)|to memory|about me)){0,2}(?::| [-–—]|,|\W*$) ?`;
const KEEP_THAT = pattern`^${POLITELY}${KEEP}(?: that |[:,] ?| (?!(?:to|when|how|what|why|where|who|me|about|if|of|i told you (?:they|he|she|it|about))\b))`;
const KEEP_TO = pattern`^${POLITELY}${KEEP} (?:to|about) `;
const ADVICE = /\b(?:may|might|can|could|important|essential|key to|should|it's)\b/i;

/** Names a time, a number or a thing, as general advice does not. */
const isSpecific = (words: string) => /\d|\S [A-Z]\w|\w[_/.]\w/.test(words) || DATE.test(words) || ROUTINE.test(words);

/** "Remember that…", "Save this: …", "Don't forget…", "Keep in mind…". */
export const saveRequest: Trigger = {
  tag: "user-requested",
  confidence: 0.95,
  find: (sentence, { isUser, brief, setsTask }) => {
    const saved = after(SAVE_THIS, sentence);
    const start = saved ?? after(KEEP_THAT, sentence) ?? whole(KEEP_TO, sentence);
    if (start === undefined) return undefined;
    const statement = sentence.slice(start);
    if (!isUser) {
      // An assistant ends much advice with these words.
      const definite = saved !== undefined || isSpecific(statement) || /^(?:the|our|we|all) /i.test(statement);
      return brief && definite && !ADVICE.test(statement) && !/^remember,/i.test(sentence) ? start : undefined;
    }
    if (/^(?:just )?remember,/i.test(sentence) && /\b(?:your?|we all|life)\b/i.test(statement)) return undefined;
    if (/\b(?:i|im|my|we|our)\b/i.test(statement)) return start;
    // "Remember the Alamo" names a thing and says nothing of it.
    if (setsTask || /^the \w+(?: \w+)?\W*$/i.test(statement)) return undefined;
    if (start === 0)
      return /\d/.test(statement) ||
        DATE.test(statement) ||
        ROUTINE.test(statement) ||
        /\b(?:always|never)\b/i.test(statement)
        ? 0
        : undefined;
    const advises = !brief || /\byour?\b|\bit's\b/i.test(statement);
    return !advises || saved !== undefined || /\b(?:remember|forget) that\b/i.test(sentence) ? start : undefined;
  },
};

const PAIR =
  /^(?<key>\p{L}[\p{L}\p{N}_.'/-]{0,40}(?: [\p{L}\p{N}_.'/-]{1,30}){0,3})(?:\*\*)?(?::(?:\*\*)? | = |(?<=[A-Z_]{3})=)(?<value>\S.{0,119})$/u;
/** Labels of a part of the text or of an exercise, which name no property of anything. */
const RHETORICAL_KEY = pattern`\b${anyOf(`actual, answer, caption, conclusion, context, correction, e\\.g, edit, error,
  example, expected, explanation, fact, fyi, hint, idea, ingredients, input, instructions?, issue, note, option, output,
  problem, prompt, ps, query, question, reason, response, result, sentence, sentiment, solution, step, summary, task,
  text, thing, tip, title, tl;?dr, todo, tone, topic, update, vibe, warning, i, you, we, it, this, that, here, is, are, was, please,
  and, but, so, like, what, how, why`)}\b`;
const NO_VALUE =
  /^(?:i|we|my|you|it|this|that|oh|hello|hi|yes|no)\b[ ,]|^\*\w+ |^"Qq{40}|[(=]\S*[;,]$|\w\(|^[^\p{L}\p{N}]*$|:$/iu;
const MAX_VALUE_WORDS = 10;

/** "Staging port: 5433", "region = eu-west-1". */
export const keyValue: Trigger = {
  tag: "fact",
  type: "fact",
  confidence: 0.7,
  find: (sentence, { isUser, setsTask, brief, asks, hasCode, lectures }) => {
    if (!/[:=]/.test(sentence) || setsTask || (asks && isUser) || hasCode || lectures || !brief) return undefined;
    const { key = "", value = "" } = PAIR.exec(sentence)?.groups ?? {};
    if (key.length < 2 || RHETORICAL_KEY.test(key) || NO_VALUE.test(value)) return undefined;
    return value.split(" ").length <= MAX_VALUE_WORDS ? 0 : undefined;
  },
};

/** Every sentence of these families holds one of these, so others need not be tried against each. */
export const TRIGGER_CUE =
  /[:=]|remember|\bnot(?:e|ed|ing)\b|record|\bsave|store|memori[sz]e|forget|in mind|prefer|deci[ds]|agreed|future reference|lesson/i;

/** The first that finds a statement decides. */
export const TRIGGERS = [note, statedDecision, statedPreference, saveRequest, keyValue];
