import { fold } from "../text/terms/fold.js";
import { termsOf } from "../text/terms.js";
import { wordTable } from "./index.js";

/** Places in the word table's order of frequency. */
const UNCOMMON = 1000;
const DISTINCTIVE = 3000;
const RARE = 15_000;

export interface TellingTerm {
  term: string;
  /** It would hardly turn up twice by chance. */
  rare: boolean;
  /** Alone, it says little: an everyday word or a form of one ("careful"), beside a more telling one. */
  weak: boolean;
}

/** The terms that would give a statement away: those of names, numbers and uncommon words, or else of its least common word. */
export function tellingTerms(statement: string): TellingTerm[] {
  const text = fold(statement.slice(0, 2000));
  const words = [...text.matchAll(/[\p{L}\p{N}\p{M}'-]+/gu)].flatMap(({ 0: word, index: at }, index) => {
    const known = /^\d{1,2}$/.test(word) ? 0 : wordTable().rankOf(word.toLowerCase().replace(/'.*/, ""));
    const rank = Math.max(known ?? RARE, index > 0 && /^\p{Lu}/u.test(word) ? UNCOMMON : 0);
    const isName = /^\p{Lu}/u.test(word) && /[\p{L}\p{N},] $/u.test(text.slice(Math.max(0, at - 2), at));
    const strengthOf = (term: string) => (isName ? RARE : Math.min(known ?? RARE, wordTable().rankOf(term) ?? RARE));
    return termsOf(word).flatMap((term) => (term.length > 1 ? { term, rank, strength: strengthOf(term) } : []));
  });
  const floor = Math.min(UNCOMMON, Math.max(...words.map(({ rank }) => rank)));
  const telling = words.filter(({ rank }) => rank >= floor);
  const strong = Math.min(DISTINCTIVE, Math.max(...telling.map(({ strength }) => strength)));
  const terms = telling.map(({ term, rank, strength }) => ({ term, rare: rank >= RARE, weak: strength < strong }));
  return [...new Map(terms.map((found) => [found.term, found])).values()];
}
