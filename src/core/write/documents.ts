import { splitPassages } from "../../extractors/text/markdown.js";
import { splitNotes } from "../../extractors/text/notes.js";
import type { DocumentInput } from "../api/inputs.js";
import type { DocumentResult } from "../api/scope.js";
import { type DocumentState, dataOf, documentRow } from "../bookkeeping.js";
import { documentGroup, type StoredEntry, toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import { documentIdOf, hash, noteId } from "../ids.js";
import { key } from "../keys.js";
import type { ScopeContext } from "../runtime.js";
import { iso, toEpoch } from "../time.js";
import { tombstoneId, withoutForgotten } from "../tombstones.js";
import { type CleanFields, cleanFields, cleanText, storable } from "./clean.js";
import type { Draft } from "./draft.js";
import { factsIn, toMemories } from "./facts.js";
import { createdIn, reconcile } from "./reconcile.js";
import { savedMemory } from "./remember.js";
import { retireNotes } from "./retire.js";
import { retractFacts } from "./retract.js";
import { transact } from "./transact.js";

interface Document {
  text: string;
  at: number;
  extract: boolean;
  /** What each of its entries carries. */
  shared: CleanFields & { documentId: string; source: string };
}

/** Notes that a later version of the document lacks go to the history. */
async function storeNotes(draft: Draft, { text, at, shared }: Document): Promise<StoredEntry[]> {
  const { documentId } = shared;
  const notes = new Map(splitNotes(text).map((note) => [noteId(documentId, note.text), note]));
  const tombstones = await draft.rowsById([...notes.keys()].map(tombstoneId));
  const known = await draft.memoriesWith([key.from(documentId)]);
  const stored = new Set(known.flatMap(({ sources = [] }) => sources.map(({ id }) => id)));
  const statements = [...notes]
    .filter(([id]) => !stored.has(id) && !tombstones.has(tombstoneId(id)))
    .map(([id, note]) => {
      // A heading may name a day that is still to come, or none that the calendar has.
      const dated = toEpoch(note.date ?? "", draft.context.timeZone);
      const said = dated <= draft.now ? dated : at;
      return {
        ...savedMemory(draft, note.text, said),
        ...shared,
        heading: note.heading && storable(note.heading),
        sources: [{ id, at: iso(said), documentId }],
      };
    });
  const added = createdIn(await reconcile(draft, statements));
  retireNotes(draft, documentId, { known, current: new Set(notes.keys()), added });
  return added;
}

async function storePassages(draft: Draft, document: Document): Promise<{ count: number; memories: StoredEntry[] }> {
  const { context } = draft;
  const { documentId } = document.shared;
  const tombstone = (await draft.rowsById([tombstoneId(documentId)])).get(tombstoneId(documentId));
  const passages = splitPassages(document.text)
    .map(({ text, heading }) => ({ text: withoutForgotten(text, tombstone), heading: heading && storable(heading) }))
    .filter(({ text }) => text !== "")
    .map(
      (passage, seq): StoredEntry => ({
        ...passage,
        ...document.shared,
        id: `psg_${hash(documentId, seq, passage.text)}`,
        scope: context.name,
        kind: "passage",
        seq,
        at: iso(document.at),
        recordedAt: iso(draft.now),
      }),
    );
  const old = await draft.find({ kinds: ["passage"], spans: [{ group: documentGroup(documentId) }] });
  const lifted = await draft.rowsById(passages.map(({ id }) => tombstoneId(id)));
  for (const id of [...old.map((passage) => passage.id), ...lifted.keys()]) draft.remove(id);
  for (const passage of passages) draft.save(passage);

  const drawn = document.extract ? passages : [];
  const statements = drawn.flatMap((passage) => toMemories(draft, passage, factsIn(context, passage)));
  await retractFacts(draft, new Set(old.map(({ id }) => id)), statements);
  return { count: passages.length, memories: createdIn(await reconcile(draft, statements)) };
}

export async function addDocument(context: ScopeContext, input: DocumentInput): Promise<DocumentResult> {
  const { as = "passages", extract = false } = input;
  const text = cleanText(context.runtime, input.text).replace(/\r\n?/g, "\n");
  if (text === "") throw new MemoryError("invalid_input", "input.text: must not be blank");
  const source = context.runtime.redact(input.source);
  const documentId = documentIdOf(source);
  const fields = cleanFields(context, { title: input.title, tags: input.tags, metadata: input.metadata });
  const fingerprint = hash(documentId, as, String(extract), JSON.stringify(fields), text);

  return transact(context, async (draft) => {
    const known = dataOf<DocumentState>((await draft.rowsById([documentId])).get(documentId));
    if (known?.fingerprint === fingerprint) {
      return { status: "unchanged", documentId, passages: known.passages, memories: [] };
    }
    const at = input.at === undefined ? draft.now : toEpoch(input.at, context.timeZone);
    const document = { text, at, extract, shared: { ...fields, documentId, source } };
    const { count, memories } = await storePassages(draft, as === "notes" ? { ...document, text: "" } : document);
    const notes = as === "notes" ? await storeNotes(draft, document) : [];
    draft.put(documentRow({ id: documentId, fingerprint, passages: count }));
    const status = known ? "replaced" : "created";
    return { status, documentId, passages: count, memories: [...memories, ...notes].map(toEntry) };
  });
}
