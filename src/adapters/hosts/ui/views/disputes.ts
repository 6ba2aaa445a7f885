import type { Entry } from "../../../../core/api/records.js";
import { type StoredEntry, toEntry } from "../../../../core/entries.js";
import { MemoryError } from "../../../../core/errors.js";
import { key } from "../../../../core/keys.js";
import { findEntries, oldestFirst } from "../../../../core/reading.js";
import { ownContext, type ScopeContext } from "../../../../core/runtime.js";
import { END_OF_TIME, iso } from "../../../../core/time.js";
import { transact } from "../../../../core/write/transact.js";
import { supersede, unlink } from "../../../../core/write/versions.js";
import { challengedBy } from "../../../../recall/changes/challenges.js";
import type { Dispute, ScopeCalls } from "../protocol.js";
import { toShown } from "./memories.js";

const MAX_DISPUTES = 50;

/** The newest open disputes of the scope itself, or those that one memory is part of. */
export async function disputesOf({ runtime, name }: ScopeContext, id?: string): Promise<Dispute[]> {
  const own = ownContext(runtime, name);
  const current = { kinds: ["memory"], currentAt: END_OF_TIME };
  const challenging = { ...current, keys: [[key.challenger]], order: "newest", limit: MAX_DISPUTES } as const;
  const queries = id
    ? [
        { ...challenging, ids: [id] },
        { ...challenging, keys: [[key.linkTo(id)], [key.challenger]] },
      ]
    : [challenging];
  const challengers = (await findEntries(own, ...queries)).flat();
  const [challenged = []] = await findEntries(own, { ...current, ids: challengers.flatMap(challengedBy) });
  return challengers.flatMap((one) =>
    challenged
      .filter((other) => challengedBy(one).includes(other.id) && (!id || id === one.id || id === other.id))
      .map((other) => {
        const [earlier, later] = oldestFirst(one, other) < 0 ? [one, other] : [other, one];
        return { earlier: toShown(earlier), later: toShown(later) };
      }),
  );
}

/** Ends a dispute. The side that is not kept goes into the history of the other, and nothing is deleted. */
export function settle(context: ScopeContext, { keep, ...ids }: ScopeCalls["settle"][0]): Promise<Entry> {
  return transact(context, async (draft) => {
    const [earlier, later] = await draft.load([ids.earlier, ids.later]);
    const isOpen = (a: StoredEntry, b: StoredEntry) =>
      challengedBy(a).includes(b.id) && !a.supersededAt && !b.supersededAt;
    if (!earlier || !later || !(isOpen(earlier, later) || isOpen(later, earlier))) {
      throw new MemoryError("conflict", "These two are no longer in dispute.");
    }
    unlink(draft, earlier, later.id);
    unlink(draft, later, earlier.id);
    const [kept, other] = keep === "earlier" ? [earlier, later] : [later, earlier];
    if (keep === "both") return toEntry(kept);
    supersede(draft, other, kept);
    // Both were current until now, which is what a read of an earlier time must find.
    other.supersededAt = iso(Math.max(draft.now, Date.parse(later.at)));
    kept.confirmedAt = other.supersededAt;
    return toEntry(kept);
  });
}
