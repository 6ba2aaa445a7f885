import { sleep } from "./async.js";
import { pagesOf, type Query, readerOf } from "./reading.js";
import type { ScopeContext } from "./runtime.js";
import type { Row } from "./store.js";

const SLICE_MS = 8;

/** Edge runtimes have only timers, which Node delays by a millisecond. */
const nextTurn = (): Promise<void> =>
  typeof setImmediate === "function" ? new Promise((resolve) => setImmediate(resolve)) : sleep(0);

/**
 * Gives a function to await between the parts of long work. It lets the event loop run once a slice of time is used.
 * Awaiting a store does not, since an embedded one answers without I/O.
 */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await nextTurn();
    since = performance.now();
  };
}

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
