import { IRREGULAR_PAST } from "../lexicon.js";
import { wordSet } from "../patterns.js";
import { canBe, isKnown, type Token } from "../tagger.js";
import { leadInLength, lengthWithoutTail } from "../trimming.js";

/** Chat spellings of the words that later steps read a statement's subject and negation from. */
const RESPELLINGS: [typed: RegExp, written: string][] = [
  [/(?<![\w./`-])i(?=[ '’])/g, "I"],
  [/(?<![\w./`-])[Ii](m|ve)(?= )/g, "I'$1"],
  [/(?<= )(do|does|did|is|are|have|has|ca)nt(?= )/g, "$1n't"],
];

const BEFORE_VERB = wordSet("just finally recently already also really absolutely still never");
/** Verbs that describe a state, and so open no order. */
const STATIVE = wordSet("love hate prefer live own adore enjoy dislike");
const TAKES_AM =
  /^(?:allergic|based|married|pregnant|retired|divorced|born|diagnosed|scared|terrified|living|moving|working)$/;

/** The subject that a clause leaves out, as in "sold the van", or "" if it has one or may be an order. */
export function omittedSubject(tokens: readonly Token[]): string {
  const at = tokens.findIndex(({ word }) => !BEFORE_VERB.has(word));
  const [{ word = "" } = {}, next] = tokens.slice(at);
  // In "smoked salmon is…" the first word is no verb.
  if (
    !next ||
    (word === "based" && next.word === "on") ||
    tokens.slice(at + 1, at + 4).some((token) => /^(?:is|are|was)$/.test(token.word))
  )
    return "";
  if (word === "been") return "I've ";
  if (TAKES_AM.test(word) && next.pos === "ADP") return /^(?:born|diagnosed)$/.test(word) ? "I was " : "I'm ";
  const isPast = IRREGULAR_PAST.has(word)
    ? !/^(?:was|were|did|left|bit)$/.test(word)
    : /[^e]ed$/.test(word) && canBe(word, "VERB");
  const isDenial = word === "can" && next.word === "not";
  const takesObject = /^(?:DET|PRON|ADP|ADV|NUM|PART|PROPN)$/.test(next.pos) || word === "got" || word === "quit";
  return isDenial || STATIVE.has(word) || (isPast && takesObject) ? "I " : "";
}

/** A phrase that describes the speaker, and the statement that it makes. */
const PHRASES: [phrase: RegExp, statement: string][] = [
  [/^As (?:someone|somebody|a person) with /i, "I have "],
  [/^(?:As (?:someone|somebody|a person) who has|Having) (?=\w+ed |been |an? )/i, "I have "],
  [/^(?:As|Being) (?=an? (?!result|matter))(?!.*\bI\b)/i, "I am "],
];

/** "I'm 34" and "im sam" say too little to be found again as an age and a name. */
function spelledOut(text: string): string {
  const word = /^I(?:['’]m| am) (\d\d|\p{L}{2,12})$/u.exec(text)?.[1];
  if (!word) return text;
  if (/\d/.test(word)) return `${text} years old`;
  const lower = word.toLowerCase();
  const isName = word.length <= 4 && (word === lower ? !isKnown(word) : !canBe(lower, "ADJ"));
  return isName && !/^(?:thai|sikh|arab|jain|adhd|enby|keto)$/.test(lower)
    ? `My name is ${word[0]?.toUpperCase()}${word.slice(1)}`
    : text;
}

/** With a capital, except where that would change a name such as "src/a.ts". */
export const capitalised = (text: string): string =>
  text.replace(/^[a-z](?=[a-z]*(?:['’][a-z]+)?(?:[ ,]|$))/, (letter) => letter.toUpperCase());

/** Without fillers, and without what is left over where a clause was cut from its sentence. */
export function trimmed(text: string): string {
  const rest = text.slice(leadInLength(text));
  const words = rest.slice(0, lengthWithoutTail(rest)).replace(/,? (?:that|as|which|since)$/, "");
  return words.includes("(") ? words : words.replace(/\)$/, "");
}

export const withoutLayout = (words: string) => words.replace(/\s+/g, " ").replaceAll("**", "");

/** Gives the words a capital and a stop. */
export function asSentence(words: string): string {
  const respelled = [...PHRASES, ...RESPELLINGS].reduce(
    (text, [typed, written]) => text.replace(typed, written),
    withoutLayout(words),
  );
  const text = capitalised(spelledOut(respelled));
  return /[.!?。]$/.test(text) ? text : `${text}.`;
}
