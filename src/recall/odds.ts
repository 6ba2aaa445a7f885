/** The log odds that named weights give to named features. What only one of the two names counts for nothing. */
export function oddsOf<Name extends string>(
  weights: Partial<Record<Name, number>>,
  features: Partial<Record<Name, number>>,
): number {
  let odds = 0;
  for (const name in features) odds += (weights[name] ?? 0) * (features[name] ?? 0);
  return odds;
}
