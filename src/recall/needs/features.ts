import { type StoredEntry, threadGroup } from "../../core/entries.js";
import type { Row } from "../../core/store.js";
import { similarity } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import { TIME } from "../features/time.js";
import { NUMBER } from "../features/voice.js";
import { onlyAsks } from "../query/prompt.js";
import type { Found } from "../retrieve.js";
import { meaningOfMemory } from "../row-meaning.js";
import type { Exchange } from "./exchanges.js";
import { isLikeFoodAllergy, needForFoodLimits } from "./food.js";
import { CONSTRAINTS } from "./pool.js";
import { peopleIn, type Task } from "./task.js";

/** The most that the built-in extractor gives. A caller's own note counts as that. */
const SURE = 0.9;
const OWN_SUBJECT = /^(?:I|My|We|Our)\b/;
const MAX_FURTHER = 12;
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
  const isNamed = (terms: string[]): boolean => people.size > 0 && terms.some((term) => people.has(term));
  const isAnyNamed = facts.some(({ terms }) => isNamed(terms));
  return facts.map(({ row, need, terms }) => {
    const constraint = Number(row.keys.some((label) => CONSTRAINTS.includes(label)));
    const leans = Number(!OWN_SUBJECT.test(row.text));
    return {
      bias: 1,
      need,
      standsOut: need - best,
      sharedWord: terms.reduce((most, term) => Math.max(most, task.terms.get(term) ?? 0), 0),
      namedPerson: Number(isNamed(terms)),
      otherPerson: Number(isAnyNamed && !isNamed(terms)),
      fullness: Math.log(1 + Math.min(MAX_FURTHER, terms.length)),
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
export const entryFeatures = ({ text, confidence = SURE }: StoredEntry, { asks }: Found["query"]) => ({
  doubt: SURE - Math.min(SURE, confidence),
  answerType: Number((asks.amount && NUMBER.test(text)) || (asks.time && TIME.test(text))),
});

/** The share of what the prompt's words tell that a text holds. */
function shareOf(task: Task, text: string): number {
  const terms = termsOf(text);
  let [held, all] = [0, 0.5];
  for (const [term, telling] of task.terms) {
    all += telling;
    if (terms.includes(term)) held += telling;
  }
  return held / all;
}

/** What the turn in which words were said, and the turn before it, add to the `need` of the words themselves. */
export function contextFeatures(exchange: Exchange | undefined, need: number) {
  const ofTurn = Math.max(need, exchange?.need ?? need);
  return {
    turnNeed: ofTurn - need,
    needBefore: Math.max(0, (exchange?.before?.need ?? ofTurn) - ofTurn),
  };
}

/** What the other candidates say of a turn. */
export interface Company {
  /** Its own facts. */
  drawn: readonly StoredEntry[];
  /** The highest need of all, and of those in its thread. */
  best: number;
  bestOfThread: number;
}

/** For a turn as an answer in itself. */
export function turnFeatures(exchange: Exchange, { drawn, best, bestOfThread }: Company, task: Task) {
  const { need, text, entry, before, after } = exchange;
  const stated = new Set(drawn.flatMap(({ text }) => termsOf(text)));
  return {
    bias: 1,
    need,
    standsOut: need - best,
    needBefore: contextFeatures(exchange, need).needBefore,
    needAfter: Math.max(0, (after?.need ?? need) - need),
    threadNeed: bestOfThread - need,
    wordsAround: shareOf(task, `${before?.text ?? ""} ${text}`),
    /** How much it says that its facts do not. */
    further: Math.log(1 + Math.min(MAX_FURTHER, termsOf(entry.text).filter((term) => !stated.has(term)).length)),
    hasFacts: Number(drawn.length > 0),
    onlyAsks: Number(onlyAsks(entry.text)),
  };
}

export type NeedFeatures = ReturnType<typeof rowFeatures>[number] &
  ReturnType<typeof entryFeatures> &
  ReturnType<typeof contextFeatures> &
  ReturnType<typeof turnFeatures>;
