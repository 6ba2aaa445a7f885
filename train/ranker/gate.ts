// Fits the gate: a logistic regression on the leader that speaks best for each prompt.
import { logistic } from "../../src/extractors/meaning/classifier.js";
import { type Evidence, evidenceOf } from "../../src/recall/gate/evidence.js";
import { type Gate, hasWords, leadersOf } from "../../src/recall/gate/gate.js";
import { rank } from "../../src/recall/retrieve.js";
import type { Library } from "./library.js";
import { sharesOf } from "./ranking.js";
import type { LabelledScope } from "./scopes.js";
import { addOuter, FREE, helps, hinders, minimise, type Parameter } from "./solver.js";

export interface GateExample {
  set: string;
  scope: string;
  text: string;
  wantsMemory: boolean;
  leaders: Evidence[];
}

type Parameters = Partial<Record<keyof Evidence, Parameter>>;

/** A block is of use if what is wanted lies among so many entries. */
const WITHIN = 20;
/** A missed answer costs this many needless blocks. What a caller saved on purpose is missed more. */
const MISS_COST = { usual: 1.5, notes: 5 };

/** Every question of two sets names a speaker and has an answer, which is not so in use. */
const MAX_NAMED = 4;

/** Which way each piece of evidence may count. One that few examples show stays near its prior. */
const OF_PROMPT: Parameters = {
  bias: FREE,
  personal: helps(0.5),
  named: { ...helps(2), max: MAX_NAMED },
  question: helps(0.5),
  scopeSize: hinders(-1),
};
const OF_MATCH: Parameters = {
  ...{
    share: helps(3, 10),
    shareOfPrompt: helps(2, 5),
    several: helps(1),
    rareWord: helps(1),
    mass: helps(0.5),
    name: helps(0.5),
    density: helps(2),
    topic: helps(2),
  },
  ...{
    kept: helps(0.5),
    // No example is a long paste, in which some line matches by chance.
    clauses: { ...hinders(-0.5), max: -0.4 },
    length: hinders(-0.5),
    answerType: helps(1, 3),
    possession: helps(1, 5),
    dated: helps(4, 20),
    profile: helps(6, 20),
    vague: { ...hinders(-2.5, 5), max: -2.8 },
  },
};
const OF_VECTOR: Parameters = { similarity: helps(8), share: helps(1) };
const OF_INTENT: Parameters = {
  asksMemory: helps(1),
  // Few of the examples share a word with an entry, as general questions often do.
  impersonal: { ...hinders(-4), max: -4 },
  earlierRequest: hinders(-1),
  notOfAsker: hinders(-1),
};

export async function gateExamples(library: Library, scopes: readonly LabelledScope[]): Promise<GateExample[]> {
  const examples: GateExample[] = [];
  for (const scope of scopes) {
    for (const ask of scope.asks) {
      const { wants, text } = ask;
      const { pool, ranked } = await rank(
        await library.request(scope, ask, ["memory", "message", "summary"], "prompt"),
      );
      const leaders = ranked.flatMap(({ clause, shortlist }) => {
        const found = wants ? shortlist.slice(0, WITHIN).filter(({ entry }) => wants(entry)) : shortlist;
        // A memory must show its own evidence, so nothing else may open the gate for it.
        const read = found.length === 0 ? [] : leadersOf(wants && scope.notes.length > 0 ? found : shortlist);
        return read.map((leader) => evidenceOf(leader, clause, pool));
      });
      examples.push({ set: scope.set, scope: scope.name, text, wantsMemory: wants !== undefined, leaders });
      const { rejects } = scope;
      if (!wants || !rejects) continue;
      const beside = ranked.flatMap(({ clause, shortlist }) =>
        leadersOf(shortlist.filter(({ entry }) => rejects(entry))).map((leader) => evidenceOf(leader, clause, pool)),
      );
      examples.push({ set: scope.set, scope: scope.name, text, wantsMemory: false, leaders: beside });
    }
  }
  return examples;
}

function fitModel(
  all: readonly GateExample[],
  given: Parameters,
  counts: (leader: Evidence) => boolean,
): Partial<Evidence> {
  const names = Object.keys(given) as (keyof Evidence)[];
  const examples = all
    .map(({ set, wantsMemory, leaders }) => ({
      set: `${set} ${wantsMemory}`,
      wantsMemory,
      cost: wantsMemory ? MISS_COST[set === "notes" ? set : "usual"] : 1,
      vectors: leaders.filter(counts).map((leader) => names.map((name) => leader[name])),
    }))
    .filter(({ vectors }) => vectors.length > 0);
  const shares = sharesOf(examples);
  const weights = minimise(Object.values(given), (weights, slope, curvature) => {
    for (const { set, wantsMemory, cost, vectors } of examples) {
      const odds = vectors.map((vector) => vector.reduce((sum, value, at) => sum + value * (weights[at] as number), 0));
      const best = Math.max(...odds);
      const vector = vectors[odds.indexOf(best)] as number[];
      const [chance, share] = [logistic(best), (shares.get(set) ?? 1) * cost];
      for (const [at, value] of vector.entries())
        (slope[at] as number) += share * (chance - Number(wantsMemory)) * value;
      addOuter(curvature, vector, share * Math.max(0.02, chance * (1 - chance)));
    }
  });
  return Object.fromEntries(names.map((name, at) => [name, weights[at]]));
}

/** A lookup wants memory by definition, so only a prompt's gate reads the intent. */
export function fitGates(
  byWords: readonly GateExample[],
  byVectors: readonly GateExample[],
): Record<"lookup" | "prompt", Gate> {
  const fitGate = (intent: Parameters): Gate => ({
    words: fitModel(byWords, { ...OF_PROMPT, ...OF_MATCH, ...intent }, hasWords),
    vectors: fitModel(byVectors, { ...OF_PROMPT, ...OF_VECTOR, ...intent }, ({ similarity }) => similarity > 0),
  });
  return { lookup: fitGate({}), prompt: fitGate(OF_INTENT) };
}
