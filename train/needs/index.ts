// Fits which of a person's facts and turns a task or a question needs.
import { type Candidate, candidatesFor } from "../../src/recall/needs/candidates.js";
import { type NeedFeatures, rowFeatures } from "../../src/recall/needs/features.js";
import { poolFor } from "../../src/recall/needs/pool.js";
import { taskOf } from "../../src/recall/needs/task.js";
import { rank } from "../../src/recall/retrieve.js";
import { originOf } from "../../src/recall/turns.js";
import { Library } from "../ranker/library.js";
import { lifeScopes } from "../ranker/lives.js";
import { type Case, FREE, helps, hinders, type Parameter, regress } from "../ranker/solver.js";
import { writeGenerated } from "../support/generated.js";
import { seeded, shuffled } from "../support/random.js";

type Parameters = Partial<Record<keyof NeedFeatures, Parameter>>;

/** Each probe is also put to a few of the person's facts, as to a newcomer's, of which mostly none is needed. */
const FEW = [1, 2, 3, 4, 8, 16];
/** What is needed and left out counts as this many needless lines. */
const MISS_COST = { task: 16, question: 22, turn: 26 };

const atLeast = (min: number): Parameter => ({ ...helps(min), min });

/** The probes were written to share no word and to need one fact, so they undervalue words, people and constraints. */
const OF_ROW: Parameters = {
  bias: { prior: -3, pull: 0.05 },
  need: helps(6),
  standsOut: helps(6),
  sharedWord: atLeast(0.7),
  namedPerson: atLeast(1),
  otherPerson: hinders(-0.5),
  fullness: helps(0),
  constraint: helps(0.5),
  farConstraint: helps(2),
  threadWords: helps(1),
  threadNeed: helps(3),
};
const OF_ANY: Parameters = { needBefore: helps(3), answerType: helps(0.3) };
const OF_FACT: Parameters = { ...OF_ROW, ...OF_ANY, turnNeed: helps(4), doubt: hinders(-2) };
const OF_CONSTRAINTS: Parameters = { constraint: atLeast(0.4), farConstraint: atLeast(2.5) };
const PARAMETERS: Record<keyof typeof MISS_COST, Parameters> = {
  task: { ...OF_FACT, ...OF_CONSTRAINTS },
  question: OF_FACT,
  turn: {
    bias: FREE,
    need: helps(6),
    standsOut: helps(6),
    ...OF_ANY,
    needAfter: helps(2),
    threadNeed: helps(3),
    wordsAround: helps(1),
    further: helps(1),
    hasFacts: hinders(-1),
    onlyAsks: hinders(-1),
  },
};

const caseOf = (features: Partial<NeedFeatures>, isRight: boolean) =>
  ({ features, isRight, weight: 1 }) as Case<string>;
const fitted = (parameters: Parameters, cases: Case<string>[]) =>
  regress(parameters as Record<string, Parameter>, cases);

/** Each probe that wants something, with what the stage before has found for it. */
async function probesIn(library: Library, folder: string) {
  const probes = [];
  for (const scope of lifeScopes(folder)) {
    for (const { wants, ...ask } of scope.asks) {
      if (!wants) continue;
      const request = await library.request(scope, ask, ["memory", "message"], "prompt");
      const [{ pool, ranked }, task] = [await rank(request), taskOf(ask.text)];
      const items = ranked.flatMap(({ shortlist }) => shortlist.slice(0, 10));
      const found = {
        items: items.map(({ entry, score }) => ({ entry, score, text: entry.text })),
        query: pool.query,
        threads: pool.threadShares(),
      };
      const filter = { ...request.filter, currentAt: request.now };
      const facts = await poolFor({ ...request, filter }, task.need);
      probes.push({ wants, facts, store: request.store, filter, task, found, kind: ask.kind as "task" | "question" });
    }
  }
  return probes;
}

export async function train(folder: string): Promise<void> {
  const [library, random] = [new Library(), seeded(1)];
  const probes = await probesIn(library, folder);
  const screen = fitted(
    { ...OF_ROW, ...OF_CONSTRAINTS },
    probes.flatMap(({ task, facts, found, wants }) => {
      const rows = facts.map(({ row }) => row);
      return rowFeatures(task, rows, found.threads).map((features, at) => caseOf(features, wants(rows[at])));
    }),
  );
  const cases: Record<string, Case<string>[]> = { task: [], question: [], turn: [] };
  for (const { wants, facts: all, ...search } of probes) {
    const isWanted = ({ entry }: Candidate) => wants(entry);
    for (const pool of [all, ...FEW.map((count) => shuffled(all, random).slice(0, count))]) {
      const { facts, turns } = await candidatesFor(pool, { ...search, screen });
      cases[search.kind].push(...facts.map((fact) => caseOf(fact.features, isWanted(fact))));
      // A turn is of use only for what its facts leave out.
      const stated = facts.filter(isWanted).map(({ entry }) => originOf(entry).id);
      const adds = (turn: Candidate) => isWanted(turn) && !stated.includes(turn.entry.id);
      if (pool === all) cases.turn.push(...turns.map((turn) => caseOf(turn.features, adds(turn))));
    }
  }
  await library.memory.close();
  const NEED: Record<string, Record<string, number>> = { screen };
  for (const [kind, cost] of Object.entries(MISS_COST)) {
    const weights = fitted(PARAMETERS[kind], cases[kind]);
    NEED[kind] = { ...weights, bias: Math.round(100 * (weights.bias + Math.log(cost))) / 100 };
  }
  console.log(NEED);
  writeGenerated("recall/needs/weights.generated.ts", "Fitted on our own model-written lives.", { NEED });
}
