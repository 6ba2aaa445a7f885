import { rowsOfWord, type Vocabulary, wordsOf } from "./pieces.js";
import { EncodedWords } from "./vocabulary.js";

export const DIMENSIONS = 112;

/**
 * A row is written as one character for its scale and one for each dimension, so it is read where it lies and nothing
 * is decoded on loading. The characters run from "#" to "[", none of which needs an escape.
 */
export const CODE = { zero: 63, levels: 28, stepsPerOctave: 5 };
export const scaleOf = (code: number): number => 2 ** ((code - CODE.zero - CODE.levels - 10) / CODE.stepsPerOctave);

const MAX_CACHED_WORDS = 5000;
/** V8 keeps the whole source text alive behind a slice that is longer than this. */
const MAX_CACHED_LENGTH = 12;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** Scales a vector to length 1, in place. Zeros stay. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] as number) / length;
  return vector;
}

/** Adds one row of an encoded matrix to a vector. */
export function addRow(sum: Float32Array, rows: string, row: number, factor = 1): void {
  const start = row * (DIMENSIONS + 1);
  const scale = factor * scaleOf(rows.charCodeAt(start));
  for (let at = 0; at < DIMENSIONS; at++) {
    sum[at] = (sum[at] as number) + scale * (rows.charCodeAt(start + 1 + at) - CODE.zero);
  }
}

/** The most that lets the rows of a text's 1,000 letters add up within 32 bits. */
const WHOLE_UNIT = 2 ** 18;

const WHOLE_SCALES = Int32Array.from({ length: 128 }, (_, code) => Math.round(WHOLE_UNIT * scaleOf(code)));

/** `addRow` in whole numbers, which code that is not yet optimized adds twice as fast. */
function addWholeRow(sum: Int32Array, rows: string, row: number): void {
  const [start, zero, length] = [row * (DIMENSIONS + 1) + 1, CODE.zero, DIMENSIONS];
  const scale = WHOLE_SCALES[rows.charCodeAt(start - 1)] as number;
  for (let at = 0; at < length; at++) sum[at] = (sum[at] as number) + scale * (rows.charCodeAt(start + at) - zero);
}

export function decodeRows(rows: string): Float32Array[] {
  return Array.from({ length: rows.length / (DIMENSIONS + 1) }, (_, row) => {
    const vector = new Float32Array(DIMENSIONS);
    addRow(vector, rows, row);
    return vector;
  });
}

/** One vector for each word. A longer vector is a more telling word, and a text is the sum of its words. */
export class WordTable {
  private readonly vocabulary: Vocabulary;
  private readonly guesses = new Map<string, number[]>();
  private readonly wholeSum = new Int32Array(DIMENSIONS);

  constructor(
    words: string,
    private readonly rows: string,
  ) {
    this.vocabulary = new EncodedWords(words);
  }

  /** The word's place in order of frequency, or undefined if it is not known as it is written. */
  rankOf(word: string): number | undefined {
    return this.vocabulary.get(word);
  }

  private guess(word: string): number[] {
    const rows = this.guesses.get(word) ?? rowsOfWord(word, this.vocabulary);
    if (this.guesses.size >= MAX_CACHED_WORDS) this.guesses.clear();
    if (word.length <= MAX_CACHED_LENGTH) this.guesses.set(word, rows);
    return rows;
  }

  sum(text: string): Float32Array {
    const sum = this.wholeSum.fill(0);
    for (const word of wordsOf(text)) {
      const row = this.vocabulary.get(word);
      if (row !== undefined) addWholeRow(sum, this.rows, row);
      else for (const piece of this.guess(word)) addWholeRow(sum, this.rows, piece);
    }
    const vector = new Float32Array(DIMENSIONS);
    for (let at = 0; at < DIMENSIONS; at++) vector[at] = (sum[at] as number) / WHOLE_UNIT;
    return vector;
  }
}
