import { termsOf } from "../../extractors/text/terms.js";
import { dataOf, type ThreadState, threadRow, threadRowId } from "../bookkeeping.js";
import type { StoredEntry } from "../entries.js";
import { tombstoneId } from "../tombstones.js";
import { cleanText } from "./clean.js";
import type { Draft } from "./draft.js";
import { withoutRepeats } from "./masking.js";

/** A thread that `forget` has taken words from gets no new title, since its host may have drawn that from them. */
export async function storeTitle(draft: Draft, threadId: string, given: string): Promise<void> {
  const id = threadRowId(threadId);
  const rows = await draft.rowsById([id, tombstoneId(id)]);
  const thread = dataOf<ThreadState>(rows.get(id));
  const title = withoutRepeats(draft.context, threadId, cleanText(draft.context.runtime, given));
  if (!thread || thread.title === "" || rows.has(tombstoneId(id))) return;
  if (title !== "" && title !== thread.title) draft.put(threadRow({ ...thread, title }));
}

/** Blanks the titles that share a word with what their threads lost. `touched` has each entry's former text. */
export async function dropTitles(draft: Draft, touched: ReadonlyMap<StoredEntry, string>): Promise<void> {
  const ids = [...touched.keys()].flatMap(({ threadId }) => threadId ?? []).map(threadRowId);
  for (const row of ids.length > 0 ? (await draft.rowsById(ids)).values() : []) {
    const thread = dataOf<ThreadState>(row);
    if (!thread?.title) continue;
    const terms = new Set(termsOf(thread.title));
    const isLost = [...touched].some(([entry, was]) => {
      if (entry.threadId !== thread.id) return false;
      const kept = new Set(draft.isRemoved(entry.id) ? [] : termsOf(entry.text));
      return termsOf(was).some((term) => terms.has(term) && !kept.has(term));
    });
    if (isLost) draft.put(threadRow({ ...thread, title: "" }));
  }
}
