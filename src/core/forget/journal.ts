import { ENTRY_KINDS } from "../api/records.js";
import type { ForgetResult } from "../api/scope.js";
import { pacer, Queues } from "../async.js";
import { dataRow } from "../bookkeeping.js";
import { MemoryError, toMemoryError } from "../errors.js";
import { randomHex } from "../ids.js";
import { scan } from "../pace.js";
import { assertOpen, type ScopeContext } from "../runtime.js";
import type { Changes, Row } from "../store.js";
import { transact } from "../write/transact.js";
import { Erasure, Tally } from "./erasure.js";
import type { Plan } from "./plan.js";
import { runTask, type Task } from "./tasks.js";

/** The kind of the rows that hold the steps that a `forget` has yet to take. */
export const STEP_KIND = "forgetting";

interface Step {
  tasks: Task[];
  series?: Changes["series"];
}

/** Commits one step. If it is in the journal, its row goes with it, and another process may have taken it already. */
async function takeStep(context: ScopeContext, tally: Tally, step: Step, own: string[], rest: readonly Row[] = []) {
  const account = await transact(context, async (draft) => {
    if ((await draft.rowsById(own)).size < own.length) return undefined;
    for (const id of own) draft.remove(id);
    for (const row of rest) draft.put(row);
    draft.series = step.series;
    const erasure = new Erasure(draft);
    for (const task of step.tasks) await runTask(erasure, task);
    return erasure.finish();
  });
  if (account) tally.add(account);
}

async function takeJournalled(context: ScopeContext, tally: Tally, rows: readonly Row[]): Promise<void> {
  const pause = pacer(0);
  try {
    for (const row of rows) {
      await pause();
      await takeStep(context, tally, JSON.parse(row.data), [row.id]);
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
  const rows: Row[] = [];
  for await (const row of scan(context, { kinds: [STEP_KIND] })) rows.push(row);
  const tally = new Tally();
  await takeJournalled(context, tally, rows).finally(() => announce(context, tally));
  return tally.result();
}

/** So that repeating an interrupted call reports what it finished. */
function withFinished(result: ForgetResult, finished: ForgetResult): ForgetResult {
  if (finished.status !== "forgotten") return result;
  const notes = [...(result.notes ?? []), "An interrupted forget was finished first."];
  if (result.status === "confirm") return { ...result, notes };
  const byKind = { ...result.byKind };
  for (const kind of ENTRY_KINDS) {
    const more = finished.byKind[kind];
    if (more) byKind[kind] = (byKind[kind] ?? 0) + more;
  }
  const [forgotten, trimmed] = [result.forgotten + finished.forgotten, result.trimmed + finished.trimmed];
  return { ...result, status: "forgotten", forgotten, byKind, trimmed, notes };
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

export const finishForgetting = (context: ScopeContext) => exclusively(context, async () => new Tally().result());

/**
 * Carries out a plan, inside `exclusively`. The first commit also stores the steps that remain, so whatever stops the
 * work, either nothing was forgotten or the store knows how to finish.
 */
export async function carryOut(context: ScopeContext, plan: Plan): Promise<ForgetResult> {
  const tally = new Tally();
  const { length } = plan.steps;
  const touched = plan.steps.flat().reduce((sum, { ids }) => sum + ids.length, 0);
  const [first, ...later] = plan.steps.map(
    (tasks, at): Step => ({ tasks, series: length > 1 ? { rows: touched, last: at === length - 1 } : undefined }),
  );
  const [now, run] = [context.runtime.now(), randomHex()];
  const rows = later.map((step, seq) => ({
    ...dataRow(STEP_KIND, `${STEP_KIND}_${run}_${seq}`, step),
    at: now,
    seq,
    due: seq === later.length - 1 ? now : undefined,
  }));
  if (first) await takeStep(context, tally, first, [], rows);
  await takeJournalled(context, tally, rows).finally(() => announce(context, tally));
  const remains = await context.runtime.store.unscrubbed?.();
  return { ...tally.result(), ...(remains && { notes: [remains] }) };
}
