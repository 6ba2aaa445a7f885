import { entitiesOf } from "../extractors/english/entities.js";
import { cellsOf, meaningOf } from "../extractors/meaning/index.js";
import { actionKeys } from "./actions/action.js";
import { categoryOf } from "./categories.js";
import { topicKeys } from "./claims/topics.js";
import type { Standing, StoredEntry } from "./entries.js";
import { hash } from "./ids.js";

const MAX_ENTITY_KEYS = 16;
const CELLS_PER_MEMORY = 2;

const labelled =
  (label: string) =>
  (value: string): string =>
    `${label}:${value.length > 80 ? hash(value) : value}`;

/** The labels that entries are looked up by. */
export const key = {
  type: labelled("type"),
  tag: labelled("tag"),
  category: labelled("about"),
  /** On a memory, for the regions of meaning that it lies in. */
  cell: (cell: number): string => `cell:${cell}`,
  metadata: (name: string, value: unknown): string => labelled("meta")(JSON.stringify([name, value])),
  /** On what belongs to one thread: all but memories. */
  thread: labelled("thread"),
  topic: labelled("topic"),
  entity: (name: string): string => labelled("entity")(name.toLowerCase()),
  /** On a memory, for each message, passage or note that states it. */
  source: labelled("source"),
  /** On a memory, for each thread or document that states it. */
  from: labelled("from"),
  /** The same, once the memory is superseded. */
  staleFrom: labelled("stale"),
  /** On a memory, for each memory that it links to. */
  linkTo: labelled("link"),
  /** On a memory that has no tag from the caller. */
  untagged: "untagged",
  stale: "stale",
  featured: "featured",
  /** On a memory whose standing `update` has changed. */
  regraded: "regraded",
  successor: "successor",
  dated: "dated",
  challenger: "challenger",
  /** On the entry that stands for its document in the timeline. */
  opening: "opening",
};

export const isFeatured = ({ pinned, tags, importance = 0 }: Standing): boolean =>
  Boolean(pinned || tags?.includes("important") || tags?.includes("pinned") || importance >= 0.9);

export const isSuccessor = ({ links = [] }: StoredEntry): boolean => links.some(({ type }) => type === "replaces");

function memoryKeys(memory: StoredEntry): string[] {
  const { sources = [], links = [] } = memory;
  const origins = sources.flatMap((source) => source.threadId ?? source.documentId ?? []);
  const entities = entitiesOf(memory.text).slice(0, MAX_ENTITY_KEYS);
  return [
    ...topicKeys(memory).map(key.topic),
    key.category(categoryOf(memory)),
    ...cellsOf(meaningOf(memory.text), CELLS_PER_MEMORY).map(key.cell),
    ...entities.map((entity) => key.entity(entity.name)),
    ...sources.flatMap(({ id, context = [] }) => [id, ...context].map(key.source)),
    ...origins.map(key.from),
    ...(memory.supersededAt ? [key.stale, ...origins.map(key.staleFrom)] : []),
    ...links.map((link) => key.linkTo(link.id)),
    ...(links.some((link) => link.type === "challenges") ? [key.challenger] : []),
    ...([memory, ...(memory.earlier ?? [])].some(isFeatured) ? [key.featured] : []),
    ...(isSuccessor(memory) ? [key.successor] : []),
    ...(memory.earlier ? [key.regraded] : []),
    ...(memory.eventAt ? [key.dated] : []),
  ];
}

/** These tags set a memory's standing, and say nothing of what it is about. */
const STANDING_TAGS = ["important", "pinned", "profile", "instruction"];

/** The tags by which the caller tells memories apart. */
export function callerTagsOf({ tags = [], callerTags }: Pick<StoredEntry, "tags" | "callerTags">): string[] {
  const given = callerTags ?? (tags.includes("auto-extracted") ? [] : tags);
  return given.filter((tag) => tags.includes(tag) && !STANDING_TAGS.includes(tag));
}

export const isScalar = (value: unknown): boolean => value === null || typeof value !== "object";

/** Whether a key is of the kinds that `filterKeysOf` gives, which rows from an older analyser lack. */
export const isFilterKey = (label: string): boolean => /^(?:meta:|thread:|untagged$)/.test(label);

export function filterKeysOf(
  entry: Pick<StoredEntry, "kind" | "threadId" | "metadata" | "tags" | "callerTags">,
): string[] {
  const scalars = Object.entries(entry.metadata ?? {}).filter(([, value]) => isScalar(value));
  const keys = scalars.map(([name, value]) => key.metadata(name, value));
  if (entry.kind === "memory") return callerTagsOf(entry).length > 0 ? keys : [...keys, key.untagged];
  return entry.threadId === undefined ? keys : [...keys, key.thread(entry.threadId)];
}

export function keysOf(entry: StoredEntry): string[] {
  return [
    ...new Set([
      ...filterKeysOf(entry),
      ...(entry.type ? [key.type(entry.type)] : []),
      ...(entry.tags ?? []).map(key.tag),
      ...(entry.kind === "memory" ? memoryKeys(entry) : []),
      ...(entry.kind === "action" ? actionKeys(entry) : []),
      ...(entry.kind === "passage" && entry.seq === 0 ? [key.opening] : []),
    ]),
  ];
}
