import type { Category, Claim, ExtractLimits, MemoryType } from "../../extractors/types.js";
import type { EntryKind, Metadata, Time } from "./records.js";

/** A message as chat APIs have it. Other fields are ignored. */
export interface Message {
  /** Unique in the thread. Without one, identity is the role, speaker and text, and its repeat number in the call. */
  id?: string | number;
  /** "user" or "assistant". "system", "developer", "tool", "toolResult" and "function" are accepted and not kept. */
  role: string;
  text?: string;
  /** A string, or OpenAI or Anthropic content blocks, of which the text is kept. */
  content?: string | readonly unknown[] | null;
  speaker?: string;
  /** The speaker, where `speaker` is not set. It is no part of the message's identity. */
  name?: string;
  at?: Time;
  timeZone?: string;
  metadata?: Metadata;
}

/** An AI SDK UI message, a Responses item, a Gemini content, or a LangChain or Mastra message. Times may be epoch times. */
export type HostMessage = {
  [Field in
    | "role"
    | "type"
    | "parts"
    | "content"
    | "kwargs"
    | "data"
    | "at"
    | "createdAt"
    | "created_at"
    | "timestamp"]?: unknown;
};

/** Who started the turn. Turns that no person started are neither captured nor given recall. */
export type Origin = "user" | "cron" | "heartbeat" | "worker";

export interface ObserveOptions extends ExtractLimits {
  /** False keeps the messages and draws no facts from them. */
  extract?: boolean;
  /** Also keeps tool calls, as entries of kind "action". Default: false. */
  keepActions?: boolean;
  /** Added to every message, and so to its facts. */
  tags?: string[];
  /** Added to every message's own metadata, which it overrides. Facts inherit their message's. */
  metadata?: Metadata;
}

export interface ObserveInput<Held = Message> extends ObserveOptions {
  threadId: string;
  messages: readonly Held[];
  /** Sets the thread's title. */
  title?: string;
  origin?: Origin;
}

export interface MemoryFields {
  type?: MemoryType;
  /** Its heading in the profile. Default: judged from the text, as English. */
  category?: Category;
  title?: string;
  tags?: string[];
  importance?: number;
  pinned?: boolean;
  /** "2024", "2024-03", "2024-03-28", or a time, of which the local date is kept. */
  eventAt?: Time;
  /** When it stops being current. A date without a time lasts through that local day. Null lifts an expiry. */
  expiresAt?: Time | null;
  metadata?: Metadata;
}

export interface ClaimFields {
  /** What the text asserts, in any language. Default: read from the text, if that is English. */
  claims?: Claim[];
  /** The ids of current memories that this one supersedes, whatever they say. */
  replaces?: string | string[];
}

export interface RememberOptions extends MemoryFields, ClaimFields {
  /** Who "I" is. */
  speaker?: string;
  /** When it was said. Default: now. */
  at?: Time;
}

export interface DigestOptions {
  /** Default: "end". A compaction also ends the thread's live context and renews its bootstrap block. */
  reason?: "end" | "compaction" | "idle";
  /** The host's own summary, stored in place of ours. */
  summary?: string;
  /** Defaults: 2, 50 and 2,000. */
  minTurns?: number;
  minChars?: number;
  maxChars?: number;
  /** The least time between a digest and an "idle" one. Default: 300,000. */
  cooldownMs?: number;
  /** For a `model`: what your application wants kept or left out, added to the library's own instructions. */
  instructions?: string;
  /** For a `model`: the most characters in one request. A longer thread goes in parts. Default: 48,000. */
  maxPromptChars?: number;
}

export type Scalar = string | number | boolean | null;

/** Each name must have the value given, or any one of a list. */
export type MetadataFilter = { [name: string]: Scalar | readonly Scalar[] };

/** Filters on what the caller has labelled entries with. */
export interface LabelFilters {
  /** Entries that have all of these. */
  tags?: string[];
  /** Entries that have at least one of these. */
  anyTags?: string[];
  metadata?: MetadataFilter;
}

export interface ThreadFilter {
  /** The thread's messages and summaries, and the memories that it states. */
  threadId?: string;
}

export interface Filters extends LabelFilters {
  kinds?: EntryKind[];
  types?: MemoryType[];
  speaker?: string;
  /** Inclusive. A date without a time covers that whole local day. */
  from?: Time;
  to?: Time;
  /** What had been said, and still held, at that time. */
  asOf?: Time;
  /** Also gives what has been superseded or has expired. */
  includeSuperseded?: boolean;
}

export interface PageOptions {
  /** Default: 50. */
  limit?: number;
  cursor?: string;
}

export interface SearchOptions extends Filters, ThreadFilter {
  /** Default: 10. */
  limit?: number;
  minScore?: number;
  /** Who "I" and "my" are. */
  askedBy?: string;
  now?: Time;
  /** How long to wait for the embedder before answering from words alone. Default: 5,000. */
  timeoutMs?: number;
}

export interface BlockOptions extends LabelFilters {
  enabled?: boolean;
  /** For the whole block, wrapper included. */
  maxTokens?: number;
  maxItems?: number;
  format?: "markdown" | "plain" | "xml";
  /** Text inside the wrapper, before and after the items. */
  prefix?: string;
  suffix?: string;
  /** Whether each item names where it came from. Default: all but the short facts of a profile or a task. */
  showSources?: boolean;
  /** False leaves out the standing instructions that the scope's own user gave. Pinned and shared ones stay. */
  instructions?: boolean;
  timeoutMs?: number;
  threadId?: string;
  origin?: Origin;
  /** Ids of entries that the model has already seen. */
  exclude?: string[];
  /** Threads that nothing is recalled from. */
  excludeThreads?: string[];
  /** Threads that get no block. */
  disabledThreads?: string[];
}

export interface RecallOptions extends BlockOptions, Filters {
  /** The same as `maxItems`, under the name that `search` uses. */
  limit?: number;
  /** Floors of 0.65, 0.35 (the default) and 0.2. `minScore` overrides it. */
  sensitivity?: "strict" | "balanced" | "loose";
  minScore?: number;
  /** The time or id of the thread's first message that the model still sees. Default: its last compaction. */
  liveFrom?: Time;
  /** In place of `liveFrom`: how many of the thread's last stored messages the model still sees. */
  liveMessages?: number;
  askedBy?: string;
  /** Default: "fallback", which consults documents only when memories and messages are weak. */
  documents?: "fallback" | "always";
  now?: Time;
}

export interface EnrichOptions extends BlockOptions {
  /** The tools whose results are enriched, in place of the usual names; "*" is any. Case, `_` and `-` do not matter. */
  tools?: string[];
  minScore?: number;
  /** Shorter results are left alone. Default: 100. */
  minChars?: number;
}

export interface EnrichInput extends EnrichOptions {
  tool: string;
  args?: unknown;
  /** The tool's result. */
  text: string;
}

export type ForgetTarget =
  | { id: string }
  /** Several matches are only listed, until `confirm` is true or has the ids meant. A partial match goes only by id. */
  | { query: string; confirm?: boolean | string[] }
  | { threadId: string; messageIds?: (string | number)[] }
  | { documentId: string }
  | { speaker: string }
  | { before: Time }
  /** What `list` finds with the same filter, its history, and the facts that were drawn from that alone. */
  | { tags: string[]; metadata?: MetadataFilter }
  | { metadata: MetadataFilter; tags?: string[] }
  /** `purge` also drops the tombstones that block a replay. */
  | { all: true; purge?: boolean };

export interface TimelineOptions extends Omit<Filters, "asOf">, ThreadFilter {
  /** Today and the days before it. Default: 7, unless `from` or `to` is given. */
  lastDays?: number;
  /** "said" (the default) groups by `at`; "event" groups the memories that have an `eventAt` by it. */
  by?: "said" | "event";
  /** Entries over all days. Default: 200. */
  limit?: number;
  now?: Time;
}

export interface WorkingMemoryOptions extends LabelFilters {
  now?: Time;
  /** `content` replaces the section, and null gives it back to the generator; `append` adds below what it holds. */
  patch?: { section: string; content?: string | null; append?: string };
}

export interface DocumentInput {
  text: string;
  /** Its path or address, which is also its identity. Nothing is fetched. */
  source: string;
  title?: string;
  /** "passages" (the default) keeps the text to search; "notes" makes a memory of each list item and paragraph. */
  as?: "passages" | "notes";
  /** Also draws facts from the passages. Default: false. */
  extract?: boolean;
  at?: Time;
  tags?: string[];
  metadata?: Metadata;
}
