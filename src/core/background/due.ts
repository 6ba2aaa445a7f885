import { sleep } from "../async.js";
import type { ThreadState } from "../bookkeeping.js";
import { toMemoryError } from "../errors.js";
import { JOURNAL_KIND } from "../forget/journal.js";
import { finishForgetting } from "../forget/run.js";
import { ownContext, type Runtime } from "../runtime.js";
import { digest } from "../write/digest.js";

/** Outlasts a model call. A digest that fails, or whose process dies, is tried again after this long. */
const LEASE_MS = 5 * 60_000;

const digestIdle = (runtime: Runtime, scope: string, { id, timeZone }: ThreadState) =>
  digest(ownContext(runtime, scope, timeZone), id, { reason: "idle" });

/** Digests idle threads and finishes interrupted forgets, in every scope. Gives false after a failure, which is announced. */
export async function doDueWork(runtime: Runtime, signal: AbortSignal): Promise<boolean> {
  let succeeded = true;
  while (!signal.aborted) {
    const now = runtime.now();
    const [claim] = await runtime.store.lease({ kind: "due" }, { now, until: now + LEASE_MS, limit: 1 });
    if (!claim) break;
    const { scope, row } = claim;
    const isForget = row.kind === JOURNAL_KIND;
    try {
      await (isForget
        ? finishForgetting(ownContext(runtime, scope))
        : digestIdle(runtime, scope, JSON.parse(row.data)));
    } catch (error) {
      succeeded = false;
      const what = isForget ? "Finishing a forget failed" : "An idle digest failed";
      if (!signal.aborted) runtime.events.announce("error", toMemoryError(error, "store_failed", what));
    }
    await sleep(0);
  }
  return succeeded;
}
