import { Classifier, type Features } from "../../meaning/classifier.js";
import type { Category, Claim } from "../../types.js";
import { tag } from "../tagger.js";
import { clauseFeatures } from "./features.js";
import { factWeights } from "./weights.generated.js";

const models = {
  keep: new Classifier(() => factWeights().KEEP),
  category: new Classifier(() => factWeights().CATEGORY),
  weight: new Classifier(() => factWeights().WEIGHT),
  change: new Classifier(() => factWeights().CHANGE),
  join: new Classifier(() => factWeights().JOIN),
  leans: new Classifier(() => factWeights().LEANS),
};

/** From 0.9 on a memory counts as pinned, which only a caller may decide. */
const IMPORTANCE = { least: 0.3, most: 0.85 };
const READ_CHARS = 500;

export interface Judgement {
  category: Category;
  /** How likely each category is. */
  categories: Record<string, number>;
  importance: number;
  /** How likely it is to change, end or correct something said before. */
  change: number;
  /** How likely it is to make sense only with the turn before. */
  leans: number;
}

/** How likely a clause is to be worth knowing next week. */
export const worthKeeping = (features: Features): number => models.keep.probability(features);

export const likelyJoined = (features: Features): number => models.join.probability(features);

export function judge(features: Features): Judgement {
  const categories = models.category.probabilities(features);
  // A host can leave instructions out, so a fact must not be taken for one on a mere plurality.
  const eligible = Object.entries(categories).filter(([name, chance]) => name !== "instruction" || chance >= 0.5);
  const [category] = eligible.reduce((best, other) => (other[1] > best[1] ? other : best));
  const importance = IMPORTANCE.least + (IMPORTANCE.most - IMPORTANCE.least) * models.weight.probability(features);
  return {
    category: category as Category,
    categories,
    importance: Math.round(100 * importance) / 100,
    change: models.change.probability(features),
    leans: models.leans.probability(features),
  };
}

/** The category of a note. For one in another language, its claims say more than its words. */
export function categoryOfNote(note: string, claims: readonly Claim[] = []): Category {
  const readings = [note, ...claims.slice(0, 1).map(({ attribute }) => `my ${attribute.replaceAll("_", " ")} is`)].map(
    judgeNote,
  );
  const sureness = ({ categories, category }: Judgement): number => categories[category] ?? 0;
  return readings.reduce((best, other) => (sureness(other) > sureness(best) ? other : best)).category;
}

/** Judges a statement that is known to be worth keeping, such as one that the caller saved. */
export function judgeNote(note: string): Judgement {
  const text = note.slice(0, READ_CHARS);
  return judge(clauseFeatures(text, tag(text)));
}
