import model from "wink-eng-lite-web-model";
import winkNLP, { type PartOfSpeech, type WinkMethods } from "wink-nlp";
import { memoised } from "./memo.js";

export interface Token {
  /** As written. */
  text: string;
  /** In lower case, with contractions spelled out: "don't" is "do" and "not". */
  word: string;
  /** A Universal Dependencies tag. */
  pos: PartOfSpeech;
  start: number;
  end: number;
}

/** The part of wink's core model that says which words it knows, and what each can be. */
interface Lexicon {
  lexicon: Uint32Array;
  packing: { size: number; layout: { lexemeCID: [slot: number, mask: number, shift: number] } };
  pos: { hash: Record<string, number> };
  features: {
    lexeme: { hash: Record<string, number>; intrinsicSize: number };
    posClusters: { list: Set<number>[] };
  };
}

let loaded: { nlp: WinkMethods; core: Lexicon } | undefined;

function wink(): NonNullable<typeof loaded> {
  if (!loaded) {
    const core = (model.core as () => Lexicon)();
    // Each call of the model's own metaCER doubles a string that the whole process shares. Tagging does not need it.
    const metaCER = () => ({ machines: "", transformers: [] });
    loaded = { nlp: winkNLP({ ...model, core: () => core, metaCER }, ["pos"]), core };
  }
  return loaded;
}

const MAX_CACHED_WORDS = 10_000;
const MAX_CACHED_CHARS = 12;

/**
 * Remembers answers for short words, starting afresh when full. Longer strings are left out because a slice that long
 * would keep the whole message that it was cut from in memory.
 */
function cached<T>(compute: (word: string) => T): (word: string) => T {
  const answers = new Map<string, T>();
  return (word) => {
    const known = answers.get(word);
    if (known !== undefined) return known;
    const answer = compute(word);
    if (answers.size >= MAX_CACHED_WORDS) answers.clear();
    if (word.length <= MAX_CACHED_CHARS) answers.set(word, answer);
    return answer;
  };
}

const UNKNOWN = -1;

const lexemeOf = cached((word) => {
  const { hash, intrinsicSize } = wink().core.features.lexeme;
  const index = hash[word];
  return index !== undefined && index < intrinsicSize ? index : UNKNOWN;
});

/** Whether the tagger's English lexicon holds the word. */
export function isKnown(word: string): boolean {
  return lexemeOf(word) !== UNKNOWN;
}

/** Whether the lexicon allows the word that part of speech, whatever it was tagged as: "fires" can be a verb. */
export function canBe(word: string, pos: PartOfSpeech): boolean {
  const index = lexemeOf(word);
  if (index === UNKNOWN) return false;
  const { lexicon, packing, features, pos: tags } = wink().core;
  const [slot, mask, shift] = packing.layout.lexemeCID;
  const cluster = ((lexicon[index * packing.size + slot] ?? 0) & mask) >>> shift;
  return features.posClusters.list[cluster]?.has(tags.hash[pos] ?? -1) ?? false;
}

/** Inline code, a word (paths, versions and addresses stay whole), or any other single character. */
const TOKEN =
  /`[^`\n]{1,120}`|[$€£#@]?[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:(?:[-./@'’]|:\/\/|(?<=\d)[:,](?=\d))[\p{L}\p{M}\p{N}_]{1,200}){0,40}[+#%]{0,2}|\S/gu;
const CONTRACTION =
  /^(.+?)(n['’]t|['’](?:s|m|re|ve|ll|d))$|^(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should)(nt)$|^(i)(m|ve)$|^(you|they)(re|ve)$|^(that)(s)$|^(can)(not)$/;
const SPELLED_OUT = new Map(
  Object.entries({
    nt: "not",
    m: "am",
    re: "are",
    ve: "have",
    ll: "will",
    d: "would",
    ca: "can",
    wo: "will",
    ai: "is",
  }),
);
const TAKES_IS = /^(?:it|that|he|she|there|here|what|who|where|how|everything|everyone)$/;

/** Contractions without an apostrophe that wink would make two tokens of. */
const SPLIT_BY_WINK =
  /^(?:iam|gont|(?:am|cai|dare|dares|das|may|might|must|ought|shall|sha)nt|(?:could|would|should|may|might|must|not|he|we|how|it|that|there|these|those|they|you|what|where|who|why)(?:ve|ll|re|are))$/;
const GUESSABLE_ENDING = /(?:ing|ed|ly|able|ous|ful|less)$/;

/**
 * What wink reads in a token's place. It caches every new word forever and is quadratic on long ones, so a word that
 * it does not know becomes one of a few stand-ins of the same shape. Its tags then never depend on earlier input.
 */
function standIn(text: string, word: string): string {
  if (word === "i") return "I";
  if (/^[$€£#]?\d/.test(word)) return "7";
  if (/^[a-z]+(?:-[a-z]+)?$/.test(word) && word.length < 30 && !SPLIT_BY_WINK.test(word)) {
    if (text.length === word.length && isKnown(text) && text.toLowerCase() === word) return text;
    if (isKnown(word)) return /^[A-Z]/.test(text) && canBe(word, "NOUN") && !canBe(word, "VERB") ? "Zq" : word;
    if (text === word) return `zq${GUESSABLE_ENDING.exec(word)?.[0] ?? ""}`;
  }
  if (word === "'s" || /^[!"(),.:;?&-]$/.test(word)) return word;
  if (!/[\p{L}\p{N}]/u.test(word)) return ":";
  return /^\p{Ll}+$/u.test(text) ? "zq" : "Zq";
}

/** A token before it has a place in a sentence. */
interface Piece {
  text: string;
  word: string;
  standIn: string;
}

/** A written word as one piece, or a contraction as two. */
const piecesOf = cached((raw): Piece[] => {
  const piece = (text: string, word: string) => ({ text, word, standIn: standIn(text, word) });
  const word = raw.toLowerCase();
  const match = word.length === raw.length && raw.length < 40 && raw !== "IM" ? CONTRACTION.exec(word) : null;
  if (!match) return [piece(raw, word)];
  const [stem = "", ending = ""] = match.slice(1).filter(Boolean);
  const clitic = ending.replace(/['’]/, "");
  const s = stem === "let" ? "us" : TAKES_IS.test(stem) ? "is" : "'s";
  return [
    piece(raw.slice(0, stem.length), (clitic === "nt" && SPELLED_OUT.get(stem)) || stem),
    piece(raw.slice(stem.length), clitic === "s" ? s : (SPELLED_OUT.get(clitic) ?? clitic)),
  ];
});

/** A written word as it is, or a contraction as its two words. */
export function spelledOut(written: string): string[] {
  const pieces = piecesOf(written);
  return pieces.length === 1 ? [written] : pieces.map(({ word }) => word);
}

/**
 * The words and marks of a sentence with their parts of speech. Linear in time and bounded in what it keeps.
 * The result is shared by all who read the same text, so it must not be changed.
 */
export const tag = memoised((sentence): Token[] => {
  const tokens: Token[] = [];
  let standIns = "";
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(sentence); match; match = TOKEN.exec(sentence)) {
    let start = match.index;
    for (const { text, word, standIn } of piecesOf(match[0])) {
      tokens.push({ text, word, pos: "X", start, end: start + text.length });
      standIns += `${standIn} `;
      start += text.length;
    }
  }
  if (tokens.length === 0) return tokens;
  const { nlp } = wink();
  const tags = nlp.readDoc(standIns).tokens().out(nlp.its.pos) as PartOfSpeech[];
  tokens.forEach((token, index) => {
    token.pos = tags[index] ?? "X";
  });
  return tokens;
});
