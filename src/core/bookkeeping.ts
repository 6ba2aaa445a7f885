import { ANALYSER_ID } from "../extractors/text/terms.js";
import type { Thread } from "./api/records.js";
import { hash } from "./ids.js";
import type { Row } from "./store.js";
import { iso } from "./time.js";
import type { Checkpoint } from "./write/transcript.js";

/** What is known of a scope as a whole. */
export interface ScopeState {
  /** What made its terms and keys. */
  analyser: string;
  /** A reindex that is under way: its analyser, and the last entry that is done. */
  reindexing?: { analyser: string; after?: Pick<Row, "at" | "seq" | "id"> };
  /** When the latest ending was said. Only an import from before then needs to look for endings. */
  lastEndingAt?: string;
  speakers: string[];
  hasDocuments?: boolean;
  /** A memory has been superseded or challenged. Until then reads need not look for that. */
  hasRevisions?: boolean;
}

export interface ThreadState {
  id: string;
  title?: string;
  timeZone: string;
  messageCount: number;
  startedAt: number;
  lastAt: number;
  nextSeq: number;
  /** The first position that no summary covers, and when the oldest message from there on was recorded. */
  undigestedSeq: number;
  undigestedSince?: number;
  digestedAt?: number;
  digestDue?: number;
  /** The first position after the last compaction. */
  liveSeq: number;
  compactedAt?: number;
  /** The stamp of the thread's start or last compaction. */
  epoch: number;
  checkpoint?: Checkpoint;
}

export interface DocumentState {
  id: string;
  /** A hash of all that was given, to tell an unchanged document. */
  fingerprint: string;
  passages: number;
}

/** The caller's changes to the briefing. */
export interface Patches {
  sections: { heading: string; content?: string; appended?: string }[];
}

export const STATE_ID = "state";
export const PATCHES_ID = "patches";
export const threadRowId = (threadId: string): string => `thread_${hash(threadId)}`;

/** A row that holds data and is not searched. */
export function dataRow(kind: string, id: string, data: unknown): Row {
  return { id, kind, at: 0, seq: 0, text: "", terms: "", keys: [], data: JSON.stringify(data) };
}

export function dataOf<Data>(row: Row | undefined): Data | undefined {
  return row && JSON.parse(row.data);
}

export const stateOf = (row: Row | undefined): ScopeState =>
  dataOf<ScopeState>(row) ?? { analyser: ANALYSER_ID, speakers: [] };

export const stateRow = (state: ScopeState): Row => dataRow("state", STATE_ID, state);
export const patchesRow = (patches: Patches): Row => dataRow("patches", PATCHES_ID, patches);
export const documentRow = (document: DocumentState): Row => dataRow("document", document.id, document);

export function threadRow(thread: ThreadState): Row {
  return { ...dataRow("thread", threadRowId(thread.id), thread), at: thread.lastAt, due: thread.digestDue };
}

export function newThread(id: string, at: number, timeZone: string, epoch: number): ThreadState {
  return { id, timeZone, messageCount: 0, startedAt: at, lastAt: at, nextSeq: 0, undigestedSeq: 0, liveSeq: 0, epoch };
}

export function toThread(scope: string, row: Row): Thread {
  const { id, title, messageCount, startedAt, lastAt, compactedAt }: ThreadState = JSON.parse(row.data);
  const thread = { id, scope, ...(title && { title }), messageCount, startedAt: iso(startedAt), lastAt: iso(lastAt) };
  return compactedAt === undefined ? thread : { ...thread, compactedAt: iso(compactedAt) };
}
