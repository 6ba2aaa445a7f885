import type { Pack, Receipt } from "../../../../core/api/records.js";
import { Events } from "../../../../core/events.js";
import { findEntries } from "../../../../core/reading.js";
import type { Runtime, ScopeContext } from "../../../../core/runtime.js";
import { WHY } from "../../../../recall/block/why.js";
import { bootstrap } from "../../../../recall/hooks/bootstrap.js";
import { recall } from "../../../../recall/hooks/recall.js";
import { latestRecalls } from "../log.js";
import type { Explanation, ScopeCalls } from "../protocol.js";
import { toShown } from "./memories.js";

/** An agent's deadline assumes a warm process, and a person would rather wait than see nothing. */
const TIMEOUT_MS = 30_000;

/** The same scope without its listeners, so that what is tried on the page is not logged as an agent's doing. */
export const unheard = (context: ScopeContext, more: Partial<Runtime> = {}): ScopeContext => ({
  ...context,
  runtime: { ...context.runtime, events: new Events(), ...more },
});

export const profile = (context: ScopeContext): Promise<Pack> => bootstrap(unheard(context), { timeoutMs: TIMEOUT_MS });

async function explanationOf(context: ScopeContext, receipt: Receipt): Promise<Explanation> {
  const items = [...receipt.chosen, ...receipt.cut];
  const [found = []] = await findEntries(context, { ids: [...new Set(items.map(({ id }) => id))] });
  const used = new Set(items.flatMap(({ signals = {} }) => Object.keys(signals)));
  const signals = Object.fromEntries([...WHY].filter(([name]) => used.has(name)));
  return { receipt, entries: found.map(toShown), signals };
}

export async function explain(
  context: ScopeContext,
  { prompt, ...options }: ScopeCalls["explain"][0],
): Promise<ScopeCalls["explain"][1]> {
  const { text, receipt } = await recall(unheard(context), prompt, { ...options, timeoutMs: TIMEOUT_MS });
  return { text, ...(await explanationOf(context, receipt)) };
}

/** Items are read from the store and not from the log, so that what was forgotten is not shown again. */
export async function loggedRecalls(context: ScopeContext, path?: string): Promise<ScopeCalls["receipts"][1]> {
  const logged = path === undefined ? [] : await latestRecalls(path, context.name);
  const explained = logged.map(async ({ query, receipt }) => ({ query, ...(await explanationOf(context, receipt)) }));
  return { isKept: path !== undefined, recalls: await Promise.all(explained) };
}
