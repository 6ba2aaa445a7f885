import { COMPANIONS } from "../../extractors/english/lexicon.js";
import { meaningOf, needOf, similarity, wordTable } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import { isLikeFoodAllergy, needForFoodLimits } from "./food.js";

/** A fact as this stage sees it. */
export interface Fact {
  meaning: Float32Array;
  /** Its search terms, joined by spaces. */
  terms: string;
}

export interface Task {
  meaning: Float32Array;
  need: Float32Array;
  /** Its search terms, each with how much it tells, from 0 to 1. */
  terms: Map<string, number>;
  /** The terms of its words that the table lacks, which are often names. */
  names: string[];
}

export type NeedFeatures = Record<"need" | "meaning" | "standsOut" | "sharedWord" | "namedPerson", number>;

/** Words of about this rank tell next to nothing, and those of a hundred times that tell all that a word can. */
const COMMON_RANK = 100;
const MAX_WORDS = 40;

export function taskOf(prompt: string): Task {
  const terms = new Map<string, number>();
  const names: string[] = [];
  for (const word of prompt
    .slice(-1000)
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(-MAX_WORDS) ?? []) {
    const rank = wordTable().rankOf(word.toLowerCase()) ?? Number.POSITIVE_INFINITY;
    const telling = /^\d+$/.test(word) ? 0 : Math.min(1, Math.max(0, Math.log10(rank / COMMON_RANK) / 2));
    for (const term of termsOf(word)) terms.set(term, telling);
    if (rank === Number.POSITIVE_INFINITY) names.push(...termsOf(word).filter(isUnknown));
  }
  const meaning = meaningOf(prompt);
  return { meaning, need: needOf(meaning), terms, names };
}

/** Search terms are stems, so "leav" and "babi" must not pass for names. */
const isUnknown = (term: string): boolean =>
  /^\p{L}{3,}$/u.test(term) &&
  ["", "e", "y", "ed", "ing", "er", "al", "ion"].every(
    (ending) => wordTable().rankOf(term.replace(/i$/, ending ? "" : "i") + ending) === undefined,
  );

/** The words for whom a task names: "brother", and "teo" too if a fact says "my brother Teo". */
function peopleIn(task: Task, facts: readonly string[][]): Set<string> {
  const named = [...task.terms.keys()].filter((term) => COMPANIONS.has(term) || task.names.includes(term));
  const aliases = facts.flatMap((terms) =>
    terms.flatMap((term, at) => {
      const next = terms[at + 1] ?? "";
      if (!COMPANIONS.has(term) || !isUnknown(next)) return [];
      return named.includes(term) ? next : named.includes(next) ? term : [];
    }),
  );
  return new Set([...named, ...aliases]);
}

/** How each of a person's facts stands to a task. To add a feature, name it here and train again. */
export function needFeatures(task: Task, facts: readonly Fact[]): NeedFeatures[] {
  const forFood = needForFoodLimits(task.need);
  const needs = facts.map(({ meaning }) => {
    const own = similarity(meaning, task.need);
    return own < forFood && isLikeFoodAllergy(meaning) ? forFood : own;
  });
  const best = Math.max(...needs);
  const terms = facts.map((fact) => fact.terms.split(" "));
  const people = peopleIn(task, terms);
  return facts.map(({ meaning }, at) => {
    const [need = 0, own = []] = [needs[at], terms[at]];
    return {
      need,
      meaning: similarity(meaning, task.meaning),
      standsOut: need - best,
      sharedWord: own.reduce((most, term) => Math.max(most, task.terms.get(term) ?? 0), 0),
      namedPerson: Number(own.some((term) => people.has(term))),
    };
  });
}
