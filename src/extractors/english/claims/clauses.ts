import { splitSentences } from "../../text/sentences.js";
import { splitClauses } from "../clauses.js";
import { isPersonName } from "../lexicon/names.js";
import { parseClause } from "../parse.js";
import { pattern } from "../patterns.js";
import { isQuestion } from "../trimming.js";
import { answerTo } from "./exchanges.js";
import { type Frame, frameOf, lacksSubject } from "./frame.js";
import { isAttributeNoun } from "./identities.js";
import { paraphrase } from "./paraphrases.js";
import { firstPhrase, isNamed, respelt } from "./wording.js";

const MAX_FRAMES = 6;

/** A label that names no attribute. The statement follows it. */
const LABEL = /^(?:notes?|noted|fyi|important|reminder|preference|fact|gotcha|learned|rule|remember(?: that)?):? /i;
const PAIR = /^(?!(?:i|we|you) )([^:=,]{2,50}?)(?:: | ?= ?)(\S.*?)\.?$/i;
/** One word, a figure with its unit, a short name or a day. */
const VALUE = /^(?:\S+|\W?\d.{0,24}|\p{Lu}\S*(?: (?:at )?[\p{Lu}\d]\S*){1,3})$/u;

const SOMEONE = String.raw`^(?:n |and )?(?:they|s?he|doctor|doc|gp|(?:my|the) (?:new )?\w+|(?:dr\.?|doctor|nurse) [\w'-]+)(?:'ve|'s| have| has)?(?: just| now| finally)?`;
/** After a move or the sale of a home, where one is "now" is where one lives. */
const NOW_IN = pattern`(?<=^|[.!,] )((?:(?:i|we)(?:'?ve| have)? )?(?:just |finally )?
  (?:moved(?: house| home)?|sold (?:up|(?:the|my|our) (?:house|flat|apartment|condo|place))))[,:;.! -]+(?:and |so )?(?=[^.!?]*\bnow\b)
  (?:now )?(?:(?:i'?m|i am|we'?re|we are|am|are) )?(?:now )?in (?![^.!?]*(?:\?|\b(?:for|until|till|hotel)\b))`;

/** Sentences whose grammar the parser does not follow, and the same in plain order. */
const REORDERINGS: [RegExp, string][] = [
  [/\b(name|number|address|email|birthday)'s\b/i, "$1 is"],
  [/^(?:the |our )?(?:final )?decision(?: is| was|:)(?: to)? |^let'?s |^decided: /i, "We decided to "],
  [/^(?:i|we)(?:'ve| have)? (?:decided|agreed) (?:that |(?=(?:the|our|we) ))/i, ""],
  [
    /\b(?:(?!we )((?:my )?\w+) (?:and|n|&) (?:i|me)|me (?:and|n|&) ((?:my )?\w+))(?:'ve| have)? (?:just )?(?:broke|broken|split) up/i,
    "I broke up with $1$2",
  ],
  [/\bit(?:'?s| is| was) ((?:my |our )?\w+) (?:who|that)'?s /i, "$1 is "],
  [/\bit(?:'?s| is| was) ((?:my |our )?\w+) (?:who|that) /i, "$1 "],
  [pattern`${SOMEONE} (?:switched|changed|moved|swapped) me (?:from|off) (.+?) (?:to|onto) `, "I switched from $1 to "],
  [
    pattern`${SOMEONE} (?:took|taken) me off (.+?)(?:,? and (?:put|started) me on (.+?))?(?: instead)?[.!]*$`,
    "I came off $1; I am on $2",
  ],
  [/^its (?=an? )/i, "It is "],
  [/^(?:so )?no (?:more )?(\S+(?: trip)?) (?:any ?more|after all|this (?:year|yr)|for (?:me|us))\W*$/i, "$1 is off"],
  [
    /^(i|we)(?:'ve| have)? (?:changed|switched) (?:jobs?|companies|employers)[,:;]? (?:and )?(?:now )?i(?:'?m| am| work) (?:now )?(?:at|with|for) /i,
    "I now work at ",
  ],
  [/^(i|we)(?:'ve| have)? moved(?: house)?[,:;]? (?:and )?(?:i'?m|i am|we'?re|we are) in /i, "$1 now live in "],
];
/** What joins two verbs of one subject, where `splitClauses` leaves them together. */
const SECOND_VERB =
  /,? (?:and|but)(?: then)? (?=\S)|: (?=I |[Ww]e |\p{Lu}\p{Ll}+ )| to (?=join )|, (?:then )?(?=(?:started|began|joined|moved|took|got|bought|went|became) )/gu;
const CORRECTION =
  /(?:,(?: and)? not (?!only|just|yet|really|sure|too|that|much)|(?<!\b(?:is|are|was|s)) not (?=me$|(?:the )?\d+\w*$|\w+days?$)(?<=\b(?:is|are|its|'s) .+))((?:\S+ ){0,2}\S+)$/i;
const PARTNER_NAMED = /^my (?:boyfriend|girlfriend|bf|gf|partner),? (?!left|died|quit)(\p{L}+)\W*$/iu;
const OBJECT_PRONOUN = pattern`(?<=^\S+ (?:\S+ ){0,2})(?:it|them|there|him|her)(?= (?:to|for|in|on|last|this|yesterday|today|up|off|away)\b|$)`;

function pairFrame(sentence: string): Frame | undefined {
  const [, key = "", value = ""] = PAIR.exec(sentence) ?? [];
  if (!key || /\b(?:is|are|news|update|correction)\b/i.test(key) || !(isAttributeNoun(key) || VALUE.test(value)))
    return undefined;
  const frame = frameOf(`It is ${value}`);
  return frame && { ...frame, subject: key, isPair: true };
}

/** A clause cut before each further verb, with its subject said again. */
function byVerb(text: string): string[] {
  for (const { 0: joint, index } of text.matchAll(SECOND_VERB)) {
    const [before, after] = [text.slice(0, index), text.slice(index + joint.length)];
    if (joint.startsWith(":")) return [before, ...byVerb(after)];
    const clause = lacksSubject(before) ? `I ${before}` : before;
    const { subject, tense } = parseClause(clause);
    if (subject.length === 0 || /progressive/.test(tense) || !(lacksSubject(after) || /^(?:are|is|am) /.test(after)))
      continue;
    if (/^, (?:then )?$/.test(joint) && !/^(?:past|perfect)$/.test(tense)) continue;
    const verbs = joint === " to " && tense !== "present" ? after.replace("join", "started at") : after;
    if (joint === " to " && !/\b(?:left|quit) /.test(before)) continue;
    return [before, ...byVerb(`${clause.slice(subject[0]?.start, subject.at(-1)?.end)} ${verbs}`)];
  }
  return [text];
}

/** Puts what the frame before was about in place of a pronoun. */
function resolve(frame: Frame, before: Frame): void {
  const [object = ""] = firstPhrase(before.predicate.replace(/^\S+ (?:(?:in|at|for|to|with) )?/, ""));
  const isPersonal = /^(?:i|we)$/i.test(before.subject);
  if (/^(?:it|he|she|they)$/i.test(frame.subject))
    frame.subject = isPersonal ? object.replace(/^an? /, "my ") : before.subject;
  const town = / (?:in|at) (\S+)$/.exec(before.predicate)?.[1];
  const thing = isPersonal ? object : before.subject;
  if (/^(?:my |our )?car$/i.test(frame.subject) && /^be an? /.test(frame.predicate)) paraphrase(frame);
  if (/^(?:like|love|be)\b/.test(frame.predicate)) return;
  frame.predicate = frame.predicate.replace(OBJECT_PRONOUN, (word) =>
    word === "there" ? `${frame.predicate.startsWith("move") ? "to" : "at"} ${town ?? thing}` : thing,
  );
  if (/^move to /.test(frame.predicate)) paraphrase(frame);
}

function readSentence(sentence: string, frames: Frame[]): void {
  const text = REORDERINGS.reduce((words, [source, form]) => words.replace(source, form), sentence.replace(LABEL, ""));
  const pair = pairFrame(text);
  if (pair) frames.push(pair);
  // "My bf Tanner" needs no verb.
  const named = PARTNER_NAMED.exec(text);
  const partner = named && frameOf(`My partner is called ${named[1]}`);
  if (partner) frames.push(partner);
  if (pair || partner || /^(?:if|unless|when|maybe|suppose|imagine|pretend)\b/i.test(text)) return;
  let [lead, from] = ["", 0];
  for (const { start, end, asks, link } of splitClauses(text).slice(0, MAX_FRAMES)) {
    lead += text.slice(from, start);
    from = end;
    const words = text.slice(start, end);
    if (asks && (isQuestion(text) || !lacksSubject(words))) continue;
    const subject = link === "subject" ? `${frames.at(-1)?.subject ?? "I"} ` : "";
    for (const part of byVerb(subject + words)) {
      const [correction = "", mistaken] = CORRECTION.exec(part) ?? [];
      const frame = frameOf(part.slice(0, part.length - correction.length), lead);
      // "That was wrong" and "we changed our minds" are about the clause that follows.
      lead = !frame || /^(?:be|change)(?: our| my)?$/.test(frame.predicate) ? `${lead}${part} ` : "";
      if (!frame || lead) continue;
      const before = frames.at(-1);
      if (before) resolve(frame, before);
      frames.push(frame);
      if (mistaken && !frame.denied) frames.push(correctionOf(frame, mistaken));
    }
  }
}

/** What the end of "My wife is allergic, not me" or "It is on Tuesday, not Monday" takes back. */
function correctionOf(frame: Frame, mistaken: string): Frame {
  const denial = { ...frame, denied: true, changed: true };
  // "Nora has it, not Sam" corrects who, and "Nora married Tom, not Sam" whom.
  const isPeer = isPersonName(mistaken) && isNamed(frame.subject) && !frame.predicate.split(" ").some(isNamed);
  if ((isPeer || /^(?:me|my \w+)$/i.test(mistaken)) && !/^(?:i|we)$/i.test(frame.subject)) {
    const predicate = frame.predicate.replace(/^be (?:allergic|intolerant)$/, "$& to *");
    return { ...denial, subject: mistaken.replace(/^me$/i, "I"), predicate };
  }
  const [slot = ""] = /^\S+(?: (?:\w+ )?(?:in|at|to|on|for|as|with|called))?(?= )/.exec(frame.predicate) ?? [];
  return { ...denial, predicate: `${slot} ${respelt(mistaken).replace(/^(?:in|at|to|on|for|as|with) /, "")}` };
}

/** The clauses of a note that say something of a subject. A question counts only through its answer. */
export function framesOf(text: string): Frame[] {
  const frames: Frame[] = [];
  let question: string | undefined;
  const note = text.replaceAll("’", "'").replace(NOW_IN, "$1. We now live in ");
  for (const { text: sentence } of splitSentences(note).slice(0, MAX_FRAMES)) {
    const asked = question;
    question = isQuestion(sentence) ? sentence : undefined;
    for (const said of asked && !question ? answerTo(asked, sentence) : [sentence]) readSentence(said, frames);
  }
  return frames.slice(0, MAX_FRAMES);
}
