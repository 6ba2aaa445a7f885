import { weigh } from "../gather/candidates.js";
import type { Signal } from "./pool.js";

/** A lift and a similarity that are beyond doubt for an entry among the nearest. */
const CLEARLY_NEAR = { lift: 0.05, similarity: 0.3 };

/** BM25, as a share of the best. */
export const words: Signal = (candidate, field) => field.words(candidate);

/** The share of the whole query that it holds. */
export const coverage: Signal = ({ held }, { weights, totalWeight }) => weigh(weights, held) / totalWeight;

/** A question says "pet" where its answer says "dog". The answer's word is often the more telling of the two. */
export const related: Signal = ({ held }, field) => field.share(held.map((worth) => (worth < 1 ? worth : 0)));

/** How near its vector lies to the query's, as a share of the best. */
export const meaning: Signal = (candidate, field) => Math.min(1, field.lift(candidate) / field.top.lift);

/** Being among the nearest at all counts for much, so an entry that both words and vector find leads either alone. */
export const near: Signal = (candidate, field) =>
  Math.min(1, field.lift(candidate) / CLEARLY_NEAR.lift) * Math.min(1, candidate.similarity / CLEARLY_NEAR.similarity);
