import { type Sentence, splitSentences } from "../extractors/text/sentences.js";
import { firstChars } from "../extractors/text/slices.js";
import { termsOf } from "../extractors/text/terms.js";

export type TermWeights = ReadonlyMap<string, number>;

/** A shorter sentence is shown whole or not at all, since a part of it could say something else. */
const MAX_WHOLE_CHARS = 400;
const PIECE_CHARS = 120;
/** What a sentence gains from the one before it, and half of that from the one after: an answer follows its cue. */
const NEIGHBOUR_SHARE = 0.4;
const REPEAT_SHARE = 0.5;
const GAP = " … ";
/** Of a text longer than `chars`, only so many places are read for each of so many terms, with this much around each. */
const EXCERPT = { chars: 30_000, terms: 8, places: 3, around: 600 };

/** The start of a huge text and the stretches around the query's terms, so that no later step reads all of it. */
export function excerptOf(text: string, weights: TermWeights): string {
  if (text.length <= EXCERPT.chars) return text;
  const places = [EXCERPT.around];
  for (const [term] of [...weights].sort((a, b) => b[1] - a[1]).slice(0, EXCERPT.terms)) {
    // A stem may end in a letter that its word lacks, as "studi" does.
    const start = term.length > 4 ? term.slice(0, -1) : term;
    const most = places.length + EXCERPT.places;
    for (const form of new Set([start, start.charAt(0).toUpperCase() + start.slice(1), start.toUpperCase()])) {
      for (let at = text.indexOf(form); at >= 0 && places.length < most; at = text.indexOf(form, at + EXCERPT.around))
        places.push(at);
    }
  }
  const stretches: [number, number][] = [];
  for (const at of places.sort((a, b) => a - b)) {
    const last = stretches.at(-1);
    if (last && at - EXCERPT.around <= last[1]) last[1] = at + EXCERPT.around;
    else stretches.push([Math.max(0, at - EXCERPT.around), at + EXCERPT.around]);
  }
  const whole = ([from, to]: [number, number]) =>
    text.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return stretches.map(whole).join(GAP) + ((stretches.at(-1)?.[1] ?? 0) < text.length ? GAP.trimEnd() : "");
}

/** Splits an overlong sentence at spaces, or anywhere but inside a character if it has none. */
function piecesOf(sentence: Sentence): Sentence[] {
  const { text, start } = sentence;
  if (text.length <= MAX_WHOLE_CHARS) return [sentence];
  const pieces: Sentence[] = [];
  for (let from = 0; from < text.length; ) {
    let piece = text.slice(from, from + PIECE_CHARS);
    if (from + PIECE_CHARS < text.length) {
      const space = piece.lastIndexOf(" ");
      piece = space > PIECE_CHARS / 2 ? piece.slice(0, space) : firstChars(piece, PIECE_CHARS);
    }
    pieces.push({ text: piece, start: start + from, end: start + from + piece.length });
    from += piece.length;
  }
  return pieces;
}

const sumOf = (terms: readonly string[], weights: TermWeights): number =>
  terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);

/** How much of the query a text holds. */
export function matchWeight(text: string, weights: TermWeights): number {
  return weights.size === 0 ? 0 : sumOf([...new Set(termsOf(text))], weights);
}

/** How much of the query each piece holds. A term is worth less in each piece after the best ones that hold it. */
function freshWeights(pieces: readonly Sentence[], weights: TermWeights): number[] {
  const left = new Map(weights);
  const matches = pieces.map(({ text }) => {
    const terms = weights.size === 0 ? [] : [...new Set(termsOf(text))].filter((term) => weights.has(term));
    return { terms, weight: sumOf(terms, weights) };
  });
  for (const match of matches.toSorted((a, b) => b.weight - a.weight)) {
    match.weight = sumOf(match.terms, left);
    for (const term of match.terms) left.set(term, REPEAT_SHARE * (left.get(term) ?? 0));
  }
  return matches.map(({ weight }) => weight);
}

function join(text: string, pieces: readonly Sentence[], chosen: readonly number[]): string {
  let passage = "";
  let previous = -1;
  for (const index of chosen) {
    const { start = 0, end = 0 } = pieces[index] ?? {};
    const follows = index === previous + 1;
    passage += follows ? text.slice(pieces[previous]?.end ?? start, end) : GAP + text.slice(start, end);
    previous = index;
  }
  return (previous < pieces.length - 1 ? passage + GAP : passage).trim();
}

/**
 * The sentences of a text that best match a query and those around them, in order and in about `maxChars`, with "…"
 * for what is left out. With no match it is the text's start. Gives "" if the best sentence does not fit.
 */
export function matchingPassage(whole: string, weights: TermWeights, maxChars: number): string {
  if (whole.length <= maxChars) return whole;
  const text =
    maxChars < EXCERPT.chars && weights.size > 0
      ? excerptOf(whole, weights)
      : whole.slice(0, 2 * Math.max(maxChars, EXCERPT.chars));
  const pieces = splitSentences(text).flatMap(piecesOf);
  const own = freshWeights(pieces, weights);
  const near = (index: number): number => (own[index - 1] ?? 0) + ((own[index + 1] ?? 0) + (own[index - 2] ?? 0)) / 2;
  const order = own
    .map((weight, index) => ({ index, worth: weight + NEIGHBOUR_SHARE * Math.min(near(index), weight || Infinity) }))
    .sort((a, b) => b.worth - a.worth || a.index - b.index);

  const chosen: number[] = [];
  let room = maxChars;
  for (const { index, worth } of order) {
    const { start = 0, end = 0 } = pieces[index] ?? {};
    const size = end - start + Math.max(GAP.length, start - (pieces[index - 1]?.end ?? start));
    if (size > room || (worth === 0 && (order[0]?.worth ?? 0) > 0)) break;
    chosen.push(index);
    room -= size;
  }
  chosen.sort((a, b) => a - b);
  return chosen.length > 0 ? join(text, pieces, chosen) : "";
}
