import { ANALYSER_ID } from "../../extractors/text/terms.js";
import { ENTRY_KINDS } from "../api/records.js";
import { sleep } from "../async.js";
import { toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import type { Query } from "../reading.js";
import { assertOpen, type ScopeContext } from "../runtime.js";
import { Draft } from "./draft.js";

const CONFLICT_PATIENCE_MS = 30_000;
const REINDEX_ROWS = 500;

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

async function rewriteEntries(context: ScopeContext): Promise<number> {
  let count = 0;
  let after: Query["after"];
  do {
    const [entries] = await commitWithRetry(context, async (draft) => {
      const page = await draft.find({ kinds: ENTRY_KINDS, after, limit: REINDEX_ROWS });
      for (const entry of page) draft.save(entry);
      if (page.length < REINDEX_ROWS) draft.state.analyser = ANALYSER_ID;
      return page;
    });
    count += entries.length;
    const last = entries[REINDEX_ROWS - 1];
    after = last && { at: Date.parse(last.at), seq: last.seq, id: last.id };
  } while (after && !context.runtime.closing.signal.aborted);
  return count;
}

/** Makes a scope's terms and keys again from its records, and gives the number of entries. */
export async function reindex(context: ScopeContext): Promise<number> {
  assertOpen(context.runtime);
  const count = await context.runtime.writes.run(context.name, () => rewriteEntries(context));
  assertOpen(context.runtime);
  return count;
}

/**
 * The one way to write. Runs the step and commits all that it drafted, or nothing. When another process wrote
 * meanwhile the step runs again, so it must have no other effect.
 */
export async function transact<Result>(context: ScopeContext, step: Step<Result>): Promise<Result> {
  const { runtime } = context;
  assertOpen(runtime);
  const [result, draft] = await runtime.writes.run(context.name, () => commitWithRetry(context, step));
  if (draft.isOutdated) {
    // The write stands whether or not this succeeds, and the next one tries again.
    await reindex(context).catch((error) => runtime.events.announce("error", error));
  }
  if (runtime.events.listenerCount("memory") > 0) {
    for (const entry of draft.saved) {
      if (entry.kind === "memory" || entry.kind === "summary") runtime.events.announce("memory", toEntry(entry));
    }
  }
  return result;
}
