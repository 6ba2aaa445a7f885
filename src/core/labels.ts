import type { LabelFilters } from "./api/inputs.js";
import type { Entry, Metadata } from "./api/records.js";
import { key } from "./keys.js";

/** The keys that an entry must have to pass these filters: one from each list. */
export function labelKeys({ metadata = {}, tags = [], anyTags }: LabelFilters): string[][] {
  return [
    ...tags.map((tag) => [key.tag(tag)]),
    ...(anyTags ? [anyTags.map(key.tag)] : []),
    ...Object.entries(metadata).map(([name, values]) => [values].flat().map((value) => key.metadata(name, value))),
  ];
}

/** A message or summary is in its thread, and a memory in every thread that states it. */
export const threadKeys = (threadId: string): string[] => [key.thread(threadId), key.from(threadId)];

/** The tags and metadata that all of these entries have, which a summary of them can carry. */
export function commonLabels([first, ...others]: readonly Entry[]): { tags: string[]; metadata: Metadata } {
  const fields = Object.entries(first?.metadata ?? {}).filter(([name, value]) =>
    others.every(({ metadata }) => JSON.stringify(metadata?.[name]) === JSON.stringify(value)),
  );
  const tags = (first?.tags ?? []).filter((tag) => others.every((other) => other.tags?.includes(tag)));
  return { tags, metadata: Object.fromEntries(fields) };
}
