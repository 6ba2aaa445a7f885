import { eventDateOf } from "../../extractors/english/dates.js";
import { categoryOfNote, judgeNote } from "../../extractors/english/facts/judge.js";
import { classify } from "../../extractors/facts.js";
import type { ClaimFields, MemoryFields, RememberOptions } from "../api/inputs.js";
import type { Entry } from "../api/records.js";
import type { RememberResult } from "../api/scope.js";
import { type StoredEntry, toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import { newMemoryId } from "../ids.js";
import type { ScopeContext } from "../runtime.js";
import { iso, stamp, toEpoch } from "../time.js";
import { cleanFields, cleanMemoryText } from "./clean.js";
import type { Draft } from "./draft.js";
import { reconcile } from "./reconcile.js";
import { namedAsReplaced, setClaims } from "./stated.js";
import { transact } from "./transact.js";
import { applyFields, setSources, supersede } from "./versions.js";

/** A memory in the caller's own words. */
export function savedMemory(draft: Draft, text: string, at = draft.now): StoredEntry {
  const { name: scope, timeZone } = draft.context;
  return {
    id: newMemoryId(),
    scope,
    kind: "memory",
    seq: stamp(),
    text,
    at: iso(at),
    recordedAt: iso(draft.now),
    eventAt: eventDateOf(text, { at: new Date(at), timeZone }),
    type: classify(text),
    category: judgeNote(text).category,
    tags: [],
    confidence: 1,
  };
}

export async function remember(context: ScopeContext, raw: string, options: RememberOptions): Promise<RememberResult> {
  const text = cleanMemoryText(context.runtime, raw);
  const fields = cleanFields(context, options);
  const { speaker, claims, replaces = [] } = options;
  const at = options.at === undefined ? undefined : toEpoch(options.at, context.timeZone);
  return transact(context, async (draft) => {
    const category = claims?.length ? { category: categoryOfNote(text, claims) } : {};
    const statement = { ...savedMemory(draft, text, at), ...category, ...fields, speaker, claims, explicit: true };
    const replacements = new Map([[statement, await namedAsReplaced(draft, statement, replaces, "options.replaces")]]);
    const [{ status, memory } = { status: "created" as const, memory: statement }] = await reconcile(
      draft,
      [statement],
      replacements,
    );
    if (status === "duplicate") {
      const tags = [...new Set([...(memory.tags ?? []), ...(fields.tags ?? [])])];
      const metadata = fields.metadata ? { ...memory.metadata, ...fields.metadata } : memory.metadata;
      applyFields(draft, memory, { ...fields, tags, metadata });
    }
    return { status, memory: toEntry(memory) };
  });
}

/** Moves a memory's text into its history, under a new id, and gives it the new text. */
async function reword(draft: Draft, memory: StoredEntry, text: string): Promise<void> {
  const archived: StoredEntry = { ...memory, id: newMemoryId(), wordingOf: memory.id };
  const predecessors = await draft.load((memory.links ?? []).map(({ id }) => id));
  for (const old of predecessors.filter(({ supersededBy }) => supersededBy === memory.id)) {
    old.supersededBy = archived.id;
    draft.save(old);
  }
  const { seq, at, recordedAt, eventAt, category, confidence } = savedMemory(
    draft,
    text,
    Math.max(draft.now, Date.parse(memory.at)),
  );
  // A date that was read from the old words goes with them. One that the caller gave stays.
  const { timeZone = draft.context.timeZone } = memory;
  const wasRead = memory.eventAt === eventDateOf(memory.text, { at: new Date(memory.at), timeZone });
  const given = wasRead ? undefined : memory.eventAt;
  setSources(memory, []);
  Object.assign(memory, { text, seq, at, recordedAt, category, confidence, eventAt: eventAt ?? given, explicit: true });
  Object.assign(memory, { links: undefined, earlier: undefined, confirmedAt: undefined });
  setClaims(draft, memory);
  supersede(draft, archived, memory);
}

export async function update(
  context: ScopeContext,
  id: string,
  changes: MemoryFields & ClaimFields & { text?: string },
): Promise<Entry> {
  const text = changes.text === undefined ? undefined : cleanMemoryText(context.runtime, changes.text);
  const fields = cleanFields(context, changes);
  return transact(context, async (draft) => {
    const [memory] = await draft.load([id]);
    if (!memory)
      throw new MemoryError("not_found", `id: this scope has no memory "${id}". Shared scopes are read-only.`);
    if (memory.kind !== "memory") {
      throw new MemoryError("invalid_input", `id: "${id}" is a ${memory.kind}, and only memories can be updated`);
    }
    if (text !== undefined && text !== memory.text) {
      if (memory.supersededAt) {
        throw new MemoryError("invalid_input", `id: "${id}" is superseded. Update the last version in its history.`);
      }
      await reword(draft, memory, text);
    }
    if (changes.claims) setClaims(draft, memory, changes.claims);
    const replaced = await namedAsReplaced(draft, memory, changes.replaces ?? [], "changes.replaces");
    if (replaced.length > 0 && memory.supersededAt) {
      throw new MemoryError("invalid_input", `id: "${id}" is superseded, and so can replace nothing`);
    }
    for (const old of replaced) supersede(draft, old, memory);
    memory.edited = true;
    applyFields(draft, memory, fields);
    return toEntry(memory);
  });
}
