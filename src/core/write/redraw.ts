import { coverage, gistOf } from "../../extractors/text/restating.js";
import { withWorkFacts } from "../actions/facts.js";
import { isWorkThread } from "../actions/narration.js";
import { pacer } from "../async.js";
import { dataOf, type ThreadState, threadRowId } from "../bookkeeping.js";
import { relate } from "../claims/relate.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import type { MemoryError } from "../errors.js";
import { key } from "../keys.js";
import { pagesOf, readerOf } from "../reading.js";
import { ownContext, type ScopeContext } from "../runtime.js";
import { tombstoneId, withoutForgotten, withoutForgottenRuns } from "../tombstones.js";
import type { Draft } from "./draft.js";
import { factsIn, toMemories } from "./facts.js";
import { turnsBefore } from "./previous.js";
import { createdIn, reconcile } from "./reconcile.js";
import { transact } from "./transact.js";
import { dropSources, removeMemories } from "./versions.js";

const PAGE_MESSAGES = 8;
/** A new fact that shares this much with a protected memory of its message is that memory in other words. */
const RESTATES = 0.5;

const OUR_TAGS = /^(?:profile|change|distilled|important|noted|preference|decision|fact|user-requested)$/;

export interface Redrawn {
  added: number;
  removed: number;
}

/** What a person or a model wrote or changed, and what is history, stays as it is. */
const isProtected = (memory: StoredEntry): boolean =>
  Boolean(memory.explicit || memory.edited || memory.earlier || memory.pinned || memory.title || memory.supersededAt) ||
  memory.tags?.includes("distilled") === true;

const isFrom = ({ sources = [] }: StoredEntry, id?: string) => sources.some((source) => source.id === id);

/** Earlier versions kept the tags given to `observe` only on the facts that it drew, among the extractor's own. */
const formerTags = (facts: readonly StoredEntry[]): string[] =>
  facts[0]?.tags?.filter((tag) => !OUR_TAGS.test(tag) && facts.every(({ tags }) => tags?.includes(tag))) ?? [];

function restates(a: StoredEntry, b: StoredEntry): boolean {
  const [first, second] = [gistOf(a.text), gistOf(b.text)];
  return Math.max(coverage(first, second), coverage(second, first)) >= RESTATES;
}

/** The facts of messages, less those that were forgotten. Throws if an extractor does, as its facts would seem withdrawn. */
async function drawFrom(draft: Draft, threadId: string, messages: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const { context } = draft;
  const { events, defaults } = context.runtime;
  const before = await turnsBefore(draft, messages);
  const ofThread = tombstoneId(threadRowId(threadId));
  const tombstones = await draft.rowsById([ofThread, ...messages.map(({ id }) => tombstoneId(id))]);
  const atWork = !context.runtime.extractors && (await isWorkThread(draft, threadId));
  const failures: MemoryError[] = [];
  const note = (error: MemoryError) => failures.push(error);
  events.on("error", note);
  const statements = messages.flatMap((message) => {
    const isKept = (text: string) =>
      withoutForgotten(text, tombstones.get(tombstoneId(message.id))) === text &&
      withoutForgottenRuns(text, tombstones.get(ofThread)) === text;
    const found = factsIn(context, message, defaults.observe, before(message));
    const facts = atWork ? withWorkFacts(found, message, before(message).at(-1)) : found;
    return toMemories(
      draft,
      message,
      facts.filter(({ text, quote }) => isKept(text) && isKept(quote)),
    );
  });
  events.off("error", note);
  if (failures[0]) throw failures[0];
  return statements;
}

async function redrawMessages(draft: Draft, threadId: string, messages: readonly StoredEntry[]): Promise<Redrawn> {
  const known = await draft.memoriesWith(messages.map(({ id }) => key.source(id)));
  const statements = (await drawFrom(draft, threadId, messages)).filter((statement) => {
    const siblings = known.filter((memory) => isFrom(memory, statement.sources?.[0]?.id));
    if (!statement.callerTags) statement.tags = [...new Set([...(statement.tags ?? []), ...formerTags(siblings)])];
    return !siblings.some((memory) => isProtected(memory) && restates(memory, statement));
  });

  const ids = new Set(messages.map(({ id }) => id));
  const withdrawn = known.flatMap((memory) => {
    const isRedrawn = (id: string) =>
      statements.some((statement) => isFrom(statement, id) && relate(statement, memory) === "duplicate");
    const gone = new Set(memory.sources?.map(({ id }) => id).filter((id) => ids.has(id) && !isRedrawn(id)));
    return isProtected(memory) || gone.size === 0 ? [] : dropSources(draft, [memory], ({ id }) => gone.has(id));
  });
  await removeMemories(draft, withdrawn, true);

  const outcomes = await reconcile(draft, statements);
  for (const [index, { status, memory }] of outcomes.entries()) {
    const { type, category, tags, importance, confidence, expiresAt } = statements[index] as StoredEntry;
    if (status === "duplicate" && !isProtected(memory)) {
      Object.assign(memory, {
        type,
        category,
        importance,
        confidence,
        expiresAt,
        tags: [...new Set([...(memory.tags ?? []), ...(tags ?? [])])],
      });
    }
  }
  return { added: createdIn(outcomes).length, removed: withdrawn.length };
}

/** Draws the facts of a scope's messages afresh, a few messages to a commit, and counts the changes into `total`. */
export async function redraw({ runtime, name }: ScopeContext, total: Redrawn): Promise<void> {
  const pause = pacer();
  for await (const rows of pagesOf(readerOf(runtime.store, name), { kinds: ["thread"] })) {
    for (const { id, timeZone, nextSeq } of rows.flatMap((row) => dataOf<ThreadState>(row) ?? [])) {
      for (let from = 0; from < nextSeq; from += PAGE_MESSAGES) {
        const spans = [{ group: threadGroup(id), from, to: from + PAGE_MESSAGES - 1 }];
        const { added, removed } = await transact(ownContext(runtime, name, timeZone), async (draft) =>
          redrawMessages(draft, id, await draft.find({ kinds: ["message"], spans, order: "position" })),
        );
        total.added += added;
        total.removed += removed;
        await pause();
      }
    }
  }
}
