import { redactSecrets } from "../extractors/text/secrets.js";
import type { Defaults, MemoryOptions } from "./api/memory.js";
import { Queues } from "./async.js";
import { MemoryError } from "./errors.js";
import { Events } from "./events.js";
import { filteredStore } from "./filtered-store.js";
import { RecentMap } from "./recent-map.js";
import { RecentSecrets } from "./recent-secrets.js";
import { isTime } from "./time.js";

const MAX_VISITS = 10_000;

export interface Visit {
  /** The stamp of the first `bootstrap`, which may come before the thread's first message. */
  bootstrappedAt?: number;
  /** The memories that `enrich` has shown since the compaction with this stamp, or 0 for none. */
  enriched?: { since: number; ids: Set<string> };
}

/** What all scopes of one memory share. */
export interface Runtime
  extends Pick<MemoryOptions, "store" | "embedder" | "model" | "extractors" | "countTokens" | "retention"> {
  defaults: Defaults;
  partitionBy: readonly string[];
  /** The scopes that retention has yet to look at. */
  unswept: Set<string>;
  timeZone: string;
  events: Events;
  /** Writes to one scope wait for each other here, so that only other processes cause conflicts. */
  writes: Queues;
  /** Aborted by `close`. */
  closing: AbortController;
  /** What this process has shown each thread. Hook calls never write, so it cannot be kept in the store. */
  visits: RecentMap<Visit>;
  secrets: RecentSecrets;
  /** Whether work runs on a timer. */
  background: boolean;
  /** The scopes that are known to await a reindex. */
  outdated: Set<string>;
  now(): number;
  redact(text: string): string;
}

export interface ScopeContext {
  runtime: Runtime;
  name: string;
  /** The scope itself, then those that it also reads. */
  readable: readonly string[];
  timeZone: string;
}

export function createRuntime(options: MemoryOptions): Runtime {
  const { store, embedder, model, extractors, countTokens, clock = Date.now, redact = true } = options;
  const now = (): number => {
    const time = new Date(clock());
    if (!isTime(time)) throw new MemoryError("invalid_input", "options.clock: must give a Date or epoch milliseconds");
    return time.getTime();
  };
  return {
    store: filteredStore(store, now),
    embedder,
    model,
    extractors,
    countTokens,
    defaults: options.defaults ?? {},
    partitionBy: options.partitionBy ?? [],
    retention: options.retention,
    unswept: new Set(),
    timeZone: options.timeZone ?? "UTC",
    events: new Events(),
    writes: new Queues(),
    closing: new AbortController(),
    visits: new RecentMap(MAX_VISITS),
    secrets: new RecentSecrets(),
    background: options.background ?? true,
    outdated: new Set(),
    now,
    redact: redact === true ? redactSecrets : redact || ((text) => text),
  };
}

export function ownContext(runtime: Runtime, name: string, timeZone = runtime.timeZone): ScopeContext {
  return { runtime, name, readable: [name], timeZone };
}

export function assertOpen(runtime: Runtime): void {
  runtime.closing.signal.throwIfAborted();
}

export const visitKey = ({ name }: ScopeContext, threadId: string): string => `${name}\0${threadId}`;

export function visitOf(context: ScopeContext, threadId: string): Visit {
  const { visits } = context.runtime;
  const visit = visits.get(visitKey(context, threadId)) ?? {};
  visits.set(visitKey(context, threadId), visit);
  return visit;
}
