import { type Name, NamedWeights } from "./names.js";

/** What a classifier sees: the names of the features that hold, and vectors from the word table. */
export interface Features {
  /** One that is listed twice counts once. */
  names: Name[];
  vectors?: Record<string, Float32Array>;
}

/** Weights in whole hundredths, one for each output. */
export interface Weights {
  outputs: string[];
  /** Sorted by name. */
  named: Record<string, number[]>;
  /** For each vector, one row of weights for each output. */
  vectors: Record<string, number[][]>;
}

const UNIT = 100;

export const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** The log odds that named weights give to named features. What only one of the two names counts for nothing. */
export function oddsOf<Name extends string>(
  weights: Partial<Record<Name, number>>,
  features: Partial<Record<Name, number>>,
): number {
  let odds = 0;
  for (const name in features) odds += (weights[name] ?? 0) * (features[name] ?? 0);
  return odds;
}

const NAMED = '"named":{';
const AFTER_NAMED = '},"vectors":{';

function weigh(vector: Float32Array, row: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < row.length; at++) sum += (row[at] as number) * (vector[at] as number);
  return sum;
}

/** A linear model over named features. Its weights, as `JSON.stringify` wrote them, are read on first use. */
export class Classifier {
  private parsed?: Omit<Weights, "named"> & { named: NamedWeights };

  constructor(private readonly json: string | (() => string)) {}

  private get weights(): NonNullable<Classifier["parsed"]> {
    if (!this.parsed) {
      const json = typeof this.json === "string" ? this.json : this.json();
      const [start, end] = [json.indexOf(NAMED) + NAMED.length, json.lastIndexOf(AFTER_NAMED)];
      const rest: Weights = JSON.parse(json.slice(0, start) + json.slice(end));
      this.parsed = { ...rest, named: new NamedWeights(json.slice(start - 1, end + 1)) };
    }
    return this.parsed;
  }

  /** The log odds of each output. */
  odds({ names, vectors = {} }: Features): number[] {
    const { outputs, named, vectors: dense } = this.weights;
    const sums = outputs.map(() => 0);
    named.addTo(sums, names);
    for (const name in vectors) {
      const [vector, rows = []] = [vectors[name] as Float32Array, dense[name]];
      for (let at = 0; at < rows.length; at++) sums[at] = (sums[at] as number) + weigh(vector, rows[at] as number[]);
    }
    return sums.map((sum) => sum / UNIT);
  }

  /** For a model with one output. */
  probability(features: Features): number {
    return logistic(this.odds(features)[0] ?? 0);
  }

  /** For a model whose outputs exclude each other. */
  probabilities(features: Features): Record<string, number> {
    const odds = this.odds(features).map(Math.exp);
    const total = odds.reduce((sum, value) => sum + value, 0);
    return Object.fromEntries(this.weights.outputs.map((name, at) => [name, (odds[at] ?? 0) / total]));
  }
}
