import { Classifier, type Features, logistic, type Weights } from "../../src/extractors/meaning/classifier.js";
import { spell } from "../../src/extractors/meaning/names.js";
import { seeded, shuffled } from "./random.js";

export interface Example {
  features: Features;
  /** With one output, a probability; with several, the position of the right one. */
  target: number;
  weight?: number;
}

export interface Settings {
  /** Rarer features are left out. */
  minCount?: number;
  /** L2 penalties, for the whole data. */
  penalty?: number;
  vectorPenalty?: number;
  epochs?: number;
}

const RATE = 0.12;
/** Smaller weights, in hundredths, are dropped. */
const LEAST_WEIGHT = 4;

const namesOf = ({ names }: Features): string[] => [...new Set(names.map(spell))];

/** Logistic regression, or its multinomial form, by Adagrad with the last epochs averaged. Gives the weights as JSON. */
export function fit(outputs: string[], examples: readonly Example[], settings: Settings = {}): string {
  const { minCount = 2, penalty = 3, vectorPenalty = 0.5, epochs = 12 } = settings;
  const counts = new Map<string, number>();
  const sizes = new Map<string, number>();
  for (const { features } of examples) {
    for (const name of namesOf(features)) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const [name, vector] of Object.entries(features.vectors ?? {})) sizes.set(name, vector.length);
  }
  const names = [...counts.keys()].filter((name) => (counts.get(name) ?? 0) >= minCount).sort();
  const columns = new Map(names.map((name, column) => [name, column]));
  // Each column's penalty is spread over the examples that have it.
  const decay = names.map((name) => (name === "bias" ? 0 : penalty / (counts.get(name) ?? 1)));
  const starts = new Map<string, number>();
  for (const [name, size] of sizes) {
    starts.set(name, decay.length);
    const having = examples.filter(({ features }) => features.vectors?.[name]).length;
    decay.push(...new Array(size).fill(vectorPenalty / having));
  }
  const rows = examples.map(({ features, target, weight = 1 }) => {
    const indices = namesOf(features).flatMap((name) => columns.get(name) ?? []);
    const values = indices.map(() => 1);
    for (const [name, vector] of Object.entries(features.vectors ?? {})) {
      for (const [at, value] of vector.entries()) {
        indices.push((starts.get(name) ?? 0) + at);
        values.push(value);
      }
    }
    return { indices: Int32Array.from(indices), values: Float32Array.from(values), target, weight };
  });

  const width = outputs.length;
  const weights = new Float64Array(decay.length * width);
  const squares = new Float64Array(weights.length).fill(0.05);
  const mean = new Float64Array(weights.length);
  const random = seeded(1);
  const averaged = Math.ceil(epochs / 2);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { indices, values, target, weight } of shuffled(rows, random)) {
      const odds = outputs.map((_, output) => {
        let sum = 0;
        for (let at = 0; at < indices.length; at++) sum += weights[indices[at] * width + output] * values[at];
        return sum;
      });
      const total = odds.reduce((sum, value) => sum + Math.exp(value), 0);
      for (const [output, value] of odds.entries()) {
        const error =
          weight * (width === 1 ? logistic(value) - target : Math.exp(value) / total - Number(output === target));
        for (let at = 0; at < indices.length; at++) {
          const cell = indices[at] * width + output;
          const gradient = error * values[at] + decay[indices[at]] * weights[cell];
          squares[cell] += gradient * gradient;
          weights[cell] -= (RATE * gradient) / Math.sqrt(squares[cell]);
        }
      }
    }
    if (epoch >= epochs - averaged) for (const [cell, value] of weights.entries()) mean[cell] += value / averaged;
  }

  const hundredths = (column: number, output: number) => Math.round(100 * mean[column * width + output]) || 0;
  const named = names
    .map((name, column) => [name, outputs.map((_, output) => hundredths(column, output))] as const)
    .filter(([, row]) => row.some((value) => Math.abs(value) >= LEAST_WEIGHT * Math.sqrt(width)));
  const vectors = [...sizes].map(([name, length]) => [
    name,
    outputs.map((_, output) => Array.from({ length }, (_, at) => hundredths((starts.get(name) ?? 0) + at, output))),
  ]);
  const fitted: Weights = { outputs, named: Object.fromEntries(named), vectors: Object.fromEntries(vectors) };
  return JSON.stringify(fitted);
}

/** How a model does on examples, as one line. */
export function report(json: string, examples: readonly Example[]): string {
  const model = new Classifier(json);
  const scored = examples.map(({ features, target }) => ({ odds: model.odds(features), target }));
  const size = `${examples.length} held-out examples, ${Math.round(json.length / 1000)} KB`;
  if (scored[0]?.odds.length !== 1) {
    const right = scored.filter(({ odds, target }) => odds[target] === Math.max(...odds));
    return `accuracy ${(right.length / scored.length).toFixed(3)}; ${size}`;
  }
  const ranked = scored.toSorted((a, b) => b.odds[0] - a.odds[0]).map(({ target }) => target > 0.5);
  let found = 0;
  const precisions = ranked.flatMap((isRight, place) => (isRight ? ++found / (place + 1) : []));
  const flagged = scored.filter(({ odds }) => odds[0] > 0);
  const hits = flagged.filter(({ target }) => target > 0.5).length;
  const [average, precision, recall] = [
    precisions.reduce((sum, value) => sum + value, 0) / found,
    hits / flagged.length,
    hits / found,
  ];
  return `average precision ${average.toFixed(3)}; at 0.5, precision ${precision.toFixed(3)} and recall ${recall.toFixed(3)}; ${size}`;
}
