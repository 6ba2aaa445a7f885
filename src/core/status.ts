import type { MemoryStatus } from "./api/memory.js";
import { outdatedScopes } from "./background/reindex.js";
import { JOURNAL_KIND } from "./forget/journal.js";
import type { Runtime } from "./runtime.js";

export async function statusOf(runtime: Runtime): Promise<MemoryStatus> {
  const { store, embedder, now } = runtime;
  const { name, formatVersion, rows, vectors, vectorSearch, notes } = await store.status();
  const { memory = 0, message = 0, summary = 0, passage = 0, action, thread = 0 } = rows;
  const entries = { memory, message, summary, passage, ...(action ? { action } : {}) };
  const status: MemoryStatus = {
    store: name,
    formatVersion,
    entries,
    threads: thread,
    vectorSearch,
    notes: [...notes],
  };
  if (rows[JOURNAL_KIND]) status.notes.push("A forget is under way or was interrupted. flush() finishes it.");
  const { length: scopes } = await outdatedScopes(runtime);
  if (scopes > 0) {
    status.reindexing = { scopes };
    status.notes.push(
      `Scopes that await a reindex: ${scopes}. Until then a search may miss. flush() or reindex() finishes it.`,
    );
  }
  if (!embedder) return status;

  const { id } = embedder;
  for (const [other, count] of Object.entries(vectors)) {
    if (other === id || count === 0) continue;
    status.notes.push(`${count} vectors are from the embedder "${other}" and are not used. flush() replaces them.`);
  }
  const pending = await store.pending({ kind: "embed", embedder: id }, now());
  return { ...status, embedder: { id, embedded: Object.hasOwn(vectors, id) ? (vectors[id] ?? 0) : 0, pending } };
}
