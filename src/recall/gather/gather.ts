import type { Row, RowFilter } from "../../core/store.js";
import type { Query } from "../query/query.js";
import { resolveNicknames } from "../query/speakers.js";
import type { RankRequest } from "../request.js";
import { POOL } from "../settings.js";
import { Candidates } from "./candidates.js";
import { contextReads } from "./context.js";
import type { Corpus } from "./matcher.js";
import { nearestRows } from "./nearest.js";
import { standingFor } from "./standing.js";

const MAX_STORE_TERMS = 256;

export interface Gathered {
  candidates: Candidates;
  /** Whether vectors took part. */
  semantic: boolean;
  /** No row that the vector search left out is more similar than this. */
  similarityFloor: number;
}

/** The versions of one memory all match alike. They must neither fill the pool nor add to the cost. */
async function matchIn({ store, filter, now, limit: wanted }: RankRequest, scope: string, terms: string[]) {
  const limit = Math.max(POOL.matches, 2 * wanted);
  const found = await store.match(scope, { terms, filter, limit });
  const currentAt = Math.min(filter.to ?? now, now);
  const hasEnded = ({ until }: Row): boolean => until !== undefined && until <= currentAt;
  const ended = found.rows.filter(hasEnded);
  if (ended.length < limit / 2 || found.rows.length < limit) return found;
  const current: RowFilter = { ...filter, currentAt };
  return { ...found, rows: [...(await store.match(scope, { terms, filter: current, limit })).rows, ...ended] };
}

async function matchingRows(request: RankRequest, query: Query) {
  const terms = [...new Set([...query.terms, ...query.expansions].map(({ term }) => term))].slice(0, MAX_STORE_TERMS);
  const found = await Promise.all(
    request.scopes.map(async (scope) => ({ scope, ...(await matchIn(request, scope, terms)) })),
  );
  const corpus: Corpus = { rowCount: 0, termCount: 0, frequencies: new Map() };
  for (const { rowCount, termCount, frequencies } of found) {
    corpus.rowCount += rowCount;
    corpus.termCount += termCount;
    for (const [index, term] of terms.entries()) {
      corpus.frequencies.set(term, (corpus.frequencies.get(term) ?? 0) + (frequencies[index] ?? 0));
    }
  }
  return { found, corpus };
}

/** Finds what may answer a query, in two rounds: matches by words, vector and need together, then their context. */
export async function gather(request: RankRequest, query: Query): Promise<Gathered> {
  const [{ found, corpus }, nearest, standing] = await Promise.all([
    matchingRows(request, query),
    nearestRows(request, query.embeddable),
    standingFor(request, query),
  ]);
  resolveNicknames(query, request.speakers, () => found.flatMap(({ rows }) => rows));
  const candidates = new Candidates(query, corpus, request);
  for (const { scope, rows } of found) for (const row of rows) candidates.add(scope, row);
  for (const { scope, row, similarity } of nearest) {
    const candidate = candidates.add(scope, row);
    candidate.similarity = Math.max(candidate.similarity, similarity);
  }

  const reads = contextReads(request, candidates, standing);
  const { results } = reads.length > 0 ? await request.store.read(reads) : { results: [] };
  for (const [index, { scope }] of reads.entries()) for (const row of results[index] ?? []) candidates.add(scope, row);
  for (const { scope, ids, closeness } of standing) {
    for (const candidate of candidates.all) {
      if (candidate.scope === scope && ids.includes(candidate.row.id)) candidate.standing ||= closeness;
    }
  }
  const similarities = nearest.map(({ similarity }) => similarity).sort((a, b) => b - a);
  return { candidates, semantic: nearest.length > 0, similarityFloor: similarities[POOL.nearest - 1] ?? 0 };
}
