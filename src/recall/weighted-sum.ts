/** For plain arrays. Sharing the word table's `dot` would slow both, as V8 then sees too many kinds of array. */
export function weightedSum(weights: readonly number[], values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] as number) * (values[at] as number);
  return sum;
}
