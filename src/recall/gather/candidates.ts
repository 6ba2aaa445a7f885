import { fromRow, type StoredEntry } from "../../core/entries.js";
import type { Row } from "../../core/store.js";
import type { Query } from "../query/query.js";
import { relatedTerms } from "../query/vocabulary.js";
import type { RankRequest } from "../request.js";
import { BM25, STAND_IN } from "../settings.js";

/** An entry that may be a result, with what it shares with the query. */
export class Candidate {
  /** The caller will drop it, so it vouches for no other. */
  spent = false;
  /** It only asks what the query asks, so it answers nothing and vouches only for its reply. */
  echo = false;
  /** How many terms it has. */
  length = 0;
  /** Its BM25 score, in which a related word counts for part of the term that it stands in for. */
  words = 0;
  /** How much nearer to the query it lies than an unrelated text does, from 0 to 1. */
  similarity = 0;
  private decoded: StoredEntry | undefined;

  constructor(
    readonly scope: string,
    readonly row: Row,
    /** For each of the query's terms: 1 if it has the term, less if it has a related word, else 0. */
    readonly held: number[],
    /** The messages found of its thread, by position. A memory has those of the thread that it came from. */
    readonly thread: Thread | undefined,
  ) {}

  /** Decoded on first use, since most candidates are ruled out by their row alone. */
  get entry(): StoredEntry {
    this.decoded ??= fromRow(this.scope, this.row);
    return this.decoded;
  }
}

export type Thread = Map<number, Candidate>;

/** The counts of the readable scopes. */
export interface Corpus {
  rowCount: number;
  termCount: number;
  frequencies: Map<string, number>;
}

/** A term of the query that a word is or stands in for, and how well. */
type Role = { position: number; worth: number };

/** A small scope cannot show which words are rare, so it is counted as if it had this many more rows. */
const UNSEEN_ROWS = 50;

/** The rows found for one query, each measured against it once. */
export class Candidates {
  readonly all: Candidate[] = [];
  /** For each of the query's terms, its rarity times its emphasis. */
  readonly weights: number[];
  /** The rarity of a term that no row has. */
  readonly utmostRarity: number;
  private readonly scopes = new Map<
    string,
    { byId: Map<string, Candidate>; threads: Map<string | undefined, Thread> }
  >();
  private readonly roles = new Map<string, Role[]>();

  constructor(
    readonly query: Query,
    readonly corpus: Corpus,
    private readonly isSpent: RankRequest["isSpent"],
  ) {
    this.utmostRarity = Math.log(corpus.rowCount + UNSEEN_ROWS);
    this.weights = query.terms.map(({ term, emphasis }) => emphasis * this.rarity(term));
    for (const [position, { term }] of query.terms.entries()) this.roles.set(term, [{ position, worth: 1 }]);
    for (const [position, { term, emphasis }] of query.terms.entries()) {
      for (const other of emphasis === 1 ? relatedTerms(term) : []) {
        const roles = this.roles.get(other) ?? [];
        if (!corpus.frequencies.get(other) || roles[0]?.worth === 1) continue;
        const worth = STAND_IN * Math.min(1, this.rarity(other) / this.rarity(term));
        this.roles.set(other, [...roles, { position, worth }]);
      }
    }
  }

  add(scope: string, row: Row): Candidate {
    const found = this.scopes.get(scope) ?? { byId: new Map(), threads: new Map() };
    this.scopes.set(scope, found);
    const known = found.byId.get(row.id);
    if (known) return known;
    if (row.group !== undefined && !found.threads.has(row.group)) found.threads.set(row.group, new Map());
    const candidate = new Candidate(
      scope,
      row,
      this.weights.map(() => 0),
      found.threads.get(row.group),
    );
    this.measure(candidate);
    candidate.spent = this.isSpent?.(candidate.entry) ?? false;
    if (row.kind === "message" && !candidate.spent) candidate.thread?.set(row.seq, candidate);
    found.byId.set(row.id, candidate);
    this.all.push(candidate);
    return candidate;
  }

  /** How much each term tells, related words included. */
  termWeights(): Map<string, number> {
    const worthOf = ({ position, worth }: Role) => worth * (this.weights[position] ?? 0);
    return new Map([...this.roles].map(([term, roles]) => [term, Math.max(...roles.map(worthOf))]));
  }

  private rarity(term: string): number {
    return this.utmostRarity - Math.log((this.corpus.frequencies.get(term) ?? 0) + 1);
  }

  private measure(candidate: Candidate): void {
    const { weights, corpus } = this;
    const { held, row } = candidate;
    const counts = held.slice();
    const terms = row.terms.split(" ");
    for (const term of terms) {
      const roles = this.roles.get(term);
      if (!roles) continue;
      for (const { position, worth } of roles) {
        held[position] = Math.max(held[position] ?? 0, worth);
        if (worth === 1) counts[position] = (counts[position] ?? 0) + 1;
      }
    }
    const damping = BM25.k1 * (1 - BM25.b + (BM25.b * terms.length * corpus.rowCount) / (corpus.termCount || 1));
    candidate.length = terms.length;
    candidate.echo = row.kind === "message" && this.query.isEcho(row.text, terms);
    for (let position = 0; position < weights.length; position++) {
      const count = counts[position] || 1;
      candidate.words += ((weights[position] ?? 0) * (held[position] ?? 0) * count * (BM25.k1 + 1)) / (count + damping);
    }
  }
}

/** The turn that lies `offset` places from a message, if it was found and can vouch for it. */
export function turnAt({ row, thread }: Candidate, offset: number): Candidate | undefined {
  const turn = row.kind === "message" ? thread?.get(row.seq + offset) : undefined;
  return turn?.echo && offset !== -1 ? undefined : turn;
}

/** The sum of each term's weight times the share of it that is held. */
export function weigh(weights: readonly number[], held: readonly number[]): number {
  let sum = 0;
  for (let position = 0; position < weights.length; position++) sum += (weights[position] ?? 0) * (held[position] ?? 0);
  return sum;
}
