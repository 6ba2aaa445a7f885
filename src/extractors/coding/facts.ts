// Facts that only the setting of a coding session shows to be worth keeping.

import type { ExtractedFact } from "../types.js";
import { causesIn, isSteering } from "./talk.js";

const CHOICE =
  /^(?:(?:ok(?:ay)?|yes|yeah|yep|fine|sure|alright|right|then|so)[,.!]? )*let['’]?s (?:just )?(?:(?:use|go with|go for|switch to|stick with|move to) ([^?\n]{2,80}?)|do ([\w@./+#-]{2,30}?))(?: then| instead)?[.!]?$/i;
/** "The first one" and "option B" mean nothing without the turn before. */
const POINTS_BACK =
  /^(?:the (?:first|second|third|last|other|former|latter)\b|(?:option|plan|step|phase|number)\b|(?:it|that|this|these|those|your|some|another)\b|\W*\w\W*$)/i;
const MAX_CHARS = 300;

const fact = (text: string, quote: string, fields: Partial<ExtractedFact> = {}): ExtractedFact => ({
  text,
  quote,
  type: "decision",
  category: "decision",
  tags: ["auto-extracted"],
  confidence: 0.8,
  ...fields,
});

/** Words that make a remark a rule, a decision or a fact of the project or the person, rather than a step of the task. */
const STANDING =
  /\b(?:always|never|from now on|going forward|by default|every time|whenever|before (?:you |every )?(?:commit|push|merg)\w*|prefer\w*|conventions?|policy|in this (?:repo\w*|project|codebase)|decid\w+|decision|chose|agreed|settled on|go(?:ing)? with|(?:we|i)(?:['’]ll| will|['’]re| are|['’]m)? (?:only |don['’]t |do not )?(?:us(?:e|ing)|deploy|host|target|support|follow)|(?:switch|migrat|mov)(?:ed|ing) (?:\w+ )?(?:from|to)|(?:deployed|hosted|runs|listens) (?:on|at|to|in)|on port|root cause|my name|i(?:['’]m| am) an?)\b|^(?:(?:please|ok(?:ay)?|no),? )?(?:(?:let['’]?s|don['’]?t|do not) )?(?:use|stick)\b|^run\b.* (?:with|using|via) /i;
/** Whether a message is one sentence that lays down a rule, and so sets no task. */
export const isRule = (text: string): boolean =>
  text.length <= 100 && !/[.!?;] +\S|\n/.test(text) && STANDING.test(text);

/** A short message that only states something is kept if the extractor is this sure of it. */
const ASIDE = { maxChars: 100, confidence: 0.84 };
const TROUBLE = /\b(?:not|no|fail\w*|errors?|broken?|wrong|should|needs?|just|still)\b|n['’]t\b|\?/i;

/**
 * Whether a fact will hold after the task. Most of what is said to a coding agent reads like a fact ("the footer
 * should be red") and is true for minutes. It stays in the messages, where `recall` finds it.
 */
export function outlastsTask({ text, tags, confidence }: ExtractedFact, message: string): boolean {
  if (tags.includes("user-requested") || STANDING.test(text)) return true;
  return message.length <= ASIDE.maxChars && confidence >= ASIDE.confidence && !TROUBLE.test(message);
}

/** A choice such as "ok, let's do vite". */
export function choicesIn(text: string): ExtractedFact[] {
  const [, used, done] = (text.length <= MAX_CHARS && CHOICE.exec(text)) || [];
  const chosen = used ?? done;
  return chosen && !POINTS_BACK.test(chosen) && !isSteering(chosen) ? [fact(`We chose ${chosen}.`, text)] : [];
}

/** What the user answered to the agent's question, or said in turning one of its calls down. */
export function rulingIn(text: string, question?: string): ExtractedFact[] {
  if (text.length > MAX_CHARS || (!question && (isSteering(text) || text.endsWith("?")))) return [];
  return [fact(question ? `${question} ${text}` : text, text)];
}

/** The agent's last statement of a root cause. */
export const rootCauseIn = (text: string): ExtractedFact[] =>
  causesIn(text)
    .filter((cause) => /\broot cause\b/i.test(cause) && cause.length <= MAX_CHARS)
    .slice(-1)
    .map((cause) =>
      fact(cause.replace(/^(?:[-*#]+|\d+\.) /, ""), cause, { type: "fact", category: "project", importance: 0.4 }),
    );
