// Fits how likely later words are to update a value, on the changes that our lives mark.
import { fromRow } from "../../src/core/entries.js";
import { type BearingFeatures, bearingFeatures, mayUpdate } from "../../src/recall/changes/bearing.js";
import { readLater } from "../../src/recall/changes/later.js";
import { Library } from "../ranker/library.js";
import { type LifeScope, lifeScopes } from "../ranker/lives.js";
import { type Case, helps, hinders, type Parameter, regress } from "../ranker/solver.js";
import { writeGenerated } from "../support/generated.js";
import { seeded, shuffled } from "../support/random.js";

/** As many values are read together as a block may hold. */
const BATCH = 6;

const PARAMETERS: Record<keyof BearingFeatures, Parameter> = {
  bias: { prior: -6, pull: 0.05 },
  change: helps(0.5),
  keptAsChange: helps(0.5),
  words: helps(2),
  wordsAround: helps(0.5),
  topic: helps(4),
  topicOfChange: helps(2),
  originTopic: helps(2),
  sameCategory: helps(1),
  lasting: hinders(-0.5),
  isItselfChange: hinders(-1),
  soon: { prior: 0, pull: 1 },
  soonChange: helps(2),
  soonFigure: helps(2),
};

async function casesOf(library: Library, scope: LifeScope): Promise<Case<keyof BearingFeatures>[]> {
  const changes = scope.life.probes.flatMap(({ kind, text, pattern }) =>
    kind === "untrue" && pattern ? { was: new RegExp(text, "i"), now: pattern } : [],
  );
  const request = await library.request(scope, scope.asks[0], ["memory", "message"], "prompt");
  const [name] = request.scopes;
  const filter = { ...request.filter, currentAt: request.now };
  const { results } = await request.store.read([{ ...filter, scope: name }]);
  const stated = results[0]
    .map((row) => fromRow(name, row))
    .filter(
      ({ kind, role, text }) => role === "user" && (kind === "memory" || changes.some(({ was }) => was.test(text))),
    );
  const shown = shuffled(stated, seeded(1)).map((entry) => ({ entry, text: entry.text }));
  const cases = [];
  for (let from = 0; from < shown.length; from += BATCH) {
    const { values, pieces } = await readLater(shown.slice(from, from + BATCH), { ...request, filter });
    for (const value of values) {
      const own = changes.filter(({ was, now }) => was.test(value.text) && !now.test(value.text));
      for (const piece of pieces.filter((later) => mayUpdate(later, value))) {
        const isRight = own.some(({ now }) => now.test(piece.text));
        cases.push({ features: bearingFeatures(piece, value), isRight, weight: 1 });
      }
    }
  }
  return cases;
}

export async function train(folder: string): Promise<void> {
  const library = new Library();
  const cases = [];
  for (const scope of lifeScopes(folder)) cases.push(...(await casesOf(library, scope)));
  await library.memory.close();
  const BEARING = regress(PARAMETERS, cases);
  console.log(BEARING);
  writeGenerated("recall/changes/bearing.generated.ts", "Fitted on our own model-written lives.", { BEARING });
}
