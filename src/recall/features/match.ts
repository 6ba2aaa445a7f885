import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import type { Candidate } from "../gather/candidate.js";
import { meaningOfMemory } from "../row-meaning.js";
import { weightedSum } from "../weighted-sum.js";
import { type Feature, headOf, type Pool } from "./pool.js";

/** A margin and a similarity that are beyond doubt for an entry among the nearest. */
const CLEARLY_NEAR = { margin: 0.05, similarity: 0.3 };
const TOPIC_CHARS = 240;
const FULL_TERMS = 30;

/** By the word table, from 0 to 1. */
export function topicSimilarity(candidate: Candidate, { query }: Pool): number {
  if (candidate.topic === undefined) {
    const { row } = candidate;
    const meaning = row.kind === "memory" ? meaningOfMemory(row) : meaningOf(headOf(candidate, TOPIC_CHARS));
    candidate.topic = Math.max(0, similarity(query.meaning, meaning));
  }
  return candidate.topic;
}

/** What an entry itself shares with the query. */
export const MATCH = {
  words: { why: "shares rare words with the prompt", value: (candidate, pool) => pool.bm25(candidate) },
  coverage: {
    why: "has much of the prompt",
    value: ({ matches }, { weights, totalWeight }) => weightedSum(weights, matches) / totalWeight,
  },
  // A question says "pet" where its answer says "dog". The answer's word is often the more telling of the two.
  related: {
    why: "has related words",
    value: ({ matches }, pool) => pool.share(matches.map((worth) => (worth < 1 ? worth : 0))),
  },
  phrase: {
    why: "has words of the prompt side by side",
    slow: true,
    value({ matches, row }, { query: { terms } }) {
      const adjacent = (position: number) =>
        matches[position] === 1 &&
        matches[position + 1] === 1 &&
        row.terms.includes(`${terms[position]?.term} ${terms[position + 1]?.term}`);
      return Number(terms.some((_, position) => adjacent(position)));
    },
  },
  topic: { why: "is on the same topic", slow: true, value: topicSimilarity },
  // A few words are near many things, so a full turn that is near says more.
  detail: {
    why: "says much on the topic",
    slow: true,
    value(candidate, pool) {
      const fullness = candidate.row.kind === "message" ? Math.log1p(candidate.length) / Math.log(FULL_TERMS) : 1;
      return Math.min(1, fullness) * topicSimilarity(candidate, pool);
    },
  },
  standing: { why: "is a standing instruction or preference", value: ({ standing }) => Number(standing > 0) },
  needed: { why: "bears on the task", value: ({ standing }) => standing },
  meaning: {
    why: "is close in meaning",
    value: (candidate, pool) => Math.min(1, pool.margin(candidate) / pool.best.margin),
  },
  // Being among the nearest at all counts for much, so an entry that both words and vector find leads either alone.
  near: {
    why: "is among the nearest vectors",
    value: (candidate, pool) =>
      Math.min(1, pool.margin(candidate) / CLEARLY_NEAR.margin) *
      Math.min(1, candidate.similarity / CLEARLY_NEAR.similarity),
  },
} satisfies Record<string, Feature>;
