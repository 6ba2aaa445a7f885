import { scanTerms, type TermShape, termsOf } from "../../extractors/text/terms.js";
import { BOOST, PENALTY } from "../settings.js";
import { VAGUE_TERMS } from "./vocabulary.js";

export interface QueryTerm {
  term: string;
  /** As it was written. */
  word: string;
  /** How much of its idf counts: 1 for an ordinary word. */
  boost: number;
  /** How much of that counts against an entry that lacks it. */
  penalty: number;
  /** It is written as a name or an identifier, so it has one meaning. */
  name: boolean;
}

const PATH = /^(\S*[\\/])?([^\s\\/]+?)(\.[a-z]\w{0,4})?(?::\d+)*$/;
const CAPITALISED = /(?<=[\p{L},] )\p{Lu}\p{L}+/gu;
const CAMEL_CASE = /[a-z][A-Z_]/;
const MAX_PATH_CHARS = 300;
/** Japanese writes its grammar in hiragana, and a single Han character is mostly a piece of a word. */
const WEAK_GRAM = /^(?:.|\p{sc=Hiragana}+)$/u;

/** In "src/tax.ts" the file's name tells most. Its folders and extension are shared by many files, "tax" by much else. */
function pathBoosts(sentence: string): Map<string, number> {
  const boosts = new Map<string, number>();
  if (!/[\\/]|\.[a-z]/.test(sentence)) return boosts;
  for (const word of sentence.split(/[\s"'`(),]+/)) {
    const path = word.length <= MAX_PATH_CHARS ? PATH.exec(word.replace(/[.?!:]$/, "")) : null;
    const [, folders = "", name = "", extension = ""] = path ?? [];
    if (!extension && !/[\\/].*[\\/]/.test(folders)) continue;
    for (const term of termsOf(`${folders} ${extension}`)) boosts.set(term, BOOST.faint);
    const [whole, ...parts] = extension ? termsOf(name + extension) : [];
    for (const term of parts) boosts.set(term, boosts.get(term) ?? BOOST.vague);
    if (whole) boosts.set(whole, 1);
  }
  return boosts;
}

function boostOf(term: string, shape: TermShape): number {
  if (shape === "negation" || (shape === "gram" && VAGUE_TERMS.has(term))) return BOOST.faint;
  return VAGUE_TERMS.has(term) || (shape === "gram" && WEAK_GRAM.test(term)) ? BOOST.vague : 1;
}

/**
 * The distinct terms of one sentence, each with its say. Those in `aside` are answered by another signal: a speaker's
 * name by who spoke, a date by when. If nothing else is left, they are what is asked for.
 */
export function queryTermsOf(sentence: string, aside: ReadonlyMap<string, number> = new Map()): QueryTerm[] {
  const paths = pathBoosts(sentence);
  const names = new Set(termsOf(sentence.match(CAPITALISED)?.join(" ") ?? ""));
  const terms = new Map<string, QueryTerm>();
  scanTerms(sentence, (term, shape, word = term) => {
    const boost = paths.get(term) ?? boostOf(term, shape);
    const loose = shape === "gram" || (shape === "whole" && !paths.has(term) && !/\d/.test(term));
    const name = names.has(term) || (shape === "whole" && (!loose || CAMEL_CASE.test(sentence)));
    if (!terms.has(term)) terms.set(term, { term, word, boost, penalty: loose ? PENALTY.loose : 1, name });
  });
  const all = [...terms.values()];
  if (all.length === 1 && all[0] && WEAK_GRAM.test(all[0].term)) all[0].boost = 1;
  const hasTopic = all.some(({ term, boost }) => boost === 1 && !aside.has(term));
  for (const found of all) {
    const boost = aside.get(found.term) ?? 1;
    if (hasTopic || boost !== BOOST.faint) found.boost = Math.min(found.boost, boost);
  }
  return all;
}

/** Gives the positions of the terms in the query's list, to which new ones are added while there is room. */
export function addTerms(known: QueryTerm[], terms: readonly QueryTerm[], room: number): number[] {
  return terms.flatMap((term) => {
    const position = known.findIndex((other) => other.term === term.term);
    if (position >= 0) return position;
    return known.length < room ? known.push(term) - 1 : [];
  });
}
