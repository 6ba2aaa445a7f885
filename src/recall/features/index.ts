import type { Candidate } from "../gather/candidate.js";
import { CONTEXT } from "./context.js";
import { MATCH } from "./match.js";
import { MEMORY } from "./memory.js";
import type { Feature, Pool } from "./pool.js";
import { TIMES } from "./time.js";
import { VOICE } from "./voice.js";

/** In the order of a candidate's feature vector. */
export const FEATURES: readonly (Feature & { name: string })[] = Object.entries<Feature>({
  ...MATCH,
  ...CONTEXT,
  ...VOICE,
  ...TIMES,
  ...MEMORY,
}).map(([name, { why, slow, weight, value }]) => ({ name, why, slow, weight, value }));

/** Fills in the fast or the slow features of each candidate. */
export function computeFeatures(candidates: readonly Candidate[], pool: Pool, pass: "fast" | "slow"): void {
  if (pass === "fast") for (const candidate of candidates) candidate.features = new Array(FEATURES.length).fill(0);
  for (const [index, { slow = false, value }] of FEATURES.entries()) {
    if (slow === (pass === "slow"))
      for (const candidate of candidates) candidate.features[index] = value(candidate, pool);
  }
}
