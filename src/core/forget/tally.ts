import { ENTRY_KINDS, type EntryKind, type KindCounts } from "../api/records.js";
import type { ForgetResult } from "../api/scope.js";
import type { Row } from "../store.js";

/** What one commit deleted and trimmed. */
export interface Account {
  deleted: Pick<Row, "id" | "kind">[];
  trimmed: string[];
}

/** The counts of one `forget`, over all its commits. */
export class Tally {
  private readonly deleted = new Map<string, EntryKind>();
  private readonly trimmed = new Set<string>();

  add({ deleted, trimmed }: Account): void {
    for (const id of trimmed) this.trimmed.add(id);
    for (const { id, kind } of deleted) {
      this.deleted.set(id, kind as EntryKind);
      this.trimmed.delete(id);
    }
  }

  ids(): string[] {
    return [...this.deleted.keys()];
  }

  result(): ForgetResult {
    const byKind: KindCounts = { memory: 0, message: 0, summary: 0, passage: 0 };
    for (const kind of this.deleted.values()) byKind[kind] = (byKind[kind] ?? 0) + 1;
    const [forgotten, trimmed] = [this.deleted.size, this.trimmed.size];
    return { status: forgotten + trimmed > 0 ? "forgotten" : "not-found", forgotten, byKind, trimmed, candidates: [] };
  }
}

export const nothingFound = (): ForgetResult => new Tally().result();

/** So that repeating an interrupted call reports what it finished. */
export function withFinished(result: ForgetResult, finished: ForgetResult): ForgetResult {
  if (finished.status !== "forgotten") return result;
  const notes = [...(result.notes ?? []), "An interrupted forget was finished first."];
  if (result.status === "confirm") return { ...result, notes };
  const byKind = { ...result.byKind };
  for (const kind of ENTRY_KINDS) {
    const more = finished.byKind[kind];
    if (more) byKind[kind] = (byKind[kind] ?? 0) + more;
  }
  const [forgotten, trimmed] = [result.forgotten + finished.forgotten, result.trimmed + finished.trimmed];
  return { ...result, status: "forgotten", forgotten, byKind, trimmed, notes };
}
