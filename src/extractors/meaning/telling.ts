import { fold } from "../text/terms/fold.js";
import { termsOf } from "../text/terms.js";
import { wordTable } from "./index.js";

/** Places in the word table's order of frequency. */
const UNCOMMON = 1000;
const RARE = 15_000;

export interface TellingTerm {
  term: string;
  /** It would hardly turn up twice by chance. */
  rare: boolean;
}

/** The terms that would give a statement away: those of names, numbers and uncommon words, or else of its least common word. */
export function tellingTerms(statement: string): TellingTerm[] {
  const words = (fold(statement.slice(0, 2000)).match(/[\p{L}\p{N}\p{M}'-]+/gu) ?? []).flatMap((word, index) => {
    const known = /^\d{1,2}$/.test(word) ? 0 : wordTable().rankOf(word.toLowerCase().replace(/'.*/, ""));
    const rank = Math.max(known ?? RARE, index > 0 && /^\p{Lu}/u.test(word) ? UNCOMMON : 0);
    return termsOf(word).flatMap((term) => (term.length > 1 ? { term, rank } : []));
  });
  const floor = Math.min(UNCOMMON, Math.max(...words.map(({ rank }) => rank)));
  const telling = words.filter(({ rank }) => rank >= floor);
  return [...new Map(telling.map(({ term, rank }) => [term, { term, rare: rank >= RARE }])).values()];
}
