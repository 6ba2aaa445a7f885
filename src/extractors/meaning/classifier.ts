/** What a classifier sees: the names of the features that hold, and vectors from the word table. */
export interface Features {
  names: string[];
  vectors?: Record<string, Float32Array>;
}

/** Weights in hundredths, one for each output. */
export interface Weights {
  outputs: string[];
  named: Record<string, number[]>;
  /** For each vector, one row of weights for each output. */
  vectors: Record<string, number[][]>;
}

const UNIT = 100;

export const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** A linear model over named features. Its weights are parsed on first use. */
export class Classifier {
  private parsed?: Omit<Weights, "named"> & { named: Map<string, number[]> };

  constructor(private readonly json: string | (() => string)) {}

  private get weights(): NonNullable<Classifier["parsed"]> {
    if (!this.parsed) {
      const weights: Weights = JSON.parse(typeof this.json === "string" ? this.json : this.json());
      this.parsed = { ...weights, named: new Map(Object.entries(weights.named)) };
    }
    return this.parsed;
  }

  /** The log odds of each output. */
  odds({ names, vectors = {} }: Features): number[] {
    const { outputs, named, vectors: dense } = this.weights;
    const sums = outputs.map(() => 0);
    for (const name of names) {
      const row = named.get(name);
      for (let at = 0; row && at < row.length; at++) sums[at] = (sums[at] as number) + (row[at] as number);
    }
    for (const [name, vector] of Object.entries(vectors)) {
      for (const [output, row] of dense[name]?.entries() ?? []) {
        let sum = sums[output] as number;
        for (let at = 0; at < row.length; at++) sum += (row[at] as number) * (vector[at] as number);
        sums[output] = sum;
      }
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
