import { BASE_VERBS, MONTH_NAME, TIME_NOUN, VAGUE_NOUNS } from "./lexicon.js";
import { canBe, isKnown, type Token, tag } from "./tagger.js";

const CAPITALISED = /^\p{Lu}/u;
const NO_NAME = new RegExp(`^(?:i|(?!may)${MONTH_NAME}|tv|ok)$`);

export const isNoun = ({ pos }: Token) => pos === "NOUN" || pos === "PROPN";
export const isNumber = ({ pos, word }: Token) => pos === "NUM" && word !== "one";

/** A noun that names something in particular. */
export function isConcrete(token: Token): boolean {
  return isNoun(token) && !VAGUE_NOUNS.has(token.word) && !TIME_NOUN.test(token.word);
}

/** A path, version, address, inline code or name in camel or snake case. */
export function isIdentifier({ text }: Token): boolean {
  return /^`|\w[_/@]\w|\w\.[a-z]{2}|[a-z][A-Z]|^[A-Za-z]+-?\d|\+\+$/.test(text);
}

/** A capitalised word; at the start of a clause, only one that is no ordinary word. */
export function isName(token: Token): boolean {
  if (token.text === token.word || !CAPITALISED.test(token.text)) return false;
  if (NO_NAME.test(token.word) || TIME_NOUN.test(token.word)) return false;
  if (token.start > 0) return isNoun(token) || token.pos === "ADJ";
  return !isKnown(token.word) || (token.pos === "PROPN" && !canBe(token.word, "NOUN") && !canBe(token.word, "VERB"));
}

export const isDetail = (token: Token) => isName(token) || isNumber(token) || isIdentifier(token);

/** A word that is no ordinary English, and so likely a name whatever its case: "skoda", "bristol". */
export const isCoined = (word: string): boolean =>
  !(["NOUN", "VERB", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM"] as const).some((pos) => canBe(word, pos));

/** The base form of a lower-case verb. Another word comes back as it is. */
export function lemmaOf(word: string): string {
  const [, stem, ending] = /^([a-z]{2,}?)(ies|ied|ing|ed|es|s)$/.exec(word) ?? [];
  if (BASE_VERBS.has(word) || !stem || /ss$|eed$/.test(word.replace(/^agreed$/, "")))
    return BASE_VERBS.get(word) ?? word;
  const undoubled = stem.replace(/(.)\1$/, "$1");
  const bases = ending === "s" ? [stem] : /^ie/.test(ending ?? "") ? [`${stem}y`] : [`${stem}e`, stem, undoubled];
  return bases.find((base) => canBe(base, "VERB") && !/^(?:singe|bee|doe)$/.test(base)) ?? word;
}

/** The tagger takes many nouns for verbs: "a blog about rabbit rescues", "written in go". */
function isMistaggedNoun(token: Token, before: Token, after?: Token): boolean {
  if (token.pos === "ADJ") return !after && /^(?:an?|the)$/.test(before.word) && !/(?:st|er|same)$/.test(token.word);
  if (token.pos !== "VERB" || /(?:ing|ed)$/.test(token.word) || !canBe(token.word, "NOUN")) return false;
  if (before.pos === "ADP" || /^(?:an?|the|my|our)$/.test(before.word)) return before.word !== "to";
  return !after && (before.pos === "ADJ" || (isNoun(before) && token.word.endsWith("s")));
}

/** Before these, the "'s" of "my budget's" is a verb. */
const AFTER_IS = /^(?:an?|about|allergic|around|at|called|in|not|now|on|only|under)$/;

/** The tagged words of a clause, with the tagger's commonest slips put right. */
export function tokensOf(clause: string): Token[] {
  const tokens = tag(clause).map((token) => ({ ...token }));
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    if (before?.pos === "NUM" && token.word === "am") Object.assign(token, { word: "a.m", pos: "X" });
    const next = token.word === "'s" && index < 4 ? (tokens[index + 1]?.word ?? "") : "";
    if (/^(?:off|cancell?ed|postponed)$/.test(next)) Object.assign(token, { word: "is", pos: "AUX" });
    if (/^(?:been|got|gone|moved|died)$/.test(next)) Object.assign(token, { word: "has", pos: "AUX" });
    if (AFTER_IS.test(next) && /^(?:my|our|the)$/.test(tokens[0]?.word ?? ""))
      Object.assign(token, { word: "is", pos: "AUX" });
    if (before && index > 2 && isMistaggedNoun(token, before, tokens[index + 1])) token.pos = "NOUN";
  }
  return tokens;
}
