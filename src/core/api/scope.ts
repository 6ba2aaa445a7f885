import type {
  BlockOptions,
  ClaimFields,
  DigestOptions,
  DocumentInput,
  EnrichInput,
  Filters,
  ForgetTarget,
  HostMessage,
  LabelFilters,
  MemoryFields,
  Message,
  ObserveInput,
  PageOptions,
  RecallOptions,
  RememberOptions,
  SearchOptions,
  ThreadFilter,
  TimelineOptions,
  WorkingMemoryOptions,
} from "./inputs.js";
import type { Connections, Entry, Hit, KindCounts, Pack, Page, Thread, WorkingMemory } from "./records.js";

export interface ObserveResult {
  /** New and edited messages. Replays do not count. */
  stored: number;
  /** New tool calls, with `keepActions`. */
  actions?: number;
  /** The memories that this call created. */
  memories: Entry[];
}

export interface RememberResult {
  /** "superseded" means that it replaced an earlier memory. */
  status: "created" | "duplicate" | "superseded";
  memory: Entry;
}

export interface DigestResult {
  status: "created" | "skipped";
  reason?: "nothing-new" | "too-short" | "trivial" | "cooldown";
  summary?: Entry;
  /** What the language model added, if there is one. */
  memories: Entry[];
}

export interface ForgetResult {
  status: "forgotten" | "confirm" | "not-found";
  /** Entries deleted, in all and by kind. */
  forgotten: number;
  byKind: KindCounts;
  /** Entries that lost a sentence and stay. The patches of the working memory count as one. */
  trimmed: number;
  /** With the status "confirm", what a query matched. Otherwise what is left that still has some of the words. */
  candidates: Hit[];
  /** How many more candidates there are than are listed. */
  omitted?: number;
  /** No entry holds the whole query. The candidates hold a part of it, and go only by their ids. */
  partial?: boolean;
  /** What else is left, or would go, for people to read. */
  notes?: string[];
}

export interface DocumentResult {
  status: "created" | "replaced" | "unchanged";
  documentId: string;
  passages: number;
  /** The memories that this call created. */
  memories: Entry[];
}

export interface ImportResult {
  imported: number;
  /** Records that were there already, or that were forgotten. */
  skipped: number;
  problems: { line: number; message: string }[];
}

export interface ThreadMessages {
  /** Absent when there is no such thread. */
  thread?: Thread;
  messages: Entry[];
  /** How many messages come before these. */
  offset: number;
  total: number;
  hasMore: boolean;
}

/**
 * One user's or group's memory. `recall`, `bootstrap` and `enrich` never reject and never write: a fault is named in
 * the receipt. Every other call rejects with a `MemoryError`.
 */
export interface Scope {
  readonly name: string;

  /** Keeps the messages and draws facts from them. The same message again is ignored; new text is an edit. */
  observe(input: ObserveInput<Message | HostMessage>): Promise<ObserveResult>;
  remember(text: string, options?: RememberOptions): Promise<RememberResult>;
  /** Summarizes what the thread has gained since its last digest. */
  digest(threadId: string, options?: DigestOptions): Promise<DigestResult>;
  /** Adding a changed document replaces its passages. */
  addDocument(input: DocumentInput): Promise<DocumentResult>;
  /** Changes a memory and keeps its id. With new text, the old text goes to its history. */
  update(id: string, changes: MemoryFields & ClaimFields & { text?: string }): Promise<Entry>;
  forget(target: ForgetTarget): Promise<ForgetResult>;

  /** The block for the next prompt. */
  recall(prompt: string, options?: RecallOptions): Promise<Pack>;
  /** The block for the start of a thread. With a `threadId` it stays the same until a compaction or a `forget`. */
  bootstrap(options?: BlockOptions): Promise<Pack>;
  /** The block to append to a tool's result. */
  enrich(input: EnrichInput): Promise<Pack>;

  search(query: string, options?: SearchOptions): Promise<Hit[]>;
  get(id: string): Promise<Entry | undefined>;
  /** Newest first. */
  list(options?: Filters & ThreadFilter & PageOptions): Promise<Page<Entry>>;
  /** Every version of a memory, oldest first. */
  history(id: string): Promise<Entry[]>;
  /** Newest day first: memories, summaries and each document's first passage, unless `kinds` says otherwise. */
  timeline(options?: TimelineOptions): Promise<{ date: string; entries: Entry[] }[]>;
  /** A string is taken as an id if there is such an entry, and else as a topic. */
  connections(
    target: string | { id: string } | { topic: string },
    options?: LabelFilters & { limit?: number },
  ): Promise<Connections>;
  /** Today's briefing. With a `patch`, stores that first. */
  workingMemory(options?: WorkingMemoryOptions): Promise<WorkingMemory>;

  readonly threads: {
    /** The most recently active first. */
    list(options?: PageOptions): Promise<Page<Thread>>;
    search(
      query: string,
      options?: LabelFilters & { limit?: number },
    ): Promise<(Thread & { score: number; snippets: Hit[] })[]>;
    /** Messages in order, 50 at a time by default. `around`, a message's or a memory's id, centres the page on it. */
    fetch(threadId: string, options?: { offset?: number; around?: string; limit?: number }): Promise<ThreadMessages>;
  };

  /** Chunks that each end in a newline. "jsonl" (the default) is what `import` reads. */
  export(options?: { format?: "jsonl" | "markdown" }): AsyncIterable<string>;
  /** Takes an export whole, or in chunks that may be cut anywhere. Importing twice adds nothing. */
  import(jsonl: string | Iterable<string> | AsyncIterable<string>): Promise<ImportResult>;
}
