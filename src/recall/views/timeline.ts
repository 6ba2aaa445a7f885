import type { TimelineOptions } from "../../core/api/inputs.js";
import type { Entry } from "../../core/api/records.js";
import { fromRow, type StoredEntry, toEntry } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { findEntries, newestFirst, pagesOf, readerOf, toFilter } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { DAY_MS, iso } from "../../core/time.js";
import { localDate } from "../../extractors/text/zones.js";
import { nowOf } from "../search.js";

const DEFAULTS = { lastDays: 7, limit: 200 };

/** The local date so many days after another. */
export const addDays = (date: string, days: number): string => iso(Date.parse(date) + days * DAY_MS).slice(0, 10);

function rangeOf(context: ScopeContext, options: TimelineOptions): Pick<TimelineOptions, "from" | "to"> {
  const { from, to, lastDays } = options;
  if (lastDays === undefined && (from !== undefined || to !== undefined)) return { from, to };
  const today = localDate(nowOf(context, { now: to ?? options.now }), context.timeZone);
  return { from: from ?? addDays(today, 1 - (lastDays ?? DEFAULTS.lastDays)), to: to ?? today };
}

async function said(
  context: ScopeContext,
  filter: RowFilter,
  limit: number,
  withOpenings: boolean,
): Promise<StoredEntry[]> {
  const query = { ...filter, order: "newest", limit } as const;
  const openings = { ...query, kinds: ["passage"], keys: [[key.opening], ...(filter.keys ?? [])] };
  const found = await findEntries(context, query, ...(withOpenings ? [openings] : []));
  return found.flat().sort(newestFirst).slice(0, limit);
}

/** A month or a year counts if any of its days is in the range. */
async function happened(
  context: ScopeContext,
  { from, to, ...filter }: RowFilter,
  limit: number,
): Promise<StoredEntry[]> {
  const first = from === undefined ? "" : localDate(from, context.timeZone);
  const last = to === undefined ? "9999-12-31" : localDate(to, context.timeZone);
  const inRange = ({ eventAt = "" }: StoredEntry): boolean =>
    eventAt >= first.slice(0, eventAt.length) && eventAt <= last;
  const query = { ...filter, keys: [...(filter.keys ?? []), [key.dated]] };
  let latest: StoredEntry[] = [];
  for (const scope of context.readable) {
    for await (const rows of pagesOf(readerOf(context.runtime.store, scope), query)) {
      latest = [...latest, ...rows.map((row) => fromRow(scope, row)).filter(inRange)]
        .sort((a, b) => (b.eventAt ?? "").localeCompare(a.eventAt ?? "", "en") || newestFirst(a, b))
        .slice(0, limit);
    }
  }
  return latest;
}

export async function timeline(
  context: ScopeContext,
  options: TimelineOptions,
): Promise<{ date: string; entries: Entry[] }[]> {
  const { by = "said", limit = DEFAULTS.limit, kinds } = options;
  const filters = { ...options, ...rangeOf(context, options), inThread: options.threadId };
  const filter = toFilter(filters, context.timeZone, ["memory", "summary"]);
  const entries = await (by === "event" ? happened(context, filter, limit) : said(context, filter, limit, !kinds));
  const days = new Map<string, Entry[]>();
  for (const entry of entries) {
    const date = (by === "event" && entry.eventAt) || localDate(Date.parse(entry.at), context.timeZone);
    const day = days.get(date) ?? [];
    days.set(date, day);
    day.push(toEntry(entry));
  }
  return [...days].map(([date, day]) => ({ date, entries: day }));
}
