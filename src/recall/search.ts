import type { SearchOptions } from "../core/api/inputs.js";
import type { Hit } from "../core/api/records.js";
import type { MemoryError } from "../core/errors.js";
import type { ScopeContext } from "../core/runtime.js";
import { cleanText } from "../core/write/clean.js";
import { resolveChanges } from "./changes/changes.js";
import { isStale, momentOf, nowOf } from "./changes/moment.js";
import { filterOf } from "./filter.js";
import { bestFirst, toHit } from "./item.js";
import { queryEmbedder, readOverview, retrieve } from "./retrieve.js";

export { nowOf };

const DEFAULTS = { limit: 10, timeoutMs: 5000 };

/** The best entries, whole and verbatim. */
export async function search(context: ScopeContext, text: string, options: SearchOptions): Promise<Hit[]> {
  const { limit = DEFAULTS.limit, timeoutMs = DEFAULTS.timeoutMs, minScore = 0, askedBy } = options;
  const keepsOutdated = options.includeSuperseded ?? false;
  const onFault = (error: MemoryError): void => void context.runtime.events.announce("error", error);
  const [{ speakers, hasRevisions }] = await readOverview(context);
  const filters = { ...options, inThread: options.threadId };
  const filter = filterOf(context, filters);
  const moment = momentOf(context, options);
  const query = cleanText(context.runtime, text);
  const { items, weights } = await retrieve(context, {
    query,
    speakers,
    filter,
    limit,
    askedBy,
    now: nowOf(context, options),
    isExcluded:
      hasRevisions && !keepsOutdated
        ? (found) => found.row.until !== undefined && isStale(found.entry, moment)
        : undefined,
    embed: queryEmbedder(context, timeoutMs, onFault),
    onFault,
  });
  const reading = { ...moment, context, filter, weights };
  return (await resolveChanges(items, reading, { query, hasRevisions, keepsOutdated, verbatim: true }))
    .filter(({ score, cut }) => !cut && score >= minScore)
    .sort(bestFirst)
    .slice(0, limit)
    .map((item) => toHit({ ...item, text: item.entry.text }));
}
