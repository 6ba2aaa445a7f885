import { formerValue } from "../../core/claims/reading.js";
import type { StoredEntry } from "../../core/entries.js";
import { readEntries } from "../../core/reading.js";
import { entitiesOf } from "../../extractors/english/entities.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import { bestFirst, type Item, identityOf, promote } from "../item.js";
import type { TermWeights } from "../passage.js";
import type { Reading } from "./changes.js";
import { isStale, isSuperseded } from "./moment.js";

const MAX_HOPS = 16;
/** A superseded memory that scores this much is what the query is about. */
const ASKED_ABOUT = 0.35;

/** Whether a memory matched for its matter ("where do I live?") and not just for its value ("hotels in Ghent"). */
function matchedOnMatter({ text }: StoredEntry, weights: TermWeights): boolean {
  const value = new Set(entitiesOf(text).flatMap(({ name }) => termsOf(name)));
  const matched = termsOf(text).filter((term) => weights.has(term));
  return matched.length === 0 || matched.some((term) => !value.has(term) && !/\d/.test(term));
}

/**
 * Gives the score of each superseded memory to its current version, which may share no word with the query. `found` is
 * best first. Each version is visited once, and one that was found is not read again.
 */
export async function withSuccessors(found: readonly Item[], query: string, reading: Reading): Promise<Item[]> {
  const { context, filter, weights } = reading;
  const items = new Map(found.map((item) => [identityOf(item.entry), item]));
  const known = new Map(found.map(({ entry }) => [identityOf(entry), entry]));
  const reached = new Map<string, number>();
  const nextOf = ({ scope, supersededBy = "" }: StoredEntry) => ({ scope, id: supersededBy });
  let trails = found.filter(({ entry }) => isSuperseded(entry, reading) && matchedOnMatter(entry, weights));
  const asked = new Set(trails.length > 0 ? termsOf(query) : []);
  for (let hop = 0; hop < MAX_HOPS && trails.length > 0; hop++) {
    const unread = trails.map(({ entry }) => nextOf(entry)).filter((next) => !known.has(identityOf(next)));
    const queries = unread.map(({ scope, id }) => ({ ...narrow(filter, { ids: [id] }), scope }));
    for (const entry of (await readEntries(context.runtime.store, queries)).flat()) known.set(identityOf(entry), entry);
    trails = trails.flatMap((trail) => {
      const { score } = trail;
      const entry = known.get(identityOf(nextOf(trail.entry)));
      if (!entry) return [];
      if (hop === 0 && score >= ASKED_ABOUT) {
        const former = termsOf(formerValue(trail.entry, entry));
        if (!former.some((term) => asked.has(term))) trail.formerValue = former;
      }
      if (score <= (reached.get(identityOf(entry)) ?? -1)) return [];
      reached.set(identityOf(entry), score);
      if (isSuperseded(entry, reading)) return { entry, score, text: entry.text };
      promote(items, entry, score, "successor");
      return [];
    });
  }
  return [...items.values()].sort(
    (a, b) => bestFirst(a, b) || Number(isStale(a.entry, reading)) - Number(isStale(b.entry, reading)),
  );
}
