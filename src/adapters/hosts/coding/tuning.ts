// V8 prepares patterns and hot functions for a long life. For one short read, that costs far more than it saves.

import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";

/** Each with its usual value. They only choose how much is optimized, so they may change while code runs. */
const FLAGS = [
  ["--no-turbofan", "--turbofan"],
  ["--no-regexp-optimization", "--regexp-optimization"],
  ["--no-regexp-peephole-optimization", "--regexp-peephole-optimization"],
  ["--regexp-tier-up-ticks=200", "--regexp-tier-up-ticks=1"],
  ["--no-parallel-scavenge", "--parallel-scavenge"],
] as const;
/** The V8 of Node 20 to 24. Another may not know these flags, and would say so on standard error. */
const KNOWN_V8 = /^1[1-3]\./;
/** Node's own modules come with compiled code, which V8 accepts only under the usual flags. */
const LOADED_FIRST = ["node:crypto", "node:timers/promises"];

/** Runs a short piece of work without the optimizations that it would not live to gain from. */
export async function briefly<Result>(work: () => Promise<Result>): Promise<Result> {
  if (!KNOWN_V8.test(process.versions.v8)) return work();
  for (const name of LOADED_FIRST) createRequire(import.meta.url)(name);
  setFlagsFromString(FLAGS.map(([brief]) => brief).join(" "));
  try {
    return await work();
  } finally {
    setFlagsFromString(FLAGS.map(([, usual]) => usual).join(" "));
  }
}
