import type { Extractor } from "../../extractors/types.js";
import type { MemoryError } from "../errors.js";
import type { Embedder, LanguageModel } from "../ports.js";
import type { Store } from "../store.js";
import type { BlockOptions, DigestOptions, EnrichOptions, ObserveOptions, RecallOptions } from "./inputs.js";
import type { Entry, Hit, KindCounts, Receipt } from "./records.js";
import type { Scope } from "./scope.js";

export interface Defaults {
  observe?: ObserveOptions;
  digest?: Omit<DigestOptions, "reason" | "summary"> & {
    /** False leaves all digests to the host. */
    automatic?: boolean;
    /** An open thread is digested after this long without a message. Default: 30 minutes. */
    idleMs?: number;
    /** A thread that never goes idle is digested this often. Default: one hour. */
    intervalMs?: number;
  };
  recall?: RecallOptions;
  bootstrap?: BlockOptions;
  enrich?: EnrichOptions;
}

/** How many days after it was said an entry is deleted. Default: never. Documents' passages are always kept. */
export interface Retention {
  /** For messages, summaries and actions. The facts that were drawn from them stay. */
  messageDays?: number;
  /** For memories that are not pinned, from when they were last said. */
  memoryDays?: number;
}

export interface MemoryOptions {
  store: Store;
  embedder?: Embedder;
  /** Used by `digest` alone. */
  model?: LanguageModel;
  /** Replaces `defaultExtractors`. */
  extractors?: readonly Extractor[];
  /** Default: o200k_base. */
  countTokens?: (text: string) => number;
  /** An IANA name. Default: "UTC". */
  timeZone?: string;
  clock?: () => Date | number;
  /** False runs embedding and idle digests only in `flush`. */
  background?: boolean;
  /** False stores secrets as they are; a function replaces `redactSecrets`. */
  redact?: boolean | ((text: string) => string);
  /** Metadata names. Memories whose values differ under one of them never merge or replace each other. */
  partitionBy?: readonly string[];
  retention?: Retention;
  defaults?: Defaults;
}

export interface ScopeOptions {
  /** Scopes that are read too, and never written. */
  alsoRead?: readonly string[];
  timeZone?: string;
}

export interface MemoryEvents {
  /** After every `recall`, `bootstrap` and `enrich`. */
  recall: [receipt: Receipt, block: { query: string; items: Hit[] }];
  /** A memory or summary was stored or changed. */
  memory: [memory: Entry];
  forget: [event: { scope: string; ids: string[] }];
  /** A fault that no rejected call reported. */
  error: [error: MemoryError];
}

export interface MemoryStatus {
  store: string;
  formatVersion: number;
  entries: KindCounts;
  threads: number;
  vectorSearch: string;
  /** `pending` entries have no vector from this embedder yet. */
  embedder?: { id: string; embedded: number; pending: number };
  /** Set while scopes that another version indexed wait to be indexed again. */
  reindexing?: { scopes: number };
  /** What is degraded, each with its remedy. */
  notes: string[];
}

export interface Memory {
  /** Throws on a bad name. Handles are cheap, and those with the same name share all state. */
  scope(name: string, options?: ScopeOptions): Scope;
  on<Name extends keyof MemoryEvents>(event: Name, listener: (...args: MemoryEvents[Name]) => unknown): Memory;
  off<Name extends keyof MemoryEvents>(event: Name, listener: (...args: MemoryEvents[Name]) => unknown): Memory;
  /** Does the background work that is due, and says how much is left. Default deadline: none. */
  flush(options?: { timeoutMs?: number }): Promise<{ pending: number }>;
  /**
   * Rebuilds claims, search terms and the store's indexes from the records. Safe to interrupt and repeat. With
   * `extract` it also draws the facts of stored messages afresh, and counts the memories that it added and removed.
   */
  reindex(options?: { extract?: boolean }): Promise<{ entries: number; added?: number; removed?: number }>;
  /** The names of the scopes that hold anything, sorted. */
  scopes(options?: { prefix?: string }): Promise<string[]>;
  status(): Promise<MemoryStatus>;
  /** Idempotent. Waits for writes in flight, stops background work and closes the store. */
  close(): Promise<void>;
}
