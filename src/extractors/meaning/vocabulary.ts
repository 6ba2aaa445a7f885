// The table's words as one text that is searched where it lies, so that nothing is built on loading. Each line is a
// bucket of words, and each word is followed by its row in three characters from ";" to "Z".

const BUCKETS = 2048;
const [BASE, ZERO, PLACES] = [32, 59, 3];
/** V8 keeps the whole source text alive behind a slice that is longer than this. */
const MAX_CACHED_LENGTH = 12;

function bucketOf(word: string): number {
  const { length } = word;
  const ends = word.charCodeAt(0) * 961 + word.charCodeAt(length - 1) * 31;
  return (ends + word.charCodeAt(length >> 1) * 173 + length * 577) & (BUCKETS - 1);
}

/** Words are in lower case, and in the order of their rows. */
export function encodeWords(words: readonly string[]): string {
  const buckets = Array.from({ length: BUCKETS }, () => "");
  for (const [row, word] of words.entries()) {
    const digits = [...row.toString(BASE).padStart(PLACES, "0")].map((digit) => Number.parseInt(digit, BASE));
    buckets[bucketOf(word)] += ` ${word}${String.fromCharCode(...digits.map((digit) => ZERO + digit))}`;
  }
  return buckets.join("\n");
}

export class EncodedWords {
  private readonly buckets: string[];
  private readonly found = new Map<string, number>();

  constructor(encoded: string) {
    this.buckets = encoded.split("\n");
  }

  /** The word's row. */
  get(word: string): number | undefined {
    return this.found.get(word) ?? this.search(word);
  }

  private search(word: string): number | undefined {
    const bucket = this.buckets[bucketOf(word)] as string;
    for (let at = word ? bucket.indexOf(word) : -1; at >= 0; at = bucket.indexOf(word, at + 1)) {
      const end = at + word.length;
      const next = bucket.indexOf(" ", at);
      if (bucket[at - 1] !== " " || end + PLACES !== (next < 0 ? bucket.length : next)) continue;
      let row = 0;
      for (let place = 0; place < PLACES; place++) row = row * BASE + bucket.charCodeAt(end + place) - ZERO;
      if (word.length <= MAX_CACHED_LENGTH) this.found.set(word, row);
      return row;
    }
    return undefined;
  }
}
