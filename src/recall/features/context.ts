import { type Candidate, turnAt } from "../gather/candidates.js";
import { WINDOW } from "../settings.js";
import { type Signal, windowOf } from "./pool.js";

const QUESTION_MARK = /[?？]/;

/** The turn before a message, if it bears on the query and someone else asked something in it. */
export function questionBefore(candidate: Candidate): Candidate | undefined {
  const before = turnAt(candidate, -1);
  if (!before || before.words + before.similarity === 0 || !QUESTION_MARK.test(before.row.text)) return undefined;
  return before.row.speaker !== candidate.row.speaker || before.entry.role !== candidate.entry.role
    ? before
    : undefined;
}

/** An answer seldom repeats the words of its question. */
export const answer: Signal = (candidate, field) => field.words(questionBefore(candidate));

export const answerMeaning: Signal = (candidate, field) => field.lift(questionBefore(candidate));

/** A speaker goes on with their subject after the other's reply. */
export const sequel: Signal = (candidate, field) => field.words(turnAt(candidate, -2));

/** A subject is spread over several turns, each of which holds part of the query. Vectors take over some of this. */
export const window: Signal = (candidate, field) =>
  field.share(windowOf(candidate)) * (field.semantic ? WINDOW.besideVectors : 1);

/** The turns around it are near the query too. What is not a message is its own context. */
export const windowMeaning: Signal = (candidate, field) => {
  if (!field.semantic) return 0;
  if (candidate.row.kind !== "message") return Math.sqrt(WINDOW.meaningTurns * field.lift(candidate));
  let sum = 0;
  for (let distance = 1; distance <= WINDOW.meaningTurns; distance++) {
    sum += field.lift(turnAt(candidate, -distance)) + field.lift(turnAt(candidate, distance));
  }
  return Math.min(1.5, Math.sqrt(sum));
};

/** The thread with the best match is likely to hold the rest of the answer. */
export const thread: Signal = (candidate, field) =>
  Math.max(field.words(candidate), field.words(field.threadOf(candidate)));

/** Whoever brings up a subject states the facts; later turns react to them. */
export const firstMention: Signal = (candidate, field) => {
  const { held, row, words } = candidate;
  if (words === 0) return 0;
  const firsts = row.kind === "message" ? field.threadOf(candidate)?.firsts : undefined;
  return field.share(held.map((worth, position) => Number(worth === 1 && row.seq <= (firsts?.[position] ?? Infinity))));
};

/** People open a conversation with their news. */
export const opening: Signal = ({ row }) => (row.kind === "message" ? 2 / (2 + row.seq) : 0);
