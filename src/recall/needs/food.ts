// The table ties an allergy to the dishes that hold its food. But any request for a meal may end in such a dish.

import { meaningOf, similarity } from "../../extractors/meaning/index.js";

const EXAMPLES = { diet: "I'm vegetarian and don't eat pork", allergy: "allergic to nuts, eggs, wheat and shellfish" };
const LIKE_AN_ALLERGY = 0.42;
/** A request that needs a diet less than this is not about a meal. */
const ABOUT_A_MEAL = 0.18;

let examples: Record<keyof typeof EXAMPLES, Float32Array> | undefined;

function meanings(): NonNullable<typeof examples> {
  examples ??= { diet: meaningOf(EXAMPLES.diet), allergy: meaningOf(EXAMPLES.allergy) };
  return examples;
}

/** How much a request needs whatever limits the person's food: as much as it would need a diet. */
export function needForFoodLimits(need: Float32Array): number {
  const closeness = similarity(need, meanings().diet);
  return closeness >= ABOUT_A_MEAL ? closeness : Number.NEGATIVE_INFINITY;
}

export const isLikeFoodAllergy = (meaning: Float32Array): boolean =>
  similarity(meaning, meanings().allergy) >= LIKE_AN_ALLERGY;
