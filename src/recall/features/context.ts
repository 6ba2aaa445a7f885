import type { Candidate } from "../gather/candidate.js";
import { WINDOW } from "../settings.js";
import { type Feature, windowOf } from "./pool.js";

const QUESTION_MARK = /[?？]/;

/** The turn before a message, if it bears on the query and someone else asked something in it. */
export function questionBefore(candidate: Candidate): Candidate | undefined {
  const before = candidate.turnAt(-1);
  if (!before || before.bm25 + before.similarity === 0 || !QUESTION_MARK.test(before.row.text)) return undefined;
  return before.row.speaker !== candidate.row.speaker || before.isByAssistant !== candidate.isByAssistant
    ? before
    : undefined;
}

/** What the turns around an entry say for it. */
export const CONTEXT = {
  // An answer seldom repeats the words of its question.
  answer: { why: "answers a question that matches", value: (candidate, pool) => pool.bm25(questionBefore(candidate)) },
  answerMeaning: {
    why: "answers a question that is close in meaning",
    value: (candidate, pool) => pool.margin(questionBefore(candidate)),
  },
  // A reply spells out what the turn before it only touched on.
  reply: {
    why: "got a reply that matches",
    value: (candidate, pool) => (candidate.turnAt(1)?.isByAssistant ? pool.bm25(candidate.turnAt(1)) : 0),
  },
  // A speaker goes on with their subject after the other's reply.
  sequel: { why: "goes on from a turn that matches", value: (candidate, pool) => pool.bm25(candidate.turnAt(-2)) },
  // A subject is spread over several turns, each of which holds part of the query.
  window: { why: "stands among turns that match", value: (candidate, pool) => pool.share(windowOf(candidate)) },
  windowMeaning: {
    why: "stands among turns that are close in meaning",
    value(candidate, pool) {
      if (!pool.semantic) return 0;
      // What is not a message is its own context.
      if (candidate.row.kind !== "message") return Math.sqrt(WINDOW.vectorTurns * pool.margin(candidate));
      let sum = 0;
      for (let distance = 1; distance <= WINDOW.vectorTurns; distance++) {
        sum += pool.margin(candidate.turnAt(-distance)) + pool.margin(candidate.turnAt(distance));
      }
      return Math.min(1.5, Math.sqrt(sum));
    },
  },
  // The thread with the best match is likely to hold the rest of the answer.
  thread: {
    why: "is from a thread that matches",
    value: (candidate, pool) => Math.max(pool.bm25(candidate), pool.bm25(pool.threadOf(candidate))),
  },
  // Whoever brings up a subject states the facts; later turns react to them.
  firstMention: {
    why: "brings the subject up",
    value(candidate, pool) {
      const { matches, row, bm25 } = candidate;
      if (bm25 === 0) return 0;
      const firsts = row.kind === "message" ? pool.threadOf(candidate)?.firsts : undefined;
      return pool.share(matches.map((worth, at) => Number(worth === 1 && row.seq <= (firsts?.[at] ?? Infinity))));
    },
  },
  // People open a conversation with their news.
  opening: { why: "opens its thread", value: ({ row }) => (row.kind === "message" ? 2 / (2 + row.seq) : 0) },
} satisfies Record<string, Feature>;
