import type { ForgetResult } from "../api/scope.js";
import { Queues, sleep } from "../async.js";
import { MemoryError, toMemoryError } from "../errors.js";
import { assertOpen, type ScopeContext } from "../runtime.js";
import { transact } from "../write/transact.js";
import { Erasure } from "./erasure.js";
import { claimStep, type Journal, newJournal, openJournals } from "./journal.js";
import type { Plan } from "./plan.js";
import { nothingFound, Tally, withFinished } from "./tally.js";
import { runTask } from "./tasks.js";

async function takeStep(context: ScopeContext, tally: Tally, journal: Journal, step: number): Promise<void> {
  const account = await transact(context, async (draft) => {
    if (!(await claimStep(draft, journal, step))) return undefined;
    const erasure = new Erasure(draft);
    for (const task of journal.steps[step] ?? []) await runTask(erasure, task);
    return erasure.finish();
  });
  if (account) tally.add(account);
}

/** Takes the steps of a stored journal, from `next` on. */
async function takeRest(context: ScopeContext, tally: Tally, journal: Journal, next: number): Promise<void> {
  try {
    for (let step = next; step < journal.steps.length; step++) {
      await sleep(0);
      await takeStep(context, tally, journal, step);
    }
  } catch (cause) {
    const { code, message } = toMemoryError(cause, "store_failed", "The call failed");
    const remedy = "The next forget in this scope, flush() or background work finishes it.";
    throw new MemoryError(code, `This forget is only partly done. ${remedy} ${message}`, { cause });
  }
}

function announce({ runtime, name }: ScopeContext, tally: Tally): void {
  if (tally.result().status === "forgotten") runtime.events.announce("forget", { scope: name, ids: tally.ids() });
}

async function finishInterrupted(context: ScopeContext): Promise<ForgetResult> {
  const tally = new Tally();
  try {
    for (const { journal, next } of await openJournals(context)) await takeRest(context, tally, journal, next);
  } finally {
    announce(context, tally);
  }
  return tally.result();
}

/**
 * Runs a `forget`, once any interrupted one is finished. It keeps its place in the scope's write queue through all its
 * commits, so later writes and `close` wait for it, while reads and other scopes go on.
 */
export function exclusively(
  context: ScopeContext,
  work: (held: ScopeContext) => Promise<ForgetResult>,
): Promise<ForgetResult> {
  const { runtime, name } = context;
  assertOpen(runtime);
  // With `background`, its commits leave reindexing to later writes.
  const own = { ...runtime, writes: new Queues(), closing: new AbortController(), background: true };
  const held = { ...context, readable: [name], runtime: own };
  return runtime.writes.run(name, async () => {
    const finished = await finishInterrupted(held);
    return withFinished(await work(held), finished);
  });
}

export const finishForgetting = (context: ScopeContext) => exclusively(context, async () => nothingFound());

/**
 * Carries out a plan, inside `exclusively`. The first commit also stores the steps that remain, so whatever stops the
 * work, either nothing was forgotten or the store knows how to finish.
 */
export async function carryOut(context: ScopeContext, plan: Plan): Promise<ForgetResult> {
  const tally = new Tally();
  const journal = newJournal(plan.steps);
  if (plan.steps.length > 0) await takeStep(context, tally, journal, 0);
  await takeRest(context, tally, journal, 1).finally(() => announce(context, tally));
  const remains = await context.runtime.store.unscrubbed?.();
  return { ...tally.result(), ...(remains && { notes: [remains] }) };
}
