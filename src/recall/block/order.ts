import { coverage, gistOf } from "../../extractors/text/restating.js";
import type { Item } from "../item.js";
import { matchWeight, type TermWeights } from "../passage.js";
import { Shown } from "./repeats.js";

/** A longer message may be cut to a passage, so it cannot stand in for its memory. */
const SHORT_MESSAGE_CHARS = 400;

/** Whether a source says so much more in the memory's own sentence that it would be shown even after the memory. */
function outweighs(source: Item, memory: Item, weights: TermWeights): boolean {
  if (source.text.length > SHORT_MESSAGE_CHARS || memory.rival || memory.entry.explicit) return false;
  const shown = new Shown(weights);
  shown.add(memory.entry, memory.text);
  return coverage(gistOf(shown.remainderOf(source)), gistOf(memory.text)) === 1;
}

/**
 * Of a memory and its source, the one that comes first makes the other a repeat. This gives the better place of the two
 * to the memory, which says the same in less, unless the source would have to be shown as well.
 */
export function tersestFirst(items: readonly Item[], weights: TermWeights): Item[] {
  const byId = new Map(items.map((item) => [item.entry.id, item]));
  const leaders = new Map<Item, Item[]>();
  for (const memory of items) {
    for (const source of memory.entry.sources?.flatMap(({ id }) => byId.get(id) ?? []) ?? []) {
      const [leader, follower] = outweighs(source, memory, weights) ? [source, memory] : [memory, source];
      // A source that matched for another reason keeps its own place.
      if (matchWeight(leader.text, weights) < matchWeight(follower.text, weights)) continue;
      leaders.set(follower, [...(leaders.get(follower) ?? []), leader]);
    }
  }
  const ordered = new Set<Item>();
  for (const item of items) {
    if (ordered.has(item)) continue;
    for (const leader of leaders.get(item) ?? []) {
      if (!ordered.has(leader)) ordered.add(Object.assign(leader, { score: item.score }));
    }
    ordered.add(item);
  }
  return [...ordered];
}
