import { stemOf } from "../../text/terms/stems.js";
import { isPastForm } from "../lexicon.js";
import { wordSet } from "../patterns.js";
import { isKnown } from "../tagger.js";
import { keyOf } from "./wording.js";

const MIN_SIMILARITY = 0.9;

const FILLERS = wordSet(`a an the really very just actually also too still now currently please so quite definitely
  absolutely totally honestly basically indeed always yes btw do does that anymore`);
/** One of these more or less makes another statement, however long the rest is. */
const DECISIVE = wordSet(`not no never neither nor none nothing nobody without hardly barely rarely seldom almost except
  unless if only and or but will would might may could should must maybe probably was were had did used former ex old
  try trying plan planning hope hoping want like stopped quit less more off before after other non anti half twice`);

/** Whether one letter was added, lost or swapped with its neighbour, and that left a word that does not exist. */
function isTypo(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < 5 || long.length - short.length > 1 || !/^[a-z]+$/.test(a + b)) return false;
  const at = [...long].findIndex((letter, index) => letter !== short[index]);
  const mended = long.length > short.length ? "" : long.charAt(at + 1) + long.charAt(at);
  return (
    long.slice(0, at) + mended + long.slice(at + Math.max(1, mended.length)) === short && isKnown(a) !== isKnown(b)
  );
}

function isSameWord(a: string, b: string): boolean {
  const [lowerA, lowerB] = [a.toLowerCase(), b.toLowerCase()];
  if (lowerA === lowerB) return true;
  // Stems would make one name of Roberts and Robert.
  if (a !== lowerA && b !== lowerB && stemOf(lowerA) === stemOf(lowerB)) return false;
  return (keyOf(a) === keyOf(b) && isPastForm(lowerA) === isPastForm(lowerB)) || isTypo(a, b);
}

const isFiller = (word: string, index: number) => FILLERS.has(index === 0 ? word.toLowerCase() : word);
const isDispensable = (word: string) =>
  /^[a-z]+$/.test(word) && !DECISIVE.has(word) && !/\d/.test(keyOf(word)) && isKnown(word);

/**
 * Whether two statements are the same words in the same order, but for fillers, spelling and synonyms. One may have a
 * few more plain words, up to a Dice similarity of 0.9. A word in another's place ("walnuts", "peanuts") never passes.
 */
export function areNearDuplicates(a: readonly string[], b: readonly string[]): boolean {
  const [short = [], long = []] = [a, b]
    .map((words) => words.filter((word, index) => !isFiller(word, index)))
    .sort((x, y) => x.length - y.length);
  if (short.length === 0) return false;
  if (1 - (long.length - short.length) / (a.length + b.length) < MIN_SIMILARITY) return false;
  // In a short statement every word counts.
  if (long.length > short.length && short.length < 8) return false;
  let matched = 0;
  for (const word of long) {
    if (isSameWord(word, short[matched] ?? "")) matched++;
    else if (!isDispensable(word)) return false;
  }
  return matched === short.length;
}
