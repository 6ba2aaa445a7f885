// What the three hook calls add, and leave out, in a scope that holds an agent's actions.

import type { BlockOptions, EnrichInput, RecallOptions } from "../../core/api/inputs.js";
import { ENTRY_KINDS } from "../../core/api/records.js";
import { dataOf, type ThreadState, threadRowId } from "../../core/bookkeeping.js";
import { readerOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { isSteering, withoutNarration } from "../../extractors/coding/talk.js";
import { keepsMatch } from "../block/repeats.js";
import { filterOf } from "../filter.js";
import type { Selection } from "../hooks/hook.js";
import type { Item } from "../item.js";
import { commandsFor, commandsNote } from "./commands.js";
import { fileNotes, filesInArguments, filesInPrompt } from "./files.js";
import { fixesFor } from "./fixes.js";
import { asksForHandover, type HandoverRequest, handovers } from "./handover.js";
import { workReader } from "./turns.js";

const SECTION = { heading: "Work in this project", position: 20 };

async function hasActions({ runtime, name }: ScopeContext): Promise<boolean> {
  return (await readerOf(runtime.store, name)({ kinds: ["action"], limit: 1 })).length > 0;
}

/** When a thread was last compacted, as a stamp. What it did before that is out of the model's sight. */
async function compactionOf({ runtime, name }: ScopeContext, threadId?: string): Promise<number | undefined> {
  const [row] = threadId === undefined ? [] : await readerOf(runtime.store, name)({ ids: [threadRowId(threadId)] });
  const thread = dataOf<ThreadState>(row);
  return thread?.compactedAt === undefined ? undefined : thread.epoch;
}

function screened(notes: Item[], { exclude = [], threadId }: BlockOptions, compaction = 0): Item[] {
  for (const note of notes) {
    const { id, seq, threadId: from } = note.entry;
    if (exclude.includes(id)) note.cut = "excluded";
    else if (from === threadId && seq > compaction) note.cut = "live";
  }
  return notes;
}

/** Takes an agent's lead-ins and a user's pasted dumps out of the messages that were found. */
function dropNarration({ items, weights = new Map() }: Selection): void {
  for (const item of items.filter(({ cut, entry }) => !cut && entry.kind === "message")) {
    const rest = withoutNarration({ ...item.entry, text: item.text });
    if (rest === item.text) continue;
    if (keepsMatch(rest, item.text, weights)) item.text = rest;
    else item.cut = "below-floor";
  }
}

/** The last handover and the project's commands, for `bootstrap`. */
export async function workAtStart(
  context: ScopeContext,
  options: BlockOptions,
  request: HandoverRequest,
): Promise<Item[]> {
  if (!(await hasActions(context))) return [];
  const read = workReader(context, filterOf(context, options, ENTRY_KINDS));
  const [[last, ...earlier], commands] = await Promise.all([
    handovers(read, request),
    commandsNote((...queries) => read(...queries.map((query) => ({ ...query, maxSeq: request.maxSeq })))),
  ]);
  const notes = screened([...(last ? [last] : []), ...commands, ...earlier], { exclude: options.exclude });
  return notes.map((note) => ({ ...note, section: SECTION }));
}

/** Puts the notes that a prompt calls for before what `recall` found. A prompt that only steers gets nothing. */
export async function withWork(
  context: ScopeContext,
  prompt: string,
  options: RecallOptions,
  finding: Promise<Selection>,
): Promise<Selection> {
  const [found, works] = await Promise.all([finding, hasActions(context)]);
  if (!works) return found;
  if (isSteering(prompt)) return { items: [] };
  dropNarration(found);
  const filter = filterOf(context, options, ENTRY_KINDS);
  const read = workReader(context, filter);
  const compaction = await compactionOf(context, options.threadId);
  const [left, fixes, commands, files] = await Promise.all([
    asksForHandover(prompt) ? handovers(read, { ...options, compacted: compaction !== undefined }) : [],
    fixesFor(context, filter, prompt),
    commandsFor(read, prompt),
    fileNotes(read, filesInPrompt(prompt)),
  ]);
  const notes = [
    ...screened([...left, ...commands], { exclude: options.exclude }),
    ...screened([...fixes, ...files], options, compaction),
  ];
  // Messages that share words with these two questions are the agent's talk about them, and not the answer.
  for (const item of left.length + commands.length > 0 ? found.items : []) {
    if (item.entry.kind === "message" || item.entry.kind === "summary") item.cut ??= "duplicate";
  }
  return { ...found, items: [...notes, ...found.items] };
}

/** For `enrich`: what ended the error in a tool's result before, and why the files that it names were last changed. */
export async function workOnResult(context: ScopeContext, input: EnrichInput, result: string): Promise<Item[]> {
  if (!(await hasActions(context))) return [];
  const filter = filterOf(context, input, ENTRY_KINDS);
  const files = filesInArguments(input.args);
  const [fixes, notes, compaction] = await Promise.all([
    fixesFor(context, filter, result),
    fileNotes(workReader(context, filter), files),
    compactionOf(context, input.threadId),
  ]);
  return screened([...fixes, ...notes], input, compaction);
}
