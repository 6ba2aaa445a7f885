import { Classifier } from "../../src/extractors/meaning/classifier.js";
import { CATEGORIES } from "../../src/extractors/types.js";
import { basics, type Label, type LabelledTurn, people } from "../support/examples.js";
import { type Example, fit, report, type Settings } from "../support/fit.js";
import { writeGenerated, writeTable } from "../support/generated.js";
import { labelledTurns, openingPrompts, spareTasks } from "../support/public.js";
import { boundaryExamples } from "./boundaries.js";
import { clausesOf, joinExamples, type LabelledClause, voiceExamples } from "./clauses.js";
import { introductions, loneTurns, pairedTurns, typedCasually } from "./derived.js";
import { ownLifeExamples, setTaskExamples, setTasks } from "./own-life.js";

const CREDIT = `Fitted on our own model-written, model-labelled examples, and on text of LongMemEval (MIT),
// REALTALK, MT-Bench, Vicuna and Self-Instruct (Apache-2.0) and PersonaChat (Zhang et al. 2018, CC BY 4.0).`;

/** The plain statements that must not be missed count this many times. */
const BASICS_WEIGHT = 3;

/** The short names in the examples, where they differ from the library's categories. */
const CATEGORY_OF: Record<string, string> = {
  rule: "instruction",
  self: "identity",
  own: "belongings",
  like: "taste",
  tech: "project",
  temp: "passing",
};

/** Fits on the first of a pair of splits, and reports on the second. */
function fitted(name: string, outputs: string[], [seen, unseen]: Example[][], settings?: Settings): string {
  const json = fit(outputs, seen, settings);
  console.log(`${name}: ${report(json, unseen)}`);
  return json;
}

export async function train(folder: string): Promise<void> {
  const all = people();
  const splits = [false, true].map((held) =>
    all.filter(({ isHeldOut }) => isHeldOut === held).flatMap(({ conversations }) => conversations),
  );
  splits[0].push(...labelledTurns(folder));
  const ownTurns = splits.map((split) => split.flat().filter(({ role, isPretence }) => role === "user" && !isPretence));
  console.log(`${all.length} people; ${ownTurns.map(({ length }) => length).join(" turns to train on, ")} held out`);
  const gaps = ownTurns.map((turns) => turns.flatMap(boundaryExamples));
  const BOUNDARY = fitted("Boundaries", ["boundary"], gaps, { minCount: 4, epochs: 6, penalty: 4 });
  writeGenerated("extractors/english/boundaries.generated.ts", CREDIT, { BOUNDARY });

  const boundaries = new Classifier(BOUNDARY);
  const read = (conversations: LabelledTurn[][]) => conversations.flatMap((turns) => clausesOf(turns, boundaries));
  const clauses = splits.map(read);
  const statements = basics().flatMap(({ conversations }) => conversations);
  const plain = read(statements);
  clauses[0].push(
    ...read([...typedCasually(statements), ...introductions(statements, 500).map((turns) => turns.slice(-1))]),
  );
  clauses[0].push(...Array.from({ length: BASICS_WEIGHT }, () => plain).flat());
  const toKeep = (some: LabelledClause[], weight = 1): Example[] =>
    some.map(({ features, label }) => ({
      features,
      target: Number(label !== undefined),
      weight: label?.weight === 3 ? 3 * weight : weight,
    }));
  const kept = (targetOf: (label: Label) => number): Example[][] =>
    clauses.map((split) =>
      split.flatMap(({ features, label }) => (label ? { features, target: targetOf(label) } : [])),
    );
  const categoryOf = ({ topic }: Label) => {
    const position = (CATEGORIES as readonly string[]).indexOf(CATEGORY_OF[topic] ?? topic);
    if (position < 0) throw new Error(`There is no topic "${topic}"`);
    return position;
  };

  const keeping = { minCount: 3, penalty: 1.5, vectorPenalty: 1 };
  const KEEP = fitted(
    "Worth keeping",
    ["keep"],
    [[...toKeep(clauses[0]), ...toKeep(read(loneTurns(folder)), 0.5)], toKeep(clauses[1])],
    keeping,
  );
  const keep = new Classifier(KEEP);
  // Each half is weighed by a model of the other half, as new text would be.
  const halves = [0, 1].map((half) => clauses[0].filter((_, at) => (at >> 8) % 2 === half));
  const joins = halves.flatMap((half, at) =>
    joinExamples(half, new Classifier(fit(["keep"], toKeep(halves[1 - at]), { ...keeping, epochs: 4 }))),
  );

  const paired = read(pairedTurns())
    .filter(({ clause, features }) => !clause.inQuestion && keep.probability(features) > 0.15)
    .map(({ features, label }) => ({ features, target: Number(label?.isChange), weight: 0.4 }));

  const small = { minCount: 3, penalty: 4 };
  writeTable("extractors/english/facts/weights.generated.ts", CREDIT, "factWeights", {
    KEEP,
    JOIN: fitted("One note", ["join"], [joins, joinExamples(clauses[1], keep)], {
      minCount: 8,
      penalty: 6,
    }),
    CATEGORY: fitted("Category", [...CATEGORIES], kept(categoryOf), { minCount: 5, penalty: 3, vectorPenalty: 0.15 }),
    WEIGHT: fitted(
      "Importance",
      ["weight"],
      kept(({ weight }) => (weight - 1) / 2),
      { minCount: 5, penalty: 10 },
    ),
    CHANGE: fitted(
      "Change",
      ["change"],
      kept(({ isChange }) => Number(isChange)).map((examples, held) => (held ? examples : [...examples, ...paired])),
      small,
    ),
    LEANS: fitted(
      "Leans on the turn before",
      ["leans"],
      kept(({ needsContext }) => Number(needsContext)),
      small,
    ),
    OWN_LIFE: fitted(
      "Tells of its speaker",
      ["own"],
      [
        [
          ...ownLifeExamples([...splits[0], ...statements]),
          ...ownLifeExamples(
            [
              ...loneTurns(folder),
              ...pairedTurns().filter((_, at) => at % 2 === 0),
              ...introductions([...splits[0], ...statements], 1500),
            ],
            0.5,
          ),
          ...setTaskExamples([...setTasks(false), ...spareTasks(folder)], 2),
          ...setTaskExamples(openingPrompts(folder, 800), 0.5),
        ],
        [...ownLifeExamples(splits[1]), ...setTaskExamples(setTasks(true), 1)],
      ],
      { minCount: 4, penalty: 2, vectorPenalty: 0.5 },
    ),
    VOICE: fitted(
      "Pretence",
      ["pretence"],
      [
        [...splits[0], ...introductions([...splits[0], ...statements], 1500), ...introductions(statements, 1000)],
        splits[1],
      ].map((split) => split.flatMap(voiceExamples)),
      { minCount: 3, penalty: 2, vectorPenalty: 0.3 },
    ),
  });
}
