import { fromRow } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { needOf, similarity } from "../../extractors/meaning/index.js";
import type { Query } from "../query/query.js";
import type { RankRequest } from "../request.js";
import { meaningOfMemory } from "../row-meaning.js";
import { POOL } from "../settings.js";

/** A standing instruction or preference that bears on a request. */
export interface Standing {
  scope: string;
  /** The memory and the messages that state it. */
  ids: string[];
  /** From 0 to 1. */
  closeness: number;
}

const MIN_TASK = 0.35;
const MIN_CLOSENESS = 0.15;
const MAX_SOURCES = 3;

/**
 * The standing instructions and preferences nearest to what a request needs, nearest first. They seldom share a word
 * with it. Only ids are given, so the caller's filter binds the read that brings them in. A prompt gets these as facts,
 * by another way.
 */
export async function standingFor(
  { store, scopes, mode, now, filter }: RankRequest,
  query: Query,
): Promise<Standing[]> {
  if (mode === "prompt" || query.intent.task < MIN_TASK) return [];
  const latest = { kinds: ["memory"], currentAt: filter.to ?? now, order: "newest", limit: POOL.standing } as const;
  const lists = [[key.type("procedure"), key.tag("instruction")], [key.type("preference")]];
  const reads = scopes.flatMap((scope) => lists.map((keys) => ({ ...latest, keys: [keys], scope })));
  const { results } = await store.read(reads);
  const need = needOf(query.meaning);
  return reads
    .flatMap(({ scope }, index) =>
      (results[index] ?? []).map((row) => {
        const meaning = meaningOfMemory(row);
        return { scope, row, closeness: Math.max(similarity(meaning, need), similarity(meaning, query.meaning)) };
      }),
    )
    .filter(({ closeness }) => closeness >= MIN_CLOSENESS)
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, POOL.standingKept)
    .map(({ scope, row, closeness }) => {
      const { sources = [] } = fromRow(scope, row);
      return { scope, ids: [row.id, ...sources.slice(-MAX_SOURCES).map(({ id }) => id)], closeness };
    });
}
