import { toMemoryError } from "./errors.js";
import type { Embedder } from "./ports.js";

function toUnitVector(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!Number.isFinite(length) || length === 0) throw new Error("it gave an empty, zero or non-finite vector");
  return vector.map((value) => value / length);
}

export type EmbedOptions = Parameters<Embedder["embed"]>[1];
type Batches = (texts: readonly string[], options: EmbedOptions) => AsyncIterable<ArrayLike<number>[]>;

/** On the function and not on the embedder, so that a caller's wrapper of `embed` is never passed by. */
const BATCHES = Symbol.for("recallkit.embed.batches");

/** Makes an `embed` whose batches the queue can save one by one, so that a later failure loses none. */
export function embedInBatches(batches: Batches): Embedder["embed"] {
  const embed: Embedder["embed"] = async (texts, options) => {
    const vectors: ArrayLike<number>[] = [];
    for await (const batch of batches(texts, options)) vectors.push(...batch);
    return vectors;
  };
  return Object.assign(embed, { [BATCHES]: batches });
}

/** Calls an embedder and checks its answer: one finite unit vector for each text, all of one size. */
export async function embedTexts(
  embedder: Embedder,
  texts: readonly string[],
  options: EmbedOptions,
): Promise<Float32Array[]> {
  try {
    const vectors = Array.from(await embedder.embed(texts, options), toUnitVector);
    if (vectors.length !== texts.length) throw new Error(`it gave ${vectors.length} vectors for ${texts.length} texts`);
    if (vectors.some(({ length }) => length !== vectors[0]?.length)) throw new Error("its vectors differ in size");
    return vectors;
  } catch (error) {
    throw toMemoryError(error, "embedder_failed", `The embedder "${embedder.id}" failed`);
  }
}

/** The texts' unit vectors in order, as soon as the embedder has them. */
export async function* vectorBatches(embedder: Embedder, texts: readonly string[], options: EmbedOptions) {
  const batches = (embedder.embed as { [BATCHES]?: Batches })[BATCHES];
  if (!batches) yield await embedTexts(embedder, texts, options);
  else for await (const batch of batches(texts, options)) yield batch.map(toUnitVector);
}
