import {
  dataOf,
  dataRow,
  documentRow,
  newThread,
  PATCHES_ID,
  type Patches,
  patchesRow,
  type ThreadState,
  threadRow,
  threadRowId,
} from "../bookkeeping.js";
import { documentGroup, type StoredEntry, threadGroup } from "../entries.js";
import { rewritePatches } from "../forget/patches.js";
import { isNoteId } from "../ids.js";
import { key } from "../keys.js";
import type { Row } from "../store.js";
import { stamp } from "../time.js";
import { type Tombstone, tombstoneId, withoutForgotten } from "../tombstones.js";
import { cleanFields, redacted } from "../write/clean.js";
import type { Draft } from "../write/draft.js";
import { sameHeading } from "../write/patch.js";
import { setClaims } from "../write/stated.js";
import type { ExportRecord } from "./format.js";

type Value<Name> = Extract<ExportRecord, { record: Name }>["value"];
type Rows = Map<string, Row>;

function put(draft: Draft, rows: Rows, row: Row): true {
  draft.put(row);
  rows.set(row.id, row);
  return true;
}

/** The rows, and the tombstones of the rows, that decide whether a record is restored. */
function rowIdsOf(item: ExportRecord): string[] {
  const withTombstone = (id: string): string[] => [id, tombstoneId(id)];
  if (item.record === "end") return [];
  if (item.record === "tombstone") return [item.value.id];
  if (item.record === "patches") return withTombstone(PATCHES_ID);
  if (item.record === "thread") return withTombstone(threadRowId(item.value.id));
  if (item.record === "document") return withTombstone(item.value.id);
  const { id, threadId, documentId, sources = [] } = item.value;
  return [
    ...withTombstone(id),
    ...(threadId === undefined ? [] : [threadRowId(threadId)]),
    ...(documentId === undefined ? [] : [tombstoneId(documentId)]),
    ...sources.map((source) => tombstoneId(source.id)),
  ];
}

/** Counts a message into its thread. It moves to the end if the scope has another message in its place. */
function joinThread(draft: Draft, rows: Rows, message: StoredEntry, taken: ReadonlySet<string>): void {
  const { threadId = "" } = message;
  const at = Date.parse(message.at);
  const thread =
    dataOf<ThreadState>(rows.get(threadRowId(threadId))) ?? newThread(threadId, at, draft.context.timeZone, stamp());
  if (taken.has(`${threadGroup(threadId)}\0${message.seq}`)) message.seq = thread.nextSeq;
  thread.nextSeq = Math.max(thread.nextSeq, message.seq + 1);
  thread.messageCount++;
  thread.startedAt = Math.min(thread.startedAt, at);
  thread.lastAt = Math.max(thread.lastAt, at);
  put(draft, rows, threadRow(thread));
}

/** What the scope has not forgotten of an entry's text. */
function remainder(rows: Rows, { id, kind, documentId = "", sources = [] }: Value<"entry">, text: string): string {
  const without = (part: string, of: string): string => withoutForgotten(part, rows.get(tombstoneId(of)));
  if (kind === "passage") return without(without(text, id), documentId);
  if (kind !== "memory") return without(text, id);
  // A memory keeps its id through `update`, so its tombstone holds for every wording. Another copy of the scope gave
  // it another id, but the same sources.
  const isGone = (source: string): boolean =>
    isNoteId(source) ? rows.has(tombstoneId(source)) : without(text, source) === "";
  return rows.has(tombstoneId(id)) || (sources.length > 0 && sources.every((source) => isGone(source.id))) ? "" : text;
}

function restoreEntry(draft: Draft, rows: Rows, value: Value<"entry">, taken: ReadonlySet<string>): boolean {
  const { context } = draft;
  // Wrappers left the text when it was first stored. Whether secrets did depends on that memory's settings.
  const clean = (text: string): string => redacted(context.runtime, text);
  const text = rows.has(value.id) ? "" : remainder(rows, value, clean(value.text));
  if (text === "") return false;
  const { title, tags, metadata, source, heading, callerTags, earlier } = value;
  const entry: StoredEntry = {
    ...value,
    ...cleanFields(context, { title, tags, metadata }),
    callerTags: callerTags?.map(clean),
    earlier: earlier?.map((standing) => ({ ...standing, tags: standing.tags?.map(clean) })),
    source: source && clean(source),
    heading: heading && clean(heading),
    text,
    scope: context.name,
  };
  if (entry.kind === "message") joinThread(draft, rows, entry, taken);
  if (entry.kind === "memory") setClaims(draft, entry, entry.ownClaims ? entry.claims : undefined);
  draft.save(entry);
  rows.set(entry.id, dataRow(entry.kind, entry.id, {}));
  return true;
}

function restorePatches(draft: Draft, rows: Rows, value: Value<"patches">): boolean {
  const { sections } = dataOf<Patches>(rows.get(PATCHES_ID)) ?? { sections: [] };
  const tombstone = rows.get(tombstoneId(PATCHES_ID));
  const cleaned = rewritePatches(value, (text) => withoutForgotten(redacted(draft.context.runtime, text), tombstone));
  const added = cleaned.sections.filter(
    ({ heading }) => !sections.some((known) => sameHeading(known.heading, heading)),
  );
  const isNews = added.length > 0 || (value.sections.length === 0 && !rows.has(PATCHES_ID));
  return isNews && put(draft, rows, patchesRow({ sections: [...sections, ...added] }));
}

function restoreThread(draft: Draft, rows: Rows, thread: Value<"thread">): boolean {
  const id = threadRowId(thread.id);
  const title = thread.title && redacted(draft.context.runtime, thread.title);
  // Its messages are counted as they arrive. If it was forgotten here, only a message that was not brings it back.
  return (
    !rows.has(id) && !rows.has(tombstoneId(id)) && put(draft, rows, threadRow({ ...thread, title, messageCount: 0 }))
  );
}

/** The record of a document that was forgotten here would make `addDocument` take it for unchanged, and store nothing. */
async function restoreDocument(draft: Draft, rows: Rows, document: Value<"document">): Promise<boolean> {
  const { id } = document;
  if (rows.has(id)) return false;
  const isStated = ({ documentId, sources = [] }: StoredEntry): boolean =>
    documentId === id || sources.some((source) => source.documentId === id);
  const queries = [
    { kinds: ["passage"], spans: [{ group: documentGroup(id) }], limit: 1 },
    { kinds: ["memory"], keys: [[key.from(id)]], limit: 1 },
  ];
  const isKnown =
    rows.has(tombstoneId(id)) || [...draft.saved].some(isStated) || (await draft.readAll(queries)).flat().length > 0;
  return isKnown && put(draft, rows, documentRow(document));
}

function restoreRecord(
  draft: Draft,
  rows: Rows,
  item: ExportRecord,
  taken: ReadonlySet<string>,
): boolean | Promise<boolean> {
  switch (item.record) {
    case "entry":
      return restoreEntry(draft, rows, item.value, taken);
    case "patches":
      return restorePatches(draft, rows, item.value);
    case "thread":
      return restoreThread(draft, rows, item.value);
    case "document":
      return restoreDocument(draft, rows, item.value);
    case "tombstone": {
      const { id, ...tombstone } = item.value;
      return !rows.has(id) && put(draft, rows, dataRow("tombstone", id, tombstone satisfies Tombstone));
    }
    case "end":
      return false;
  }
}

/** Drafts the exported records that the scope lacks and has not forgotten, and gives their number. */
export async function restore(draft: Draft, records: readonly ExportRecord[]): Promise<number> {
  const rows = await draft.rowsById(records.flatMap(rowIdsOf));
  const spans = records.flatMap(({ record, value }) =>
    record === "entry" && value.kind === "message" && !rows.has(value.id)
      ? [{ group: threadGroup(value.threadId ?? ""), from: value.seq, to: value.seq }]
      : [],
  );
  const [occupants = []] = await draft.read({ kinds: ["message"], spans });
  const taken = new Set(occupants.map(({ group, seq }) => `${group}\0${seq}`));
  let restored = 0;
  for (const item of records) if (await restoreRecord(draft, rows, item, taken)) restored++;
  return restored;
}
