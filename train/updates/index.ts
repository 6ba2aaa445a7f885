// Fits how likely later words are to update a value, on the changes that our lives mark.
import { changedCategory, changedFeatures, heldBefore, tellsOfChange } from "../../src/core/claims/likeliest.js";
import { fromRow, type StoredEntry } from "../../src/core/entries.js";
import { termsOf } from "../../src/extractors/text/terms.js";
import { type BearingFeatures, bearingFeatures, mayUpdate } from "../../src/recall/changes/bearing.js";
import { readLater } from "../../src/recall/changes/later.js";
import { Library } from "../ranker/library.js";
import { type LifeScope, lifeScopes } from "../ranker/lives.js";
import { type Case, curveOf, helps, hinders, type Parameter, regress } from "../ranker/solver.js";
import { writeGenerated } from "../support/generated.js";
import { seeded, shuffled } from "../support/random.js";

/** As many values are read together as a block may hold. */
const BATCH = 6;

/** These lives are too short for much to change twice. */
const CHANGES_AGAIN: Parameter = { ...hinders(-0.5), min: -0.8 };

const PARAMETERS: Record<keyof BearingFeatures, Parameter> = {
  bias: { prior: -6, pull: 0.05 },
  change: helps(0.5),
  keptAsChange: helps(0.5),
  words: helps(2),
  wordsAround: helps(0.5),
  topic: helps(4),
  topicOfChange: helps(2),
  rivals: hinders(-0.5),
  rivalsDespiteWords: hinders(-0.3),
  originTopic: helps(2),
  sameCategory: helps(1),
  lasting: hinders(-0.5),
  ofMessage: hinders(-0.5),
  isItselfChange: CHANGES_AGAIN,
  soon: { prior: 0, pull: 1 },
  soonChange: helps(2),
  soonFigure: helps(2),
  figures: helps(0.5),
  weekdays: helps(0.5),
  plainWord: helps(0.5),
  isPlainFact: hinders(-0.5),
};

const OF_CHALLENGE = {
  bias: { prior: -4, pull: 0.05 },
  words: helps(1),
  topic: helps(4),
  topicApart: helps(3),
  standsOut: helps(2),
  sameCategory: helps(1),
  // A move or a new job matters more than these few examples show.
  oneValued: { ...helps(1), min: 1.2 },
  isItselfChange: CHANGES_AGAIN,
};

const changesIn = ({ life }: LifeScope) =>
  life.probes.flatMap(({ kind, text, pattern }) =>
    kind === "untrue" && pattern ? { was: new RegExp(text, "i"), now: pattern } : [],
  );

/** A life's messages and current memories. */
async function entriesOf(library: Library, scope: LifeScope) {
  const request = await library.request(scope, scope.asks[0], ["memory", "message"], "prompt");
  const [name] = request.scopes;
  const filter = { ...request.filter, currentAt: request.now };
  const { results } = await request.store.read([{ ...filter, scope: name }]);
  return { source: { ...request, filter }, entries: results[0].map((row) => fromRow(name, row)) };
}

async function casesOf(library: Library, scope: LifeScope): Promise<Case<keyof BearingFeatures>[]> {
  const [changes, { source, entries }] = [changesIn(scope), await entriesOf(library, scope)];
  const stated = entries.filter((entry) => entry.role === "user" && !scope.rejects?.(entry));
  const shown = shuffled(stated, seeded(1)).map((entry) => ({ entry, text: entry.text }));
  const cases = [];
  for (let from = 0; from < shown.length; from += BATCH) {
    const { values, pieces, facts } = await readLater(shown.slice(from, from + BATCH), source);
    for (const value of values) {
      const own = changes.filter(({ was, now }) => was.test(value.text) && !now.test(value.text));
      for (const piece of pieces.filter((later) => mayUpdate(later, value))) {
        const isRight = own.some(({ now }) => now.test(piece.text));
        cases.push({ features: bearingFeatures(piece, value, facts), isRight, weight: 1 });
      }
    }
  }
  return cases;
}

/** For each memory that tells of a change, the earlier ones that share a word or its category, as a write finds them. */
async function challengesOf(library: Library, scope: LifeScope): Promise<Case<keyof typeof OF_CHALLENGE>[]> {
  const memories = (await entriesOf(library, scope)).entries.filter(({ kind }) => kind === "memory");
  return memories.filter(tellsOfChange).flatMap((change) => {
    const own = changesIn(scope).filter(({ now }) => now.test(change.text));
    const terms = termsOf(change.text);
    const earlier = heldBefore(change, memories).filter(
      ({ text, category }) =>
        category === changedCategory(change) || termsOf(text).some((term) => terms.includes(term)),
    );
    const isChanged = ({ text }: StoredEntry) => own.some(({ was, now }) => was.test(text) && !now.test(text));
    // In these lives what changes was always told before. In use it often was not.
    return [earlier, earlier.filter((memory) => !isChanged(memory))].flatMap((known) =>
      changedFeatures(change, known).map((features, at) => ({ features, isRight: isChanged(known[at]), weight: 1 })),
    );
  });
}

export async function train(folder: string): Promise<void> {
  const library = new Library();
  const [cases, challenges] = [[], []];
  for (const scope of lifeScopes(folder)) {
    cases.push(...(await casesOf(library, scope)));
    challenges.push(...(await challengesOf(library, scope)));
  }
  await library.memory.close();
  const BEARING = regress(PARAMETERS, cases);
  const CHANGED = regress(OF_CHALLENGE, challenges);
  console.log(BEARING, curveOf(BEARING, cases), CHANGED, curveOf(CHANGED, challenges));
  writeGenerated("core/claims/likeliest.generated.ts", "Fitted on our own model-written lives.", { CHANGED });
  writeGenerated("recall/changes/bearing.generated.ts", "Fitted on our own model-written lives.", { BEARING });
}
