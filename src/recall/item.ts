import type { Hit, Receipt } from "../core/api/records.js";
import { type StoredEntry, toEntry } from "../core/entries.js";

export type CutReason = Receipt["cut"][number]["reason"];

/** Words of another entry that an item is shown with. */
export interface Quote {
  entry: StoredEntry;
  text: string;
}

/** An entry on its way into a block. */
export interface Item {
  entry: StoredEntry;
  score: number;
  signals?: Record<string, number>;
  /** What is left of the entry's text to show. */
  text: string;
  /** Why it is left out. */
  cut?: CutReason;
  /** The superseded or expired memory that it is or states. */
  outdated?: StoredEntry;
  /** On a superseded memory that the query asks about: the terms of the value that no longer holds. */
  formerValue?: string[];
  /** The other side of a challenge. */
  rival?: StoredEntry;
  /** A fact that is shown without its source, and without its date unless that matters. */
  brief?: boolean;
  /** The part of one of the block's places that is kept for it. Without one it competes for a whole place. */
  place?: number;
  /** A message that was typed while a role play may have been on. */
  inGame?: boolean;
  /** What it answers, if it cannot be understood alone. */
  question?: Quote;
  /** What was said later that may change it, oldest first. */
  updates?: Quote[];
  /** The heading that it stands under. Sections are shown in the order of their `position`. */
  section?: { heading: string; position: number };
}

/** Message ids are unique only within a scope. */
export const identityOf = ({ scope, id }: Pick<StoredEntry, "scope" | "id">): string => `${id} ${scope}`;

export const bestFirst = (a: Item, b: Item): number => b.score - a.score;

/** Adds an entry to the items, or raises its score, and gives its item. */
export function promote(items: Map<string, Item>, entry: StoredEntry, score: number, signal: string): Item {
  const item = items.get(identityOf(entry)) ?? { entry, text: entry.text, score: 0 };
  if (score > item.score) Object.assign(item, { score, signals: { ...item.signals, [signal]: score } });
  items.set(identityOf(entry), item);
  return item;
}

export function toHit({ entry, text, score, outdated }: Item): Hit {
  const { supersededAt, supersededBy, expiresAt } = outdated ?? entry;
  return { ...toEntry({ ...entry, text, supersededAt, supersededBy, expiresAt }), score };
}
