import { attachedTo, isRootKey } from "../../extractors/text/terms/attached.js";
import type { Query } from "../query/query.js";

/** The counts of the readable scopes. */
export interface Corpus {
  rowCount: number;
  termCount: number;
  frequencies: Map<string, number>;
}

/** A term to look for in a row, the query's term that it is or stands in for, and how well. */
interface Probe {
  term: string;
  position: number;
  worth: number;
}

/** A small scope cannot show which words are rare, so it is counted as if it had this many more rows. */
export const UNSEEN_ROWS = 50;
/** BM25 gains next to nothing from further repeats. */
const MAX_COUNT = 5;
/** The number of terms in a longer row is estimated from this many characters. */
const COUNTED_CHARS = 2000;

const SPACE = 32;

/** How often a term stands whole among a row's terms. Searching with the spaces around it would stop at every space. */
function countOf(terms: string, term: string, most: number): number {
  let count = 0;
  for (let at = terms.indexOf(term); at >= 0; at = terms.indexOf(term, at + term.length)) {
    const end = at + term.length;
    const starts = at === 0 || terms.charCodeAt(at - 1) === SPACE;
    if (starts && (end === terms.length || terms.charCodeAt(end) === SPACE) && ++count >= most) break;
  }
  return count;
}

function lengthOf(terms: string): number {
  const counted = Math.min(terms.length, COUNTED_CHARS);
  let count = 1;
  for (let at = 0; at < counted; at++) if (terms.charCodeAt(at) === SPACE) count++;
  return count * Math.max(1, terms.length / COUNTED_CHARS);
}

/** Finds a query's terms in rows. It searches their terms as one string, so a huge row is never split. */
export class Matcher {
  /** For each of the query's terms, its idf times its boost. */
  readonly weights: number[];
  /** The idf of a term that no row has. */
  readonly maxIdf: number;
  private readonly probes: Probe[] = [];

  constructor(
    private readonly query: Query,
    private readonly corpus: Corpus,
  ) {
    this.maxIdf = Math.log(corpus.rowCount + UNSEEN_ROWS);
    this.weights = query.terms.map(({ term, boost }) => boost * this.idf(term));
    const probe = (term: string, position: number, worth: number) =>
      corpus.frequencies.get(term) && this.probes.push({ term, position, worth });
    for (const [position, { term }] of query.terms.entries()) probe(term, position, 1);
    for (const { term, position, worth } of query.expansions) {
      const own = this.idf(query.terms[position]?.term ?? "");
      probe(term, position, isRootKey(term) ? worth : worth * Math.min(1, this.idf(term) / own));
    }
  }

  /** For each of the query's terms, how well and how often a row has it; and how many terms the row has. */
  match(terms: string): { matches: number[]; counts: number[]; length: number } {
    const matches = this.weights.map(() => 0);
    const counts = matches.slice();
    for (const { term, position, worth } of this.probes) {
      if (worth <= (matches[position] ?? 0)) continue;
      const count = countOf(terms, term, worth === 1 ? MAX_COUNT : 1);
      if (count === 0 || (isRootKey(term) && !attachedTo(this.query.terms[position]?.term ?? "", ` ${terms} `)))
        continue;
      matches[position] = worth;
      counts[position] = count;
    }
    return { matches, counts, length: lengthOf(terms) };
  }

  /** How much each term tells, related words included. */
  termWeights(): Map<string, number> {
    const weights = new Map(this.query.terms.map(({ term }, position) => [term, this.weights[position] ?? 0]));
    for (const { term, position, worth } of this.probes) {
      weights.set(term, Math.max(weights.get(term) ?? 0, worth * (this.weights[position] ?? 0)));
    }
    return weights;
  }

  private idf(term: string): number {
    return this.maxIdf - Math.log((this.corpus.frequencies.get(term) ?? 0) + 1);
  }
}
