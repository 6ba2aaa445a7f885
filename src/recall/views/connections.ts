import type { LabelFilters } from "../../core/api/inputs.js";
import type { Connections, Hit } from "../../core/api/records.js";
import { type StoredEntry, toEntry } from "../../core/entries.js";
import { field } from "../../core/fields.js";
import { key } from "../../core/keys.js";
import { findEntries, findEntry, newestFirst } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { END_OF_TIME } from "../../core/time.js";
import { entitiesOf } from "../../extractors/english/entities.js";
import type { Entity, LinkType } from "../../extractors/types.js";
import { labelled } from "../labelled.js";
import { search } from "../search.js";
import { historyOf } from "./entries.js";
import { threadsOf } from "./threads.js";

const DEFAULT_LIMIT = 10;
const MAX_ENTITIES = 16;
const MEMORIES_PER_ENTITY = 100;
const MIN_SCORE = 0.35;
const QUERY_CHARS = 2000;

type Target = string | { id: string } | { topic: string };

/** The memory that the target names, and the memories that match its topic or resemble it. */
async function resolve(context: ScopeContext, target: Target, limit: number) {
  const id = typeof target === "string" ? target : "id" in target ? target.id : undefined;
  const topic = typeof target === "string" ? target : "topic" in target ? target.topic : undefined;
  const named = id !== undefined && field.id.safeParse(id).success ? await findEntry(context, id) : undefined;
  const query = named?.text.slice(0, QUERY_CHARS) ?? topic;
  const hits: Hit[] = query
    ? await search(context, query, { kinds: ["memory"], limit: limit + 1, minScore: MIN_SCORE })
    : [];
  const memory = named ?? (hits[0] && (await findEntry(context, hits[0].id)));
  return { memory, hits, isTopic: !named };
}

function distinctEntities(texts: readonly string[]): Entity[] {
  const entities = new Map<string, Entity>();
  for (const entity of texts.flatMap(entitiesOf))
    if (!entities.has(key.entity(entity.name))) entities.set(key.entity(entity.name), entity);
  return [...entities.values()].slice(0, MAX_ENTITIES);
}

function linkBetween(a: StoredEntry, b: StoredEntry): LinkType | undefined {
  return (a.links?.find(({ id }) => id === b.id) ?? b.links?.find(({ id }) => id === a.id))?.type;
}

export async function connections(
  whole: ScopeContext,
  target: Target,
  options: LabelFilters & { limit?: number },
): Promise<Connections> {
  const context = labelled(whole, options);
  const { limit = DEFAULT_LIMIT } = options;
  const { memory, hits, isTopic } = await resolve(context, target, limit);
  if (!memory) return { entities: [], related: [], history: [] };

  const entities = distinctEntities([memory, ...(isTopic ? hits : [])].map(({ text }) => text));
  const current = { kinds: ["memory"], currentAt: END_OF_TIME, order: "newest", limit: MEMORIES_PER_ENTITY } as const;
  const [[alike = [], linked = [], linking = [], ...sharing], history, [thread]] = await Promise.all([
    findEntries(
      context,
      { ...current, ids: hits.map(({ id }) => id), limit: undefined },
      { ...current, ids: (memory.links ?? []).map(({ id }) => id) },
      { ...current, keys: [[key.linkTo(memory.id), key.source(memory.id)]] },
      ...entities.map(({ name }) => ({ ...current, keys: [[key.entity(name)]] })),
    ),
    historyOf(context, memory),
    threadsOf(context, [memory]),
  ]);

  const scores = new Map(hits.map(({ id, score }) => [id, score]));
  const others = new Map([...alike, ...linked, ...linking, ...sharing.flat()].map((other) => [other.id, other]));
  for (const { id } of history) others.delete(id);
  const own = new Set(entitiesOf(memory.text).map(({ name }) => key.entity(name)));
  const related = [...others.values()].map((other) => {
    const held = entities.flatMap(({ name }, index) => {
      const holders = sharing[index] ?? [];
      return holders.some(({ id }) => id === other.id) ? { name, rarity: 1 / holders.length } : [];
    });
    const shared = held.filter(({ name }) => own.has(key.entity(name)));
    const link = linkBetween(memory, other);
    const closeness =
      (link ? 2 : 0) + (scores.get(other.id) ?? 0) + shared.reduce((sum, { rarity }) => sum + rarity, 0);
    return { other, link, closeness, sharedEntities: shared.map(({ name }) => name) };
  });

  const { documentId, source = "", title } = memory;
  return {
    memory: toEntry(memory),
    entities: entities.map((entity, index) => ({ ...entity, memoryIds: (sharing[index] ?? []).map(({ id }) => id) })),
    related: related
      .sort((a, b) => b.closeness - a.closeness || newestFirst(a.other, b.other))
      .slice(0, limit)
      .map(({ other, link, sharedEntities }) => ({ ...toEntry(other), ...(link && { link }), sharedEntities })),
    history,
    ...(thread && { thread }),
    ...(documentId && { document: { id: documentId, source, ...(title && { title }) } }),
  };
}
