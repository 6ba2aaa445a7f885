import { FEATURES } from "../../../src/recall/features/index.js";
import { WEIGHTS } from "../../../src/recall/score.js";
import type { RANKING } from "../../../src/recall/weights.generated.js";

type Name = keyof typeof RANKING;

/** Signals that rest on one idea are switched off together. */
export const ABLATIONS: Record<string, Name[]> = Object.fromEntries(
  (
    [
      ["answer", "sequel"],
      ["window"],
      ["related"],
      ["topic", "detail"],
      ["thread"],
      ["firstMention", "opening"],
      ["speaker"],
      ["userVoice"],
      ["disclosure", "deed", "statement"],
      ["givesTime", "givesAmount", "givesName"],
      ["saidThen", "happenedThen"],
    ] satisfies Name[][]
  ).map((names) => [names.map((name) => `\`${name}\``).join(", "), names]),
);

/** Runs a task with some weights at 0. The weights are no option of the library, so this reaches inside it. */
export async function without<Result>(names: Name[], task: () => Promise<Result>): Promise<Result> {
  const before = [...WEIGHTS];
  for (const name of names) WEIGHTS[FEATURES.findIndex((feature) => feature.name === name)] = 0;
  try {
    return await task();
  } finally {
    Object.assign(WEIGHTS, before);
  }
}
