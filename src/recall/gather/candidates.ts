import type { Row } from "../../core/store.js";
import type { Query } from "../query/query.js";
import type { RankRequest } from "../request.js";
import { BM25 } from "../settings.js";
import { weightedSum } from "../weighted-sum.js";
import { Candidate, type Thread } from "./candidate.js";
import { type Corpus, Matcher } from "./matcher.js";

/** A longer row is never only a question. */
const MAX_ECHO_TERMS = 100;

/** The rows found for one query, each measured against it once. */
export class Candidates {
  readonly all: Candidate[] = [];
  readonly matcher: Matcher;
  private readonly scopes = new Map<
    string,
    { byId: Map<string, Candidate>; threads: Map<string | undefined, Thread> }
  >();

  constructor(
    readonly query: Query,
    readonly corpus: Corpus,
    private readonly request: Pick<RankRequest, "isExcluded" | "checkDeadline">,
  ) {
    this.matcher = new Matcher(query, corpus);
  }

  add(scope: string, row: Row): Candidate {
    const found = this.scopes.get(scope) ?? { byId: new Map(), threads: new Map() };
    this.scopes.set(scope, found);
    const known = found.byId.get(row.id);
    if (known) return known;
    this.request.checkDeadline?.();
    if (row.group !== undefined && !found.threads.has(row.group)) found.threads.set(row.group, new Map());
    const candidate = this.measure(scope, row, found.threads.get(row.group));
    candidate.isExcluded = this.request.isExcluded?.(candidate) ?? false;
    if (row.kind === "message" && !candidate.isExcluded) candidate.thread?.set(row.seq, candidate);
    found.byId.set(row.id, candidate);
    this.all.push(candidate);
    return candidate;
  }

  private measure(scope: string, row: Row, thread: Thread | undefined): Candidate {
    const { corpus, matcher, query } = this;
    const { matches, counts, length } = matcher.match(row.terms);
    const candidate = new Candidate(scope, row, matches, thread);
    const damping = BM25.k1 * (1 - BM25.b + (BM25.b * length * corpus.rowCount) / (corpus.termCount || 1));
    const saturated = counts.map(
      (count, position) => ((matches[position] ?? 0) * (count || 1)) / ((count || 1) + damping),
    );
    candidate.length = length;
    candidate.bm25 = (BM25.k1 + 1) * weightedSum(matcher.weights, saturated);
    candidate.isEcho = row.kind === "message" && length <= MAX_ECHO_TERMS && query.isEcho(row.text, row.terms);
    return candidate;
  }
}
