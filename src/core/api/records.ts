import type { ActionType, Outcome } from "../../extractors/coding/calls.js";
import type { Category, Claim, Entity, LinkType, MemoryType, Role } from "../../extractors/types.js";
import type { MemoryErrorCode } from "../errors.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type Metadata = { [key: string]: Json };

/** A `Date`, or an ISO 8601 string. A string without an offset is read in the scope's time zone. */
export type Time = Date | string;

/** The kinds that a read gives unless it names others. */
export const USUAL_KINDS = ["memory", "message", "summary", "passage"] as const;
export const ENTRY_KINDS = [...USUAL_KINDS, "action"] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** Actions are counted only where there are any. */
export type KindCounts = Record<(typeof USUAL_KINDS)[number], number> & { action?: number };

/** A tool call. The entry's text has its command or path, and the telling lines of its error. */
export interface Action {
  tool: string;
  type: ActionType;
  outcome: Outcome;
}

/** A message or passage that states a memory. */
export interface Source {
  /** Its entry id. */
  id: string;
  at: string;
  threadId?: string;
  messageId?: string;
  documentId?: string;
  /** The entry ids of earlier messages that the memory takes words from, such as the question that this one answers. */
  context?: string[];
}

export interface Link {
  type: LinkType;
  /** The earlier memory. */
  id: string;
}

export interface Entry {
  id: string;
  scope: string;
  kind: EntryKind;
  text: string;
  /** When it was said, ISO 8601. `from`, `to` and `asOf` use it. */
  at: string;
  /** When it was stored. */
  recordedAt: string;
  /** When it happened: a local date at its precision, "2024", "2024-03" or "2024-02-28". */
  eventAt?: string;
  /** When it stops being current, ISO 8601. From then on it is left out of blocks and default reads. */
  expiresAt?: string;
  /** The zone that it was said in, if the message named one. */
  timeZone?: string;
  threadId?: string;
  /** The caller's id for the message. On a memory, that of its first source. */
  messageId?: string;
  role?: Role;
  speaker?: string;
  type?: MemoryType;
  /** What a memory is about. */
  category?: Category;
  title?: string;
  tags?: string[];
  /** From 0 to 1; 0.5 when not set. */
  importance?: number;
  confidence?: number;
  pinned?: boolean;
  /** What a memory asserts. */
  claims?: Claim[];
  sources?: Source[];
  links?: Link[];
  /**
   * When the memory stopped being current. `supersededBy` names its successor, unless that was forgotten. A search
   * also sets both on a message or summary that states such a memory.
   */
  supersededAt?: string;
  supersededBy?: string;
  documentId?: string;
  /** The document's path or address. */
  source?: string;
  /** The headings above a passage, joined by " > ". */
  heading?: string;
  action?: Action;
  metadata?: Metadata;
}

/** `score` runs from 0 to 1 and is comparable across queries. */
export type Hit = Entry & { score: number };

export interface Thread {
  id: string;
  scope: string;
  title?: string;
  messageCount: number;
  startedAt: string;
  lastAt: string;
  compactedAt?: string;
}

export interface Page<Item> {
  items: Item[];
  /** Absent on the last page. */
  cursor?: string;
}

export interface Fault {
  code: MemoryErrorCode;
  message: string;
}

export interface ReceiptItem {
  id: string;
  kind: EntryKind;
  score: number;
  /** What each ranking signal gave. */
  signals?: Record<string, number>;
  /** The main reasons, as a sentence. */
  why?: string;
}

/** Why a hook call gave what it gave. It holds no stored text and no prompt. */
export interface Receipt {
  call: "recall" | "bootstrap" | "enrich";
  scope: string;
  threadId?: string;
  at: string;
  /** False when the call stopped before it searched. */
  ran: boolean;
  reason:
    | "injected"
    | "no-match"
    | "all-cut"
    | "disabled"
    | "origin"
    | "thread-excluded"
    | "greeting"
    | "tool-not-listed"
    | "trivial-result"
    | "fault";
  chosen: (ReceiptItem & { tokens: number; shortened?: boolean })[];
  /** The best of what was left out. */
  cut: (ReceiptItem & {
    reason:
      | "below-floor"
      | "excluded"
      | "disallowed"
      | "already-shown"
      | "live"
      | "superseded"
      | "duplicate"
      | "max-items"
      | "budget";
  })[];
  minScore: number;
  maxTokens: number;
  tokens: number;
  /** Set when the deadline left no time to load the tokenizer, so that `tokens` is an upper bound. */
  tokensAtMost?: boolean;
  durationMs: number;
  /** Whether vectors took part. */
  semantic: boolean;
  /** Whether passages of documents were consulted. */
  documents: boolean;
  faults: Fault[];
}

export interface Pack {
  /** "" when nothing qualifies. */
  text: string;
  tokens: number;
  /** In the block's order, each with the text that the block shows. */
  items: Hit[];
  receipt: Receipt;
}

export interface Connections {
  /** The memory asked for, or the best one on the topic. */
  memory?: Entry;
  entities: (Entity & { memoryIds: string[] })[];
  /** `link` is set when one is stored between it and `memory`, in either direction. */
  related: (Entry & { link?: LinkType; sharedEntities: string[] })[];
  history: Entry[];
  thread?: Thread;
  document?: { id: string; source: string; title?: string };
}

export interface WorkingMemory {
  /** The local date that it was built for. */
  date: string;
  /** The whole briefing as Markdown. */
  text: string;
  sections: { heading: string; content: string; patched: boolean }[];
}
