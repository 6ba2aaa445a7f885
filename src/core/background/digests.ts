import { sleep } from "../async.js";
import { dataOf, type ThreadState } from "../bookkeeping.js";
import { toMemoryError } from "../errors.js";
import { finishForgetting, STEP_KIND } from "../forget/journal.js";
import { ownContext, type Runtime } from "../runtime.js";
import { digest } from "../write/digest.js";

/** Outlasts a model call. A digest that fails, or whose process dies, is tried again after this long. */
const LEASE_MS = 5 * 60_000;

/** Digests idle threads and finishes interrupted forgets, in every scope. Gives false after a failure, which is announced. */
export async function digestDue(runtime: Runtime, signal: AbortSignal): Promise<boolean> {
  let succeeded = true;
  while (!signal.aborted) {
    const now = runtime.now();
    const [claim] = await runtime.store.lease({ kind: "due" }, { now, until: now + LEASE_MS, limit: 1 });
    const thread = dataOf<ThreadState>(claim?.row);
    if (!claim || !thread) break;
    try {
      if (claim.row.kind === STEP_KIND) await finishForgetting(ownContext(runtime, claim.scope));
      else await digest(ownContext(runtime, claim.scope, thread.timeZone), thread.id, { reason: "idle" });
    } catch (error) {
      succeeded = false;
      if (!signal.aborted)
        runtime.events.announce(
          "error",
          toMemoryError(
            error,
            "store_failed",
            claim.row.kind === STEP_KIND ? "Finishing a forget failed" : "An idle digest failed",
          ),
        );
    }
    await sleep(0);
  }
  return succeeded;
}
