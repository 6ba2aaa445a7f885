import { MemoryError } from "./errors.js";

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const SLICE_MS = 10;

/** Gives a function to await between the steps of long work. It lets other work run whenever a slice of time is used up. */
export function pacer(sliceMs = SLICE_MS): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < sliceMs) return;
    await sleep(0);
    since = performance.now();
  };
}

/** Runs steps to their end, and lets other work run between them. */
export async function paced<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (const pause = pacer(); ; await pause()) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Lets the process exit while the timer runs. Edge runtimes have plain numbers for timers. */
export function unref<Timer>(timer: Timer): Timer {
  (timer as { unref?: () => void }).unref?.();
  return timer;
}

export interface Deadline {
  ms?: number;
  /** What is waited for, for the error. */
  what: string;
  signal?: AbortSignal;
  /** Nobody waits for the result, so the timer must not keep the process alive. */
  detached?: boolean;
}

const waiting = new WeakMap<AbortSignal, Set<() => void>>();

/** What runs when the signal aborts. It shares one listener, since Node warns on the console of more than ten. */
function callbacksOf(signal: AbortSignal): Set<() => void> {
  const known = waiting.get(signal);
  if (known) return known;
  const callbacks = new Set<() => void>();
  signal.addEventListener("abort", () => {
    for (const callback of callbacks) callback();
  });
  waiting.set(signal, callbacks);
  return callbacks;
}

/** Rejects when the time is up or the signal aborts, and aborts the task, whether or not that listens. */
export async function within<Result>(
  { ms, what, signal, detached }: Deadline,
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
  });
  const forward = (): void => stop(signal?.reason);
  const expire = (): void => stop(new MemoryError("timeout", `${what} took longer than ${Math.round(ms ?? 0)} ms`));
  const timer = ms === undefined ? undefined : setTimeout(expire, ms);
  if (timer && detached) unref(timer);
  const callbacks = signal && callbacksOf(signal).add(forward);
  try {
    return await Promise.race([stopped, task(controller.signal)]);
  } finally {
    clearTimeout(timer);
    callbacks?.delete(forward);
  }
}

/** Runs tasks one at a time for each name. */
export class Queues {
  private readonly tails = new Map<string, Promise<unknown>>();

  run<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
    const result = (this.tails.get(name) ?? Promise.resolve()).then(task);
    const release = (): void => {
      if (this.tails.get(name) === tail) this.tails.delete(name);
    };
    const tail = result.then(release, release);
    this.tails.set(name, tail);
    return result;
  }

  async idle(): Promise<void> {
    while (this.tails.size > 0) await Promise.all(this.tails.values());
  }
}
