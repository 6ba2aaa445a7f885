import type { Statement } from "../../types.js";
import { choiceClaims } from "./choices.js";
import type { Claim } from "./claim.js";
import { type Clause, clausesOf } from "./clauses.js";
import { type Ending, endingOf } from "./endings.js";
import { figureClaims } from "./figures.js";
import { identityClaim } from "./identities.js";
import { personalClaims } from "./personal.js";
import { isContent, keyOf, spelledOut, wordsOf } from "./wording.js";

/** A longer text says too much to be replaced whole. It can still be a duplicate. */
const MAX_CLAIM_CHARS = 400;

export interface Assertion extends Clause {
  claims: Claim[];
  ending?: Ending;
}

export interface Reading {
  words: string[];
  /** The keys of the words that carry meaning. */
  terms: string[];
  assertions: Assertion[];
  /** Whether it means something else from another speaker. */
  isPersonal: boolean;
  /** Its topic keys, once they were asked for. */
  keys?: string[];
}

/** Settings, schedules, amounts and choices. Of someone's home or work, only the place of a thing is read besides. */
function claimsOf(clause: Clause, personal: Claim[]): Claim[] {
  if (clause.episodic) return personal;
  const others = personal.length > 0 ? personal : [...figureClaims(clause), ...choiceClaims(clause)];
  return [identityClaim(clause) ?? [], others].flat().filter(({ value }) => value.length > 0);
}

function assertionOf(clause: Clause): Assertion {
  const ending = clause.negated || clause.tentative ? undefined : endingOf(clause);
  if (clause.tentative || ending?.isAll) return Object.assign(clause, { claims: [], ending });
  const personal = personalClaims(clause);
  const claims = claimsOf(clause, personal);
  // "I joined Acme" tells of the past, and also of how things are.
  const isNews = personal.length > 0 && clause.episodic;
  return Object.assign(clause, { claims, ending }, isNews && { changed: true, episodic: false });
}

/** Keyed by the object, so that no text outlives the write that read it. */
const readings = new WeakMap<Statement, { text: string; reading: Reading }>();

export function read(statement: Statement): Reading {
  const known = readings.get(statement);
  if (known?.text === statement.text) return known.reading;
  const text = spelledOut(statement.text);
  const words = wordsOf(text.replace(/\bany more\b/gi, "anymore"));
  const reading = {
    words,
    terms: words.filter(isContent).map(keyOf),
    assertions: text.length > MAX_CLAIM_CHARS ? [] : clausesOf(text, statement).map(assertionOf),
    isPersonal: /\b(?:i|me|my|mine|you|your|user)\b/i.test(text),
  };
  readings.set(statement, { text: statement.text, reading });
  return reading;
}
