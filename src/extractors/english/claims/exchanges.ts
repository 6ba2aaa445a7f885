import { parseClause } from "../parse.js";
import { anyOf, pattern } from "../patterns.js";
import { leadInLength, lengthWithoutTail } from "../trimming.js";
import { withoutCues } from "./cues.js";
import { lacksSubject } from "./frame.js";
import { firstPhrase, isNamed } from "./wording.js";

const YES = pattern`^${anyOf("yes, yeah?, yep, yup, sure, correct, right, of course, i (?:do|am)(?! ?\\w), still")}\b[,.! ]*`;
const NO = pattern`^${anyOf("not any ?more, no longer, no(?! (?:idea|clue|thanks|way|one|worries|problem)), nope, nah")}\b[,.! ]*`;
const YES_OR_NO = /^(do|does|are|is|have|did) (you|your \w+(?:'s \w+)?|the \w+) (.+)/i;
const STILL_THERE = /^are you still (in|at) (.+)/i;

/** A question that asks for a value, and the statement that the value completes. */
const OPEN_QUESTIONS: [RegExp, string][] = [
  [/^where (?:do you live|are you (?:living|based))$/i, "you live in"],
  [/^(?:where|who) (?:do you work|are you working)(?: for)?$/i, "you work at"],
  [/^what do you do(?: for (?:work|a living))?$/i, "you work as"],
  [/^what (?:car )?do you drive$/i, "you drive a"],
  [/^how old are you$/i, "you are"],
  [/^how many (\w+) do you have$/i, "you have _ $1"],
  [/^(?:what|which)(?: \w+){0,3}? (?:do|are) you (.+?)( for .+)$/i, "you $1 _$2"],
  [/^(?:what|which|who)(?: \w+){0,3}? do you (.+)/i, "you $1"],
  [/^(?:what|which|who)(?: \w+){0,3}? are you (.+)/i, "you are $1"],
  [/^where(?:'s| is) (.+)/i, "$1 is in"],
  [/^(?:what(?: time| day)?|which|who|when|how old)(?:'?s| is) (.+?)( called)?$/i, "$1 is$2"],
];

const asSpeaker = (words: string): string =>
  words
    .replace(/\byou are\b/gi, "I am")
    .replace(/\byou\b/gi, "I")
    .replace(/\byour\b/gi, "my");

function bare(sentence: string): string {
  const words = sentence.slice(leadInLength(sentence));
  return words.slice(0, lengthWithoutTail(words));
}

function isClause(words: string): boolean {
  const [first = ""] = words.split(",", 1);
  return (
    lacksSubject(first) ||
    (/^(?:i|we|my|our)\b/.test(parseClause(first).words) && parseClause(first).subject.length > 0)
  );
}

function answerToClosed([, verb = "", subject = "", rest = ""]: string[], answer: string): string[] {
  const said = withoutCues(rest);
  const [yes, no] = [YES.exec(answer)?.[0], NO.exec(answer)?.[0]];
  const more = bare(answer.slice((yes ?? no)?.length));
  const affirmed = asSpeaker(`${subject} ${/^do/i.test(verb) ? "" : `${verb.toLowerCase()} `}${said}`);
  if (!no) return yes ? [affirmed, more] : [answer];
  const wasSo = /\bstill\b/i.test(rest) || /more|longer/.test(no);
  const denied = `${asSpeaker(`${subject} ${verb.toLowerCase()} not ${said}`)}${wasSo ? " any more" : ""}`;
  if (more === "" || isClause(more)) return [denied, more.replace(/^it(?:'?s| is) /i, `${asSpeaker(subject)} is `)];
  // "No, Bristol now": a name or a figure takes the place of the one that was asked about.
  const slot = /^(.* (?:in|at|for|on|as|an?|use|using|drive|am|is)) /.exec(affirmed)?.[1];
  const [value] = firstPhrase(withoutCues(more).replace(/^(?:it'?s |in |at |on |an? )+/i, ""));
  const isValue = isNamed(value) || /\d|day$/.test(value) || /\b(?:now|these days)$/.test(more);
  return slot && isValue ? [denied, `${slot} ${value} now`] : [denied];
}

/** A question and its answer as statements: "What do you drive? 2017 Octavia." is "I drive a 2017 Octavia". */
export function answerTo(question: string, answer: string): string[] {
  const asked = bare(question)
    .replace(/\bu\b/g, "you")
    .replace(STILL_THERE, (all, preposition: string, place: string) =>
      isNamed(place) ? `do you still ${preposition === "in" ? "live" : "work"} ${preposition} ${place}` : all,
    );
  const closed = YES_OR_NO.exec(asked);
  if (closed) return answerToClosed(closed, answer);
  const words = bare(answer);
  const topic = withoutCues(asked);
  const [source, form = ""] = OPEN_QUESTIONS.find(([candidate]) => candidate.test(topic)) ?? [];
  if (!source || isClause(words) || NO.test(answer) || /\b(?:not|dunno|idk|depends|nothing|none|why)\b/i.test(words))
    return [answer];
  const [value = "", ...more] = words.replace(/^(?:(?:it|she|he)'?s |in |at )+/i, "").split(/,? (?=(?:it|she|he)'s )/);
  const statement = asSpeaker(topic.replace(source, form));
  const filled = statement.includes(" _") ? statement.replace(" _", () => ` ${value}`) : `${statement} ${value}`;
  return [filled.replace(/ a an? /i, " a ") + (topic === asked ? "" : " now"), ...more];
}
