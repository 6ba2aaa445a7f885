import { soughtForms } from "../../extractors/text/terms/attached.js";
import { EXPANSION } from "../settings.js";
import type { QueryTerm } from "./terms.js";
import { relatedTerms } from "./vocabulary.js";

/** A term that a stored text may have in place of one of the query's. */
export interface Expansion {
  term: string;
  /** The position of the query's term. */
  position: number;
  /** What it is worth beside that term, from 0 to 1. */
  worth: number;
}

/** The other forms and the related words of a query's ordinary terms. */
export function expand(terms: readonly QueryTerm[]): Expansion[] {
  const own = new Set(terms.map(({ term }) => term));
  const each = (others: (term: string, word: string) => readonly string[], worth: number): Expansion[] =>
    terms.flatMap(({ term, word, boost }, position) =>
      boost === 1
        ? others(term, word).flatMap((other) => (own.has(other) ? [] : { term: other, position, worth }))
        : [],
    );
  return [...each(soughtForms, EXPANSION.attached), ...each(relatedTerms, EXPANSION.related)];
}
