// The calls that the page needs besides the HTTP API. They change with the page, so no other client may rely on them.

import type { Entry, Pack, Page, Receipt, Thread } from "../../../core/api/records.js";
import type { Category, MemoryType } from "../../../extractors/types.js";
import type { ImportProgress, ImportReport } from "../../importers/types.js";

export interface Access {
  /** The one asked for, or else the one to open first. */
  scope?: string;
  /** The shared scopes that are read along with it. */
  alsoRead: readonly string[];
  maxImportBytes: number;
}

export interface MemoryFilter {
  type?: MemoryType;
  /** Default: the current ones. "all" adds what was replaced or has expired. */
  show?: "pinned" | "all";
}

export interface Subject {
  category: Category;
  newest: Entry[];
  count: number;
  /** Counting stopped at `count`. */
  hasMore: boolean;
}

export interface Dispute {
  earlier: Entry;
  later: Entry;
}

/** A stretch of text, as its start and end. */
export type Mark = [start: number, end: number];

export interface Origin {
  entry: Entry;
  /** The messages and passages that state it, with the sentences that do, and the turns that it takes words from. */
  sources: { entry: Entry; marks: Mark[]; context: Entry[] }[];
  disputes: Dispute[];
}

export type Forgettable = { id: string } | { threadId: string };

export interface ForgetPreview {
  /** The first of the entries that would be deleted or lose sentences, with what each would lose. */
  changes: { entry: Entry; deleted: boolean; marks: Mark[] }[];
  deleted: number;
  trimmed: number;
  /** What would stay, though it has some of the words. */
  mentions: Entry[];
}

export interface Explanation {
  receipt: Receipt;
  /** The entries that the receipt names, less those that were forgotten since. */
  entries: Entry[];
  /** What each signal means. */
  signals: Record<string, string>;
}

export interface LoggedRecall {
  receipt: Receipt;
  /** Only in a log that keeps text. */
  query?: string;
}

export interface Graph {
  nodes: { name: string; category: Category; count: number }[];
  /** Positions in `nodes`, with how many memories name both, and how many conversations. */
  edges: { from: number; to: number; memories: number; threads: number }[];
  /** How many memories were read, newest first, and whether there are older ones. */
  read: number;
  hasMore: boolean;
}

export interface Work {
  handover?: string;
  /** The latest, oldest first. */
  actions: Entry[];
  hasMore: boolean;
}

type Nothing = Record<never, never>;

/** Each is `POST /ui/api/<name>` with a scope, as its arguments and its result. */
export interface ScopeCalls {
  revision: [Nothing, string];
  profile: [Nothing, Pack];
  subjects: [MemoryFilter, Subject[]];
  memories: [MemoryFilter & { query?: string; category?: Category; entity?: string; cursor?: string }, Page<Entry>];
  disputes: [Nothing, Dispute[]];
  settle: [{ earlier: string; later: string; keep: "earlier" | "later" | "both" }, Entry];
  origin: [{ id: string }, Origin];
  preview: [{ target: Forgettable }, ForgetPreview];
  explain: [
    { prompt: string; sensitivity?: "strict" | "balanced" | "loose"; maxTokens?: number },
    Explanation & { text: string },
  ];
  receipts: [Nothing, { isKept: boolean; recalls: (LoggedRecall & Explanation)[] }];
  graph: [Nothing, Graph];
  sessions: [{ cursor?: string }, Page<Thread>];
  work: [{ threadId: string }, Work];
}

export interface StoreCalls {
  access: [{ scope?: string }, Access];
  scopes: [{ query: string }, { names: string[]; total: number }];
}

/** The chunks of the reply to `POST /ui/api/import`, as JSON. */
export type ImportStep = { progress: ImportProgress } | { report: ImportReport };
