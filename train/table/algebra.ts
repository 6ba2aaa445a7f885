import { CODE, dot, normalize, scaleOf } from "../../src/extractors/meaning/table.js";
import { type Random, shuffled } from "../support/random.js";

export type Vector = Float32Array;

/** Adds `factor` times `source` to `target`. */
export function add(target: Vector, source: Vector, factor = 1): Vector {
  for (let at = 0; at < target.length; at++) target[at] += factor * source[at];
  return target;
}

export function sumOf(vectors: readonly Vector[], size = vectors[0].length): Vector {
  return vectors.reduce((sum, vector) => add(sum, vector), new Float32Array(size));
}

/** Centres a vector, projects it on the directions in which the sample varies most, and gives it length 1. */
export function principalProjection(sample: readonly Vector[], count: number, random: Random): (of: Vector) => Vector {
  const mean = sumOf(sample).map((value) => value / sample.length);
  const centred = (vector: Vector) => add(vector.slice(), mean, -1);
  const covariance = Array.from(mean, () => new Float32Array(mean.length));
  for (const vector of sample.map(centred)) for (const [at, row] of covariance.entries()) add(row, vector, vector[at]);
  const axes = Array.from({ length: count }, () => mean.map(() => random() - 0.5));
  for (let round = 0; round < 25; round++) {
    for (const [index, axis] of axes.entries()) {
      axis.set(covariance.map((row) => dot(row, axis)));
      for (const earlier of axes.slice(0, index)) add(axis, earlier, -dot(axis, earlier));
      normalize(axis);
    }
  }
  return (vector) => {
    const offset = centred(vector);
    return normalize(Float32Array.from(axes, (axis) => dot(axis, offset)));
  };
}

/** Spherical k-means. */
export function centresOf(vectors: readonly Vector[], count: number, random: Random): Vector[] {
  let centres = shuffled(vectors, random).slice(0, count);
  for (let round = 0; round < 12; round++) {
    const members = centres.map((centre) => [centre]);
    for (const vector of vectors) {
      const closeness = centres.map((centre) => dot(centre, vector));
      members[closeness.indexOf(Math.max(...closeness))].push(vector);
    }
    centres = members.map((cluster) => normalize(sumOf(cluster)));
  }
  return centres;
}

/** The inverse of `decodeRows`. */
export function encodeRows(rows: readonly Vector[]): string {
  const { zero, levels } = CODE;
  const encode = (row: Vector) => {
    const largest = Math.max(...row.map(Math.abs));
    let code = zero - levels;
    while (code < zero + levels && scaleOf(code) * levels < largest) code++;
    const level = (value: number) => Math.max(-levels, Math.min(levels, Math.round(value / scaleOf(code))));
    return String.fromCharCode(code, ...Array.from(row, (value) => zero + level(value)));
  };
  return rows.map(encode).join("");
}
