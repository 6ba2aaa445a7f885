// Fits the order of results and the gate. --validate also measures them on held-out data.
import { taskPrompts } from "../../bench/support/data.js";
import { cachedEmbedder } from "../../bench/support/embedder.js";
import { Tally } from "../../bench/support/tally.js";
import { FEATURES } from "../../src/recall/features/index.js";
import { WEIGHTS } from "../../src/recall/score.js";
import { GATE } from "../../src/recall/weights.generated.js";
import { writeGenerated } from "../support/generated.js";
import { tasksNotAsked } from "../support/public.js";
import { teacherPieces } from "../table/teacher.js";
import { cached, fingerprintOf } from "./cache.js";
import { fitGates, gateExamples } from "./gate.js";
import { Library } from "./library.js";
import { fitOrder, rankingExamples } from "./ranking.js";
import { type LabelledScope, labelledScopes } from "./scopes.js";
import { measure } from "./validate.js";

const FOLDS = 5;
/** How many scopes of each set are embedded. All of them would take an hour, and few weights rest on them. */
const EMBEDDED: Record<string, number> = { locomo: 2, realtalk: 1, people: 2, facts: 3, notes: Infinity };
/** What feature vectors depend on. */
const SOURCES = [
  "src/extractors",
  ...["query", "gather", "features"].map((stage) => `src/recall/${stage}`),
  "train/data/recall",
];
const CREDIT =
  "Fitted on LoCoMo, REALTALK, LongMemEval and PrefEval,\n// and on our own model-written, model-labelled prompts.";

type Sample = { set: string; scope: string };

export async function train(folder: string): Promise<void> {
  const scopes = labelledScopes(folder);
  // This installs the model's library, if it is missing.
  await teacherPieces();
  const words = new Library();
  const embedded = new Library(cachedEmbedder(() => import("@huggingface/transformers")));
  const short = Object.entries(EMBEDDED).flatMap(([name, count]) =>
    scopes.filter(({ set }) => set === name).slice(0, count),
  );
  const key = fingerprintOf(SOURCES) + scopes.map(({ asks }) => asks.length);

  const order = await cached("order", key, async () => {
    return [await rankingExamples(words, scopes), await rankingExamples(embedded, short)] as const;
  });
  const weights = fitOrder(...order);
  Object.assign(WEIGHTS, weights);
  const gate = await cached("gate", key + weights + fingerprintOf(["src/recall/gate"]), async () => {
    const asked = scopes.filter(({ set }) => set !== "standing");
    return [await gateExamples(words, asked), await gateExamples(embedded, short)] as const;
  });
  const fitted = FEATURES.flatMap(({ name, weight }, position) =>
    weight === undefined ? [[name, weights[position]]] : [],
  );
  writeGenerated("recall/weights.generated.ts", CREDIT, {
    RANKING: Object.fromEntries(fitted),
    GATE: fitGates(...gate),
  });

  if (process.argv.includes("--validate")) {
    let tally = new Tally();
    const unseenPrompts = taskPrompts(folder).filter((text) => !tasksNotAsked(folder).includes(text));
    const holdOut = async (column: string, held: LabelledScope[]): Promise<void> => {
      const names = new Set(held.map(({ name }) => name));
      const rest = <Some extends Sample>(some: Some[]) => some.filter(({ scope }) => !names.has(scope));
      Object.assign(WEIGHTS, fitOrder(rest(order[0]), []));
      Object.assign(GATE, fitGates(rest(gate[0]), []));
      for (const scope of held) await measure(words, scope, unseenPrompts, column, tally);
    };
    const sets = ["locomo", "realtalk", "longmemeval", "people"];
    // The scopes of notes that share a source stay together.
    const groups = [...new Set(scopes.map(({ name }) => name.replace(/ \d+$/, "")))];
    for (let fold = 0; fold < FOLDS; fold++) {
      const held = scopes.filter(({ name }) => groups.indexOf(name.replace(/ \d+$/, "")) % FOLDS === fold);
      await holdOut("Its conversation held out", held);
    }
    console.log(tally.table("Cross-validated"));
    tally = new Tally();
    for (const set of sets)
      await holdOut(
        "Its whole set held out",
        scopes.filter((scope) => scope.set === set),
      );
    console.log(tally.table("Cross-validated"));
  }
  await Promise.all([words.memory.close(), embedded.memory.close()]);
}
