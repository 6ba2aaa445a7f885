import { splitSentences } from "../../text/sentences.js";
import { firstChars } from "../../text/slices.js";
import { anyOf, pattern } from "../patterns.js";

/** A sentence, or a part of one that reads well alone. */
export interface Remark {
  text: string;
  isQuestion: boolean;
}

const MAX_REMARK_CHARS = 400;
const MAX_TRIMS = 4;

const INTERJECTION =
  anyOf(`ah+, oh+, aw+, um+, hm+, wow, whoa, woah, yay, hey, hi, hello, ok, okay, yeah, yea, yep, yup, yes, sure,
  well, so, and, but, plus, also, anyways?, btw, by the way, actually, honestly, basically, (?:ha){2}\\w*, lol, omg, thanks,
  thank you, congrats, cool, nice, great, awesome, definitely, absolutely, totally, exactly, indeed, of course, for sure,
  certainly, guess what, you know, i mean, in fact, as for me, speaking of which`);
const OPENING = pattern`^(?:${INTERJECTION}(?:[,!:]| [-–—]) *|(?:and|but|so|oh|yeah|lol|haha) (?=(?:i|we|my)\b)|[-*•>#]{1,6} +|\d{1,2}[.)] +)`;
const FORMULA = pattern`^(?:(?:hello|hi|hey|good (?:morning|afternoon|evening|night)|bye|goodbye|thanks|thank you)(?: \S+){0,2}$|
  as an ai\b|i (?:do not|don't) have personal|i apologi[sz]e|let me know if|feel free to|is there anything else|i hope (?:this|that|these) help)`;
const DASH = / [-–—] |; /;
const FENCED = /^ {0,3}(?:```|~~~)/;

function withoutCode(text: string): string {
  let fenced = false;
  const isProse = (line: string) => {
    if (!FENCED.test(line)) return !fenced;
    if (!line.includes("```", 6)) fenced = !fenced;
    return false;
  };
  return text.split("\n").filter(isProse).join("\n");
}

/** At most that many characters, cut between words where there are any, and marked as cut. */
export function shortened(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const head = firstChars(text, maxChars - 1);
  const space = head.lastIndexOf(" ");
  return `${space > maxChars / 2 ? head.slice(0, space) : head}…`;
}

/** The words without the interjections that open them and the names that they are addressed to. */
function trimmed(words: string, names: ReadonlySet<string>): string {
  let text = words.replace(/\s+/g, " ").replaceAll("**", "");
  for (let trims = 0; trims < MAX_TRIMS; trims++) {
    const [call = "", name = ""] =
      /^(?:(?:Hey|Hi|Thanks|Wow) )?(\S{1,30})(?:, |[!.]$)(?!\p{Lu}\p{Ll}+(?:,| and))/u.exec(text) ?? [];
    text = text.slice(names.has(name) ? call.length : (OPENING.exec(text)?.[0].length ?? 0));
  }
  return text.replace(/, (\S{1,30})([.!])$/, (all, name: string, stop: string) => (names.has(name) ? stop : all));
}

/** Gives the words a capital and a stop, but leaves "src/a.ts" and "iPhone" as they are. */
const asSentence = (text: string) =>
  text.replace(/^[a-z](?=[a-z]*[ ,'’])/, (letter) => letter.toUpperCase()) + (/[\p{L}\p{N}]$/u.test(text) ? "." : "");

/** A dash often joins a statement to a comment on it. Both halves must be able to stand alone. */
function halves(sentence: string): string[] {
  const parts = sentence.split(DASH);
  const standsAlone = (part: string) =>
    /^(?:i|we|my|it|its|that|they|he|she|you|such|so|what|how|talk about)\b/i.test(part);
  return parts.slice(1).every(standsAlone) ? parts : [sentence];
}

/** What a turn says, without its code. `names` are the speakers'. */
export function remarksOf(turn: string, names: ReadonlySet<string>): Remark[] {
  return splitSentences(withoutCode(turn))
    .flatMap(({ text }) => halves(shortened(text, MAX_REMARK_CHARS)))
    .map((words) => asSentence(trimmed(words, names)))
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && !FORMULA.test(text))
    .map((text) => ({ text, isQuestion: /[?？][^\p{L}\p{N}]{0,9}$/u.test(text) }));
}
