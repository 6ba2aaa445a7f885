import type { StoredEntry } from "../core/entries.js";
import type { MemoryError } from "../core/errors.js";
import type { Row, RowFilter, Store } from "../core/store.js";

/** What the stages from the query to the gate are given. */
export interface RankRequest {
  store: Store;
  /** The readable scopes, the handle's own first. */
  scopes: readonly string[];
  /** Everyone who has spoken in them. */
  speakers: readonly string[];
  query: string;
  /** A "prompt" was typed to an assistant and may want no memory at all. A "lookup", the default, always does. */
  mode?: "prompt" | "lookup";
  /** Every result passes it, neighbours of a match included. `kinds` is always set. */
  filter: RowFilter;
  /** How many results are wanted. */
  limit: number;
  /** Epoch milliseconds. */
  now: number;
  timeZone: string;
  askedBy?: string;
  /** The thread's last turns, oldest first, for a prompt that leans on them. */
  recentTurns?: readonly string[];
  /** Entries that the caller will drop. They are returned, beyond `limit`, but are no evidence for any other entry. */
  isExcluded?: (found: { row: Row; entry: StoredEntry }) => boolean;
  /** Absent without an embedder. */
  embed?: {
    id: string;
    /** When to go on without vectors, on the clock of `performance.now()`. */
    until: number;
    /** The unit vector of a text, or undefined if it failed or came late. Never rejects. */
    query(text: string): Promise<Float32Array | undefined>;
  };
  /** Told of a fault that ranking survived, such as a failed vector search. */
  onFault(error: MemoryError): void;
  /** Throws if the call's time is up. A timer cannot fire during processor work, so each stage asks. */
  checkDeadline?(): void;
}
