import { changeFeatures } from "../../src/recall/changes/change-chance.js";
import { changes, isTaught, lives, people } from "../support/examples.js";
import { type Example, fit, report } from "../support/fit.js";
import { writeGenerated } from "../support/generated.js";

/** Changes are about one turn in thirty, and a missed one costs more than a needless one. */
const CHANGE_WEIGHT = 4;
/** Of the examples that were written as pairs, two in three are changes. */
const PAIR_WEIGHT = 0.7;

/** Fits whether a turn changes something that was said before. */
export function train(): void {
  const untaught = new Set(lives().flatMap((life) => (isTaught(life) ? [] : life.name)));
  const [seen, unseen] = [false, true].map((held) =>
    people()
      .filter(({ name, isHeldOut }) => (isHeldOut || untaught.has(name)) === held)
      .flatMap(({ conversations }) => conversations.flat())
      .filter(({ role }) => role === "user")
      .map(({ text, labels }): Example => {
        const isChange = labels.some((label) => label.isChange);
        return { features: changeFeatures(text), target: Number(isChange), weight: isChange ? CHANGE_WEIGHT : 1 };
      }),
  );
  const paired = changes()
    .filter(({ isHeldOut }) => !isHeldOut)
    .flatMap(({ was, changes }) =>
      [was, ...changes].map((text, at) => ({
        features: changeFeatures(text),
        target: Number(at > 0),
        weight: PAIR_WEIGHT,
      })),
    );
  const UPDATE = fit(["change"], [...seen, ...paired], { minCount: 4, penalty: 4 });
  console.log(`Updates: ${report(UPDATE, unseen)}`);
  writeGenerated(
    "recall/changes/change-chance.generated.ts",
    "Fitted on our own model-written, model-labelled examples.",
    {
      UPDATE,
    },
  );
}
