import { judgeNote } from "../extractors/english/facts/judge.js";
import type { Category, MemoryType } from "../extractors/types.js";
import type { Entry } from "./api/records.js";

/** A type says more than the words do, since the caller may have set it. */
const BY_TYPE: Partial<Record<MemoryType, Category>> = { decision: "decision", event: "event", plan: "plan" };

/** What a memory is about. One from a custom extractor, a model or an earlier release is judged from its text. */
export function categoryOf({ category, type = "fact", text }: Pick<Entry, "category" | "type" | "text">): Category {
  const judged = category ?? judgeNote(text).category;
  // "I had a stroke in May" is an event, and must still stand under health.
  if (judged === "health" || judged === "diet") return judged;
  if (type === "procedure") return judged === "project" ? judged : "instruction";
  return BY_TYPE[type] ?? judged;
}
