import { cutFromSummary, lostSentences } from "../../extractors/text/restating.js";
import { dataOf, type ThreadState, threadRow, threadRowId } from "../bookkeeping.js";
import type { StoredEntry } from "../entries.js";
import { isNoteId } from "../ids.js";
import type { Row } from "../store.js";
import { type Mark, tombstoneId, tombstoneRow } from "../tombstones.js";
import type { Draft } from "../write/draft.js";
import { summariesOf, type Trim, trim, trimSummaries } from "../write/retract.js";
import { dropTitles } from "../write/title.js";
import type { Account } from "./tally.js";

export const notesOf = (memory: StoredEntry): string[] => (memory.sources ?? []).map(({ id }) => id).filter(isNoteId);

/** One commit of a `forget`: what it deleted and trimmed, and from that the tombstones and the counts. */
export class Erasure {
  /** The rows that lost words and are no entries: the briefing's patches, and threads with a title. */
  readonly rewritten: string[] = [];
  private readonly cleared: Account["deleted"] = [];
  /** Each entry that it touched, with the text that the entry had before. */
  private readonly touched = new Map<StoredEntry, string>();
  private readonly marks: Mark[] = [];
  /** The forgotten statements of each thread. */
  private readonly statements = new Map<string, string[]>();
  /** Documents that may be added again as they were. */
  readonly releasedDocuments = new Set<string>();

  constructor(readonly draft: Draft) {
    draft.scrub = true;
  }

  noteTrims(trims: readonly Trim[]): void {
    for (const { entry, was } of trims) if (!this.touched.has(entry)) this.touched.set(entry, was);
  }

  /** Notes the trims, and cuts what messages lost out of the summaries that cover them: if `literal`, only copies. */
  async withdraw(trims: readonly Trim[], literal = false): Promise<void> {
    this.noteTrims(trims);
    const withdrawn = trims
      .filter(({ entry }) => entry.kind === "message")
      .map(({ entry, was }) => ({ message: entry, sentences: lostSentences(was, entry.text) }));
    if (!literal) return this.noteTrims(await trimSummaries(this.draft, withdrawn));
    const lost = new Set(withdrawn.flatMap(({ sentences }) => sentences));
    const threads = withdrawn.flatMap(({ message }) => message.threadId ?? []);
    for (const summary of await summariesOf(this.draft, threads)) {
      const rest = cutFromSummary(summary.text, (sentence) => lost.has(sentence));
      this.noteTrims(trim(this.draft, summary, rest));
    }
  }

  mark(mark: Mark): void {
    this.marks.push(mark);
  }

  /** Keeps a statement out of the summaries that a host gives later for the threads of these entries or sources. */
  markStatement(text: string, places: readonly { threadId?: string }[]): void {
    for (const threadId of new Set(places.flatMap((place) => place.threadId ?? []))) {
      const statements = this.statements.get(threadId) ?? [];
      this.statements.set(threadId, statements);
      statements.push(text);
    }
  }

  delete(entries: readonly StoredEntry[]): void {
    this.noteTrims(entries.map((entry) => ({ entry, was: entry.text })));
    for (const { id } of entries) this.draft.remove(id);
  }

  /** Deletes a row and counts it, without a tombstone. */
  deleteRow({ id, kind, text }: Row): void {
    this.draft.remove(id);
    if (text !== "") this.cleared.push({ id, kind });
  }

  private get deleted(): StoredEntry[] {
    return [...this.touched.keys()].filter(({ id }) => this.draft.isRemoved(id));
  }

  private async leaveTombstones(): Promise<void> {
    const { marks } = this;
    for (const [threadId, statements] of this.statements) marks.push({ id: threadRowId(threadId), statements });
    for (const [entry, was] of this.touched) {
      const deleted = this.draft.isRemoved(entry.id);
      const cut = (): string[] => lostSentences(was, deleted ? "" : entry.text);
      const { id, kind, documentId = "" } = entry;
      marks.push({ id, text: was, sentences: kind === "message" ? cut() : [] });
      if (this.releasedDocuments.has(documentId)) continue;
      if (kind === "passage") marks.push({ id: documentId, sentences: cut() });
      if (deleted) marks.push(...notesOf(entry).map((note) => ({ id: note })));
    }
    const rows = await this.draft.rowsById(marks.map(({ id }) => tombstoneId(id)));
    for (const mark of marks) {
      const row = tombstoneRow(mark, rows.get(tombstoneId(mark.id)));
      rows.set(row.id, row);
      this.draft.put(row);
    }
  }

  /** A thread goes with its last message, unless a summary of it remains. */
  private async recountThreads(): Promise<void> {
    const lost = new Map<string, number>();
    for (const { kind, threadId } of this.deleted) {
      if (threadId !== undefined) lost.set(threadId, (lost.get(threadId) ?? 0) + Number(kind === "message"));
    }
    for (const row of (await this.draft.rowsById([...lost.keys()].map(threadRowId))).values()) {
      const thread = dataOf<ThreadState>(row) as ThreadState;
      thread.messageCount -= lost.get(thread.id) ?? 0;
      const summarized = thread.messageCount <= 0 && (await summariesOf(this.draft, [thread.id])).length > 0;
      if (thread.messageCount > 0 || summarized) this.draft.put(threadRow(thread));
      else this.draft.remove(row.id);
      if (this.draft.isRemoved(row.id)) this.mark({ id: row.id });
    }
  }

  async finish(): Promise<Account> {
    await this.recountThreads();
    await dropTitles(this.draft, this.touched);
    await this.leaveTombstones();
    const trimmed = [...this.touched.keys()].map(({ id }) => id).filter((id) => !this.draft.isRemoved(id));
    return { deleted: [...this.deleted, ...this.cleared], trimmed: [...trimmed, ...this.rewritten] };
  }
}
