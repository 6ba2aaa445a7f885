import { pacer } from "./async.js";
import { pagesOf, type Query, readerOf } from "./reading.js";
import type { ScopeContext } from "./runtime.js";
import type { Row } from "./store.js";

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
