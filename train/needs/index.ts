import type { Weights } from "../../src/extractors/meaning/classifier.js";
import { meaningOf } from "../../src/extractors/meaning/index.js";
import { indexTermsOf } from "../../src/extractors/text/terms.js";
import { needFeatures, taskOf } from "../../src/recall/needs/features.js";
import { needs } from "../support/examples.js";
import { type Example, fit } from "../support/fit.js";
import { writeGenerated } from "../support/generated.js";
import { pick, seeded } from "../support/random.js";
import { statedFacts } from "../table/index.js";

/** How many other facts the imagined person has, from a newcomer to someone well known. */
const RIVALS = [3, 10, 40, 80];
/** A needed fact that is left out counts as this many needless lines. */
const MISS_COST = 25;
/** Features are scaled up, so that weights in hundredths are fine enough and the fit converges. */
const SCALE = 4;

/** The table has learnt the other pairs by heart, so these weights are fitted on those that it never saw. */
export async function train(): Promise<void> {
  const random = seeded(1);
  const factOf = (text: string) => ({ meaning: meaningOf(text), terms: indexTermsOf(text).join(" ") });
  const others = statedFacts().map(factOf);
  let names: string[] = [];
  const examples = needs()
    .filter(({ isHeldOut }) => isHeldOut)
    .flatMap(({ fact, tasks }) => tasks.map((task) => ({ fact, task })))
    .flatMap(({ fact, task }) => {
      const rivals = Array.from({ length: pick(RIVALS, random) }, () => pick(others, random));
      // Half the time nothing that is known bears on the task.
      const needed = random() < 0.5 ? [factOf(fact)] : [];
      return needFeatures(taskOf(task), [...needed, ...rivals]).map(({ need, standsOut }, at): Example => {
        const features = { need, standsOut };
        names = Object.keys(features);
        const vectors = { all: Float32Array.from(Object.values(features), (value) => SCALE * value) };
        return {
          features: { names: ["bias"], vectors },
          target: Number(at < needed.length),
          weight: at < needed.length ? 1 : 1 / MISS_COST,
        };
      });
    });
  const { named, vectors }: Weights = JSON.parse(fit(["needed"], examples));
  const weights = names.map((name, at) => [name, (SCALE * vectors.all[0][at]) / 100]);
  const NEED = { bias: named.bias[0] / 100, ...Object.fromEntries(weights) };
  console.log(NEED);
  writeGenerated("recall/needs/weights.generated.ts", "Fitted on our own model-written pairs.", { NEED });
}
