import type { Entry, Page } from "../../../../core/api/records.js";
import { categoryOf } from "../../../../core/categories.js";
import { fromRow, type StoredEntry, toEntry } from "../../../../core/entries.js";
import { isFeatured, key } from "../../../../core/keys.js";
import { findEntries, newestFirst, type Query, toFilter } from "../../../../core/reading.js";
import type { ScopeContext } from "../../../../core/runtime.js";
import { CATEGORIES } from "../../../../extractors/types.js";
import { identityOf } from "../../../../recall/item.js";
import { search } from "../../../../recall/search.js";
import { readPage } from "../../../../recall/views/pages.js";
import type { MemoryFilter, ScopeCalls, Subject } from "../protocol.js";

const SHOWN = 5;
const COUNTED = 99;
const HITS = 100;
const MIN_SCORE = 0.2;
const SKIMMED = 2000;

const withSubject = (entry: Entry): Entry =>
  entry.kind === "memory" ? { ...entry, category: categoryOf(entry) } : entry;

/** An entry under the subject that the profile gives it. */
export const toShown = (entry: StoredEntry): Entry => withSubject(toEntry(entry));

const filtersOf = ({ type, show }: MemoryFilter) => ({
  kinds: ["memory" as const],
  types: type && [type],
  includeSuperseded: show === "all",
});

/** The key is also on a memory that was pinned once. */
const passes = ({ show }: MemoryFilter, entry: Entry): boolean => show !== "pinned" || isFeatured(entry);

function queryOf(context: ScopeContext, filter: MemoryFilter, labels: string[]): Query {
  const query = toFilter(filtersOf(filter), context.timeZone);
  const wanted = [...(filter.show === "pinned" ? [key.featured] : []), ...labels];
  const keys = [...wanted.map((label) => [label]), ...(query.keys ?? [])];
  return { ...query, keys: keys.length > 0 ? keys : undefined };
}

/** The newest memories on each subject that has any. */
export async function subjects(context: ScopeContext, filter: MemoryFilter): Promise<Subject[]> {
  const newest = { order: "newest", limit: COUNTED + 1 } as const;
  const queries = CATEGORIES.map((category) => ({ ...queryOf(context, filter, [key.category(category)]), ...newest }));
  // What an earlier release stored has no subject to be found by until it is reindexed.
  const found = await findEntries(context, ...queries, { ...queryOf(context, filter, []), ...newest });
  const distinct = [...new Map(found.flat().map((entry) => [identityOf(entry), entry])).values()];
  const judged = distinct
    .filter((entry) => passes(filter, entry))
    .map((entry) => ({ ...entry, category: categoryOf(entry) }));
  return CATEGORIES.flatMap((category) => {
    const all = judged.filter((entry) => entry.category === category).sort(newestFirst);
    const counts = { count: Math.min(all.length, COUNTED), hasMore: all.length > COUNTED };
    return all.length > 0 ? { category, newest: all.slice(0, SHOWN).map(toShown), ...counts } : [];
  });
}

/** A search knows whole words only, so recent memories that hold the query as it is typed follow its hits. */
async function matches(context: ScopeContext, query: string, filter: MemoryFilter): Promise<Entry[]> {
  const [hits, [recent = []]] = await Promise.all([
    search(context, query, { ...filtersOf(filter), limit: HITS, minScore: MIN_SCORE }),
    findEntries(context, { ...queryOf(context, filter, []), order: "newest", limit: SKIMMED }),
  ]);
  const holding = recent.filter(({ text }) => text.toLowerCase().includes(query.toLowerCase())).slice(0, HITS);
  const all = [...hits, ...holding.map(toEntry)];
  return [...new Map(all.map((entry) => [identityOf(entry), entry])).values()].map(withSubject);
}

/** The best matches of a query, or else a page of the newest. */
export async function memories(context: ScopeContext, args: ScopeCalls["memories"][0]): Promise<Page<Entry>> {
  const { query, category, entity, cursor } = args;
  if (query) {
    const found = await matches(context, query, args);
    return { items: found.filter((hit) => passes(args, hit) && (!category || hit.category === category)) };
  }
  const labels = [...(entity ? [key.entity(entity)] : []), ...(category ? [key.category(category)] : [])];
  const page = await readPage(context, queryOf(context, args, labels), { cursor }, fromRow);
  return { ...page, items: page.items.filter((entry) => passes(args, entry)).map(toShown) };
}
