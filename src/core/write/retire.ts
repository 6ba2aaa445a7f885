import { coverage, gistOf } from "../../extractors/text/restating.js";
import type { StoredEntry, StoredSource } from "../entries.js";
import { hash, isNoteId, noteId } from "../ids.js";
import { iso, stamp } from "../time.js";
import type { Draft } from "./draft.js";
import { setSources, supersede } from "./versions.js";

/** A new note that shares this much of its terms with one that is gone, both ways, is that note reworded. */
const REWORDED = 0.3;

/** A retired note gives up its id, so that the same line is news if it comes back. */
const retiredId = (id: string): string => `note_gone-${hash(id)}`;
const isRetired = ({ id }: StoredSource): boolean => id.startsWith("note_gone-");

function rewordingOf(old: StoredEntry, added: readonly StoredEntry[]): StoredEntry | undefined {
  const gist = gistOf(old.text);
  const scored = added
    .filter(({ heading, supersededAt, at }) => heading === old.heading && !supersededAt && at >= old.at)
    .map((note) => ({ note, share: Math.min(coverage(gistOf(note.text), gist), coverage(gist, gistOf(note.text))) }));
  return scored.filter(({ share }) => share >= REWORDED).sort((a, b) => b.share - a.share)[0]?.note;
}

/**
 * Moves to the history the memories that a notes file no longer states. One that is also stated elsewhere, or that the
 * caller saved or reworded, only loses the file as a source.
 */
export function retireNotes(
  draft: Draft,
  documentId: string,
  notes: { known: readonly StoredEntry[]; current: ReadonlySet<string>; added: readonly StoredEntry[] },
): void {
  const isGone = (source: StoredSource): boolean =>
    source.documentId === documentId && isNoteId(source.id) && !isRetired(source) && !notes.current.has(source.id);
  const unclaimed = new Set(notes.added);
  for (const memory of notes.known) {
    const { sources = [], text } = memory;
    if (!sources.some(isGone) || draft.isRemoved(memory.id)) continue;
    const isOwn = !memory.explicit && sources.some(({ id }) => id === noteId(documentId, text));
    draft.save(memory);
    if (!isOwn || !sources.every(isGone)) {
      setSources(
        memory,
        sources.filter((source) => !isGone(source)),
      );
      continue;
    }
    memory.sources = sources.map((source) => ({ ...source, id: retiredId(source.id) }));
    const successor = memory.supersededAt ? undefined : rewordingOf(memory, [...unclaimed]);
    if (successor && unclaimed.delete(successor)) supersede(draft, memory, successor);
    memory.supersededAt ??= iso(Math.max(draft.now, Date.parse(memory.at)));
    memory.supersededStamp ??= stamp();
    draft.save(memory);
  }
}
