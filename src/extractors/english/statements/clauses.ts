import type { Statement } from "../../types.js";
import { isPastForm } from "../lexicon.js";
import { pattern } from "../patterns.js";
import { type Cues, cuesOf, withoutCues } from "./cues.js";
import { isAttributeNoun } from "./identities.js";
import { type Implication, plainClause, plainPredicate, plainStatement } from "./paraphrases.js";
import { divide, type Subject, VERB } from "./subjects.js";
import { termsIn } from "./wording.js";

/** One subject and one thing said of it, in plain form: "I've since moved to" is read as "settle in". */
export interface Clause extends Subject, Cues {
  /** From the verb on, without negation. */
  predicate: string;
  terms: string[];
  negated: boolean;
  /** It tells of the past or the future, and not of how things are. */
  episodic: boolean;
  decided: boolean;
  /** Written as "key: value". */
  isPair: boolean;
}

const MAX_CLAUSES = 4;

const NEXT_CLAUSE = `(?:now |also |just |currently |no longer )?(?:${VERB}|(?:[Ii]|[Ww]e|[Mm]y|[Oo]ur|it|they|he|she) |the \\w+ is )`;
const STOP = String.raw`(?<!\b(?:Dr|Mr|Mrs|Ms|St|Prof|[A-Z]))\. |[;!] | - |: (?=I |[Ww]e )`;
const JOINT = new RegExp(
  `${STOP}|,? (?:and|but|so|because|although|though)(?: then)? (?=${NEXT_CLAUSE})|, (?=(?:now )?(?:I|[Ww]e|it) )`,
);
const HOUSEHOLD = /^my (?:wife|husband|partner|family|girlfriend|boyfriend|kids) and I /i;
const SETTING = pattern`^((?:after|as of|at|back in|effective|every|for|in|last|on|since|starting|this|today|yesterday|
  (?:\w+ ){1,4}ago)\b[^,]{0,50}?)(?:, | (?=(?:i|we) ))(.+)`;
const COMMENT = /,? (?:which|where|who|because|since (?=I |we |it ))\b.*|, only .*|[\s.!,]+$/g;
/** A label that names no attribute. The statement follows it. */
const LABEL = /^(?:notes?|noted|fyi|important|reminder|preference|fact|gotcha|learned|rule|remember): /i;
const PAIR = /^([^:=,]{2,50}?)(?:: | ?= ?)(?=\S)/;
/** One word, a figure with its unit, a short name or a day. */
const VALUE = /^(?:\S+|\W?\d.{0,24}|\p{Lu}\S*(?: (?:at )?[\p{Lu}\d]\S*){1,3})$/u;
const WHEN_CHANGED = pattern` (?:yesterday|(?:earlier )?(?:last|this) (?:week|month|year|spring|summer|autumn|fall|winter)|
  (?:about )?(?:a )?\w+ (?:of )?(?:day|week|month|year)s? ago|(?:since|starting|as of) [\w ]{1,20})$`;
const NEGATION = /^((?:am|is|are|was|were|can|will|did|have|has|should|must) )?(?:not|never) /i;

function isEpisodic(predicate: string): boolean {
  const [verb = "", next = ""] = predicate.toLowerCase().split(" ", 2);
  if (/^(?:have|has)$/.test(verb)) return isPastForm(next) || /^(?:\w+en|done|gone|to|never|not)$/.test(next);
  if (/^(?:set|put|cut|hit|let|read)$/.test(verb)) return /\b(?:yesterday|today|last|ago)\b/.test(predicate);
  return isPastForm(verb) || /^(?:will|want|plan|hope|need|wish|think|intend)s?$/.test(verb);
}

function readClause(words: string, cues: Cues, statement: Statement, previous?: Clause): Clause | undefined {
  const implies = new Set<Implication>();
  const bare = withoutCues(words.replace(COMMENT, "").replace(LABEL, "")).replace(/[ ,]+$/, "");
  const key = PAIR.exec(bare)?.[1];
  const isPair = key !== undefined && !/^(?:i|we|you) |deci(?:sion|ded)|\b(?:is|are)\b/i.test(key);
  // After a heading such as "Billing:" anything may follow.
  if (isPair && !isAttributeNoun(key) && !VALUE.test(bare.replace(PAIR, ""))) return undefined;
  const [, setting, main = bare] = isPair ? [] : (SETTING.exec(bare) ?? []);
  const plain = plainClause(isPair ? main.replace(PAIR, "$1 is ") : main, implies);
  // After "I've been getting", "and dropped calls" only names one more thing.
  const goesOn = previous && !(/^\w+ (?:been )?\w+ing\b/.test(previous.predicate) && /^\w+ed /.test(plain));
  const divided = divide(plain, statement, goesOn ? previous : undefined);
  if (!divided) return undefined;
  const [{ subject, noun, person }, rest] = divided;

  const phrase = plainPredicate(setting ? `${rest} ${setting.toLowerCase()}` : rest, implies);
  const isNews = implies.has("change") || implies.has("switch");
  const predicate = (isNews || cues.changed ? phrase.replace(WHEN_CHANGED, "") : phrase).replace(NEGATION, "$1");
  return {
    subject,
    noun,
    person,
    changed: cues.changed || isNews,
    instead: cues.instead || implies.has("switch"),
    added: cues.added,
    tentative: cues.tentative,
    pending: cues.pending,
    decided: implies.has("decision"),
    predicate,
    terms: termsIn(predicate),
    negated: NEGATION.test(phrase),
    episodic: isEpisodic(predicate),
    isPair,
  };
}

/** The clauses of a spelled-out statement that have a subject of their own. Questions have none. */
export function clausesOf(text: string, statement: Statement): Clause[] {
  if (text.endsWith("?")) return [];
  const plain = plainStatement(text.replace(/[.!]$/, "").replace(HOUSEHOLD, "we "), new Set());
  const clauses: Clause[] = [];
  let opening = "";
  for (const part of plain.split(JOINT, MAX_CLAUSES)) {
    // "Actually, I…" and "Before that, we…": the cues of an opening belong to the clause that follows.
    const cues = cuesOf(`${opening} ${part}`);
    if (/^(?:if|unless|when|maybe)\b/i.test(part)) break;
    const clause = readClause(part, cues, statement, clauses.at(-1));
    opening = clause ? "" : part;
    if (clause) clauses.push(clause);
  }
  return clauses;
}
