import { ANALYSER_ID } from "../../extractors/text/terms.js";
import { ENTRY_KINDS } from "../api/records.js";
import type { Draft } from "./draft.js";

/** A page of this size takes a few tens of milliseconds, so that reads and writes get their turn between two. */
const PAGE_ROWS = 32;
const PAGE_CHARS = 20_000;

/**
 * Makes the claims, terms and keys of a scope's next entries again. The place is stored, so that any process can go on
 * from it. Gives the number of entries, and whether they were the last.
 */
export async function rewritePage(draft: Draft): Promise<{ entries: number; done: boolean }> {
  await draft.read();
  const { state } = draft;
  if (!draft.isOutdated && !state.reindexing) return { entries: 0, done: true };
  const after = state.reindexing?.analyser === ANALYSER_ID ? state.reindexing.after : undefined;
  const found = await draft.find({ kinds: ENTRY_KINDS, after, limit: PAGE_ROWS });
  let chars = 0;
  const page = found.filter(({ text }) => {
    const fits = chars < PAGE_CHARS;
    chars += text.length;
    return fits;
  });
  for (const entry of page) {
    if (entry.kind === "memory" && !entry.ownClaims) entry.claims = undefined;
    draft.save(entry);
  }
  const last = page.length === found.length && found.length < PAGE_ROWS ? undefined : page.at(-1);
  state.reindexing = last && { analyser: ANALYSER_ID, after: { at: Date.parse(last.at), seq: last.seq, id: last.id } };
  if (!last) state.analyser = ANALYSER_ID;
  return { entries: page.length, done: !last };
}
