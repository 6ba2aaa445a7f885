import { Queues, unref, within } from "../async.js";
import { MemoryError, toMemoryError } from "../errors.js";
import { assertOpen, type Runtime } from "../runtime.js";
import { doDueWork } from "./due.js";
import { EmbeddingQueue } from "./embedding.js";
import { reindexOutdated } from "./reindex.js";
import { Sweeper } from "./retention.js";

/** Lets the writes of one turn gather into one batch. */
const WAKE_MS = 20;
const POLL_MS = 30_000;
const MIN_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 5 * 60_000;
/** Services count by the minute, and count refused requests too. */
const RATE_LIMIT_MS = 61_000;

/** Does retention, reindexing, embedding and idle digests: on a timer that never keeps the process alive, and in `flush`. */
export class Worker {
  private readonly runs = new Queues();
  private timer?: ReturnType<typeof setTimeout>;
  private timerDueAt = Number.POSITIVE_INFINITY;
  private lastRunAt = Number.NEGATIVE_INFINITY;
  private backoffMs = 0;
  private readonly sweeper?: Sweeper;
  private readonly embedding?: EmbeddingQueue;

  constructor(
    private readonly runtime: Runtime,
    private readonly automatic: boolean,
  ) {
    this.sweeper = runtime.retention && new Sweeper(runtime, runtime.retention);
    this.embedding = runtime.embedder && new EmbeddingQueue(runtime, runtime.embedder);
  }

  /** Told of every call. The first starts the timer, and a write gets its vectors soon. */
  wake(wrote: boolean): void {
    if (!this.automatic || this.backoffMs > 0) return;
    try {
      const soon =
        (wrote && (this.runtime.embedder || this.runtime.outdated.size > 0)) ||
        this.runtime.now() - this.lastRunAt >= POLL_MS;
      this.schedule(soon ? WAKE_MS : POLL_MS);
    } catch {
      // Only the caller's clock can throw, and the calls that need it report that.
    }
  }

  private schedule(delayMs: number): void {
    const dueAt = performance.now() + delayMs;
    if (dueAt >= this.timerDueAt || this.runtime.closing.signal.aborted) return;
    clearTimeout(this.timer);
    this.timerDueAt = dueAt;
    this.timer = unref(setTimeout(() => void this.tick(), delayMs));
  }

  private async tick(): Promise<void> {
    const { signal } = this.runtime.closing;
    const succeeded = await this.run(signal, () => {
      this.timerDueAt = Number.POSITIVE_INFINITY;
    }).catch((error: unknown) => {
      if (!signal.aborted)
        this.runtime.events.announce("error", toMemoryError(error, "store_failed", "Background work failed"));
      return false;
    });
    this.backoffMs = succeeded ? 0 : Math.min(Math.max(2 * this.backoffMs, MIN_BACKOFF_MS), MAX_BACKOFF_MS);
    if (this.embedding?.limited) this.backoffMs = RATE_LIMIT_MS;
    this.schedule(this.backoffMs || POLL_MS);
  }

  private run(signal: AbortSignal, onStart?: () => void): Promise<boolean> {
    return this.runs.run("work", async () => {
      onStart?.();
      const { runtime } = this;
      this.lastRunAt = runtime.now();
      // What is about to be deleted must not be sent to a model or an embedder first.
      const swept = (await this.sweeper?.run(signal)) ?? true;
      const reindexed = await reindexOutdated(runtime, signal);
      // Digests go first, since their summaries need vectors too.
      const digested = await doDueWork(runtime, signal);
      const embedded = (await this.embedding?.run(signal)) ?? true;
      return swept && reindexed && digested && embedded;
    });
  }

  async flush(timeoutMs?: number): Promise<{ pending: number }> {
    const { runtime } = this;
    assertOpen(runtime);
    // The run's own timers are detached, but somebody waits for this one.
    const keepAlive = setInterval(() => {}, POLL_MS);
    try {
      const deadline = { ms: timeoutMs, what: "flush", signal: runtime.closing.signal };
      if (await within(deadline, (signal) => this.run(signal))) this.backoffMs = 0;
    } catch (error) {
      if (!(error instanceof MemoryError && error.code === "timeout")) throw error;
    } finally {
      clearInterval(keepAlive);
    }
    const { store, embedder } = runtime;
    const now = runtime.now();
    const unembedded = embedder ? await store.pending({ kind: "embed", embedder: embedder.id }, now) : 0;
    return {
      pending:
        (this.sweeper?.pending ?? 0) + runtime.outdated.size + unembedded + (await store.pending({ kind: "due" }, now)),
    };
  }

  /** Call once the runtime is closing. Resolves when claimed work has been handed back. */
  async stop(): Promise<void> {
    clearTimeout(this.timer);
    await this.runs.idle();
  }
}
