// Fits which of a person's facts a task or a question needs.
import { fromRow } from "../../src/core/entries.js";
import { entryFeatures, type NeedFeatures, rowFeatures } from "../../src/recall/needs/features.js";
import { poolFor } from "../../src/recall/needs/pool.js";
import { taskOf } from "../../src/recall/needs/task.js";
import { rank } from "../../src/recall/retrieve.js";
import { Library } from "../ranker/library.js";
import { lifeScopes } from "../ranker/lives.js";
import { type Case, helps, hinders, type Parameter, regress } from "../ranker/solver.js";
import { writeGenerated } from "../support/generated.js";
import { seeded, shuffled } from "../support/random.js";

/** Each probe is also put to a few of the person's facts, as to a newcomer's, of which mostly none is needed. */
const FEW = [1, 2, 4, 8, 16];
/** A needed fact that is left out counts as this many needless lines. */
const MISS_COST = { task: 16, question: 22 };

/** The probes were written to share no word and to need one fact, so they undervalue words, people and constraints. */
const PARAMETERS: Record<keyof NeedFeatures, Parameter> = {
  bias: { prior: -3, pull: 0.05 },
  need: helps(6),
  standsOut: helps(6),
  sharedWord: { ...helps(1), min: 0.7 },
  namedPerson: { ...helps(1), min: 1 },
  constraint: helps(0.5),
  farConstraint: helps(2),
  threadWords: helps(1),
  threadNeed: helps(3),
  doubt: hinders(-2),
  importance: { ...helps(1), max: 2 },
  answerType: helps(0.3),
};
const LEAST_FOR_TASKS = { constraint: 0.4, farConstraint: 2.5 };

export async function train(folder: string): Promise<void> {
  const [library, random] = [new Library(), seeded(1)];
  const cases: Record<string, Case<keyof NeedFeatures>[]> = { task: [], question: [] };
  for (const scope of lifeScopes(folder)) {
    for (const ask of scope.asks.filter(({ wants }) => wants)) {
      const request = await library.request(scope, ask, ["memory", "message"], "prompt");
      const [{ pool }, task] = [await rank(request), taskOf(ask.text)];
      const known = await poolFor({ ...request, filter: { currentAt: request.now } }, task.need);
      const all = known.map(({ row }) => row);
      for (const rows of [all, ...FEW.map((count) => shuffled(all, random).slice(0, count))]) {
        for (const [at, own] of rowFeatures(task, rows, pool.threadShares()).entries()) {
          const features = { ...own, ...entryFeatures(fromRow("", rows[at]), pool.query) };
          cases[ask.kind].push({ features, isRight: ask.wants?.(rows[at]) ?? false, weight: 1 });
        }
      }
    }
  }
  await library.memory.close();
  const bounds = Object.entries(LEAST_FOR_TASKS).map(([name, min]) => [name, { ...helps(min), min }]);
  const NEED = {
    task: regress({ ...PARAMETERS, ...Object.fromEntries(bounds) }, cases.task),
    question: regress(PARAMETERS, cases.question),
  };
  for (const kind of ["task", "question"] as const)
    NEED[kind].bias = Math.round(100 * (NEED[kind].bias + Math.log(MISS_COST[kind]))) / 100;
  console.log(NEED);
  writeGenerated("recall/needs/weights.generated.ts", "Fitted on our own model-written lives.", { NEED });
}
