import { cutFromSummary, cutSentences, lostSentences } from "../../extractors/text/restating.js";
import { untilStable } from "../../extractors/text/spans.js";
import { ENTRY_KINDS } from "../api/records.js";
import { STATE_ID, type ThreadState, threadRow } from "../bookkeeping.js";
import { fromRow, type StoredEntry, type StoredSource } from "../entries.js";
import type { Query } from "../reading.js";
import { iso } from "../time.js";
import { trim } from "../write/retract.js";
import { dropSources } from "../write/versions.js";
import { forgetEntries, forgetMemory, forgetStated } from "./entries.js";
import { type Erasure, notesOf } from "./erasure.js";
import { cutPatches, patchSentences } from "./patches.js";
import { type Phrase, sentencesWith } from "./phrase.js";
import { STEP_WEIGHT } from "./plan.js";

/** A part of a `forget`, as plain data. It skips ids that are gone. */
export type Task = { ids: string[] } & (
  | { do: "delete"; before?: number; release?: string }
  /** Deletes entries, and lets their documents be added again. `keepFacts` spares what was drawn from them. */
  | { do: "remove"; keepFacts?: boolean }
  /** Cuts a memory out of these entries, and with `last` deletes it. */
  | { do: "memory"; memory: string; literal?: boolean; last?: boolean }
  /** Takes a thread or document from these memories' sources. */
  | { do: "unsource"; origin: string; release?: string }
  /** Deletes the row of a thread or document that has no entries left. */
  | { do: "close"; group: string }
  | { do: "speaker"; speaker: string }
  | { do: "phrase"; phrase: Phrase; query: string; patches?: boolean }
  /** Takes the titles off the threads with these rows. */
  | { do: "untitle" }
  /** Deletes rows without looking after what refers to them, since that goes too. */
  | { do: "clear"; purge: boolean; last?: boolean }
);

type TaskOf<Name> = Extract<Task, { do: Name }>;

/** Every kind of row that a scope has, but for its state and its tombstones. Threads go before their messages. */
export const CONTENT_KINDS = ["thread", "patches", "document", ...ENTRY_KINDS];

async function isEmpty({ draft }: Erasure, query: Query): Promise<boolean> {
  const [rows = []] = await draft.read({ ...query, limit: 2 * STEP_WEIGHT });
  return rows.length < 2 * STEP_WEIGHT && rows.every(({ id }) => draft.isRemoved(id));
}

async function deleteBefore(erasure: Erasure, entries: StoredEntry[], cutoff: string): Promise<void> {
  const { draft } = erasure;
  // A memory that was said again since then dates from that time instead.
  const renewed = new Set(entries.filter(({ confirmedAt = "" }) => confirmedAt >= cutoff));
  for (const memory of renewed) {
    const since = (memory.sources ?? []).map(({ at }) => at).filter((at) => at >= cutoff);
    memory.at = [...since, memory.confirmedAt ?? cutoff].sort()[0] ?? cutoff;
    draft.save(memory);
  }
  const old = entries.filter((entry) => !renewed.has(entry));
  await removeEntries(erasure, old);
}

async function removeEntries(erasure: Erasure, entries: StoredEntry[], keepFacts = false): Promise<void> {
  for (const entry of entries) {
    const { kind, documentId } = entry;
    if (documentId === undefined) continue;
    erasure.releasedDocuments.add(documentId);
    if (kind === "passage" || notesOf(entry).length > 0) erasure.draft.remove(documentId);
  }
  await forgetEntries(erasure, entries, keepFacts);
}

async function cutPhrase(erasure: Erasure, { ids, phrase, query, patches }: TaskOf<"phrase">): Promise<void> {
  const without = (entry: Parameters<typeof sentencesWith>[1]): string =>
    untilStable(entry.text, (text) => {
      const named = sentencesWith(phrase, { ...entry, text });
      if (entry.kind === "action" && named.size > 0) return "";
      return (entry.kind === "summary" ? cutFromSummary : cutSentences)(text, (sentence) => named.has(sentence));
    });
  const trims = (await erasure.draft.load(ids)).flatMap((entry) => trim(erasure.draft, entry, without(entry)));
  for (const { entry, was } of trims) {
    const said = entry.role === "user" ? lostSentences(was, entry.text).slice(0, 10) : [];
    for (const statement of [query, ...said]) erasure.markStatement(statement, [entry]);
  }
  await erasure.withdraw(trims, true);
  if (patches) await cutPatches(erasure, (text) => without({ text }));
}

async function clearRows(erasure: Erasure, { ids, purge, last }: TaskOf<"clear">): Promise<void> {
  const { draft } = erasure;
  for (const row of (await draft.rowsById(ids)).values()) {
    const { id, kind, text, data } = row;
    erasure.deleteRow(row);
    if (purge || kind === "document") continue;
    if (text !== "") erasure.mark({ id, text });
    else erasure.mark({ id, sentences: kind === "patches" ? patchSentences(JSON.parse(data)) : [] });
    if (kind === "memory") for (const note of notesOf(fromRow(draft.context.name, row))) erasure.mark({ id: note });
  }
  if (!last) return;
  // What was written after an interruption stays.
  for (const kind of CONTENT_KINDS) if (!(await isEmpty(erasure, { kinds: [kind] }))) return;
  if (purge) draft.clear = true;
  else draft.remove(STATE_ID);
}

export async function runTask(erasure: Erasure, task: Task): Promise<void> {
  const { draft } = erasure;
  if ("release" in task && task.release) erasure.releasedDocuments.add(task.release);
  switch (task.do) {
    case "delete": {
      const entries = await draft.load(task.ids);
      if (task.before === undefined) return forgetEntries(erasure, entries);
      return deleteBefore(erasure, entries, iso(task.before));
    }
    case "remove":
      return removeEntries(erasure, await draft.load(task.ids), task.keepFacts);
    case "memory": {
      const [memory] = await draft.load([task.memory]);
      const forget = task.literal ? forgetStated : forgetMemory;
      return memory && forget(erasure, memory, await draft.load(task.ids), task.last ?? false);
    }
    case "unsource": {
      const isGone = ({ threadId, documentId }: StoredSource): boolean => (threadId ?? documentId) === task.origin;
      return forgetEntries(erasure, dropSources(draft, await draft.load(task.ids), isGone));
    }
    case "close":
      if (!(await isEmpty(erasure, { spans: [{ group: task.group }], order: "position" }))) return;
      for (const { id, kind } of (await draft.rowsById(task.ids)).values()) {
        draft.remove(id);
        if (kind === "thread") erasure.mark({ id });
      }
      return;
    case "speaker":
      for (const summary of await draft.load(task.ids)) {
        const rest = cutFromSummary(summary.text, (_, label) => label === task.speaker);
        erasure.noteTrims(trim(draft, summary, rest));
      }
      draft.state.speakers = draft.state.speakers.filter((name) => name !== task.speaker);
      return;
    case "phrase":
      return cutPhrase(erasure, task);
    case "untitle":
      for (const row of (await draft.rowsById(task.ids)).values()) {
        draft.put(threadRow({ ...(JSON.parse(row.data) as ThreadState), title: "" }));
        erasure.rewritten.push(row.id);
      }
      return;
    case "clear":
      return clearRows(erasure, task);
  }
}
