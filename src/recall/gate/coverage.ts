import { wordTable } from "../../extractors/meaning/index.js";
import { type Pool, windowOf } from "../features/pool.js";
import type { Candidate } from "../gather/candidate.js";

/** In a scope where every row has a word, the word is still what was asked for. */
const LEAST_IDF = 0.3;
const COMMON_WORDS = 4000;

/** How much of some of the query's terms is matched. */
export function coverageOf(
  positions: Iterable<number>,
  matches: readonly number[],
  { query, weights, candidates }: Pool,
) {
  const { maxIdf } = candidates.matcher;
  let [found, missed, maxBoost, count, name, rare] = [0, 0, 0, 0, 0, 0];
  for (const position of positions) {
    const { boost = 0, penalty = 0, word = "" } = query.terms[position] ?? {};
    const weight = Math.max(weights[position] ?? 0, boost * LEAST_IDF * maxIdf);
    const worth = matches[position] ?? 0;
    found += weight * worth;
    missed += weight * (1 - worth) * penalty;
    if (worth === 0) continue;
    maxBoost = Math.max(maxBoost, boost);
    count += boost * worth;
    if (worth === 1 && word.length > 3 && (wordTable().rankOf(word.toLowerCase()) ?? Infinity) > COMMON_WORDS)
      rare = Math.max(rare, boost);
    if (worth === 1 && query.terms[position]?.name) name = Math.max(name, boost);
  }
  return {
    count,
    /** Whether a name is among them. */
    name,
    /** Whether one of them is rare in the language. */
    rare,
    /** Below 1 if all of them are vague. */
    maxBoost,
    /** Their weight, in terms that no other row has. */
    mass: found / maxIdf,
    /** Their share of what is asked. */
    share: found && (maxBoost * found) / (found + missed),
  };
}

/** The position of the clause that an entry, with the turns around it, matches best. By meaning alone, the focus. */
export function clauseOf(candidate: Candidate, pool: Pool): number {
  const { clauses, focus } = pool.query;
  if (clauses.length === 1) return 0;
  const matches = candidate.bm25 > 0 ? candidate.matches : windowOf(candidate);
  let best = { position: focus, strength: 0 };
  for (const [position, clause] of clauses.entries()) {
    const { share, mass } = coverageOf(clause.terms, matches, pool);
    const strength = share * mass * (position === focus ? 2 : 1);
    if (strength > best.strength) best = { position, strength };
  }
  return best.position;
}
