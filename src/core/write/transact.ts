import { sleep } from "../async.js";
import { toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import { assertOpen, type ScopeContext } from "../runtime.js";
import { Draft } from "./draft.js";
import { rewritePage } from "./rewrite.js";

const CONFLICT_PATIENCE_MS = 30_000;

type Step<Result> = (draft: Draft) => Promise<Result>;

async function commitWithRetry<Result>(context: ScopeContext, step: Step<Result>): Promise<[Result, Draft]> {
  const deadline = performance.now() + CONFLICT_PATIENCE_MS;
  for (let attempt = 0; ; attempt++) {
    const draft = new Draft(context);
    const result = await step(draft);
    if (await draft.commit()) return [result, draft];
    if (performance.now() > deadline) {
      throw new MemoryError("conflict", "Other writers kept changing this scope, so nothing was written. Try again.");
    }
    await sleep(Math.random() * Math.min(2 ** attempt, 50));
  }
}

/** `transact` for upkeep, which changes nothing that listeners see. */
export async function transactQuietly<Result>(context: ScopeContext, step: Step<Result>): Promise<Result> {
  assertOpen(context.runtime);
  const [result] = await context.runtime.writes.run(context.name, () => commitWithRetry(context, step));
  return result;
}

/**
 * The one way to write. Runs the step and commits all that it drafted, or nothing. When another process wrote
 * meanwhile the step runs again, so it must have no other effect.
 */
export async function transact<Result>(context: ScopeContext, step: Step<Result>): Promise<Result> {
  const { runtime } = context;
  assertOpen(runtime);
  const [result, draft] = await runtime.writes.run(context.name, () => commitWithRetry(context, step));
  if (runtime.retention) runtime.unswept.add(context.name);
  if (draft.isOutdated) {
    runtime.outdated.add(context.name);
    // Without a background, each write takes the reindex one step further. The write stands whether or not that works.
    if (!runtime.background)
      await transactQuietly(context, rewritePage).catch((error) => runtime.events.announce("error", error));
  }
  if (runtime.events.listenerCount("memory") > 0) {
    for (const entry of draft.saved) {
      if (entry.kind === "memory" || entry.kind === "summary") runtime.events.announce("memory", toEntry(entry));
    }
  }
  return result;
}
