import type { Filters, SearchOptions } from "../core/api/inputs.js";
import type { EntryKind, Hit } from "../core/api/records.js";
import type { StoredEntry } from "../core/entries.js";
import type { MemoryError } from "../core/errors.js";
import type { ScopeContext } from "../core/runtime.js";
import type { RowFilter } from "../core/store.js";
import { END_OF_TIME, toEpoch } from "../core/time.js";
import { cleanText } from "../core/write/clean.js";
import { findOutdated } from "./changes/outdated.js";
import { isStale, withSuccessors } from "./changes/successors.js";
import { filterOf } from "./filter.js";
import { bestFirst, toHit } from "./item.js";
import { queryEmbedder, readOverview, retrieve } from "./retrieve.js";

const DEFAULTS = { limit: 10, timeoutMs: 5000 };
/** What is left of the score of a message that says nothing but what has been superseded. */
const OUTDATED_SHARE = 0.7;

/** A filter that lets superseded memories through, so that they can lead to their successors, and the time asked about. */
export function revisionFilter(
  context: ScopeContext,
  filters: Filters,
  kinds?: readonly EntryKind[],
): { filter: RowFilter; asOf: number } {
  const asOf = filters.asOf === undefined ? END_OF_TIME : toEpoch(filters.asOf, context.timeZone, "end");
  return { filter: filterOf(context, filters, kinds), asOf };
}

export const nowOf = ({ runtime, timeZone }: ScopeContext, { now }: Pick<SearchOptions, "now">): number =>
  now === undefined ? runtime.now() : toEpoch(now, timeZone);

/** The best entries, whole and verbatim. */
export async function search(context: ScopeContext, text: string, options: SearchOptions): Promise<Hit[]> {
  const { limit = DEFAULTS.limit, timeoutMs = DEFAULTS.timeoutMs, minScore = 0, askedBy, includeSuperseded } = options;
  const onFault = (error: MemoryError): void => void context.runtime.events.announce("error", error);
  const [{ speakers, hasRevisions }] = await readOverview(context);
  const filters = { ...options, inThread: options.threadId };
  const { filter, asOf } = revisionFilter(context, filters);
  const query = cleanText(context.runtime, text);
  const found = await retrieve(context, {
    query,
    speakers,
    filter,
    limit,
    askedBy,
    now: nowOf(context, options),
    isSpent: hasRevisions && !includeSuperseded ? (entry) => isStale(entry, asOf) : undefined,
    embed: queryEmbedder(context, timeoutMs, onFault),
    onFault,
  });

  let { items } = found;
  if (hasRevisions) {
    const revision = { context, filter, asOf, weights: found.weights };
    items = await withSuccessors(items, query, revision);
    if (!includeSuperseded) items = items.filter(({ entry }) => !isStale(entry, asOf));
    const staleness = { context, isStale: (entry: StoredEntry) => isStale(entry, asOf), found: found.items };
    for (const { item, outdated, rest } of await findOutdated(items, staleness)) {
      Object.assign(item, { outdated, score: rest === "" ? OUTDATED_SHARE * item.score : item.score });
    }
  }
  return items
    .filter(({ score }) => score >= minScore)
    .sort(bestFirst)
    .slice(0, limit)
    .map(toHit);
}
