import { COMPANIONS } from "../../extractors/english/lexicon.js";
import { meaningOf, needOf, wordTable } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";

/** A prompt as this stage sees it. */
export interface Task {
  text: string;
  meaning: Float32Array;
  need: Float32Array;
  /** Its search terms, each with how much it tells, from 0 to 1. */
  terms: Map<string, number>;
  /** The terms of its words that the table lacks, which are often names. */
  names: string[];
}

/** Words of about this rank tell next to nothing, and those of a hundred times that tell all that a word can. */
const COMMON_RANK = 100;
const MAX = { chars: 1000, words: 40 };

/** Search terms are stems, so "leav" and "babi" must not pass for names. */
const isUnknown = (term: string): boolean =>
  /^\p{L}{3,}$/u.test(term) &&
  ["", "e", "y", "ed", "ing", "er", "al", "ion"].every(
    (ending) => wordTable().rankOf(term.replace(/i$/, ending ? "" : "i") + ending) === undefined,
  );

export function taskOf(prompt: string): Task {
  const terms = new Map<string, number>();
  const names: string[] = [];
  const text = prompt.slice(-MAX.chars);
  for (const word of text.match(/[\p{L}\p{N}]+/gu)?.slice(-MAX.words) ?? []) {
    const rank = wordTable().rankOf(word.toLowerCase()) ?? Number.POSITIVE_INFINITY;
    const telling = /^\d+$/.test(word) ? 0 : Math.min(1, Math.max(0, Math.log10(rank / COMMON_RANK) / 2));
    for (const term of termsOf(word)) terms.set(term, telling);
    if (rank === Number.POSITIVE_INFINITY) names.push(...termsOf(word).filter(isUnknown));
  }
  const meaning = meaningOf(prompt);
  return { text, meaning, need: needOf(meaning), terms, names };
}

/** The words for whom a task names: "brother", and "teo" too if a fact says "my brother Teo". */
export function peopleIn(task: Task, facts: readonly string[][]): Set<string> {
  const named = [...task.terms.keys()].filter((term) => COMPANIONS.has(term) || task.names.includes(term));
  if (named.length === 0) return new Set();
  const aliases = facts.flatMap((terms) =>
    terms.flatMap((term, at) => {
      const next = terms[at + 1] ?? "";
      if (!COMPANIONS.has(term) || !isUnknown(next)) return [];
      return named.includes(term) ? next : named.includes(next) ? term : [];
    }),
  );
  return new Set([...named, ...aliases]);
}
