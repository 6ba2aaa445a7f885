import { within } from "../../core/async.js";
import { toMemoryError } from "../../core/errors.js";
import type { Row, Store } from "../../core/store.js";
import type { RankRequest } from "../request.js";
import { POOL } from "../settings.js";

export interface Near {
  scope: string;
  row: Row;
  /** 0 for what is no nearer than an unrelated text, 1 for the same text. */
  similarity: number;
}

type Embed = NonNullable<RankRequest["embed"]>;

/** Texts that no prompt is about. Some models give such a text a cosine near 0 with anything, and others 0.7. */
const STRANGERS = ["The glacier shed its ice into the fjord.", "Who notarised the third appendix?"];
/** If any row lies further from the query than this, the model is not of the second kind. */
const CROWDED = 0.45;

const strangersByStore = new WeakMap<Store, Map<string, (Float32Array | undefined)[]>>();

/** The cosine that the model gives to the query and an unrelated text. The strangers are embedded once. */
async function baselineOf(store: Store, embed: Embed, vector: Float32Array): Promise<number> {
  const known = strangersByStore.get(store) ?? new Map<string, (Float32Array | undefined)[]>();
  const strangers = known.get(embed.id) ?? (await Promise.all(STRANGERS.map((text) => embed.query(text))));
  if (strangers.every(Boolean)) strangersByStore.set(store, known.set(embed.id, strangers));
  const cosineWith = (other: Float32Array) =>
    other.reduce((sum, value, index) => sum + value * (vector[index] ?? 0), 0);
  const baseline = Math.min(...strangers.map((other) => (other ? cosineWith(other) : 1)));
  return baseline > CROWDED / 2 ? baseline : 0;
}

async function nearestTo(request: RankRequest, embed: Embed, text: string): Promise<Near[]> {
  const { store, scopes, filter } = request;
  const vector = text.trim() ? await embed.query(text) : undefined;
  if (!vector) return [];
  const search = { embedder: embed.id, vector, filter, limit: Math.max(POOL.nearest, request.limit) };
  const inScope = async (scope: string) => (await store.nearest(scope, search)).map((near) => ({ scope, ...near }));
  const deadline = { ms: Math.max(0, embed.until - performance.now()), what: "The vector search" };
  const found = (await within(deadline, () => Promise.all(scopes.map(inScope)))).flat();

  const crowded = found.length > 0 && found.every(({ similarity }) => similarity >= CROWDED);
  const baseline = crowded ? await baselineOf(store, embed, vector) : 0;
  for (const near of found) near.similarity = Math.max(0, near.similarity - baseline) / Math.max(1 - baseline, 0.01);
  return found;
}

/** The rows that lie nearest to any of the texts. None without an embedder, or if it or the search fails or is late. */
export async function nearestRows(request: RankRequest, texts: readonly string[]): Promise<Near[]> {
  const { embed } = request;
  try {
    return embed ? (await Promise.all(texts.map((text) => nearestTo(request, embed, text)))).flat() : [];
  } catch (error) {
    request.onFault(toMemoryError(error, "store_failed", "The vector search failed, so words alone were used"));
    return [];
  }
}
