import { cutFromSummary } from "../../extractors/text/restating.js";
import type { ForgetTarget } from "../api/inputs.js";
import { ENTRY_KINDS } from "../api/records.js";
import type { ForgetResult } from "../api/scope.js";
import { threadRowId } from "../bookkeeping.js";
import { documentGroup, fromRow, type StoredSource, threadGroup } from "../entries.js";
import { messageEntryId } from "../ids.js";
import { key } from "../keys.js";
import { pagesOf } from "../reading.js";
import { type ScopeContext, visitKey } from "../runtime.js";
import type { Row } from "../store.js";
import { iso, toEpoch } from "../time.js";
import { type Mark, tombstoneId, tombstoneRow } from "../tombstones.js";
import type { Draft } from "../write/draft.js";
import { summariesOf, trim } from "../write/retract.js";
import { transact } from "../write/transact.js";
import { dropSources } from "../write/versions.js";
import { forgetEntries, forgetMemory } from "./entries.js";
import { Erasure, forgetResult, notesOf } from "./erasure.js";
import { patchSentences } from "./patches.js";

/** A query is turned into ids by the read path before it gets here. */
export type ResolvedTarget = Exclude<ForgetTarget, { query: string } | { id: string }> | { ids: readonly string[] };

async function forgetIds(erasure: Erasure, ids: readonly string[]): Promise<void> {
  const entries = await erasure.draft.load(ids);
  for (const memory of entries.filter(({ kind }) => kind === "memory")) {
    if (!erasure.draft.isRemoved(memory.id)) await forgetMemory(erasure, memory);
  }
  await forgetEntries(
    erasure,
    entries.filter(({ id }) => !erasure.draft.isRemoved(id)),
  );
}

/** Forgets a thread or a document, and the memories that only it states. */
async function forgetGroup(erasure: Erasure, id: string, group: string, rowId: string): Promise<void> {
  const { draft } = erasure;
  const entries = await draft.find({ kinds: ["message", "summary", "passage"], spans: [{ group }] });
  const isGone = ({ threadId, documentId }: StoredSource): boolean => (threadId ?? documentId) === id;
  await forgetEntries(erasure, entries, dropSources(draft, await draft.memoriesWith([key.from(id)]), isGone));
  if ((await draft.rowsById([rowId])).size > 0) draft.remove(rowId);
}

async function forgetSpeaker(erasure: Erasure, speaker: string): Promise<void> {
  const { draft } = erasure;
  const entries = await draft.find({ speaker });
  await forgetEntries(erasure, entries);
  const threads = entries.flatMap(({ threadId }) => threadId ?? []);
  for (const summary of await summariesOf(draft, threads)) {
    const rest = cutFromSummary(summary.text, (_, label) => label === speaker);
    erasure.noteTrims(trim(draft, summary, rest));
  }
  draft.state.speakers = draft.state.speakers.filter((name) => name !== speaker);
}

async function forgetBefore(erasure: Erasure, before: number): Promise<void> {
  const { draft } = erasure;
  const cutoff = iso(before);
  const entries = await draft.find({ to: before - 1 });
  // A memory that was said again since then dates from that time instead.
  const renewed = new Set(entries.filter(({ confirmedAt = "" }) => confirmedAt >= cutoff));
  for (const memory of renewed) {
    const since = (memory.sources ?? []).map(({ at }) => at).filter((at) => at >= cutoff);
    memory.at = [...since, memory.confirmedAt ?? cutoff].sort()[0] ?? cutoff;
    draft.save(memory);
  }
  const old = entries.filter((entry) => !renewed.has(entry));
  for (const { documentId } of old.filter(({ kind }) => kind === "passage")) {
    if (documentId === undefined) continue;
    erasure.releasedDocuments.add(documentId);
    draft.remove(documentId);
  }
  await forgetEntries(erasure, old);
}

/** Pages through the scope and keeps only ids and hashes, so that it works on a scope of any size. */
async function forgetAll(draft: Draft, purge: boolean): Promise<{ result: ForgetResult; ids: string[] }> {
  const read = async (query: Parameters<Draft["find"]>[0]): Promise<Row[]> => (await draft.read(query))[0] ?? [];
  const tombstones = new Map<string, Row>();
  const leave = (mark: Mark): void => {
    tombstones.set(tombstoneId(mark.id), tombstoneRow(mark, tombstones.get(tombstoneId(mark.id))));
  };
  if (!purge) {
    for await (const rows of pagesOf(read, { kinds: ["tombstone"] }))
      for (const row of rows) tombstones.set(row.id, row);
    for await (const rows of pagesOf(read, { kinds: ["thread", "patches"] })) {
      for (const { id, kind, data } of rows)
        leave({ id, sentences: kind === "patches" ? patchSentences(JSON.parse(data)) : [] });
    }
  }
  const deleted: { id: string; kind: string }[] = [];
  for await (const rows of pagesOf(read, { kinds: ENTRY_KINDS })) {
    for (const row of rows) {
      deleted.push({ id: row.id, kind: row.kind });
      if (purge) continue;
      leave({ id: row.id, text: row.text });
      if (row.kind === "memory") for (const id of notesOf(fromRow(draft.context.name, row))) leave({ id });
    }
  }
  for (const row of tombstones.values()) draft.put(row);
  draft.clear = true;
  draft.scrub = true;
  return { result: forgetResult(deleted), ids: deleted.map(({ id }) => id) };
}

async function erase(erasure: Erasure, target: Exclude<ResolvedTarget, { all: true }>): Promise<void> {
  if ("ids" in target) return forgetIds(erasure, target.ids);
  if ("speaker" in target) return forgetSpeaker(erasure, target.speaker);
  if ("before" in target) return forgetBefore(erasure, toEpoch(target.before, erasure.draft.context.timeZone));
  if ("documentId" in target) {
    const { documentId } = target;
    if (!documentId.startsWith("doc_")) return;
    erasure.releasedDocuments.add(documentId);
    return forgetGroup(erasure, documentId, documentGroup(documentId), documentId);
  }
  const { threadId, messageIds } = target;
  if (!messageIds) return forgetGroup(erasure, threadId, threadGroup(threadId), threadRowId(threadId));
  // Messages that came without an id are named by their entry's.
  const named = await erasure.draft.load(messageIds.map(String).flatMap((id) => [messageEntryId(threadId, id), id]));
  const messages = named.filter((entry) => entry.kind === "message" && entry.threadId === threadId);
  return forgetEntries(erasure, messages);
}

export async function forget(context: ScopeContext, target: ResolvedTarget): Promise<ForgetResult> {
  const { result, ids } = await transact(context, async (draft) => {
    if ("all" in target) return forgetAll(draft, target.purge ?? false);
    const erasure = new Erasure(draft);
    await erase(erasure, target);
    return erasure.finish();
  });
  // A thread that is gone starts afresh if its id is used again.
  const { visits } = context.runtime;
  if ("threadId" in target && !target.messageIds) visits.delete(visitKey(context, target.threadId));
  if ("all" in target)
    for (const name of visits.keys()) if (name.startsWith(visitKey(context, ""))) visits.delete(name);
  if (result.status === "forgotten") context.runtime.events.announce("forget", { scope: context.name, ids });
  return result;
}
