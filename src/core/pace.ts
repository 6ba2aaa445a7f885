import { pacer } from "./async.js";
import type { StoredEntry } from "./entries.js";
import { pagesOf, type Query, readEntries, readerOf } from "./reading.js";
import type { ScopeContext } from "./runtime.js";
import type { Row } from "./store.js";

const IDS_PER_READ = 200;

/** The scope's own rows that a query finds, without holding the event loop. */
export async function* scan({ runtime, name }: ScopeContext, query: Query): AsyncGenerator<Row> {
  const pause = pacer();
  // Stores index each kind's rows by time, and a group's rows together.
  const parts = query.kinds && !query.spans ? query.kinds.map((kind) => ({ ...query, kinds: [kind] })) : [query];
  for (const part of parts) {
    for await (const rows of pagesOf(readerOf(runtime.store, name), part)) {
      for (const row of rows) {
        await pause();
        yield row;
      }
    }
    await pause();
  }
}

/** The same for its entries with these ids, in that order. */
export async function* scanIds({ runtime, name }: ScopeContext, given: readonly string[]): AsyncGenerator<StoredEntry> {
  const pause = pacer();
  const all = [...new Set(given)];
  for (let start = 0; start < all.length; start += IDS_PER_READ) {
    const ids = all.slice(start, start + IDS_PER_READ);
    const [found = []] = await readEntries(runtime.store, [{ scope: name, ids }]);
    const byId = new Map(found.map((entry) => [entry.id, entry]));
    for (const id of ids) {
      await pause();
      const entry = byId.get(id);
      if (entry) yield entry;
    }
  }
}
