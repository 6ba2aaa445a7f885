// The talk around an agent's work: what steers it, what narrates it, and what explains it.

import { cutSentences, sentencesOf } from "../text/restating.js";

const STEERING = new Set(
  `y yes yep yeah no nope ok okay k sure fine good great nice cool perfect right alright thanks thank you please pls
  go ahead on for do it that this these those them all both again try retry continue proceed resume keep going carry
  next stop wait undo revert commit push merge amend ship lgtm looks sounds to me and then now the a changes change
  everything fix apply done finish up let's lets let us can could just one more time same approved agreed works worked
  still not didn't doesn't work broken failing nothing is that's it's so too as well first second option with rest
  excellent awesome job`.split(/\s+/),
);
const MAX_STEERING_WORDS = 8;

/** Whether a prompt only tells the agent to go on, stop or commit, and so is about nothing but the turn before. */
export function isSteering(prompt: string): boolean {
  const words =
    prompt
      .slice(0, 200)
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[\p{L}\p{N}']+/gu) ?? [];
  return words.length <= MAX_STEERING_WORDS && words.every((word) => STEERING.has(word) || /^\d\d?$/.test(word));
}

const OPENERS = "(?:(?:ok(?:ay)?|good|great|perfect|excellent|now|next|first|then|finally|also|and|but|so)[,!]? )*";
const LEAD_IN = new RegExp(
  `^${OPENERS}(?:let me\\b|let['’]s\\b|I['’]ll\\b|I will\\b|I['’]m going to\\b|I (?:also |still |just )?need to\\b)`,
  "i",
);
const CHEER =
  /^(?:ok(?:ay)?|good|great|perfect|excellent|done|I see(?: the \w+(?: now)?)?|(?:now I|I now) (?:understand|see)(?: the \w+)?|you['’]re (?:absolutely )?right)[.!:]*$/i;

/** Whether a sentence of an agent's only announces its next step, or cheers the last. */
export const isLeadIn = (sentence: string): boolean =>
  CHEER.test(sentence) || LEAD_IN.test(sentence) || /^now\b.*:$/i.test(sentence);

export const withoutLeadIns = (text: string): string => cutSentences(text, isLeadIn);

const PASTED = /<pasted_content\b[^>]*>.*?<\/pasted_content\b[^>]*>|^ {0,3}```.*?(?:^ {0,3}```|$(?!\n))/gms;
/** Hosts leave these where the user broke a line or attached an image. */
const MARKS = /\\$|\[Image #\d+\]/gm;
const DIFF = /^diff --git .*/ms;
const MACHINE_LINE =
  /^(?: {2,}|\t)(?![-*\d])|^\s*(?:at \S+ \(|File "|Traceback|[$>#] |[{}[\]<│|+]|[-=_*]{4}|\d+ *[|│]|\d{4}-\d\d-\d\d[T ]\d|E {2})|\.\w{1,5}[:(]\d+|^\S+:\d+$|^\S+ v\d+\.\d+\.\d+$|[;{}]$|\b(?:PASSED|FAILED|WARN|INFO|DEBUG|ERROR)\b|^\w*(?:Error|Exception)\b/;
const MIN_DUMP_LINES = 3;

/** What a person typed, without the code, logs and traces that they pasted. */
export function withoutDumps(text: string): string {
  const lines = text.replace(PASTED, "").replace(DIFF, "").replace(MARKS, "").split("\n");
  const isMachine = lines.map((line) => MACHINE_LINE.test(line.slice(0, 500)));
  if (isMachine.filter(Boolean).length < MIN_DUMP_LINES) return lines.join("\n").trim();
  const [first, last] = [isMachine.indexOf(true), isMachine.lastIndexOf(true)];
  // Between the first and the last line of a dump, only a line that reads as a sentence is the person's.
  const isProse = (line: string) => /^\p{L}[\p{L}'’,]*(?: [\p{L}'’,.?!]+){4}/u.test(line);
  return lines
    .filter((line, at) => at < first || at > last || (!isMachine[at] && isProse(line)))
    .join("\n")
    .trim();
}

const CAUSE =
  /\b(?:root cause(?: is| was| here is)|(?:issue|problem|bug|cause|culprit|reason|error|failure) (?:is|was)(?: that| caused| due| the| an?)|(?:is|was|were|are) (?:caused by|due to)|(?:fail(?:s|ed|ing)|broke|crash(?:es|ed)|happen(?:s|ed)|occur(?:s|red)|threw|throws) because|(?:comes|came|stems|stemmed) from \w+ing|turn(?:s|ed) out)\b|\b(?:root cause|(?:issue|problem|bug|cause|culprit|reason) (?:is|was)|found (?:it|the (?:issue|problem|bug|cause)))(?::| [-–—]) \S|^(?:- )?(?:the )?(?:cause|problem|issue): \S/i;
const GUESS = /\b(?:might|may|maybe|could(?! not)|probably|likely|perhaps|seems?|if|whether|let me)\b|[?:]$/i;
const CAUSE_HEADING = /^(?:#+ )?((?:the )?(?:root )?cause):?[ \t]*\n\s*(?:[-*] )?/gim;

/** The sentences in which an agent says for certain why something was broken. */
export const causesIn = (text: string): string[] =>
  sentencesOf(text.replace(PASTED, "").replaceAll("**", "").replace(CAUSE_HEADING, "$1: ")).filter(
    (sentence) => sentence.length > 30 && CAUSE.test(sentence) && !GUESS.test(sentence),
  );

/** A message without an agent's lead-ins, or without a user's pasted dumps. */
export const withoutNarration = ({ role, text }: { role?: string; text: string }): string =>
  role === "assistant" ? withoutLeadIns(text) : withoutDumps(text);
