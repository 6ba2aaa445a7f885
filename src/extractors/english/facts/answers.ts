// A short answer stands alone only with its question.

import { wordSet } from "../patterns.js";
import { leadInLength } from "../trimming.js";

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

/** What a yes or no to the question states, where grammar alone says so. */
function restated(question: string, isYes: boolean): string | undefined {
  const [, own, ownRest, other, subject = "I", otherRest] = POLAR.exec(question.replace(/\W+$/, "")) ?? [];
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

/** The note that an answer makes: a plain statement if that is no guess, and else the exchange as it was. */
export function withQuestion(question: string, answer: string): string {
  const asked = question.slice(leadInLength(question)).replace(/^./, (letter) => letter.toUpperCase());
  const polarity = polarityOf(answer);
  const capitalised = answer.replace(/^[a-z](?=[a-z']*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
  return (polarity && restated(asked, polarity === "yes")) ?? `${asked} ${capitalised}`;
}
