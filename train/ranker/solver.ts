import { logistic, oddsOf } from "../../src/extractors/meaning/classifier.js";

export interface Parameter {
  /** Where it starts, and what it is pulled towards. */
  prior: number;
  /** How hard it is pulled. Infinity keeps it there. */
  pull: number;
  min?: number;
  max?: number;
}

/** Adds a loss's first and second derivatives at these weights. `curvature` is a square matrix, row by row. */
export type Derivatives = (weights: readonly number[], slope: Float64Array, curvature: Float64Array) => void;

const STEPS = 12;
const SWEEPS = 200;
const MAX_STEP = 1.5;
const SETTLED = 0.004;

/** Adds `factor` times the outer product of a vector with itself. */
export function addOuter(matrix: Float64Array, vector: ArrayLike<number>, factor: number): void {
  const size = vector.length;
  for (let row = 0; row < size; row++) {
    const scaled = factor * (vector[row] as number);
    for (let column = 0; scaled !== 0 && column < size; column++) {
      (matrix[row * size + column] as number) += scaled * (vector[column] as number);
    }
  }
}

/** Newton's method within bounds, with a ridge penalty. It uses no randomness. */
export function minimise(parameters: readonly Parameter[], derivatives: Derivatives): number[] {
  const size = parameters.length;
  let weights = parameters.map(({ prior }) => prior);
  for (let step = 0; step < STEPS; step++) {
    const [slope, curvature] = [new Float64Array(size), new Float64Array(size * size)];
    derivatives(weights, slope, curvature);
    const moves = weights.map(() => 0);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const [at, { prior, pull, min = -Infinity, max = Infinity }] of parameters.entries()) {
        if (pull === Infinity) continue;
        const now = (weights[at] as number) + (moves[at] as number);
        const here = moves.reduce(
          (sum, move, other) => sum + move * (curvature[at * size + other] as number),
          slope[at] as number,
        );
        const best = now - (here + pull * (now - prior)) / ((curvature[at * size + at] as number) + pull);
        moves[at] = Math.min(max, Math.max(min, best)) - (weights[at] as number);
      }
    }
    const longest = Math.max(...moves.map(Math.abs));
    weights = weights.map((weight, at) => weight + (moves[at] as number) * Math.min(1, MAX_STEP / longest));
    if (longest < SETTLED) break;
  }
  return weights.map((weight) => Math.round(100 * weight) / 100);
}

export const FREE: Parameter = { prior: 0, pull: 0.05 };
export const helps = (prior: number, pull = 1): Parameter => ({ prior, pull, min: 0 });
export const hinders = (prior: number, pull = 1): Parameter => ({ prior, pull, max: 0 });

export interface Case<Name extends string> {
  features: Record<Name, number>;
  isRight: boolean;
  weight: number;
}

/** Logistic regression within bounds, over named features. */
export function regress<Name extends string>(
  parameters: Record<Name, Parameter>,
  cases: readonly Case<Name>[],
): Record<Name, number> {
  const names = Object.keys(parameters) as Name[];
  const vectors = cases.map(({ features }) => Float64Array.from(names, (name) => features[name]));
  const fitted = minimise(Object.values(parameters), (weights, slope, curvature) => {
    for (const [row, { isRight, weight }] of cases.entries()) {
      const vector = vectors[row];
      const chance = logistic(vector.reduce((sum, value, at) => sum + value * weights[at], 0));
      for (let at = 0; at < vector.length; at++) slope[at] += weight * (chance - Number(isRight)) * vector[at];
      addOuter(curvature, vector, weight * chance * (1 - chance));
    }
  });
  return Object.fromEntries(names.map((name, at) => [name, fitted[at]])) as Record<Name, number>;
}

/** Precision and recall at some thresholds, on the cases that were fitted. */
export function curveOf(weights: Record<string, number>, cases: readonly Case<string>[]): string[] {
  const wanted = cases.filter(({ isRight }) => isRight).length;
  return [0.03, 0.06, 0.1, 0.2, 0.35, 0.5].map((least) => {
    const taken = cases.filter(({ features }) => logistic(oddsOf(weights, features)) >= least);
    const right = taken.filter(({ isRight }) => isRight).length;
    return `from ${least}: precision ${(right / taken.length).toFixed(2)}, recall ${(right / wanted).toFixed(2)}`;
  });
}
