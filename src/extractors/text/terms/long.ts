import { firstChars } from "../slices.js";

/** A longer text is read in parts of this size, since folding can make it eighteen times as long. */
export const PART_CHARS = 50_000;
const MAX_WORD_CHARS = 200;
const WITH_REPEATS = 100_000;
/** Of words, and apart from them of pairs of characters, so that a flood of one does not keep out the other. */
const MAX_DISTINCT = 200_000;

/** The text in parts that end at a space. Where there is none they overlap, so that no term is lost. */
export function* partsOf(text: string): Generator<string> {
  let from = 0;
  while (text.length - from > PART_CHARS) {
    const part = firstChars(text.slice(from), PART_CHARS);
    const space = part.slice(-MAX_WORD_CHARS).search(/\s\S*$/);
    const end = space < 0 ? part.length : part.length - MAX_WORD_CHARS + space;
    yield part.slice(0, end);
    from += space < 0 ? end - 4 : end;
  }
  yield text.slice(from);
}

/**
 * Decides which terms of a long text are kept, so that memory stays bounded: the first 100,000, and after those only
 * new ones, up to a limit that prose does not reach. The text's last part is exempt from that limit.
 */
export function termBudget(): (term: string, isPair: boolean, isLast: boolean) => boolean {
  const [words, pairs] = [new Set<string>(), new Set<string>()];
  let count = 0;
  return (term, isPair, isLast) => {
    const seen = isPair ? pairs : words;
    const isNew = (isLast || seen.size < MAX_DISTINCT) && seen.size < seen.add(term).size;
    return count++ < WITH_REPEATS || isNew;
  };
}
