import { firstChars } from "./slices.js";
import { indexedForms } from "./terms/attached.js";
import { fold } from "./terms/fold.js";
import { PART_CHARS, partsOf, termBudget } from "./terms/long.js";
import { stemOf } from "./terms/stems.js";
import { STOP_WORDS } from "./terms/stop-words.js";

/** Changes whenever an entry would get other terms, keys or claims. Scopes with another id are reindexed. */
export const ANALYSER_ID = "terms-4";

/**
 * "whole" is an identifier whose parts follow it; "gram" is one or two characters of a script without spaces;
 * "negation" is a contraction such as "won't".
 */
export type TermShape = "word" | "whole" | "gram" | "negation";
/** `word` is what was written, for a term of the shape "word". */
type Emit = (term: string, shape: TermShape, word?: string) => void;

const MAX_TERM_LENGTH = 64;
const MAX_PARTS = 8;
const MAX_CACHED_WORDS = 50_000;
/** V8 keeps the whole source text alive behind a slice that is longer than this. */
const MAX_CACHED_LENGTH = 12;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const tokenPattern = (letter: string) =>
  String.raw`${letter}+(?:(?:[-_.']|(?<=\d),(?=\d{3}(?!\d)))${letter}+){0,15}(?:\+\+|#)?`;
const ASCII_TOKEN = new RegExp(tokenPattern("[A-Za-z0-9]"), "g");
const TOKEN = new RegExp(
  `([${UNSPACED}]{1,4096})|${tokenPattern(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`).replaceAll(")+", "){1,4096}")}`,
  "gu",
);
const NON_ASCII = /[^\0-\x7f]/;
const HAN = /\p{sc=Han}/u;
const SIMPLE_WORD = /^(?:[A-Za-z][a-z]*|[A-Z]+|\d+)$/;
const PART_BOUNDARY = /[-_.]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[A-Za-z])|(?<=[A-Za-z])(?=\d)/;
/** Function words that are names when written so, unless a subject follows ("Will you", "May I"). */
const NAMES = new Set(["Will", "May", "US", "IT"]);
const SUBJECT = /^ (?:I|you|we|he|she|it|they|the|this|that|there|my|our|your|do|be|is)\b/i;

const stems = new Map<string, string>();

/** The term for one word, or "" for a stop word. */
function termOf(word: string): string {
  let term = stems.get(word);
  if (term !== undefined) return term;
  const lower = word.toLowerCase();
  if (STOP_WORDS.has(lower)) term = "";
  else if (lower.length > MAX_TERM_LENGTH) term = firstChars(lower, MAX_TERM_LENGTH);
  else term = stemOf(lower);
  if (word.length <= MAX_CACHED_LENGTH) {
    if (stems.size >= MAX_CACHED_WORDS) stems.clear();
    stems.set(word, term);
  }
  return term;
}

function emitWord(word: string, shape: TermShape, emit: Emit): void {
  const term = termOf(word);
  if (term) emit(term, shape, word);
}

/** Contractions, numbers and identifiers. "user_id", "userId" and "user-id" all give "userid", "user" and "id". */
function emitCompound(token: string, emit: Emit): void {
  const negated = /^([a-z]{1,6})n't(?:'ve)?$/i.exec(token)?.[1];
  if (negated) {
    emit(`${negated.toLowerCase()}nt`, "negation");
    return;
  }
  const word = token
    .replace(/^([cf])#$/i, "$1sharp")
    .replace(/^([cg])\+\+$/i, "$1pp")
    .replace(/'(?:s|m|d|re|ve|ll)\b|[+#,]/gi, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)$/, "")
    .replaceAll("'", "-");
  const parts = word.length > MAX_TERM_LENGTH ? word.split(/[-_.]/) : word.split(PART_BOUNDARY);
  if (parts.length > 1)
    emitWord(
      word
        .replace(/(?<=\d)[-_.](?=\d)/g, " ")
        .replace(/[-_.]/g, "")
        .replaceAll(" ", "_"),
      "whole",
      emit,
    );
  // The pieces of a hash or of a decimal number mean nothing.
  if (/^\d+\.\d+$/.test(word)) return;
  for (const part of parts.length > MAX_PARTS ? word.split(/[-_.]/) : parts) {
    if (parts.length === 1 || part !== word) emitWord(part, "word", emit);
  }
}

function emitGrams(run: string, emit: Emit): void {
  const characters = [...run];
  characters.forEach((character, index) => {
    if (characters.length === 1 || HAN.test(character)) emit(character, "gram");
    if (index + 1 < characters.length) emit(character + characters[index + 1], "gram");
  });
}

/** Gives each search term of the text, in order, with its shape. Of a huge text it gives a bounded number, unless `all`. */
export function scanTerms(text: string, emit: Emit, all = false): void {
  if (text.length <= PART_CHARS) {
    scanPart(text, emit);
    return;
  }
  const keeps = all ? undefined : termBudget();
  const parts = [...partsOf(text)];
  for (const [index, part] of parts.entries()) {
    const isLast = index === parts.length - 1;
    const kept: Emit = (...found) => {
      if (keeps?.(found[0], found[1] === "gram" && found[0].length > 1, isLast)) emit(...found);
    };
    scanPart(part, keeps ? kept : emit);
  }
}

function scanPart(text: string, emit: Emit): void {
  const folded = fold(text);
  for (const match of folded.matchAll(NON_ASCII.test(folded) ? TOKEN : ASCII_TOKEN)) {
    const token = match[0];
    const end = match.index + token.length;
    if (match[1]) emitGrams(token, emit);
    else if (NAMES.has(token) && !SUBJECT.test(folded.slice(end, end + 8))) emit(token.toLowerCase(), "word");
    else if (SIMPLE_WORD.test(token)) emitWord(token, "word", emit);
    else emitCompound(token, emit);
  }
}

/**
 * The search terms of a text, in order and with repeats: stems without accents, stop words or negations; identifiers
 * whole and in parts; pairs of characters in scripts without spaces, and single Han characters. Takes linear time.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  scanTerms(text, (term, shape) => shape === "negation" || terms.push(term));
  return terms;
}

/**
 * The same with contracted negations, which say nothing of the subject but which people do search for, and then the
 * forms that find a word with something attached to it.
 */
export function indexTermsOf(text: string): string[] {
  const terms: string[] = [];
  const forms = new Set<string>();
  scanTerms(text, (term, shape, word = term) => {
    terms.push(term);
    if (shape === "word") for (const form of indexedForms(term, word)) forms.add(form);
  });
  return forms.size > 0 ? terms.concat([...forms]) : terms;
}
