// What the caller keeps apart, by a `partitionBy` key or by tags, never merges and never replaces the other.

import { relate } from "../claims/relate.js";
import { fromRow, type StoredEntry } from "../entries.js";
import type { EntryFilter } from "../filtered-store.js";
import { callerTagsOf, isScalar, key } from "../keys.js";
import type { ScopeContext } from "../runtime.js";

/** The metadata that says where an extracted memory came from. It is ours, and not the caller's. */
export const PROVENANCE = ["source", "sessionKey", "messageId", "extractedAt"];

const isExtracted = ({ metadata }: StoredEntry): boolean => metadata?.source === "auto-remember";

export function callerMetadata(entry: StoredEntry) {
  return Object.entries(entry.metadata ?? {}).filter(([name]) => !isExtracted(entry) || !PROVENANCE.includes(name));
}

/** Having no value under a key is a value of its own: a general rule stands beside each product's. */
function partitionOf({ runtime }: ScopeContext, entry: StoredEntry): [string, unknown][] {
  if (runtime.partitionBy.length === 0) return [];
  const values = new Map(callerMetadata(entry));
  return runtime.partitionBy.map((name) => [name, values.get(name) ?? null]);
}

/** Gives the test of whether a memory may merge with the statement, replace it or be replaced by it. */
export function meets(context: ScopeContext, statement: StoredEntry): (memory: StoredEntry) => boolean {
  const partition = JSON.stringify(partitionOf(context, statement));
  const tags = callerTagsOf(statement);
  return (memory) => {
    const theirs = tags.length > 0 ? callerTagsOf(memory) : [];
    const shareNoTag = theirs.length > 0 && !theirs.some((tag) => tags.includes(tag));
    return !shareNoTag && JSON.stringify(partitionOf(context, memory)) === partition;
  };
}

/** The memories that a statement can meet, as a filter. Statements with the same `name` have the same. */
export function reachOf(context: ScopeContext, statement: StoredEntry): { name: string; filter: EntryFilter } {
  const partition = partitionOf(context, statement);
  const tags = callerTagsOf(statement);
  const keys = [
    ...partition.flatMap(([name, value]) => (value !== null && isScalar(value) ? [[key.metadata(name, value)]] : [])),
    ...(tags.length > 0 ? [[...tags.map(key.tag), key.untagged]] : []),
  ];
  const canMeet = meets(context, statement);
  const where: EntryFilter["where"] = partition.length > 0 ? (row) => canMeet(fromRow(context.name, row)) : undefined;
  return { name: JSON.stringify([partition, tags]), filter: { keys, where } };
}

/**
 * Whether the caller saved a known text again with another value in its metadata. Both stay then, since merging would
 * lose one. A fact that is drawn from a message merges all the same, because the message keeps its own metadata.
 */
export function repeatsWithOtherMetadata(statement: StoredEntry, memory: StoredEntry): boolean {
  if (isExtracted(statement) || !statement.metadata) return false;
  const known = new Map(callerMetadata(memory));
  const differs = callerMetadata(statement).some(
    ([name, value]) => known.has(name) && JSON.stringify(known.get(name)) !== JSON.stringify(value),
  );
  return differs && relate(statement, memory) === "duplicate";
}

/** Gives a memory the tags and the metadata that a repeat of it adds. It keeps the values that it has. */
export function inheritLabels(known: StoredEntry, repeat: StoredEntry): void {
  const added = callerMetadata(repeat);
  if (added.length > 0) known.metadata = { ...Object.fromEntries(added), ...known.metadata } as StoredEntry["metadata"];
  const tags = repeat.callerTags ?? (isExtracted(repeat) ? [] : (repeat.tags ?? []));
  if (tags.length === 0) return;
  if (known.tags?.includes("auto-extracted")) known.callerTags = [...new Set([...(known.callerTags ?? []), ...tags])];
  // `remember` adds its tags itself, and notes the standing that they change.
  if (!repeat.explicit) known.tags = [...new Set([...(known.tags ?? []), ...tags])];
}
