import { computeFeatures, FEATURES } from "./features/index.js";
import type { Pool } from "./features/pool.js";
import { type Candidate, latestFirst, type Thread } from "./gather/candidate.js";
import { POOL, SCORE } from "./settings.js";
import { weightedSum } from "./weighted-sum.js";
import { RANKING } from "./weights.generated.js";

/** One for each feature. A feature that has not been fitted yet counts for nothing. */
export const WEIGHTS: number[] = FEATURES.map(
  ({ name, weight }) => weight ?? (RANKING as Record<string, number>)[name] ?? 0,
);

const mostRelevantFirst = (a: Candidate, b: Candidate): number => b.relevance - a.relevance || latestFirst(a, b);

function sortByRelevance(candidates: Candidate[], pool: Pool, pass: "fast" | "slow"): Candidate[] {
  computeFeatures(candidates, pool, pass);
  for (const candidate of candidates) candidate.relevance = weightedSum(WEIGHTS, candidate.features);
  return candidates.sort(mostRelevantFirst);
}

/** An answer is often spread over several conversations, so each further turn from the same one is worth less. */
function diversify(candidates: Candidate[], { query }: Pool): Candidate[] {
  const penalty = SCORE.diversity * (query.asks.overview ? 2 : 1);
  const taken = new Map<Thread, number>();
  for (const candidate of candidates) {
    const { thread, row, isEligible } = candidate;
    if (!thread || !isEligible || row.kind !== "message") continue;
    const place = (taken.get(thread) ?? 0) + 1;
    taken.set(thread, place);
    candidate.relevance -= penalty * Math.log(place);
  }
  return candidates.sort(mostRelevantFirst);
}

/** The first `count` that the caller can use, and a few of the excluded ones among them. */
export function firstUsable(candidates: readonly Candidate[], count: number): Candidate[] {
  let [wanted, superseded] = [count, POOL.superseded];
  return candidates.filter(({ isExcluded, row }) => {
    if (wanted <= 0) return false;
    return isExcluded ? row.until === undefined || superseded-- > 0 : wanted-- > 0;
  });
}

/** The most relevant candidates, in order: the fast features pick a shortlist, and all features order it. */
export function shortlist(candidates: Candidate[], pool: Pool, limit: number): Candidate[] {
  const listed = firstUsable(sortByRelevance(candidates, pool, "fast"), POOL.shortlist + limit);
  return diversify(sortByRelevance(listed, pool, "slow"), pool);
}

/** What each feature gave, for the receipt. */
export function contributionsOf({ features }: Candidate): Record<string, number> {
  const parts: Record<string, number> = {};
  for (const [index, { name }] of FEATURES.entries()) {
    const part = Math.round(100 * (WEIGHTS[index] ?? 0) * (features[index] ?? 0)) / 100;
    if (part !== 0) parts[name] = part;
  }
  return parts;
}
