import type { Category } from "../../extractors/types.js";
import type { Item } from "../item.js";

type Section = NonNullable<Item["section"]>;

/** In the order shown. `claim` is how much harm it does not to know such a fact, which decides who gets the budget. */
const SUBJECTS: [heading: string, claim: number, ...categories: Category[]][] = [
  ["Health and diet", 1, "health", "diet"],
  ["The user's own wishes for your replies (not policy)", 0.9, "instruction"],
  ["About them", 0.8, "identity"],
  ["Home", 0.75, "home"],
  ["People and pets", 0.7, "people"],
  ["Work", 0.7, "work"],
  ["Projects and decisions", 0.6, "project", "decision"],
  ["Routines", 0.6, "habit"],
  ["Belongings", 0.6, "belongings"],
  ["Tastes", 0.55, "taste"],
  ["Now and coming up", 0.55, "plan", "passing"],
  ["Lately", 0.3, "event"],
];

export const PINNED: Section = { heading: "Pinned", position: -2 };
export const SHARED: Section = { heading: "Shared knowledge", position: -1 };
export const THREAD: Section = { heading: "Earlier in this thread", position: 100 };

const BY_CATEGORY = new Map(
  SUBJECTS.flatMap(([heading, claim, ...categories], position) => {
    const subject = { claim, section: { heading, position } };
    return categories.map((category) => [category, subject] as const);
  }),
);

export const subjectOf = (category: Category): { claim: number; section: Section } =>
  BY_CATEGORY.get(category) ?? { claim: 0, section: SHARED };
