import { ANALYSER_ID } from "../../extractors/text/terms.js";
import { pacer } from "../async.js";
import { STATE_ID, stateOf } from "../bookkeeping.js";
import { toMemoryError } from "../errors.js";
import { ownContext, type Runtime, type ScopeContext } from "../runtime.js";
import { type Redrawn, redraw } from "../write/redraw.js";
import { rewritePage } from "../write/rewrite.js";
import { transactQuietly } from "../write/transact.js";

const SCOPES_PER_READ = 200;

/** The runtimes that have looked through all scopes. After that, a write notes any scope that it finds outdated. */
const surveyed = new WeakSet<Runtime>();

/** The scopes that were indexed by another version, or whose reindex was cut short. */
export async function outdatedScopes(runtime: Runtime): Promise<string[]> {
  const { store, outdated } = runtime;
  const names = surveyed.has(runtime) ? [...outdated] : await store.scopes();
  const pause = pacer();
  for (let from = 0; from < names.length; from += SCOPES_PER_READ) {
    const batch = names.slice(from, from + SCOPES_PER_READ);
    const { results } = await store.read(batch.map((scope) => ({ scope, ids: [STATE_ID] })));
    for (const [index, scope] of batch.entries()) {
      const { analyser, reindexing } = stateOf(results[index]?.[0]);
      if (analyser !== ANALYSER_ID || reindexing) outdated.add(scope);
      else outdated.delete(scope);
    }
    await pause();
  }
  surveyed.add(runtime);
  return [...outdated];
}

/** Takes a scope's reindex to its end, a page at a time, and gives the number of entries. */
async function finish(context: ScopeContext, signal: AbortSignal): Promise<number> {
  const pause = pacer(0);
  let count = 0;
  while (!signal.aborted) {
    const { entries, done } = await transactQuietly(context, rewritePage);
    count += entries;
    if (done) context.runtime.outdated.delete(context.name);
    await pause();
    if (done) break;
  }
  return count;
}

/** Reindexes the scopes that need it. Gives false if one failed, which is announced. */
export async function reindexOutdated(runtime: Runtime, signal: AbortSignal): Promise<boolean> {
  let succeeded = true;
  for (const scope of await outdatedScopes(runtime)) {
    await finish(ownContext(runtime, scope), signal).catch((error: unknown) => {
      succeeded = false;
      if (!signal.aborted) runtime.events.announce("error", toMemoryError(error, "store_failed", "Reindexing failed"));
    });
  }
  return succeeded;
}

/** Reindexes every scope from its start. */
export async function reindexAll(runtime: Runtime, extract = false): Promise<{ entries: number } & Partial<Redrawn>> {
  const { signal } = runtime.closing;
  // A damaged index could fail the writes below, so the store repairs its own first.
  await runtime.store.rebuild?.();
  let entries = 0;
  const redrawn = { added: 0, removed: 0 };
  for (const scope of await runtime.store.scopes()) {
    const context = ownContext(runtime, scope);
    runtime.outdated.add(scope);
    await transactQuietly(context, async (draft) => {
      await draft.read();
      draft.state.reindexing = { analyser: ANALYSER_ID };
    });
    entries += await finish(context, signal);
    if (extract) await redraw(context, redrawn);
  }
  signal.throwIfAborted();
  return extract ? { entries, ...redrawn } : { entries };
}
