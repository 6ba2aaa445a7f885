import type { StoredEntry } from "../../core/entries.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { keepsMatch } from "../block/repeats.js";
import type { CutReason, Item } from "../item.js";
import type { TermWeights } from "../passage.js";
import { withRivals } from "./challenges.js";
import { isStale, type Moment } from "./moment.js";
import { findOutdated } from "./outdated.js";
import { withSuccessors } from "./successors.js";

/** What is left of the score of a verbatim message that says nothing but what no longer holds. */
const OUTDATED_SHARE = 0.7;

/** What the reads of this stage share. */
export interface Reading extends Moment {
  context: ScopeContext;
  /** What an entry that is brought in must pass. It lets superseded memories through. */
  filter: RowFilter;
  weights: TermWeights;
}

export interface ChangePolicy {
  query: string;
  /** Whether anything in the scopes has been superseded or challenged, or expires. */
  hasRevisions: boolean;
  /** Whether what no longer holds is kept, and marked. */
  keepsOutdated: boolean;
  /** Results are whole and as they were said, and challenges bring in nothing. Else texts are cut to what holds. */
  verbatim: boolean;
  /** Why the caller leaves an item out, if it does. */
  screen?(item: Item): CutReason | undefined;
}

/**
 * The one place where what was found meets what has changed since. A superseded memory hands its score to its current
 * version; a text that states a superseded or expired memory is cut or marked; a challenge shows both its sides.
 */
export async function resolveChanges(found: Item[], reading: Reading, policy: ChangePolicy): Promise<Item[]> {
  const { query, hasRevisions, keepsOutdated, verbatim } = policy;
  const stale = (entry: StoredEntry): boolean => isStale(entry, reading);
  const screened = (items: Item[]): Item[] => {
    for (const item of items)
      item.cut ??= policy.screen?.(item) ?? (!keepsOutdated && stale(item.entry) ? "superseded" : undefined);
    return items;
  };
  if (!hasRevisions) return screened(found);

  const items = screened(await withSuccessors(found, query, reading));
  const open = items.filter(({ cut }) => !cut);
  const [outdated, all] = await Promise.all([
    findOutdated(open, { context: reading.context, isStale: stale, found: items }),
    verbatim ? items : withRivals(items, reading),
  ]);
  for (const { item, outdated: memory, rest } of outdated) {
    if (verbatim || keepsOutdated) item.outdated = memory;
    else
      Object.assign(item, { text: rest, cut: keepsMatch(rest, item.text, reading.weights) ? undefined : "superseded" });
    if (verbatim && rest === "") item.score *= OUTDATED_SHARE;
  }
  return screened(all);
}
