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
