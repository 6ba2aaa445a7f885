import { Classifier } from "../../src/extractors/meaning/classifier.js";
import { CATEGORIES } from "../../src/extractors/types.js";
import { type Label, type LabelledTurn, needs, people, prompts } from "../support/examples.js";
import { type Example, fit, report, type Settings } from "../support/fit.js";
import { writeGenerated, writeTable } from "../support/generated.js";
import {
  adviceRequests,
  impersonalProse,
  openingPrompts,
  pastDeeds,
  sparePersonas,
  spareTasks,
} from "../support/public.js";
import { pick, seeded } from "../support/random.js";
import { boundaryExamples } from "./boundaries.js";
import { clausesOf, type LabelledClause, voiceExamples } from "./clauses.js";

const CREDIT = `Fitted on our own model-written, model-labelled examples, and on text of LongMemEval (MIT),
// MT-Bench, Vicuna and Self-Instruct (Apache-2.0) and PersonaChat (Zhang et al. 2018, CC BY 4.0).`;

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

/** The examples for tasks are examples here too: their facts are worth keeping, and most requests state none. */
function loneTurns(folder: string): LabelledTurn[][] {
  const turn = (text: string, isFact: boolean): LabelledTurn[] => {
    const label = { start: 0, end: text.length, topic: "", weight: 0, needsContext: false, isChange: false };
    return [{ role: "user", text, labels: isFact ? [label] : [], isPretence: false }];
  };
  const pairs = needs().filter(({ isHeldOut }) => !isHeldOut);
  const requests = prompts().filter(({ isHeldOut, label }, row) => !isHeldOut && label !== "+" && row % 2 === 0);
  const plain = pairs
    .flatMap(({ tasks, questions }) => [tasks[0], ...questions])
    .filter((text) => !/\b(?:my|our)\b/i.test(text));
  return [
    ...[...pairs.map(({ fact }) => fact), ...sparePersonas(folder), ...pastDeeds(folder, 700)].map((text) =>
      turn(text, true),
    ),
    ...[
      ...requests.map(({ text }) => text),
      ...plain,
      ...spareTasks(folder),
      ...openingPrompts(folder, 800),
      ...adviceRequests(folder, 1200),
      ...impersonalProse(folder, 700),
    ].map((text) => turn(text, false)),
  ];
}

/** Tidy facts in a row. In the conversations those are mostly pasted letters, but people introduce themselves so too. */
function introductions(conversations: LabelledTurn[][]): LabelledTurn[][] {
  const random = seeded(1);
  const facts = conversations
    .flat()
    .flatMap(({ text, labels }) => labels.map(({ start, end }) => text.slice(start, end)))
    .filter((text) => /^(?:I|[Mm]y|[Ww]e)\b/.test(text));
  const turn = (text: string): LabelledTurn => ({ role: "user", text, labels: [], isPretence: false });
  return Array.from({ length: 1500 }, (_, index) => {
    const text = `${Array.from({ length: 1 + (index % 4) }, () => pick(facts, random)).join(index % 3 ? ". " : ", and ")}.`;
    return [...(index % 5 < 2 ? [turn(pick(facts, random))] : []), turn(text)];
  });
}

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
  const ownTurns = splits.map((split) => split.flat().filter(({ role, isPretence }) => role === "user" && !isPretence));
  console.log(`${all.length} people; ${ownTurns.map(({ length }) => length).join(" turns to train on, ")} held out`);
  const gaps = ownTurns.map((turns) => turns.flatMap(boundaryExamples));
  const BOUNDARY = fitted("Boundaries", ["boundary"], gaps, { minCount: 4, epochs: 6, penalty: 4 });
  writeGenerated("extractors/english/boundaries.generated.ts", CREDIT, { BOUNDARY });

  const boundaries = new Classifier(BOUNDARY);
  const read = (conversations: LabelledTurn[][]) => conversations.flatMap((turns) => clausesOf(turns, boundaries));
  const clauses = splits.map(read);
  const basics = read(people("basics").flatMap(({ conversations }) => conversations));
  clauses[0].push(...Array.from({ length: BASICS_WEIGHT }, () => basics).flat());
  const toKeep = (some: LabelledClause[], weight = 1): Example[] =>
    some.map(({ features, label }) => ({
      features,
      target: Number(label !== undefined),
      weight: label?.weight === 3 ? 2 * weight : weight,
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

  const small = { minCount: 3, penalty: 4 };
  writeTable("extractors/english/facts/weights.generated.ts", CREDIT, "factWeights", {
    KEEP: fitted(
      "Worth keeping",
      ["keep"],
      [[...toKeep(clauses[0]), ...toKeep(read(loneTurns(folder)), 0.5)], toKeep(clauses[1])],
      { minCount: 3, penalty: 1.5, vectorPenalty: 1 },
    ),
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
      kept(({ isChange }) => Number(isChange)),
      small,
    ),
    LEANS: fitted(
      "Leans on the turn before",
      ["leans"],
      kept(({ needsContext }) => Number(needsContext)),
      small,
    ),
    VOICE: fitted(
      "Pretence",
      ["pretence"],
      [[...splits[0], ...introductions(splits[0])], splits[1]].map((split) => split.flatMap(voiceExamples)),
      { minCount: 3, penalty: 2 },
    ),
  });
}
