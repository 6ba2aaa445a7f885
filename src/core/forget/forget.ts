import type { ForgetTarget } from "../api/inputs.js";
import type { ForgetResult } from "../api/scope.js";
import type { Query } from "../reading.js";
import { type ScopeContext, visitKey } from "../runtime.js";
import { withMentions } from "./mentions.js";
import { Plan } from "./plan.js";
import { carryOut, exclusively } from "./run.js";
import { planIds, planRows, planTarget } from "./targets.js";

/** A query is resolved by the read path, which plans its own tasks. */
export async function forget(
  context: ScopeContext,
  target: Exclude<ForgetTarget, { query: string }>,
): Promise<ForgetResult> {
  const result = await exclusively(context, async (held) => {
    const plan = new Plan();
    if ("id" in target) {
      const memories = await planIds(held, plan, [target.id]);
      return withMentions(held, await carryOut(held, plan), memories);
    }
    await planTarget(held, plan, target);
    return carryOut(held, plan);
  });
  // A thread that is gone starts afresh if its id is used again.
  const { visits } = context.runtime;
  if ("threadId" in target && !target.messageIds) visits.delete(visitKey(context, target.threadId));
  if ("all" in target)
    for (const name of visits.keys()) if (name.startsWith(visitKey(context, ""))) visits.delete(name);
  return result;
}

/** Deletes the entries that a query finds, in short commits that survive an interruption. */
export function forgetWhere(context: ScopeContext, query: Query, how: { keepFacts?: boolean }): Promise<ForgetResult> {
  return exclusively(context, async (held) => {
    const plan = new Plan();
    await planRows(held, plan, query, { do: "remove", ids: [], ...how });
    return carryOut(held, plan);
  });
}
