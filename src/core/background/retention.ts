import type { Retention } from "../api/memory.js";
import { pacer } from "../async.js";
import { fromRow, type StoredEntry } from "../entries.js";
import { toMemoryError } from "../errors.js";
import { forgetWhere } from "../forget/forget.js";
import type { Query } from "../reading.js";
import { ownContext, type Runtime } from "../runtime.js";
import { DAY_MS } from "../time.js";

const SURVEY_EVERY_MS = 60 * 60_000;
const SCOPES_PER_READ = 25;

const isPinned = ({ pinned, tags, supersededAt }: StoredEntry): boolean =>
  Boolean(pinned ?? tags?.includes("pinned")) && supersededAt === undefined;

/** What has outlived its days. A summary or an action holds the conversation's words, and goes with its messages. */
function overdue({ messageDays, memoryDays }: Retention, now: number): Query[] {
  const lastOverdue = (days: number): number => Math.ceil(now - days * DAY_MS) - 1;
  const queries: Query[] = [];
  if (memoryDays !== undefined) {
    const to = lastOverdue(memoryDays);
    const isOverdue = (memory: StoredEntry): boolean =>
      !isPinned(memory) && Date.parse(memory.confirmedAt ?? memory.at) <= to;
    queries.push({ kinds: ["memory"], to, where: (row) => isOverdue(fromRow("", row)) });
  }
  if (messageDays !== undefined)
    queries.push({ kinds: ["summary", "action", "message"], to: lastOverdue(messageDays) });
  return queries;
}

/** Deletes by age: in every scope once an hour, and in between in those that this process has written to. */
export class Sweeper {
  /** How many scopes the last run left to do. */
  pending = 0;
  private surveyedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly runtime: Runtime,
    private readonly retention: Retention,
  ) {}

  /** Goes on where an earlier run was stopped. Gives false if a scope failed, which is announced and tried again. */
  async run(signal: AbortSignal): Promise<boolean> {
    const { store, unswept } = this.runtime;
    const now = this.runtime.now();
    if (Math.abs(now - this.surveyedAt) >= SURVEY_EVERY_MS) {
      for (const scope of await store.scopes()) unswept.add(scope);
      this.surveyedAt = now;
    }
    const queries = overdue(this.retention, now);
    const names = [...unswept];
    this.pending = names.length;
    const pause = pacer();
    for (let from = 0; from < names.length && !signal.aborted; from += SCOPES_PER_READ) {
      const batch = names.slice(from, from + SCOPES_PER_READ);
      const probes = batch.flatMap((scope) => queries.map((query) => ({ ...query, scope, limit: 1 })));
      const { results } = probes.length > 0 ? await store.read(probes) : { results: [] };
      for (const [index, scope] of batch.entries()) {
        if (signal.aborted) break;
        const due = queries.filter((_, place) => results[index * queries.length + place]?.length);
        unswept.delete(scope);
        if (await this.sweep(scope, due, signal)) this.pending--;
        else unswept.add(scope);
      }
      await pause();
    }
    return this.pending === 0 || signal.aborted;
  }

  private async sweep(scope: string, queries: readonly Query[], signal: AbortSignal): Promise<boolean> {
    try {
      for (const query of queries) await forgetWhere(ownContext(this.runtime, scope), query, { keepFacts: true });
      return true;
    } catch (error) {
      if (!signal.aborted)
        this.runtime.events.announce("error", toMemoryError(error, "store_failed", "Retention failed"));
      return false;
    }
  }
}
