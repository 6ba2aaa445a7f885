import { gistOf, sentencesOf } from "../../extractors/text/restating.js";
import { scanTerms } from "../../extractors/text/terms.js";
import type { StoredEntry } from "../entries.js";

/** What a text must hold to be named by a query. It is plain data, so that it can wait in the journal. */
export interface Phrase {
  /** For each word, the ways to hold it: "wi-fi" is held by "wifi", and by "wi fi". */
  words: string[][][];
  /** Letters that name something and have no term, as in "vitamin A". */
  letters: string[];
  negated: boolean;
  /** Over how many sentences it may be spread. */
  sentences: number;
}

/** `ignored` terms are left out, unless the query has no others. */
export function phraseOf(query: string, ignored: ReadonlySet<string>): Phrase {
  const words: string[][][] = [];
  const letters: string[] = [];
  const tokens = query.match(/[^\s,;:/()!?"]+/g) ?? [];
  for (const [index, token] of tokens.entries()) {
    const [whole, parts]: [string[], string[]] = [[], []];
    scanTerms(token, (term, shape) => shape === "negation" || (shape === "whole" ? whole : parts).push(term));
    // One part alone is another word: "phone" does not hold "iPhone".
    const ways = [whole, parts.length > Math.min(whole.length, 1) ? parts : []].filter(({ length }) => length > 0);
    if (ways.length > 0) words.push(ways);
    const isName = /^[A-HJ-Z]\.?$/.test(token) || (index === tokens.length - 1 && /^[a-z]\.?$/i.test(token));
    if (ways.length === 0 && index > 0 && isName) letters.push(token.charAt(0).toUpperCase());
  }
  const telling = words.filter((ways) => !ways.flat().every((term) => ignored.has(term)));
  return {
    words: telling.length > 0 ? telling : words,
    letters,
    negated: gistOf(query).negated,
    sentences: sentencesOf(query).length,
  };
}

export const hasWords = ({ words }: Phrase, has: (term: string) => boolean): boolean =>
  words.length > 0 && words.every((ways) => ways.some((terms) => terms.every(has)));

/** Which of the phrase's terms a text holds. Only those are kept, since a text may have millions. */
function termsHeld({ words }: Phrase, text: string): Set<string> {
  const wanted = new Set(words.flat(2));
  const held = new Set<string>();
  scanTerms(text, (term) => wanted.has(term) && held.add(term), true);
  return held;
}

export function holds(phrase: Phrase, text: string): boolean {
  const held = termsHeld(phrase, text);
  // In lower case, a letter before another word is an article.
  const hasLetter = (letter: string): boolean =>
    new RegExp(String.raw`\S[ -](?:${letter}\b|${letter.toLowerCase()}\b(?! \p{L}))`, "u").test(text);
  return (
    hasWords(phrase, (term) => held.has(term)) &&
    phrase.letters.every(hasLetter) &&
    (!phrase.negated || gistOf(text).negated)
  );
}

/** Sentences that are read as one: a line that was wrapped, and in a memory a question with its answer. */
function unitsOf(text: string, quotesExchanges: boolean): string[][] {
  const units: string[][] = [];
  for (const sentence of sentencesOf(text)) {
    const unit = units.at(-1);
    const last = unit?.at(-1) ?? "";
    const isWrapped = last.length >= 40 && /[\p{L},]$/u.test(last.slice(-2)) && /^\p{Ll}/u.test(sentence);
    if (unit && unit.length < 4 && (isWrapped || (quotesExchanges && last.endsWith("?")))) unit.push(sentence);
    else units.push([sentence]);
  }
  return units;
}

type Labelled = Pick<StoredEntry, "text"> & Partial<Pick<StoredEntry, "kind" | "title" | "heading" | "tags">>;

/** The sentences that hold the phrase, alone or with the entry's title, heading and the caller's tags. */
export function sentencesWith(phrase: Phrase, { kind, text, title, heading, tags = [] }: Labelled): Set<string> {
  // Other tags are the library's, or label a whole conversation.
  const ownTags = (kind === "memory" || kind === "passage") && !tags.includes("auto-extracted") ? tags : [];
  const labels = [title, heading, ...ownTags].filter(Boolean).join("\n");
  if (holds(phrase, labels)) return new Set(sentencesOf(text));
  const units = unitsOf(text, kind === "memory");
  const runOf = (from: number, to: number): string[] => units.slice(from, to).flat();
  const isHeldBy = (run: string[]): boolean => holds(phrase, `${labels}\n${run.join(" ")}`);
  const found = new Set<string>();
  for (let start = 0; start < units.length; start++) {
    for (let size = 1; size <= Math.min(phrase.sentences, units.length - start); size++) {
      const run = runOf(start, start + size);
      if (!isHeldBy(run)) continue;
      // A run is found again from its next sentence, if the first adds nothing.
      if (size > 1 && isHeldBy(runOf(start + 1, start + size))) break;
      for (const sentence of run) if (termsHeld(phrase, sentence).size > 0) found.add(sentence);
      break;
    }
  }
  return found;
}
