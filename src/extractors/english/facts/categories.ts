import type { Category, MemoryType } from "../../types.js";
import { classify, isUndecided } from "./classify.js";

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

/** A statement's type follows its category, unless its wording marks it as a lesson, a procedure or an open matter. */
export function typeOf(category: Category, text: string): MemoryType {
  const type = TYPES[category] ?? "fact";
  if (type !== "procedure" && isUndecided(text)) return "context";
  const worded = classify(text);
  if (worded === "learning") return type === "procedure" ? type : worded;
  return worded === "procedure" && (category === "project" || category === "decision") ? worded : type;
}

export function tagsOf(category: Category): string[] {
  if (OF_PROFILE.has(category)) return ["profile"];
  return category === "taste" ? ["preference"] : category === "decision" ? ["decision"] : [];
}
