import { fold } from "../text/terms/fold.js";

/** The row of each word and word piece. A piece that continues a word starts with "#". */
export type Vocabulary = Pick<ReadonlyMap<string, number>, "get">;

/** A text's meaning is read from its start. */
const MAX_CHARS = 1000;
const MAX_WORD_LENGTH = 24;
/** A shorter word is one slip away from too many others, and is more often a name. */
const MIN_TYPO_LENGTH = 6;
const LETTERS = "eaiourlnstchdmpgbfywkv";

/** The words of a text in lower case, without accents or apostrophes. Numbers and other scripts are left out. */
export function wordsOf(text: string): string[] {
  const plain = fold(text.slice(0, MAX_CHARS))
    .replace(/[a-z](?=[A-Z][a-z]{2})/g, "$& ")
    .toLowerCase();
  return plain.replace(/'s\b|'/g, "").match(/[a-z]+/g) ?? [];
}

/** The commonest known word that is one slip of the finger away. Rows are in order of frequency. */
function corrected(word: string, vocabulary: Vocabulary): number | undefined {
  let best = vocabulary.get(word.replace(/(.)\1{2,}/g, "$1")) ?? vocabulary.get(word.replace(/e?s$/, ""));
  best ??= vocabulary.get(word.replace(/s$/, ""));
  if (best !== undefined || word.length < MIN_TYPO_LENGTH) return best;
  const consider = (guess: string) => {
    const row = vocabulary.get(guess);
    if (row !== undefined && (best === undefined || row < best)) best = row;
  };
  for (let at = 1; at < word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    consider(head + tail.slice(1));
    consider(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    for (const letter of LETTERS) consider(head + letter + tail);
    if ("aeiou".includes(tail.charAt(0))) for (const vowel of "aeiou") consider(head + vowel + tail.slice(1));
  }
  return best;
}

/** The rows that stand for a word: its own, that of the word that was meant, or those of its longest pieces. */
export function rowsOfWord(word: string, vocabulary: Vocabulary): number[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const whole = vocabulary.get(word) ?? corrected(word, vocabulary);
  if (whole !== undefined) return [whole];
  const rows: number[] = [];
  for (let start = 0, end = word.length; start < word.length; ) {
    const row = vocabulary.get((start > 0 ? "#" : "") + word.slice(start, end));
    if (row !== undefined) rows.push(row);
    if (row === undefined && end > start + 1) end--;
    else [start, end] = [end, word.length];
  }
  return rows;
}
