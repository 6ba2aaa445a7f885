import type { Filters, PageOptions, ThreadFilter } from "../../core/api/inputs.js";
import type { Entry, Page } from "../../core/api/records.js";
import { fromRow, type StoredEntry, toEntry } from "../../core/entries.js";
import { findEntry, readEntries, toFilter, versionsOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { readPage } from "./pages.js";

export async function get(context: ScopeContext, id: string): Promise<Entry | undefined> {
  const entry = await findEntry(context, id);
  return entry && toEntry(entry);
}

export function list(context: ScopeContext, options: Filters & ThreadFilter & PageOptions): Promise<Page<Entry>> {
  const filter = toFilter({ ...options, inThread: options.threadId }, context.timeZone);
  return readPage(context, filter, options, (scope, row) => toEntry(fromRow(scope, row)));
}

export async function historyOf({ runtime }: ScopeContext, entry: StoredEntry | undefined): Promise<Entry[]> {
  if (!entry) return [];
  const load = async (ids: string[]) => (await readEntries(runtime.store, [{ scope: entry.scope, ids }])).flat();
  return (await versionsOf(entry, load)).map(toEntry);
}

export const history = async (context: ScopeContext, id: string): Promise<Entry[]> =>
  historyOf(context, await findEntry(context, id));
