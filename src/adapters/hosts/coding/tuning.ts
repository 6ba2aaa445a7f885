// V8 prepares patterns and hot functions for a long life. For one short read, that costs far more than it saves.

import { createRequire } from "node:module";

const load = createRequire(import.meta.url);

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

/**
 * Switches off the optimizations that a short process would not live to gain from, and gives the function that brings
 * them back. V8 accepts compiled code only under the flags that it was made with.
 */
export function tuneForShortLife(): () => void {
  if (!KNOWN_V8.test(process.versions.v8)) return () => {};
  const { setFlagsFromString }: typeof import("node:v8") = load("node:v8");
  // Node's own modules come compiled under the usual flags, so those that a hook needs are loaded first.
  for (const name of ["node:net", "node:timers/promises"]) load(name);
  setFlagsFromString(FLAGS.map(([brief]) => brief).join(" "));
  return () => setFlagsFromString(FLAGS.map(([, usual]) => usual).join(" "));
}
