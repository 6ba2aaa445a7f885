// Fits the order: a softmax over each question's candidates, which should put its weight on the labelled evidence.
import { computeFeatures, FEATURES } from "../../src/recall/features/index.js";
import { Pool } from "../../src/recall/features/pool.js";
import { gather } from "../../src/recall/gather/gather.js";
import { analyseQuery } from "../../src/recall/query/query.js";
import type { Library } from "./library.js";
import type { LabelledScope } from "./scopes.js";
import { addOuter, minimise, type Parameter } from "./solver.js";

export interface RankingExample {
  set: string;
  scope: string;
  /** One feature vector for each candidate, end to end. */
  vectors: Float32Array;
  /** The positions of the candidates that are evidence. */
  relevant: number[];
  /** How much evidence there is, found or not. */
  wanted: number;
}

/** Every weight is pulled towards the same small value, and none may count against an entry. */
const FITTED: Parameter = { prior: 0.5, pull: 2, min: 0.1 };
/** The word table was distilled from the model that is fitted with, and hides its worth. A caller's model may know more. */
const LEAST_MEANING = 1.5;
/** The features that are 0 without an embedder. */
const BY_VECTOR = ["meaning", "near", "answerMeaning", "windowMeaning"];
/** The features of standing instructions. Their examples share no word by design, and must not devalue words. */
const BY_NEED = ["standing", "needed"];
/** A candidate that is less likely than this is left out of the second derivatives, which makes a fit fast. */
const NEGLIGIBLE = 0.002;

export async function rankingExamples(library: Library, scopes: readonly LabelledScope[]): Promise<RankingExample[]> {
  const examples: RankingExample[] = [];
  for (const scope of scopes) {
    for (const ask of scope.asks) {
      const { wants, wanted } = ask;
      if (!wants || !wanted) continue;
      const request = await library.request(scope, ask, ["message"], "lookup");
      const pool = new Pool(await gather(request, analyseQuery(request)), request.now, request.timeZone);
      const { all } = pool.candidates;
      for (const pass of ["fast", "slow"] as const) computeFeatures(all, pool, pass);
      const vectors = Float32Array.from(all.flatMap(({ features }) => features));
      const relevant = all.flatMap(({ entry }, position) => (wants(entry) ? position : []));
      examples.push({ set: scope.set, scope: scope.name, vectors, relevant, wanted });
    }
  }
  return examples;
}

export function relevancesOf({ vectors }: RankingExample, weights: readonly number[]): Float64Array {
  const size = weights.length;
  const relevances = new Float64Array(vectors.length / size);
  for (let row = 0, at = 0; row < relevances.length; row++) {
    let sum = 0;
    for (let feature = 0; feature < size; feature++) sum += (weights[feature] as number) * (vectors[at++] as number);
    relevances[row] = sum;
  }
  return relevances;
}

/** A set counts by the square root of its size, so that the largest does not decide alone. */
export function sharesOf(examples: readonly { set: string }[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { set } of examples) sizes.set(set, (sizes.get(set) ?? 0) + 1);
  const total = [...sizes.values()].reduce((sum, size) => sum + Math.sqrt(size), 0);
  return new Map([...sizes].map(([set, size]) => [set, examples.length / total / Math.sqrt(size)]));
}

/** One weight for each feature. `kept` gives the weights that are not to be fitted. */
export function fitRanking(
  examples: readonly RankingExample[],
  kept: (name: string, position: number) => number | undefined,
): number[] {
  const parameters = FEATURES.map(({ name, weight }, position) => {
    const prior = weight ?? kept(name, position);
    return prior === undefined
      ? { ...FITTED, min: name === "meaning" ? LEAST_MEANING : FITTED.min }
      : { prior, pull: Infinity };
  });
  const shares = sharesOf(examples);
  const size = FEATURES.length;
  return minimise(parameters, (weights, slope, curvature) => {
    for (const example of examples) {
      const { vectors, relevant, wanted, set } = example;
      if (relevant.length === 0) continue;
      const share = (shares.get(set) ?? 1) / wanted;
      const relevances = relevancesOf(example, weights);
      const top = Math.max(...relevances);
      const odds = relevances.map((relevance) => Math.exp(relevance - top));
      const total = odds.reduce((sum, value) => sum + value, 0);
      const mean = new Float64Array(size);
      for (let row = 0; row < odds.length; row++) {
        const chance = (odds[row] as number) / total;
        for (let at = 0; at < size; at++) (mean[at] as number) += chance * (vectors[row * size + at] as number);
      }
      const offMean = (row: number) => mean.map((value, at) => (vectors[row * size + at] as number) - value);
      for (const row of relevant) for (const [at, off] of offMean(row).entries()) (slope[at] as number) -= share * off;
      for (let row = 0; row < odds.length; row++) {
        const chance = (odds[row] as number) / total;
        if (chance >= NEGLIGIBLE) addOuter(curvature, offMean(row), 1.2 * share * relevant.length * chance);
      }
    }
  });
}

/** Fits in three steps, each of which keeps the weights of those before. So an embedder only adds to the others. */
export function fitOrder(byWords: readonly RankingExample[], byVectors: readonly RankingExample[]): number[] {
  const questions = byWords.filter(({ set }) => set !== "standing");
  let weights = fitRanking(questions, (name) => ([...BY_NEED, ...BY_VECTOR].includes(name) ? 0 : undefined));
  for (const [names, examples] of [
    [BY_NEED, byWords],
    [BY_VECTOR, byVectors],
  ] as const) {
    const kept = weights;
    weights = fitRanking(examples, (name, position) => (names.includes(name) ? undefined : kept[position]));
  }
  return weights;
}
