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

/** Made of fractions, so that V8 need not convert a copy when the first one is stored in it. */
const BLANK = FEATURES.map(() => 0.5).fill(0);

/** Fills in the fast or the slow features of each candidate. */
export function computeFeatures(candidates: readonly Candidate[], pool: Pool, pass: "fast" | "slow"): void {
  if (pass === "fast") for (const candidate of candidates) candidate.features = BLANK.slice();
  for (const [index, { slow = false, value }] of FEATURES.entries()) {
    if (slow === (pass === "slow"))
      for (const candidate of candidates) candidate.features[index] = value(candidate, pool);
  }
}
