import type { StoredEntry } from "../entries.js";

const expiredBy = ({ expiresAt }: StoredEntry, at: string): boolean => expiresAt !== undefined && expiresAt <= at;

/** Whether one had expired before the other was said. The later is then news, even in the same words. */
export const neverOverlap = (a: StoredEntry, b: StoredEntry): boolean =>
  (a.at < b.at && expiredBy(a, b.at)) || (b.at < a.at && expiredBy(b, a.at));

/** A passing state, such as "in Lisbon this week", must not end a lasting fact, or nothing would be left after it. */
export const onlyInterrupts = (later: StoredEntry, earlier: StoredEntry): boolean =>
  later.expiresAt !== undefined && earlier.expiresAt === undefined && !later.explicit;

/** When a memory expires once it has been said again: the later of the two. What the caller set stands. */
export function renewedExpiry(known: StoredEntry, repeat: StoredEntry): string | undefined {
  if (known.explicit || known.expiresAt === undefined) return known.expiresAt;
  return repeat.expiresAt && [known.expiresAt, repeat.expiresAt].sort()[1];
}
