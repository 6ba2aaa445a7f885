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

/** Parsing a model takes about as long as searching its text for this many names. */
const MAX_SEARCHES = 200;
const NAMED = '"named":{';
const AFTER_NAMED = '},"vectors":{';

/** The named weights in a model's JSON. A process that judges one prompt never parses them all. */
class NamedWeights {
  private parsed?: Map<string, number[]>;
  private searches = 0;

  constructor(private readonly json: string) {}

  get(name: string): number[] | undefined {
    const { json } = this;
    if (this.searches++ === MAX_SEARCHES) this.parsed = new Map(Object.entries(JSON.parse(json)));
    if (this.parsed) return this.parsed.get(name);
    const key = `${JSON.stringify(name)}:[`;
    let at = json.indexOf(key);
    // An escaped quote lies inside a longer name.
    while (json[at - 1] === "\\") at = json.indexOf(key, at + 1);
    return at < 0 ? undefined : JSON.parse(json.slice(at + key.length - 1, json.indexOf("]", at + key.length) + 1));
  }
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
