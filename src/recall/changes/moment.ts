import type { Filters, SearchOptions } from "../../core/api/inputs.js";
import type { StoredEntry } from "../../core/entries.js";
import type { ScopeContext } from "../../core/runtime.js";
import { END_OF_TIME, toEpoch } from "../../core/time.js";

/** The time that a read is about. A memory is superseded whatever the clock says, but expires by it. */
export interface Moment {
  asOf: number;
  now: number;
}

export const nowOf = ({ runtime, timeZone }: ScopeContext, { now }: Pick<SearchOptions, "now">): number =>
  now === undefined ? runtime.now() : toEpoch(now, timeZone);

export function momentOf(context: ScopeContext, options: Pick<Filters & SearchOptions, "asOf" | "now">): Moment {
  if (options.asOf === undefined) return { asOf: END_OF_TIME, now: nowOf(context, options) };
  const asOf = toEpoch(options.asOf, context.timeZone, "end");
  return { asOf, now: asOf };
}

const isBy = (time: string | undefined, bound: number): boolean => time !== undefined && Date.parse(time) <= bound;

export const isSuperseded = ({ supersededAt }: StoredEntry, { asOf }: Moment): boolean => isBy(supersededAt, asOf);

/** Whether an entry no longer held at that moment. */
export const isStale = (entry: StoredEntry, moment: Moment): boolean =>
  isSuperseded(entry, moment) || isBy(entry.expiresAt, moment.now);
