import { type StoredEntry, threadGroup } from "../../core/entries.js";
import type { Row } from "../../core/store.js";
import { similarity } from "../../extractors/meaning/index.js";
import { TIME } from "../features/time.js";
import { NUMBER } from "../features/voice.js";
import type { Found } from "../retrieve.js";
import { meaningOfMemory } from "../row-meaning.js";
import { isLikeFoodAllergy, needForFoodLimits } from "./food.js";
import { CONSTRAINTS } from "./pool.js";
import { peopleIn, type Task } from "./task.js";

/** The most that the built-in extractor gives. A caller's own note counts as that. */
const SURE = 0.9;
const OWN_SUBJECT = /^(?:I|My|We|Our)\b/;
const THREAD = threadGroup("");

/** How each of a person's facts stands to a task. To add a feature, name it here and in train/needs, and train again. */
export function rowFeatures(task: Task, rows: readonly Row[], threads: Found["threads"]) {
  const forFood = needForFoodLimits(task.need);
  const facts = rows.map((row) => {
    const meaning = meaningOfMemory(row);
    const own = similarity(meaning, task.need);
    const need = own < forFood && isLikeFoodAllergy(meaning) ? forFood : own;
    return { row, need, terms: row.terms.split(" ") };
  });
  const best = Math.max(...facts.map(({ need }) => need));
  const bestOfThread = new Map<string | undefined, number>();
  for (const { row, need } of facts) {
    if (row.group?.startsWith(THREAD)) bestOfThread.set(row.group, Math.max(need, bestOfThread.get(row.group) ?? need));
  }
  const people = peopleIn(
    task,
    facts.map(({ terms }) => terms),
  );
  return facts.map(({ row, need, terms }) => {
    const constraint = Number(row.keys.some((label) => CONSTRAINTS.includes(label)));
    const leans = Number(!OWN_SUBJECT.test(row.text));
    return {
      bias: 1,
      need,
      standsOut: need - best,
      sharedWord: terms.reduce((most, term) => Math.max(most, task.terms.get(term) ?? 0), 0),
      namedPerson: Number(terms.some((term) => people.has(term))),
      constraint,
      // An allergy is needed even where some other fact lies nearer.
      farConstraint: constraint * (best - need),
      // A short answer names its subject only in the turns and facts around it.
      threadWords: leans * (threads.get(row.group ?? "") ?? 0),
      threadNeed: leans * ((bestOfThread.get(row.group) ?? need) - need),
    };
  });
}

/** The features that need the whole entry, which only the likeliest facts get. */
export const entryFeatures = (
  { text, confidence = SURE, importance = 0.5 }: StoredEntry,
  { asks }: Found["query"],
) => ({
  doubt: SURE - Math.min(SURE, confidence),
  importance: importance - 0.5,
  answerType: Number((asks.amount && NUMBER.test(text)) || (asks.time && TIME.test(text))),
});

export type NeedFeatures = ReturnType<typeof rowFeatures>[number] & ReturnType<typeof entryFeatures>;
