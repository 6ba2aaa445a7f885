import type { LinkType } from "../../extractors/types.js";
import type { StoredEntry, StoredSource } from "../entries.js";
import { key } from "../keys.js";
import { stamp } from "../time.js";
import type { CleanFields } from "./clean.js";
import type { Draft } from "./draft.js";

const MAX_EARLIER_STANDINGS = 8;

export function link(draft: Draft, from: StoredEntry, type: LinkType, to: StoredEntry): void {
  from.links = [...(from.links ?? []).filter(({ id }) => id !== to.id), { type, id: to.id }];
  draft.save(from);
}

export function unlink(draft: Draft, from: StoredEntry, id: string): void {
  const links = from.links?.filter((other) => other.id !== id);
  from.links = links?.length ? links : undefined;
  draft.save(from);
}

export function supersede(draft: Draft, old: StoredEntry, successor: StoredEntry): void {
  old.supersededBy = successor.id;
  old.supersededAt = successor.at;
  old.supersededStamp ??= stamp();
  draft.save(old);
  link(draft, successor, "replaces", old);
}

/** Sets the caller's fields, and notes the standing that bootstrap blocks of running threads still go by. */
export function applyFields(draft: Draft, memory: StoredEntry, fields: CleanFields): void {
  const standing = ({ pinned, tags, type, importance }: StoredEntry) => ({ pinned, tags, type, importance });
  const before = standing(memory);
  if (fields.tags && (memory.callerTags || memory.tags?.includes("auto-extracted"))) {
    memory.callerTags = fields.tags.filter((tag) => !memory.tags?.includes(tag) || memory.callerTags?.includes(tag));
  }
  Object.assign(memory, fields);
  if (JSON.stringify(before) !== JSON.stringify(standing(memory))) {
    memory.earlier = [...(memory.earlier ?? []), { ...before, until: stamp() }].slice(-MAX_EARLIER_STANDINGS);
  }
  draft.save(memory);
}

/** Gives a memory these sources, and points it at the first of them. */
export function setSources(memory: StoredEntry, sources: StoredSource[]): void {
  const [first] = sources;
  if (memory.metadata?.source === "auto-remember" && first?.id !== memory.sources?.[0]?.id) {
    const { sessionKey: _thread, messageId: _message, ...metadata } = memory.metadata;
    const { threadId, messageId } = first ?? {};
    memory.metadata = { ...metadata, ...(threadId && { sessionKey: threadId }), ...(messageId && { messageId }) };
  }
  if (first?.documentId !== memory.documentId) Object.assign(memory, { source: undefined, heading: undefined });
  memory.sources = first ? sources : undefined;
  memory.threadId = first?.threadId;
  memory.messageId = first?.messageId;
  memory.documentId = first?.documentId;
}

/**
 * Deletes memories and closes the gaps in their histories. What they had replaced is current again only if they were
 * `retracted`, that is, never really said: forgetting a new address does not make the old one true.
 */
export async function removeMemories(draft: Draft, memories: StoredEntry[], retracted: boolean): Promise<void> {
  if (memories.length === 0) return;
  const doomed = new Map(memories.map((memory) => [memory.id, memory]));
  const linking = await draft.memoriesWith(memories.map(({ id }) => key.linkTo(id)));
  const linked = await draft.load(memories.flatMap(({ links = [] }) => links.map(({ id }) => id)));
  for (const { id } of memories) draft.remove(id);

  for (const other of linking.filter(({ id }) => !doomed.has(id))) {
    for (const { id } of other.links ?? []) if (doomed.has(id)) unlink(draft, other, id);
  }
  for (const old of linked.filter(({ id, supersededBy = "" }) => !doomed.has(id) && doomed.has(supersededBy))) {
    let successorId = old.supersededBy;
    for (let hops = 0; successorId && doomed.has(successorId) && hops < doomed.size; hops++) {
      successorId = doomed.get(successorId)?.supersededBy;
    }
    const [successor] = await draft.load(successorId ? [successorId] : []);
    const { supersededAt } = old;
    if (successor) supersede(draft, old, successor);
    else Object.assign(old, { supersededBy: undefined, supersededAt: undefined });
    if (!retracted) old.supersededAt = supersededAt;
    if (!old.supersededAt) old.supersededStamp = undefined;
    draft.save(old);
  }
}

/** Takes sources away from memories, and gives those that are left with no reason to exist. */
export function dropSources(
  draft: Draft,
  memories: readonly StoredEntry[],
  isGone: (source: StoredSource) => boolean,
): StoredEntry[] {
  return memories.filter((memory) => {
    const sources = (memory.sources ?? []).filter(
      (source) => !isGone(source) && !source.context?.some((id) => isGone({ id, at: source.at })),
    );
    if (sources.length === 0 && !memory.explicit) return true;
    setSources(memory, sources);
    draft.save(memory);
    return false;
  });
}
