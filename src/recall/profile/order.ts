import { categoryOf } from "../../core/categories.js";
import type { StoredEntry } from "../../core/entries.js";
import { isFeatured, isSuccessor } from "../../core/keys.js";
import { newestFirst } from "../../core/reading.js";
import { DAY_MS } from "../../extractors/english/dates/day.js";
import type { Item } from "../item.js";
import { PINNED, SHARED, subjectOf } from "./sections.js";

/** Each doubling of the facts on one subject lowers the claim of the next, so that no subject takes the whole block. */
const CROWDING = 0.06;
/** What has happened or is planned loses half of this in `HALF_LIFE_DAYS`. */
const FADING = 0.25;
const HALF_LIFE_DAYS = 45;
const SHARED_CLAIM = 0.75;

function toItem(entry: StoredEntry, ownScope: string, latest: number): Item {
  const item = { entry, text: entry.text };
  if (isFeatured(entry)) return { ...item, score: 1, section: PINNED };
  const category = categoryOf(entry);
  const subject = subjectOf(category);
  const { importance = 0.5, confidence = 1, tags } = entry;
  // A move or a new job is an event too, but it takes the place of the fact that it ended.
  const lasts = tags?.includes("profile") || tags?.includes("change") || isSuccessor(entry);
  const fades = !lasts && (category === "event" || category === "plan");
  const faded = fades ? FADING * (1 - 2 ** ((Date.parse(entry.at) - latest) / DAY_MS / HALF_LIFE_DAYS)) : 0;
  const claim = entry.scope === ownScope ? Math.max(subject.claim, lasts ? 0.7 : 0) : SHARED_CLAIM;
  const score = 0.4 * claim + 0.25 * importance + 0.35 * Math.min(1, 2 * confidence - 0.8) - faded;
  return { ...item, score, section: entry.scope === ownScope ? subject.section : SHARED };
}

/** Memories in the order of their claim on the profile's budget. It depends on them alone, and not on the time. */
export function byClaim(memories: readonly StoredEntry[], ownScope: string): Item[] {
  const latest = memories.reduce((last, { at }) => Math.max(last, Date.parse(at)), 0);
  const strongestFirst = (a: Item, b: Item): number =>
    b.score - a.score || (b.entry.importance ?? 0.5) - (a.entry.importance ?? 0.5) || newestFirst(a.entry, b.entry);
  const items = memories.map((memory) => toItem(memory, ownScope, latest)).sort(strongestFirst);
  const counts = new Map<Item["section"], number>();
  for (const item of items.filter(({ section }) => section !== PINNED)) {
    const count = (counts.get(item.section) ?? 0) + 1;
    counts.set(item.section, count);
    item.score = Math.max(0.01, Math.round(100 * (item.score - CROWDING * Math.log2(count))) / 100);
  }
  return items.sort(strongestFirst);
}
