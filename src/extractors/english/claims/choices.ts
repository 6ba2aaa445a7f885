import { keyOf } from "../../text/words.js";
import { isKindNoun, kindOf } from "../lexicon/alternatives.js";
import type { Finding, Rule } from "./claim.js";
import { contentOf, firstPhrase, isNamed, plain } from "./wording.js";

/** What leads from the thing chosen to the thing given up. */
export const FORMER = / (?:instead of|rather than|over|from) /;
export const LESS_PREFERRED = /(?<!prefer) to (?!use)| over | rather than | instead of /;

const PURPOSE = /\b(?:for|as|in|on|at|when|to) (.+)/;
const GENERIC = /^(?:units?|mode|language|main|primary|default|instead|rather|answers?|seats?)$/i;
const RELIES_ON = /^(?:use|drink|deploy|host|run|code|write|build|be on|have(?= an? \S+(?: \d+)?$))\b/;
/** Verbs that take up one more thing and put none aside. */
const TAKES_UP = /^(?:add|try|test|evaluate|benchmark|compare|explore|investigate|study|buy|install|integrate)\b/;
/** A whole product is built with many things, so it is no single matter to decide. */
const FOR_A_WHOLE =
  /^ \w+ (?:(?:the|our|my|this) )?(?:\p{Lu}\p{Ll}+$|(?:\S+ )?(?:project|app|application|product|site|website|service|backend|frontend|platform|prototype|MVP|stack)$)/u;
const GIVES_QUALITY = /^(name|call|paint|prefer|take) (?:the|my|our) (\w+) (?!(?:on|in|at|to|for|by|from)\b)(.+)/;

/** A predicate without what it gives up: its object, and what follows that. */
interface Choice {
  words: string;
  object: string;
  rest: string;
  purpose: string[];
  /** The kind of the first known alternative that it names. */
  kind?: string;
  /** It is a decision, a preference or an instruction, and no mere report of use. */
  isFirm: boolean;
}

type ChoiceRule = (choice: Choice, ...given: Parameters<Rule>) => Finding | undefined;

/** "I prefer aisle seats", "Always answer in metric". */
const amongAlternatives: ChoiceRule = ({ words, kind, isFirm }, { predicate, changed }, { noun }) => {
  const isCopula = /^be (?!on |called |named )/.test(words);
  if (!kind || (kind === "car" && !isFirm) || !(isFirm || RELIES_ON.test(words) || (isCopula && noun)))
    return undefined;
  const said = contentOf(words.replace(/^\S+/, ""));
  // A version belongs to its product.
  const value = said.filter((word, index) => kindOf(/^\d/.test(word) ? said[index - 1] : word) === kind);
  const isKind = (word: string) => keyOf(word) === keyOf(kind);
  const context = said.filter((word) => !isKind(word) && !value.includes(word) && !GENERIC.test(word)).join(" ");
  // To prefer one thing over a second says nothing of a third.
  const isComparison = words !== predicate && !changed && words.startsWith("prefer");
  const strength = isComparison
    ? "loose"
    : isFirm || isCopula || said.some(isKind)
      ? "single"
      : noun
        ? "likely"
        : "loose";
  return { attribute: kind, value: value.join(" "), context, strength };
};

/** "We chose Postgres for billing". */
const forPurpose: ChoiceRule = ({ words, object, rest, purpose, kind }, { decided }) => {
  if (!/^(?:use|prefer)\b/.test(words) || purpose.length === 0) return undefined;
  const isKind = purpose.length === 1 && purpose.every(isKindNoun) && !FOR_A_WHOLE.test(rest);
  const isRole = isKind || / as (?!an? )/.test(rest);
  const isSettled = decided && (kind || isNamed(object)) && !FOR_A_WHOLE.test(rest);
  // A database and a queue can both be "for billing".
  const strength =
    isRole || (isSettled && !kind) ? "single" : isSettled || words.startsWith("prefer") ? "likely" : "loose";
  return { attribute: `${isRole ? "" : "for "}${purpose.join(" ")}`, value: plain(object), strength };
};

/** "I prefer oat milk". */
const ofVariety: ChoiceRule = ({ words, object, purpose, kind }) => {
  const value = contentOf(object);
  return words.startsWith("prefer") && value.length > 1 && !kind
    ? { attribute: `kind of ${value.at(-1)}`, value: value.join(" "), context: purpose.join(" "), strength: "loose" }
    : undefined;
};

/** "We decided to name the product Heron", "I take my coffee black". */
const ofQuality: ChoiceRule = ({ words, isFirm }) => {
  const [, verb, thing, quality] = GIVES_QUALITY.exec(words) ?? [];
  return thing
    ? { attribute: `${verb} ${thing}`, value: plain(quality), strength: isFirm ? "single" : "loose" }
    : undefined;
};

/** "We decided to hold the offsite in Lisbon". */
const ofPlace: ChoiceRule = ({ words, object, rest }, { decided }) =>
  decided && !/^use |^\S+ (?:an?|another|some) /.test(words) && /^ (?:in|at) \p{Lu}/u.test(rest)
    ? { attribute: `place of ${plain(object)}`, value: plain(rest), strength: "single" }
    : undefined;

const RULES = [amongAlternatives, forPurpose, ofVariety, ofQuality, ofPlace];

/** What a clause says was chosen over something else. */
export const choices: Rule = (frame, party) => {
  const { predicate, decided, instead } = frame;
  if (TAKES_UP.test(predicate) && !instead) return undefined;
  const prefers = predicate.startsWith("prefer");
  const [words = ""] = predicate.split(prefers ? LESS_PREFERRED : FORMER);
  const [object, rest] = firstPhrase(words.replace(/^\S+ ?/, ""));
  const purpose = contentOf(PURPOSE.exec(rest)?.[1]).filter((word) => !GENERIC.test(word));
  const choice = {
    words,
    object,
    rest,
    purpose,
    kind: contentOf(words).map(kindOf).find(Boolean),
    isFirm: decided || prefers,
  };
  return RULES.flatMap((rule) => rule(choice, frame, party) ?? []).map((found) => ({ ...found, ofOwner: !party.noun }));
};
