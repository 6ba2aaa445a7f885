/** The log odds that named weights give to named features. What only one of the two names counts for nothing. */
export function oddsOf<Name extends string>(
  weights: Partial<Record<Name, number>>,
  features: Partial<Record<Name, number>>,
): number {
  let odds = 0;
  for (const name in features) odds += (weights[name] ?? 0) * (features[name] ?? 0);
  return odds;
}

/** For plain arrays. Sharing the word table's `dot` would slow both, as V8 then sees too many kinds of array. */
export function weightedSum(weights: readonly number[], values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] as number) * (values[at] as number);
  return sum;
}
