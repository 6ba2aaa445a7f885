import { formerValue } from "../../core/claims/reading.js";
import type { StoredEntry } from "../../core/entries.js";
import { readEntries } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { entitiesOf } from "../../extractors/english/entities.js";
import { termsOf } from "../../extractors/text/terms.js";
import { bestFirst, type Item, identityOf } from "../item.js";
import type { TermWeights } from "../passage.js";

const MAX_HOPS = 16;
/** A superseded memory that scores this much is what the query is about. */
const ASKED_ABOUT = 0.35;

/** Whether a memory had been superseded by the time that is asked about. */
export const isStale = ({ supersededAt }: StoredEntry, asOf: number): boolean =>
  supersededAt !== undefined && Date.parse(supersededAt) <= asOf;

/** Whether a memory matched for its matter ("where do I live?") and not just for its value ("hotels in Ghent"). */
function matchedOnMatter({ text }: StoredEntry, weights: TermWeights): boolean {
  const value = new Set(entitiesOf(text).flatMap(({ name }) => termsOf(name)));
  const matched = termsOf(text).filter((term) => weights.has(term));
  return matched.length === 0 || matched.some((term) => !value.has(term) && !/\d/.test(term));
}

/** Adds or raises an entry, and gives its item. */
export function promote(items: Map<string, Item>, entry: StoredEntry, score: number, signal: string): Item {
  const item = items.get(identityOf(entry)) ?? { entry, text: entry.text, score: 0 };
  if (score > item.score) Object.assign(item, { score, signals: { ...item.signals, [signal]: score } });
  items.set(identityOf(entry), item);
  return item;
}

export interface Revision {
  context: ScopeContext;
  /** What an entry that is brought in must pass. It lets superseded memories through. */
  filter: RowFilter;
  weights: TermWeights;
  asOf: number;
}

/** Gives the score of each superseded memory to its current version, which may share no word with the query. */
export async function withSuccessors(found: readonly Item[], query: string, revision: Revision): Promise<Item[]> {
  const { context, filter, weights, asOf } = revision;
  const items = new Map(found.map((item) => [identityOf(item.entry), item]));
  let trails = found.filter(({ entry }) => isStale(entry, asOf) && matchedOnMatter(entry, weights));
  const asked = new Set(trails.length > 0 ? termsOf(query) : []);
  for (let hop = 0; hop < MAX_HOPS && trails.length > 0; hop++) {
    const queries = trails.map(({ entry }) => ({ ...filter, scope: entry.scope, ids: [entry.supersededBy ?? ""] }));
    const successors = await readEntries(context.runtime.store, queries);
    const followed = new Set<string>();
    trails = trails.flatMap((trail, index) => {
      const { score } = trail;
      const [entry] = successors[index] ?? [];
      if (entry && score >= ASKED_ABOUT) trail.formerValue = termsOf(formerValue(trail.entry, entry));
      if (trail.formerValue?.some((term) => asked.has(term))) trail.formerValue = undefined;
      if (!entry || followed.has(identityOf(entry))) return [];
      followed.add(identityOf(entry));
      if (isStale(entry, asOf)) return { entry, score, text: entry.text };
      promote(items, entry, score, "successor");
      return [];
    });
  }
  return [...items.values()].sort(
    (a, b) => bestFirst(a, b) || Number(isStale(a.entry, asOf)) - Number(isStale(b.entry, asOf)),
  );
}
