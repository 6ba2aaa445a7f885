import { type Candidate, type Candidates, type Thread, turnAt, weigh } from "../gather/candidates.js";
import type { Gathered } from "../gather/gather.js";
import type { Query } from "../query/query.js";
import { LEAST_TOP, WINDOW } from "../settings.js";

/** What the messages found of one thread hold together. */
export interface ThreadMatch {
  /** The best `words` among them. */
  words: number;
  /** For each of the query's terms, the position of the first message that has it. */
  firsts: number[];
}

function matchOf(thread: Thread, size: number): ThreadMatch {
  const match = { words: 0, firsts: new Array<number>(size).fill(Infinity) };
  for (const { words, held, row, echo } of thread.values()) {
    if (echo) continue;
    match.words = Math.max(match.words, words);
    for (let position = 0; words > 0 && position < size; position++) {
      if (held[position] === 1) match.firsts[position] = Math.min(match.firsts[position] ?? Infinity, row.seq);
    }
  }
  return match;
}

/** The candidates seen together: what a signal measures one of them against. */
export class Field {
  readonly query: Query;
  readonly candidates: Candidates;
  /** For each of the query's terms, its rarity times its emphasis; and the sum of those. */
  readonly weights: readonly number[];
  readonly totalWeight: number;
  /** Whether vectors took part. */
  readonly semantic: boolean;
  /** The best BM25 score, held weight and lift among the entries that the caller can use. */
  readonly top: { words: number; held: number; lift: number };
  /** For each of the query's terms, how well the entries that are not the assistant's hold it. */
  readonly heldByUser: number[];
  private readonly similarityFloor: number;
  private readonly threads = new Map<Thread, ThreadMatch>();

  constructor(
    { candidates, semantic, similarityFloor }: Gathered,
    readonly now: number,
    readonly timeZone: string,
  ) {
    const { all, query, weights } = candidates;
    this.query = query;
    this.candidates = candidates;
    this.weights = weights;
    this.totalWeight = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    this.semantic = semantic;
    this.similarityFloor = similarityFloor;
    // When the best is poor, being the best proves little.
    const least = LEAST_TOP.words * Math.min(this.totalWeight, LEAST_TOP.terms * candidates.utmostRarity);
    this.top = { words: least, held: least, lift: LEAST_TOP.lift };
    this.heldByUser = weights.map(() => 0);
    for (const candidate of all) {
      if (candidate.spent || candidate.echo) continue;
      if (candidate.words > 0 && candidate.entry.role !== "assistant") {
        this.heldByUser = this.heldByUser.map((best, position) => Math.max(best, candidate.held[position] ?? 0));
      }
      this.top.words = Math.max(this.top.words, candidate.words);
      this.top.held = Math.max(this.top.held, weigh(weights, candidate.held));
      this.top.lift = Math.max(this.top.lift, this.lift(candidate));
    }
  }

  /** A BM25 score as a share of the best. */
  words(match: { words: number } | undefined): number {
    return Math.min(1, (match?.words ?? 0) / this.top.words);
  }

  /** The weight of some of the query's terms as a share of the most that one entry holds. */
  share(held: readonly number[]): number {
    return Math.min(2, weigh(this.weights, held) / this.top.held);
  }

  /** How far an entry's similarity stands above that of the rows which the vector search left out. */
  lift(candidate: Candidate | undefined): number {
    return Math.max(0, (candidate?.similarity ?? 0) - this.similarityFloor);
  }

  threadOf({ thread }: Candidate): ThreadMatch | undefined {
    if (thread && !this.threads.has(thread)) this.threads.set(thread, matchOf(thread, this.weights.length));
    return thread && this.threads.get(thread);
  }
}

/** For each of the query's terms, how well an entry or the turns around it hold it. Far and long turns count less. */
export function windowOf(candidate: Candidate): number[] {
  const window = candidate.held.slice();
  for (let offset = -WINDOW.turns; offset <= WINDOW.turns && (candidate.thread?.size ?? 0) > 1; offset++) {
    const turn = turnAt(candidate, offset);
    if (!turn?.words) continue;
    const nearness = (1 - WINDOW.fade * Math.abs(offset)) * Math.sqrt(Math.min(1, WINDOW.longTurn / turn.length));
    for (let position = 0; position < window.length; position++) {
      window[position] = Math.max(window[position] ?? 0, nearness * (turn.held[position] ?? 0));
    }
  }
  return window;
}

/** One piece of evidence that an entry answers the query. Most run from 0 to 1. */
export type Signal = (candidate: Candidate, field: Field) => number;
