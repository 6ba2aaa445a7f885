// Facts in a clause or a phrase that another clause holds.

import { anyOf, pattern } from "../../patterns.js";
import { canBe } from "../../tagger.js";
import { type AsideRule, isAnchored } from "./aside.js";

const ROLE =
  /(?:^as (?=an? )|^being |(?<=\b(?:should|can|do) i [\w ]{2,40} )as (?=an? ))([\w -]{3,60})(?=, (?:what|how|which|where|can|should|do|i)\b|$)/di;
const PERSON_ROLE =
  /(?:student|parent|mum|mom|dad|vegan|vegetarian|diabetic|nurse|teacher|freelancer|developer|engineer)$/i;
const NO_ROLE = pattern`\b(?:example|result|rule|follow-up|start|test|note|reminder|gift|step|matter|bonus|kid|child|
  teen|teenager|user|customer|honest|able|treat|thank)\b`;

/** "As a night nurse, when should I sleep?" states "I am a night nurse". */
export const roleAside: AsideRule = (clause, following) => {
  const [all, role] = ROLE.exec(clause)?.indices ?? [];
  if (!all || !role || NO_ROLE.test(clause.slice(...role))) return undefined;
  if (all[0] > 0 && !PERSON_ROLE.test(clause.slice(...role))) return undefined;
  if (!/\b(?:i|me|my)\b/i.test(clause + following)) return undefined;
  return { start: all[0], end: role[1], restate: (text) => `I am ${text.slice(...role)}` };
};

const DEED =
  /(?:,|\b(?:when|since|after|how)) ((?:I|we)(?: \w+ly| just)? [a-z]+ (?:to )?(?:an?|my|our|\d+|[A-Z]\w+) [^?!;]{3,200})/d;
const DATED = /\b(?:ago|yesterday|last (?:week(?:end)?|month|year|\w+day)|on \w+ \d)/;

/** "…like when I adopted a cat last week?" states "I adopted a cat last week". */
export const deedAside: AsideRule = (clause) => {
  const deed = DEED.exec(clause)?.indices?.[1];
  if (!deed || !DATED.test(clause.slice(...deed))) return undefined;
  return { start: deed[0], end: deed[1], restate: (text) => text.slice(...deed) };
};

/** Words after which a clause is taken for true, even in a question. */
const TAKES_AS_TRUE =
  anyOf(`(?:normal|ok|okay|bad|odd|weird|problem|issue|matter|fact|mind|seeing|mentioning|noting|knowing) that,
  (?:happy|glad|proud|excited|lucky|relieved) that, reali[sz]ed that, did you know(?: that)?, can you believe(?: that)?,
  ^i know(?: that)?, (?:keeping|bearing) in mind, the one where, (?<=enough |much |ok |okay |safe )when`);
const CLAUSE = String.raw`((?:i|we|my|our)\b(?:[^,?!;()]|,(?=\d)){8,200})`;
const PRESUPPOSED = new RegExp(String.raw`(?:\b${TAKES_AS_TRUE} |\()${CLAUSE}`, "di");

/** "Is it normal that I sleep five hours a night?" states "I sleep five hours a night". */
export const presupposedAside: AsideRule = (clause) => {
  const claim = PRESUPPOSED.exec(clause)?.indices?.[1];
  return claim && { start: claim[0], end: claim[1], restate: (text) => text.slice(...claim) };
};

const ESTIMATE =
  /^i (?:think|guess|believe|reckon) (?:that )?((?:i|we)(?:'ve| have)? (?!\w+ (?:to|be)\b|a?m\b|[cw]ould|should|might|can|will|need)\w.*)/i;

/** "I think I've spent $340 on yarn": only the figure is in doubt, so it is kept with its "I think". */
export const estimateAside: AsideRule = (clause) => {
  const claim = ESTIMATE.exec(clause)?.[1];
  if (!claim || !/\d/.test(claim)) return undefined;
  return { start: 0, end: clause.length, restate: (text) => text.slice(0, clause.length), claim };
};

const SOMEONE =
  /(?:^as|^being|\bfor) (?:someone|somebody|a person)( like me)? (with|who(?:'s)?) ([a-z]+|\d+)([^,?!;]{3,120})/di;
const FIRST_PERSON: Record<string, string> = {
  is: "am",
  has: "have",
  does: "do",
  "doesn't": "don't",
  goes: "go",
  was: "was",
};

/** "As someone who works nights, …" states "I work nights". */
export const someoneAside: AsideRule = (clause, following) => {
  const match = SOMEONE.exec(clause);
  const [all, likeMe, , first, rest] = match?.indices ?? [];
  if (!match || !all || !first || !rest || match[2] === "who's") return undefined;
  if (all[0] === 0 ? !/\b(?:i|me|my)\b/i.test(clause + following) : !likeMe) return undefined;
  const word = clause.slice(...first);
  const stems = [word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
  const verb = Object.hasOwn(FIRST_PERSON, word) ? FIRST_PERSON[word] : stems.find((stem) => canBe(stem, "VERB"));
  const opening = match[2] === "with" ? `have ${word}` : verb;
  if (!opening) return undefined;
  return { start: all[0], end: all[1], restate: (text) => `I ${opening}${text.slice(...rest)}` };
};

const OPENING_PHRASE =
  /(?:(?:^|, )having(?= (?:just |recently )?\w+(?:ed|en|t)\b)|^with(?= (?:two|three|four|five|\d) (?:\w+ )?(?:kids|children|dogs|cats)))( [^,?!;]{5,120})/di;
const AFTER_DOING = /^(?:after|since|ever since) ([a-z]+)ing( [^,?!;]{5,120})/di;

/** "Having worked in radiology for years, what could I do?", "After moving to Leeds in March, how do I…?" */
export const participleAside: AsideRule = (clause, following) => {
  if (!/\b(?:i|my)\b/i.test(clause + following)) return undefined;
  const state = OPENING_PHRASE.exec(clause)?.indices?.[1];
  if (state) return { start: state[0], end: state[1], restate: (text) => `I have${text.slice(...state)}` };
  const [, stem, rest] = AFTER_DOING.exec(clause)?.indices ?? [];
  if (!stem || !rest) return undefined;
  const [past, words] = [`${clause.slice(...stem)}ed`, clause.slice(...rest)];
  // With no past date, the deed may still lie ahead: "After landing in Rome, where do I go?"
  if (
    !canBe(past, "VERB") ||
    !isAnchored(words) ||
    !(DATED.test(words) || /\bin (?:19|20)\d\d/.test(words) || /^(?:ever )?since/i.test(clause))
  )
    return undefined;
  return { start: 0, end: rest[1], restate: (text) => `I ${past}${text.slice(...rest)}` };
};
