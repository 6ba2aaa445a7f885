import { indexTermsOf } from "../extractors/text/terms.js";
import type { StoredAction } from "./actions/action.js";
import type { Entry, EntryKind, Source } from "./api/records.js";
import { attributeWords } from "./claims/reading.js";
import { keysOf } from "./keys.js";
import type { Row } from "./store.js";
import { iso } from "./time.js";

export interface StoredSource extends Source {
  /** Hashes of the sentences that state the memory. The words are not copied, so that cutting them leaves no trace. */
  sentences?: string[];
}

/** What decides a memory's place in the bootstrap block. */
export type Standing = Pick<Entry, "pinned" | "tags" | "type" | "importance">;

/** An entry with the fields that only the library reads. */
export interface StoredEntry extends Entry {
  /** For a message or passage, its position in the thread or document. For the others, the stamp of their storing. */
  seq: number;
  sources?: StoredSource[];
  action?: StoredAction;
  /** The stamp at which it was superseded. */
  supersededStamp?: number;
  /** When it was last said again. */
  confirmedAt?: string;
  /** On an extracted memory, those of its tags that came from the caller. */
  callerTags?: string[];
  /** The caller saved it, so it outlives its sources. */
  explicit?: boolean;
  /** The caller has changed it with `update`, so it is never drawn afresh. */
  edited?: boolean;
  /** Its claims were stated by the caller, an extractor or a model, so a reindex leaves them alone. */
  ownClaims?: boolean;
  /** Standings that `update` ended, oldest first, each with the stamp of its end. */
  earlier?: (Standing & { until: number })[];
  /** On a text that `update` replaced, the memory that it was the text of. */
  wordingOf?: string;
  /** For a summary, the positions of the first and last message that it covers. */
  covers?: [number, number];
}

export const threadGroup = (threadId: string): string => `t:${threadId}`;
export const documentGroup = (documentId: string): string => `d:${documentId}`;

/** The terms that an entry is found by: its text, then its title, heading, attribute and the caller's tags. */
export function indexTerms(entry: StoredEntry): string {
  const tags =
    entry.tags?.includes("auto-extracted") || entry.kind === "summary" || entry.kind === "message"
      ? []
      : (entry.tags ?? []);
  const askedAs = entry.kind === "memory" ? attributeWords(entry) : "";
  const labels = [entry.title, entry.heading, askedAs, ...tags].filter(Boolean);
  return indexTermsOf(labels.length > 0 ? [entry.text, ...labels].join("\n") : entry.text).join(" ");
}

export function toRow(entry: StoredEntry): Row {
  const { id, scope: _scope, kind, text, at, seq, speaker, ...data } = entry;
  const { threadId, documentId, supersededAt, expiresAt } = entry;
  const ends = [supersededAt, expiresAt].flatMap((end) => (end === undefined ? [] : Date.parse(end)));
  return {
    id,
    kind,
    at: Date.parse(at),
    seq,
    group: threadId !== undefined ? threadGroup(threadId) : documentId && documentGroup(documentId),
    speaker,
    until: ends.length > 0 ? Math.min(...ends) : undefined,
    text,
    terms: indexTerms(entry),
    keys: keysOf(entry),
    data: JSON.stringify(data),
  };
}

export function fromRow(scope: string, row: Row): StoredEntry {
  return {
    id: row.id,
    scope,
    kind: row.kind as EntryKind,
    text: row.text,
    at: iso(row.at),
    seq: row.seq,
    ...(row.speaker !== undefined && { speaker: row.speaker }),
    ...JSON.parse(row.data),
  };
}

/** The entry as callers see it: a copy, without internal or unset fields. */
export function toEntry(stored: StoredEntry): Entry {
  const {
    seq,
    supersededStamp,
    confirmedAt,
    explicit,
    callerTags,
    edited,
    ownClaims,
    earlier,
    wordingOf,
    covers,
    sources,
    ...entry
  } = stored;
  const action = entry.action && { ...entry.action, position: undefined, cwd: undefined };
  return JSON.parse(
    JSON.stringify(Object.assign(entry, { action, sources: sources?.map(({ sentences, ...source }) => source) })),
  );
}
