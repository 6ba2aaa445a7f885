import type { Category, MemoryType } from "../../types.js";

const TYPES: Partial<Record<Category, MemoryType>> = {
  instruction: "procedure",
  taste: "preference",
  plan: "plan",
  event: "event",
  decision: "decision",
  passing: "context",
};

/** What says who someone is, as against what they like or did. */
const OF_PROFILE = new Set<Category>(["health", "diet", "identity", "home", "people", "work"]);

export const typeOf = (category: Category): MemoryType => TYPES[category] ?? "fact";

export function tagsOf(category: Category): string[] {
  if (OF_PROFILE.has(category)) return ["profile"];
  const type = typeOf(category);
  return type === "preference" || type === "decision" ? [type] : [];
}
