import type { Statement } from "../../types.js";
import { anyOf, pattern } from "../patterns.js";
import { keyOf, termsIn, wordsOf } from "./wording.js";

export interface Subject {
  /** Who or what, as terms. Ana's "I" and anyone's "Ana" are the same, and so are "my desk" and "Ana's desk". */
  subject: string;
  /** As written, without its article or possessive. "" for a pronoun. */
  noun: string;
  /** "own" is "my …" and "order" is an instruction. Every speaker can mean the same by "we" and "other". */
  person: "self" | "we" | "own" | "order" | "other";
}

const PRESENT_VERB =
  anyOf(`live, work, use, prefer, like, love, enjoy, hate, drive, own, run, go(?:e(?=s))?, start, begin,
  end, open, close, meet, happen, take, cost, listen, expire, drink, eat, play, speak, need, want, support, require,
  stud(?:y|ie), teach(?:e(?=s))?, leave, arrive, ship, weigh, earn, pay, report, reside, fire, allow, accept, keep`);
const OTHER_VERB =
  anyOf(`(?<=^|(?:and|but|so) )am, is, are, was, were, has, have, had, do, does, did, will, can, should,
  must, not, never, got, went, left, quit, sold, chose, became, took, gave, began, used, [a-z]{2,20}[a-df-z]ed`);
export const VERB = `(?:${OTHER_VERB}|${PRESENT_VERB}s?)\\b`;

const AUXILIARY = /(?<=\S) (?=(?:is|are|was|were|has|have|does|do|will|should|must)\b)/;
const FIRST_VERB = new RegExp(`(?<!^(?:[Tt]he|[Mm]y|[Oo]ur|[Yy]our)|'s) (?=${VERB})`);
const OPENING_VERB = new RegExp(`^${VERB}`);
/** Notes and chat often leave the subject out: "Prefers tea", "Just moved to Porto". */
const SUBJECT_IMPLIED = pattern`^(?:(?:does not|not) (?:live|work|like)|(?:live|work)s? (?:in|at|for|as)|prefers?|likes|loves|enjoys|hates|uses|drives|
  (?:moved|relocated|switched) (?:to|from)|joined|is (?:an?|vegan|vegetarian|allergic)|are going) (?!is |are )`;
const ORDER = pattern`^(?:never|do not|not|stop|answer|reply|respond|use|write|keep|give|send|format|speak|talk|show|be|indent|
  deploy(?= to| on)) (?!is |are )`;
const POINTS_ELSEWHERE =
  /^(?:it|its|this|that|these|those|they|their|he|his|she|her|there|here|an?|one|some|another)\b/i;
const OPENING = /^(i|we|you|my|our|your|(?:the )?user(?:'s|$)|the)(?: |$)(.*)/i;

/** Whom a pronoun means. An assistant does not know its user's name. */
function ownerOf(pronoun: string, { role, speaker = "" }: Statement): string {
  if (role === "assistant") return /^(?:i|my)$/.test(pronoun) ? "(assistant)" : "";
  return pronoun.startsWith("you") ? "(assistant)" : speaker;
}

function subjectOf(words: string, statement: Statement): Subject {
  const [, opening = "", noun = words] = OPENING.exec(words) ?? [];
  const pronoun = opening.toLowerCase();
  if (/^(?:the|our|)$/.test(pronoun)) return { subject: termsIn(noun).join(" "), noun, person: "other" };
  const subject = [...wordsOf(ownerOf(pronoun, statement)).map(keyOf), ...termsIn(noun)].join(" ");
  return { subject, noun, person: noun ? "own" : pronoun === "we" ? "we" : "self" };
}

/** The subject and what follows it. A clause that opens with its verb goes on about the `previous` subject. */
export function divide(text: string, statement: Statement, previous?: Subject): [Subject, string] | undefined {
  const pronoun = /^(?:i|we|you|(?:the )?user(?= \w+(?:s|ed)\b| not| did)) /i.exec(text)?.[0];
  if (pronoun) return [subjectOf(pronoun.trim(), statement), text.slice(pronoun.length)];
  if (previous && OPENING_VERB.test(text)) return [previous, text];
  if (previous?.noun && /^it is /.test(text)) return [previous, text.slice(3)];
  const uncapitalised = text.charAt(0).toLowerCase() + text.slice(1);
  if (SUBJECT_IMPLIED.test(text)) return [subjectOf(text.startsWith("are") ? "we" : "user", statement), uncapitalised];
  if (ORDER.test(text))
    return [{ ...subjectOf("user", statement), person: "order" }, uncapitalised.replace(/^stop /, "not ")];
  if (POINTS_ELSEWHERE.test(text)) return undefined;
  // "The test run is at noon": before an auxiliary, what looks like a verb is mostly a noun.
  const auxiliary = text.search(AUXILIARY);
  const isNounPhrase = auxiliary > 0 && !/ (?:not|that|to|the|an?|in|at|on|\w+ed) /.test(text.slice(0, auxiliary + 1));
  const verb = isNounPhrase ? auxiliary : text.search(FIRST_VERB);
  return verb > 0 && verb < 80 ? [subjectOf(text.slice(0, verb), statement), text.slice(verb + 1)] : undefined;
}
