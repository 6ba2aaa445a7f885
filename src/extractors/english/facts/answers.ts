// A short answer stands alone only with its question.

import { wordSet } from "../patterns.js";
import { leadInLength } from "../trimming.js";
import { capitalised } from "./wording.js";

const YES = wordSet("yes yeah yea yep yup ya yah aye correct definitely absolutely indeed sure mhm");
const NO = wordSet("no nope nah naw never");

/** "Are you…?", "Does your son…?": the auxiliary, the subject and the rest. */
const POLAR = /^(are|do|have|can|were|did) you (.+)$|^(is|does|has|can) (your [\p{L}-]+) (.+)$/iu;
/** With a choice or a list, a yes does not say which part holds. */
const OPEN_ENDED = /\b(?:or|any\w*|ever|either)\b|,/i;

/** Whether the words are a bare yes or no, and which. */
export function polarityOf(words: string): "yes" | "no" | undefined {
  const word = /^\W*(\p{L}+)\W*$/u.exec(words)?.[1]?.toLowerCase() ?? "";
  return YES.has(word) ? "yes" : NO.has(word) ? "no" : undefined;
}

const asked = (question: string): string => capitalised(question.slice(leadInLength(question)));

/** What a bare yes or no to the question states, where grammar alone says so. */
export function restatedAnswer(question: string, answer: string): string | undefined {
  const polarity = polarityOf(answer);
  if (!polarity) return undefined;
  const isYes = polarity === "yes";
  const [, own, ownRest, other, subject = "I", otherRest] = POLAR.exec(asked(question).replace(/\W+$/, "")) ?? [];
  const [auxiliary, rest] = [(own ?? other)?.toLowerCase(), ownRest ?? otherRest];
  if (!auxiliary || !rest || OPEN_ENDED.test(rest)) return undefined;
  const verb = auxiliary === "are" ? "am" : auxiliary === "were" ? "was" : auxiliary;
  const ended = !isYes && /\bstill /.test(rest);
  const middle = isYes ? (verb === "do" ? "" : ` ${verb}`) : ` ${verb} not`;
  const statement = `${subject}${middle} ${rest.replace(/\bstill /, "")}${ended ? " any more" : ""}`;
  return statement
    .replace(/\byourself\b/gi, "myself")
    .replace(/\byour\b/gi, "my")
    .replace(/\byou\b/gi, "me");
}

export const quotedExchange = (question: string, answer: string): string => `${asked(question)} ${capitalised(answer)}`;
