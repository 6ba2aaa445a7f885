import { termsOf } from "../../extractors/text/terms.js";
import type { Candidate, Thread } from "../gather/candidate.js";
import type { Candidates } from "../gather/candidates.js";
import type { Gathered } from "../gather/gather.js";
import type { Query } from "../query/query.js";
import { LEAST_BEST, WINDOW } from "../settings.js";
import { weightedSum } from "../weighted-sum.js";

/** One sign that an entry answers the query. */
export interface Feature {
  /** For receipts: what it says of an entry that has it. */
  why: string;
  /** It reads the entry's text, so only the shortlist gets it. */
  slow?: true;
  /** A weight that is set, for a feature that the labelled data cannot show. */
  weight?: number;
  /** Mostly from 0 to 1. More is better. */
  value(candidate: Candidate, pool: Pool): number;
}

/** What the messages found of one thread hold together. */
export interface ThreadMatch {
  /** The best among them. */
  bm25: number;
  /** For each of the query's terms, the position of the first message that has it. */
  firsts: number[];
}

function matchOf(thread: Thread, size: number): ThreadMatch {
  const match = { bm25: 0, firsts: new Array<number>(size).fill(Infinity) };
  for (const { bm25, matches, row, isEcho } of thread.values()) {
    if (isEcho) continue;
    match.bm25 = Math.max(match.bm25, bm25);
    for (let position = 0; bm25 > 0 && position < size; position++) {
      if (matches[position] === 1) match.firsts[position] = Math.min(match.firsts[position] ?? Infinity, row.seq);
    }
  }
  return match;
}

/** The candidates seen together: what a feature measures one of them against. */
export class Pool {
  readonly query: Query;
  readonly candidates: Candidates;
  /** For each of the query's terms, its idf times its boost; and the sum of those. */
  readonly weights: readonly number[];
  readonly totalWeight: number;
  /** Whether vectors took part. */
  readonly semantic: boolean;
  /** The best BM25 score, matched weight and margin among the entries that the caller can use. */
  readonly best: { bm25: number; weight: number; margin: number };
  private readonly similarityFloor: number;
  private readonly threads = new Map<Thread, ThreadMatch>();
  private readonly labelShares = new Map<string, number>();
  private byUser: boolean[] | undefined;

  constructor(
    { candidates, semantic, similarityFloor }: Gathered,
    readonly now: number,
    readonly timeZone: string,
  ) {
    const { weights, maxIdf } = candidates.matcher;
    this.query = candidates.query;
    this.candidates = candidates;
    this.weights = weights;
    this.totalWeight = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    this.semantic = semantic;
    this.similarityFloor = similarityFloor;
    // When the best is poor, being the best proves little.
    const least = LEAST_BEST.share * Math.min(this.totalWeight, LEAST_BEST.terms * maxIdf);
    this.best = { bm25: least, weight: least, margin: LEAST_BEST.margin };
    for (const candidate of candidates.all) {
      if (!candidate.isEligible) continue;
      this.best.bm25 = Math.max(this.best.bm25, candidate.bm25);
      this.best.weight = Math.max(this.best.weight, weightedSum(weights, candidate.matches));
      this.best.margin = Math.max(this.best.margin, this.margin(candidate));
    }
  }

  /** For each of the query's terms, whether an entry that is not the assistant's has it. */
  get matchedByUser(): boolean[] {
    this.byUser ??= this.weights.map((_, position) =>
      this.candidates.all.some((other) => other.matches[position] && other.isEligible && !other.isByAssistant),
    );
    return this.byUser;
  }

  /** A BM25 score as a share of the best. */
  bm25(match: { bm25: number } | undefined): number {
    return Math.min(1, (match?.bm25 ?? 0) / this.best.bm25);
  }

  /** The weight of some of the query's terms as a share of the most that one entry has. */
  share(matches: readonly number[]): number {
    return Math.min(2, weightedSum(this.weights, matches) / this.best.weight);
  }

  /** The same for the query's terms that these labels hold, up to 1. Many entries have the same labels. */
  shareIn(labels: readonly string[]): number {
    const text = labels.join(" ");
    let share = this.labelShares.get(text);
    if (share === undefined) {
      const terms = new Set(termsOf(text));
      share = Math.min(1, this.share(this.query.terms.map(({ term }) => Number(terms.has(term)))));
      this.labelShares.set(text, share);
    }
    return share;
  }

  /** How far an entry's similarity stands above that of the rows which the vector search left out. */
  margin(candidate: Candidate | undefined): number {
    return Math.max(0, (candidate?.similarity ?? 0) - this.similarityFloor);
  }

  /** By row group. */
  threadShares(): Map<string, number> {
    const shares = new Map<string, number>();
    for (const candidate of this.candidates.all) {
      const { group, kind } = candidate.row;
      if (group === undefined || kind !== "message" || shares.has(group)) continue;
      const matched = this.threadOf(candidate)?.firsts.map((first) => Number(first < Infinity)) ?? [];
      shares.set(group, weightedSum(matched, this.weights) / this.totalWeight);
    }
    return shares;
  }

  threadOf({ thread }: Candidate): ThreadMatch | undefined {
    if (thread && !this.threads.has(thread)) this.threads.set(thread, matchOf(thread, this.weights.length));
    return thread && this.threads.get(thread);
  }
}

/** For each of the query's terms, how well an entry or the turns around it match it. Far and long turns count less. */
export function windowOf(candidate: Candidate): number[] {
  const window = candidate.matches.slice();
  for (let offset = -WINDOW.turns; offset <= WINDOW.turns && (candidate.thread?.size ?? 0) > 1; offset++) {
    const turn = candidate.turnAt(offset);
    if (!turn?.bm25) continue;
    const nearness = (1 - WINDOW.decay * Math.abs(offset)) * Math.sqrt(Math.min(1, WINDOW.longTurn / turn.length));
    for (let position = 0; position < window.length; position++) {
      window[position] = Math.max(window[position] ?? 0, nearness * (turn.matches[position] ?? 0));
    }
  }
  return window;
}

/** An entry shows what kind it is near its start, and the cap keeps the cost of a long one flat. */
export const headOf = ({ row }: Candidate, chars = 1000): string => row.text.slice(0, chars);
