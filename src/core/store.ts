/**
 * A store keeps rows and finds them; it does not interpret them. Strings are well-formed Unicode without NUL, and are
 * compared exactly. A scope has at most 256 UTF-16 code units; an id, group, speaker or key 512. Numbers are safe
 * integers and may be negative. An optional field that was not set comes back undefined, never null.
 */
export interface Row {
  /** Printable ASCII, unique in the scope. */
  id: string;
  kind: string;
  /** Epoch milliseconds. */
  at: number;
  /** The position in the group, and the order of rows with the same `at`. */
  seq: number;
  /** The thread or document that the row belongs to. */
  group?: string;
  speaker?: string;
  /** When the row stopped being current. */
  until?: number;
  /** When background work on the row is due. */
  due?: number;
  /** What an embedder reads. A row whose text is "" is never embedded. */
  text: string;
  /**
   * The search terms, in order and with repeats, joined by single spaces; "" for none. A term has 1 to 64 UTF-16 code
   * units: lower-case ASCII letters, digits, `_` and non-ASCII characters.
   */
  terms: string;
  /** Distinct labels to look the row up by. */
  keys: string[];
  /** Opaque JSON. */
  data: string;
}

/** Every condition that is set must hold. An empty list of alternatives matches nothing. */
export interface RowFilter {
  kinds?: readonly string[];
  /** Bounds on `at`, both inclusive. */
  from?: number;
  to?: number;
  speaker?: string;
  /** The row has at least one key from each inner list. */
  keys?: readonly (readonly string[])[];
  /** The row has no `until`, or a later one than this. */
  currentAt?: number;
  /** The row has no group, or none of these. */
  excludeGroups?: readonly string[];
}

/** A group's rows with `seq` between the bounds, both inclusive. */
export interface Span {
  group: string;
  from?: number;
  to?: number;
}

/** Core always narrows by `ids`, `spans`, `keys` (the first list is the most selective) or `kinds`: index those. */
export interface RowQuery extends RowFilter {
  scope: string;
  ids?: readonly string[];
  /** The row lies in at least one of these. */
  spans?: readonly Span[];
  maxSeq?: number;
  /** "oldest" sorts by (at, seq, id) and "newest" the other way; "position" sorts by (seq, id). Default: "oldest". */
  order?: "oldest" | "newest" | "position";
  /** Only rows that come after this one in that order. */
  after?: Pick<Row, "at" | "seq" | "id">;
  offset?: number;
  /** Default: no limit. */
  limit?: number;
}

export interface Changes {
  /** First deletes all that the store holds of the scope. */
  clear?: boolean;
  delete?: readonly string[];
  /** Inserts or replaces by id; no id is given twice or also deleted. A vector stays only if the text is unchanged. */
  put?: readonly Row[];
  /** What is deleted or overwritten must also leave files and caches, as far as the engine allows. */
  scrub?: boolean;
  /** A hint: this is one of several commits that scrub about so many rows in all. Scrubbing indexes may wait for the last. */
  series?: { rows: number; last: boolean };
}

export interface Matches {
  /**
   * Every row that passes the filter and has one of the terms, in any order. When there are more than `limit`, that
   * many of them: those with the most and the rarest terms.
   */
  rows: Row[];
  /** For each term asked, how many rows of the scope have it. This and the totals ignore the filter. */
  frequencies: number[];
  /** The scope's rows that have terms, and how many terms they have together, repeats included. */
  rowCount: number;
  termCount: number;
}

/** Rows whose `due` has come, or rows that have text but no vector from this embedder. */
export type Work = { kind: "due" } | { kind: "embed"; embedder: string };

export interface StoreStatus {
  /** The engine and its driver, for people to read. */
  name: string;
  formatVersion: number;
  /** Counts by `kind`, over all scopes. */
  rows: Record<string, number>;
  /** Counts by embedder id, over all scopes. */
  vectors: Record<string, number>;
  /** How vectors are searched, such as "exact" or "hnsw". "none" means that the store cannot keep them. */
  vectorSearch: string;
  /** What is degraded, each with its remedy. */
  notes: string[];
}

/**
 * Opens on first use; a call that fails, opening included, does not spoil the next one. Failures reject with a
 * `MemoryError`. Several processes may share the data, and each read sees every commit that has resolved.
 */
export interface Store {
  /**
   * Answers one or more queries, in one round trip where the engine allows. `revision` is that of the first query's
   * scope, taken no later than the rows: "" if the scope has no rows, else a token that no other commit gives it.
   */
  read(queries: readonly RowQuery[]): Promise<{ revision: string; results: Row[][] }>;
  /** Applies all changes, durably, or none. Gives false if the scope's revision is not the expected one. */
  commit(scope: string, changes: Changes, expectedRevision: string): Promise<boolean>;
  /** Finds rows by their terms. `terms` are distinct, at most 256, and may be none. */
  match(scope: string, request: { terms: readonly string[]; filter: RowFilter; limit: number }): Promise<Matches>;
  /** The rows that pass the filter and are closest by cosine, best first, among this embedder's vectors of that size. */
  nearest(
    scope: string,
    request: { embedder: string; vector: Float32Array; filter: RowFilter; limit: number },
  ): Promise<{ row: Row; similarity: number }[]>;
  /**
   * Claims rows from any scope, so that no other caller gets them before `until`. For "due" it moves the row's `due`.
   * For "embed" the claim binds only callers with the same embedder, and ends when the text changes. No revision moves.
   */
  lease(work: Work, request: { now: number; until: number; limit: number }): Promise<{ scope: string; row: Row }[]>;
  /** How many rows await the work. For "embed", claimed rows count too. */
  pending(work: Work, now: number): Promise<number>;
  /**
   * Ends the claims on these rows, and gives each its vector (finite, of length 1) in place of any other. Without a
   * vector it only ends the claim. A row that is gone or no longer has that text is skipped. No revision moves.
   */
  putVectors(
    scope: string,
    embedder: string,
    vectors: readonly { id: string; text: string; vector?: Float32Array }[],
  ): Promise<void>;
  /** Rebuilds the store's own derived indexes from its rows, if it has any that can be damaged. */
  rebuild?(): Promise<void>;
  /** Where scrubbed text may still be, such as in a log that a reader keeps open, and when it will go. */
  unscrubbed?(): Promise<string | undefined>;
  /** The scopes that have rows, in any order. It may leave out those that do not start with `prefix`. */
  scopes(options?: { prefix?: string }): Promise<string[]>;
  status(): Promise<StoreStatus>;
  /** Idempotent. Releases only what the store opened itself. */
  close(): Promise<void>;
}
