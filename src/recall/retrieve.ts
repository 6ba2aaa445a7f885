import { within } from "../core/async.js";
import { STATE_ID, stateOf } from "../core/bookkeeping.js";
import { type MemoryError, toMemoryError } from "../core/errors.js";
import type { Query } from "../core/reading.js";
import type { ScopeContext } from "../core/runtime.js";
import type { Row } from "../core/store.js";
import { embedTexts } from "../core/vectors.js";
import type { Item } from "./item.js";
import type { TermWeights } from "./passage.js";
import type { RankRequest } from "./request.js";
import { rank } from "./score.js";

/** What is known of the readable scopes as a whole. */
export interface Overview {
  speakers: string[];
  hasDocuments: boolean;
  hasRevisions: boolean;
}

/** Reads the overview, and in the same round trip answers queries on the handle's own scope. */
export async function readOverview(
  context: ScopeContext,
  queries: readonly Query[] = [],
): Promise<[Overview, Row[][]]> {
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
  items: Item[];
  weights: TermWeights;
  semantic: boolean;
}

export type Retrieval = Omit<RankRequest, "store" | "scopes" | "timeZone">;

export async function retrieve({ runtime, readable, timeZone }: ScopeContext, request: Retrieval): Promise<Found> {
  const { ranked, termWeights, semantic } = await rank({
    ...request,
    store: runtime.store,
    scopes: readable,
    timeZone,
  });
  const items = ranked.map(({ entry, score, signals }) => ({ entry, score, signals, text: entry.text }));
  return { items, weights: termWeights, semantic };
}
