import { within } from "../core/async.js";
import { STATE_ID, stateOf } from "../core/bookkeeping.js";
import { type MemoryError, toMemoryError } from "../core/errors.js";
import type { Query as Read } from "../core/reading.js";
import type { ScopeContext } from "../core/runtime.js";
import type { Row } from "../core/store.js";
import { embedTexts } from "../core/vectors.js";
import { Pool } from "./features/pool.js";
import { clauseOf } from "./gate/coverage.js";
import { applyGate, type Ranked } from "./gate/gate.js";
import { type Candidate, latestFirst } from "./gather/candidate.js";
import { gather } from "./gather/gather.js";
import type { Item } from "./item.js";
import { excerptOf, type TermWeights } from "./passage.js";
import { analyseQuery, type Query } from "./query/query.js";
import type { RankRequest } from "./request.js";
import { contributionsOf, firstUsable, shortlist } from "./score.js";

/** What is known of the readable scopes as a whole. */
export interface Overview {
  speakers: string[];
  hasDocuments: boolean;
  hasRevisions: boolean;
}

/** Reads the overview, and in the same round trip answers queries on the handle's own scope. */
export async function readOverview(context: ScopeContext, queries: readonly Read[] = []): Promise<[Overview, Row[][]]> {
  const { runtime, readable, name } = context;
  const { results } = await runtime.store.read([
    ...readable.map((scope) => ({ scope, ids: [STATE_ID] })),
    ...queries.map((query) => ({ ...query, scope: name })),
  ]);
  const states = results.slice(0, readable.length).map(([row]) => stateOf(row));
  const overview = {
    speakers: [...new Set(states.flatMap(({ speakers }) => speakers))],
    hasDocuments: states.some(({ hasDocuments }) => hasDocuments),
    hasRevisions: states.some(({ hasRevisions }) => hasRevisions),
  };
  return [overview, results.slice(readable.length)];
}

/** Embeds each query once, and gives up `waitMs` from now. The first failure is reported, and words serve alone. */
export function queryEmbedder(
  { runtime }: ScopeContext,
  waitMs: number,
  onFault: (error: MemoryError) => void,
): RankRequest["embed"] {
  const { embedder, closing } = runtime;
  if (!embedder) return undefined;
  const until = performance.now() + waitMs;
  const vectors = new Map<string, Promise<Float32Array | undefined>>();
  let failed = false;
  const embed = async (text: string): Promise<Float32Array | undefined> => {
    const ms = Math.max(0, until - performance.now());
    const deadline = { ms, what: `The embedder "${embedder.id}"`, signal: closing.signal };
    try {
      return (await within(deadline, (signal) => embedTexts(embedder, [text], { purpose: "query", signal })))[0];
    } catch (error) {
      if (!failed) onFault(toMemoryError(error, "embedder_failed", "Embedding the query failed"));
      failed = true;
      return undefined;
    }
  };
  return {
    id: embedder.id,
    until,
    query(text) {
      const vector = vectors.get(text) ?? embed(text);
      vectors.set(text, vector);
      return vector;
    },
  };
}

export interface Found {
  /** Best first. */
  items: (Item & { isExcluded?: boolean })[];
  /** How much each term of the query tells, for choosing the passage of a long text. */
  weights: TermWeights;
  /** Whether vectors took part. */
  semantic: boolean;
  query: Query;
  /** For each thread, the share of the query that its messages match together. */
  threads: Map<string, number>;
}

/** The stages before the gate: reads the query, gathers candidates, and ranks them for the clause that each matches. */
export async function rank(request: RankRequest): Promise<{ pool: Pool; ranked: Ranked[] }> {
  const query = analyseQuery(request);
  request.checkDeadline?.();
  const pool = new Pool(await gather(request, query), request.now, request.timeZone);
  const byClause = query.clauses.map((): Candidate[] => []);
  for (const candidate of pool.candidates.all) byClause[clauseOf(candidate, pool)]?.push(candidate);
  const ranked = query.clauses.flatMap((clause, position) => {
    const own = byClause[position] ?? [];
    request.checkDeadline?.();
    return own.length > 0 ? { clause, shortlist: shortlist(own, pool, request.limit), count: own.length } : [];
  });
  return { pool, ranked };
}

export type Retrieval = Omit<RankRequest, "store" | "scopes" | "timeZone">;

/** Finds and scores the entries that bear on a query. What has changed since they were said is not looked at yet. */
export async function retrieve({ runtime, readable, timeZone }: ScopeContext, request: Retrieval): Promise<Found> {
  const { pool, ranked } = await rank({ ...request, store: runtime.store, scopes: readable, timeZone });
  for (const forClause of ranked) applyGate(forClause, pool, request.mode);
  const scored = ranked
    .flatMap(({ shortlist }) => shortlist.filter(({ score }) => score > 0))
    .sort((a, b) => b.score - a.score || latestFirst(a, b));
  const weights = pool.candidates.matcher.termWeights();
  const items = firstUsable(scored, request.limit).map((candidate) => {
    const { entry, score, isExcluded } = candidate;
    return { entry, score, isExcluded, signals: contributionsOf(candidate), text: excerptOf(entry.text, weights) };
  });
  return { items, weights, semantic: pool.semantic, query: pool.query, threads: pool.threadShares() };
}
