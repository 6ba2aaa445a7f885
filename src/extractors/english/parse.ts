import { isPastForm, PARTICIPLES, TIME_NOUN } from "./lexicon.js";
import { memoised } from "./memo.js";
import { wordSet } from "./patterns.js";
import { canBe, type Token } from "./tagger.js";
import { isIdentifier, isName, isNoun, tokensOf } from "./tokens.js";

export type Tense = "present" | "past" | "perfect" | "progressive" | "perfect-progressive" | "future" | "modal";

/** A clause as subject, verb and the rest. */
export interface Clause {
  tokens: Token[];
  /** The normalised words, joined by spaces: "i do not enjoy jazz". */
  words: string;
  /** "self" is I or we; "own" is something of theirs ("my desk"); an order has "none". */
  about: "self" | "own" | "other" | "none";
  subject: Token[];
  /** The auxiliaries, adverbs and negation before the verb, normalised. */
  helpers: string[];
  verb: string;
  tense: Tense;
  rest: Token[];
  /** `rest`, normalised. */
  object: string;
}

export const BE = wordSet("am is are was were be been");
const HAVE = wordSet("have has had");
const DO = wordSet("do does did");
const MODALS = wordSet("can could may might must shall should will would");
const ADVERBS = wordSet(`
  also already always even ever first just kinda much never no longer not now often once only quite rather really so
  sometimes still super very all both almost def`);
const OPENS_SETTING =
  /^(?:last|next|this|these|every|each|yesterday|today|tomorrow|when|whenever|growing|being|having|back|speaking|due|instead|despite)$/;
const SAME_IN_PAST = /^(?:beat|cut|hit|hurt|put|read|set)$/;
const NOT_GERUND =
  /thing$|^(?:spring|willing|outgoing|easygoing|morning|evening|amazing|boring|interesting|exciting|hardworking)$/;
const OWNER =
  /^(?:(?:all|both|one|two|most|none|each|some) (?:of )?|me and |the \w+ (?:of|on|for|in|at|to) )?(?:my|our) /;
/** After these, "is playing chess" says what the subject is, not what it is doing. */
const HOBBY = /^(?:hobby|hobbies|pastime|passion|job|activity|sport|goal|dream)$/;
const MAX_SUBJECT_TOKENS = 13;

const join = (tokens: Token[]) => tokens.map(({ word }) => word).join(" ");
const isSelf = (token?: Token) => token?.word === "i" || token?.word === "we";
const isAuxiliary = (word: string) => BE.has(word) || HAVE.has(word) || DO.has(word) || MODALS.has(word);
const isAdverb = ({ word, pos }: Token) => ADVERBS.has(word) || (pos === "ADV" && word.endsWith("ly"));
const isGerund = ({ word, pos }: Token) =>
  /\w{2}ing$/.test(word)
    ? !NOT_GERUND.test(word) && (pos !== "ADJ" || canBe(word, "VERB"))
    : /\w{3}in$/.test(word) && canBe(`${word}g`, "VERB");

/** Skips a setting such as "Last week" or "When I was ten,". */
function subjectStart(tokens: Token[]): number {
  const [first] = tokens;
  if (!first || isSelf(first)) return 0;
  const opensSetting = ["ADP", "SCONJ", "ADV"].includes(first.pos) || OPENS_SETTING.test(first.word);
  if (!opensSetting && !tokens.slice(1, 6).some(({ word }) => word === "ago")) return 0;
  if (/^(?:for|in|near|at) (?:\S+ ){1,3}(?:when|where) /.test(join(tokens.slice(0, 6)))) return 0;
  const comma = tokens.findIndex(({ word }) => word === ",");
  const self = tokens.findIndex((token, index) => index > (first.word.startsWith("when") ? 1 : 0) && isSelf(token));
  const owner = tokens.findIndex(({ word }, index) => word === "my" && TIME_NOUN.test(tokens[index - 1]?.word ?? ""));
  const plain = (end: number) => end > 0 && !tokens.slice(1, end).some(({ pos }) => pos === "VERB" || pos === "AUX");
  if ((plain(self) || first.word === "when") && self > 0 && (comma < 0 || self < comma)) return self;
  if (comma > 0 && comma < 14) return comma + 1;
  return plain(owner) ? owner : 0;
}

/** The tagger often takes a verb for a noun: "The kiln fires on Mondays", "Ines drinks oolong". */
function hidesVerb(tokens: Token[], index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!before || !token || !after || !(isNoun(before) || before.pos === "NUM")) return false;
  const mayBeVerb = canBe(token.word, "VERB") || canBe(token.word.replace(/s$/, ""), "VERB");
  if (token.text !== token.word || !mayBeVerb || after.word === "of") return false;
  const isSingular = isName(before) || isIdentifier(before) || !before.word.endsWith("s");
  return isPastForm(token.word) || token.word.endsWith("s") === isSingular;
}

function subjectEnd(tokens: Token[], start: number): number | undefined {
  if (isSelf(tokens[start])) return start + 1;
  const candidates: number[] = [];
  for (let index = start + 1; index < Math.min(tokens.length, start + MAX_SUBJECT_TOKENS); index++) {
    const [before, token] = [tokens[index - 1] as Token, tokens[index] as Token];
    if (isSelf(token) && before.word === "and") return index + 1;
    if (isSelf(token) || token.pos === "SCONJ" || /^(?:who|which|that)$/.test(token.word)) break;
    if (isAuxiliary(token.word) && before.word !== "to" && token.text !== "May") return index;
    const followsHead =
      (!["DET", "ADJ", "ADP", "PART"].includes(before.pos) || (before.pos === "ADJ" && token.word.endsWith("s"))) &&
      !/^(?:my|our)$/.test(before.word);
    const modifies = tokens
      .slice(index + 1, index + 3)
      .some(({ word }, gap) => isAuxiliary(word) && (gap === 0 || isNoun(tokens[index + 1] as Token)));
    const finite = token.pos === "VERB" && !token.word.endsWith("ing") && !modifies;
    if (followsHead && finite) return index;
    if (hidesVerb(tokens, index)) candidates.push(index);
  }
  return candidates[0];
}

function tenseOf(helpers: string[], verb: string, next?: Token): Tense {
  const goingTo = verb === "going" && next?.word === "to" && next.pos === "PART";
  if (helpers.includes("will") || goingTo || verb === "gonna") return "future";
  if (helpers.some((word) => MODALS.has(word))) return "modal";
  const perfect = helpers.some((word) => HAVE.has(word));
  const past = helpers.some((word) => word === "was" || word === "were" || word === "did");
  if (/ing?$/.test(verb) && helpers.some((word) => BE.has(word))) {
    return perfect ? "perfect-progressive" : past ? "past" : "progressive";
  }
  if (perfect) return "perfect";
  if (SAME_IN_PAST.test(verb) && helpers.some((word) => /^(?:just|recently|finally|already)$/.test(word)))
    return "past";
  return past || (isPastForm(verb) && !helpers.some((word) => BE.has(word))) ? "past" : "present";
}

/** Whether the auxiliary at `index` helps a later verb, as in "have moved", or is the verb, as in "have a cat". */
function helpsVerb(tokens: Token[], index: number): boolean {
  const word = tokens[index]?.word ?? "";
  const next = tokens.slice(index + 1, index + 5).find((token) => !isAdverb(token));
  if (!next || !isAuxiliary(word)) return false;
  if (MODALS.has(word)) return true;
  if (DO.has(word)) return tokens[index + 1]?.word === "not" || (canBe(next.word, "VERB") && next.pos !== "NOUN");
  if (BE.has(word) && HOBBY.test(tokens[index - 1]?.word ?? "")) return false;
  if (BE.has(word)) return isGerund(next) || next.word === "gonna" || next.word === "born";
  return isPastForm(next.word) || PARTICIPLES.has(next.word);
}

/** The result is shared by all who read the same text, so it must not be changed. */
export const parseClause = memoised((text): Clause => {
  const tokens = tokensOf(text);
  const start = subjectStart(tokens);
  let end = subjectEnd(tokens, start) ?? start;
  while (end > start + 1 && isAdverb(tokens[end - 1] as Token)) end--;
  let at = end;
  while (at < tokens.length - 1 && (isAdverb(tokens[at] as Token) || helpsVerb(tokens, at))) at++;
  const subject = tokens.slice(start, end);
  const helpers = tokens.slice(end, at).map(({ word }) => word);
  const verb = tokens[at]?.word ?? "";
  const rest = tokens.slice(at + 1);
  const owned = OWNER.test(join(subject));
  const about = subject.length === 0 ? "none" : isSelf(subject.at(-1)) ? "self" : owned ? "own" : "other";
  const tense = tenseOf(helpers, verb, rest[0]);
  return { tokens, words: join(tokens), about, subject, helpers, verb, tense, rest, object: join(rest) };
});
