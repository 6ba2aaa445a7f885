import type { StoredEntry } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { findEntries } from "../../core/reading.js";
import { narrow } from "../filter.js";
import { bestFirst, type Item, identityOf, promote } from "../item.js";

import type { Reading } from "./changes.js";

export const challengedBy = ({ links = [] }: StoredEntry): string[] =>
  links.flatMap(({ type, id }) => (type === "challenges" ? id : []));

/** Brings in the other side of each challenge that these items are part of, or that they state. */
export async function withRivals(
  found: readonly Item[],
  { context, filter, asOf }: Omit<Reading, "now">,
): Promise<Item[]> {
  const memories = found.filter(({ entry, cut }) => entry.kind === "memory" && !cut);
  if (memories.length === 0) return [...found];
  const standing = { kinds: ["memory"], currentAt: asOf };
  const others = await findEntries(
    context,
    narrow(filter, { ...standing, ids: memories.flatMap(({ entry }) => challengedBy(entry)) }),
    narrow(filter, { ...standing, keys: [memories.map(({ entry }) => key.linkTo(entry.id)), [key.challenger]] }),
  );
  const items = new Map(found.map((item) => [identityOf(item.entry), item]));
  for (const item of memories) {
    for (const other of others.flat().filter(({ scope }) => scope === item.entry.scope)) {
      if (!challengedBy(item.entry).includes(other.id) && !challengedBy(other).includes(item.entry.id)) continue;
      // A fact that only may be of use is no reason to bring back what it put in doubt.
      if (item.brief && challengedBy(item.entry).includes(other.id)) continue;
      const rival = promote(items, other, item.score, "rival");
      if (rival.cut === "below-floor") rival.cut = undefined;
      item.rival ??= rival.entry;
      rival.rival ??= item.entry;
    }
  }
  return [...items.values()].sort(bestFirst);
}
