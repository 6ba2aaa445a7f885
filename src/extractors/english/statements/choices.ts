import { isKnown } from "../tagger.js";
import { type Claim, firstPhrase, isName } from "./claim.js";
import type { Clause } from "./clauses.js";
import { holdsForMany, isKindNoun, kindOf } from "./kinds.js";
import { keySet, termsIn } from "./wording.js";

/** What leads from the thing chosen to the thing given up. */
export const FORMER = / (?:instead of|rather than|over|from|and not|not) |, not /;
export const LESS_PREFERRED = /(?<!prefers?) to (?!use)| over | rather than | instead of |, not /;

const PURPOSE = /\b(?:for|as|in|on|at|when|to) (.+)/;
const GENERIC = keySet("unit mode language main primary default instead rather answer");
const RELIES_ON = /^(?:us(?:es?|ing)|drink\w*|deploys?|hosts?|runs?|codes?|writes?|builds?|(?:am|are) on|is|are)\b/;
/** Verbs that take up one more thing and put none aside. */
const TAKES_UP = keySet("add try test evaluate benchmark compare explore investigate study buy install integrate");
/** A whole product is built with many things, so it is no single matter to decide. */
const FOR_A_WHOLE =
  /^ \w+ (?:(?:the|our|my|this) )?(?:\p{Lu}\p{Ll}+$|(?:\S+ )?(?:project|app|application|product|site|website|service|backend|frontend|platform|prototype|MVP|stack)$)/u;
const GIVES_QUALITY = /^(?:name|call|paint|prefer|take)s? (?:the|my|our) (\w+) (?!(?:on|in|at|to|for|by|from)\b)(.+)/;

/** A clause without what it gives up: its object, and what follows that. */
interface Choice {
  words: string;
  object: string;
  rest: string;
  value: string[];
  purpose: string[];
  /** The kind of the first known alternative that it names. */
  kind?: string;
  /** It is a decision, a preference or an instruction, and no mere report of use. */
  isFirm: boolean;
}

type Rule = (choice: Choice, clause: Clause) => Claim | undefined;

/** "I prefer aisle seats", "Always answer in metric". */
const amongAlternatives: Rule = ({ words, kind, isFirm }, { person }) => {
  if (!kind || !(isFirm || RELIES_ON.test(words))) return undefined;
  const isCopula = /^(?:is|are)\b(?! on)/.test(words);
  const terms = termsIn(words);
  // A version belongs to its product.
  const value = terms.filter((term, index) => kindOf(/^\d/.test(term) ? (terms[index - 1] ?? "") : term) === kind);
  const others = terms
    .slice(/^(?:am|is|are)\b/.test(words) ? 0 : 1)
    .filter((term) => term !== kind && !value.includes(term) && !GENERIC.has(term));
  const strength = isFirm || isCopula || terms.includes(kind, 1) ? "single" : person === "other" ? "likely" : "loose";
  return { attribute: `choice ${kind}`, value, strength, limit: others.join(" ") };
};

/** "We chose Postgres for billing". */
const forPurpose: Rule = ({ words, object, rest, value, purpose, kind }, { decided }) => {
  if (!/^(?:us(?:es?|ing)|prefers?)\b/.test(words) || purpose.length === 0) return undefined;
  // "My laptop is a mess" names no laptop.
  if (!kind && rest.includes(" as ") && /^(?:an? )?[a-z]+$/.test(object) && isKnown(object.replace(/^an? /, "")))
    return undefined;
  const isRole = / as (?!an? )/.test(rest) || (purpose.length === 1 && purpose.every(isKindNoun));
  // A colour and a font can both be "for the logo".
  const grain = kind || isName(object) ? "name" : "word";
  const isForWhole = !rest.includes(" as ") && FOR_A_WHOLE.test(rest);
  const isSettled = !isForWhole && (isRole || (decided && grain === "name"));
  const strength = isSettled ? "single" : words.startsWith("prefer") ? "likely" : "loose";
  return { attribute: `choice for ${purpose.join(" ")}`, value, strength, kind, grain };
};

/** "I prefer oat milk". */
const ofVariety: Rule = ({ words, value, purpose, kind }) =>
  words.startsWith("prefer") && value.length > 1
    ? { attribute: `choice of ${value.at(-1)}`, value, strength: "loose", kind, limit: purpose.join(" ") }
    : undefined;

/** "We decided to name the product Heron", "I take my coffee black". */
const ofQuality: Rule = ({ words, isFirm }, { terms }) => {
  const [, thing, quality = ""] = GIVES_QUALITY.exec(words) ?? [];
  return thing
    ? { attribute: `${terms[0]} ${thing}`, value: termsIn(quality), strength: isFirm ? "single" : "loose" }
    : undefined;
};

/** "We decided to hold the offsite in Lisbon". */
const ofPlace: Rule = ({ object, value, rest }, { terms, decided }) =>
  decided && terms[0] !== "use" && !/^(?:an?|another|some) /.test(object) && /^ (?:in|at) \p{Lu}/u.test(rest)
    ? { attribute: `place to ${terms[0]} ${value.join(" ")}`, value: termsIn(rest), strength: "single" }
    : undefined;

/** "I play squash instead". */
const ofObject: Rule = ({ words, value, purpose }, { terms }) =>
  /^(?:us(?:es?|ing)|prefers?|am|is|are)\b/.test(words)
    ? undefined
    : { attribute: `object of ${terms[0]}`, value, strength: "open", limit: purpose.join(" ") };

const RULES = [amongAlternatives, forPurpose, ofVariety, ofQuality, ofPlace, ofObject];

/** What a clause says was chosen over something else. */
export function choiceClaims(clause: Clause): Claim[] {
  const { predicate, person, decided, terms } = clause;
  if (
    holdsForMany(terms[0]) ||
    (TAKES_UP.has(terms[0] ?? "") && !clause.instead) ||
    /^(?:am(?! on)|have|has)\b/.test(predicate)
  )
    return [];
  const prefers = terms[0] === "prefer";
  const [words = ""] = predicate.replace(/^settle in/, "use").split(prefers ? LESS_PREFERRED : FORMER);
  const [object, rest] = firstPhrase(words.replace(/^\S+ ?/, ""));
  const choice = {
    words,
    object,
    rest,
    value: termsIn(object),
    purpose: termsIn(PURPOSE.exec(rest)?.[1] ?? "").filter((term) => !GENERIC.has(term)),
    kind: termsIn(words).map(kindOf).find(Boolean),
    isFirm: decided || prefers || person === "order",
  };
  return RULES.flatMap((rule) => rule(choice, clause) ?? []);
}
