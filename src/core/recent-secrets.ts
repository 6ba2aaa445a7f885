import { distinctiveForms, repeatsOf } from "../extractors/text/secrets/repeats.js";
import { RecentMap } from "./recent-map.js";

const MAX_THREADS = 1000;
const MAX_PER_THREAD = 500;
const IDLE_MS = 60 * 60_000;

/**
 * The secrets that were redacted from threads that are still going on, so that a later call cannot repeat them. They
 * never leave this process: even a stored hash would confirm a guess.
 */
export class RecentSecrets {
  /** The thread that has been idle longest comes first. */
  readonly #threads = new RecentMap<{ secrets: string[]; usedAt: number }>(MAX_THREADS);

  /** Adds what was `found`, and gives a pattern for all of the thread's secrets. */
  repeatsIn(thread: string, now: number, found: readonly string[] = []): RegExp | undefined {
    for (const [name, { usedAt }] of this.#threads) {
      if (now - usedAt < IDLE_MS) break;
      this.#threads.delete(name);
    }
    const known = this.#threads.get(thread)?.secrets ?? [];
    // Copied, because a slice would keep its whole message in memory.
    const added = found.flatMap(distinctiveForms).map((form) => [...form].join(""));
    const secrets = [...new Set([...known, ...added])].slice(-MAX_PER_THREAD);
    if (secrets.length > 0) this.#threads.set(thread, { secrets, usedAt: now });
    return secrets.length > 0 ? repeatsOf(secrets) : undefined;
  }
}
