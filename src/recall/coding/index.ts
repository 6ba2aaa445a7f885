// What the three hook calls add, and leave out, in a scope that holds an agent's actions.

import type { BlockOptions, EnrichInput, RecallOptions } from "../../core/api/inputs.js";
import { ENTRY_KINDS } from "../../core/api/records.js";
import { dataOf, type ThreadState, threadRowId } from "../../core/bookkeeping.js";
import { readerOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { mentionsError } from "../../extractors/coding/errors.js";
import { isSteering, withoutNarration } from "../../extractors/coding/talk.js";
import { keepsMatch } from "../block/repeats.js";
import { filterOf } from "../filter.js";
import type { Selection } from "../hooks/hook.js";
import { type Item, identityOf } from "../item.js";
import { commandsAsked, commandsFor, commandsNote } from "./commands.js";
import { fileNotes, filesInArguments, filesInPrompt } from "./files.js";
import { fixesFor } from "./fixes.js";
import { asksForHandover, type HandoverRequest, handovers } from "./handover.js";
import { dropUnrelated, rulesFor } from "./rules.js";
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

function screened(notes: Item[], { exclude = [], threadId }: BlockOptions, compaction = -1): Item[] {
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

const WITHOUT_TALK = ["memory", "passage"] as const;

/** The handover or the commands, if that is what a prompt asks for. */
async function answersTo(context: ScopeContext, prompt: string, options: RecallOptions): Promise<Item[]> {
  const [wantsHandover, purposes] = [asksForHandover(prompt), commandsAsked(prompt)];
  if ((!wantsHandover && purposes.length === 0) || !(await hasActions(context))) return [];
  const read = workReader(context, filterOf(context, options, ENTRY_KINDS));
  const compacted = wantsHandover && (await compactionOf(context, options.threadId)) !== undefined;
  const [left, commands] = await Promise.all([
    wantsHandover ? handovers(read, { ...options, compacted }) : [],
    // A build tool's error ends with advice on what to run.
    prompt.includes("\n") && mentionsError(prompt) ? [] : commandsFor(read, purposes, prompt),
  ]);
  return screened([...left, ...commands], { exclude: options.exclude });
}

/** Puts the notes that a prompt calls for before what `find` finds. A prompt that only steers gets nothing. */
export async function withWork<Options extends RecallOptions>(
  context: ScopeContext,
  prompt: string,
  options: Options,
  find: (options: Options) => Promise<Selection>,
): Promise<Selection> {
  const answers = await answersTo(context, prompt, options);
  // Messages that share words with those two questions are the agent's talk about them, and not the answer.
  const kinds =
    answers.length > 0 ? WITHOUT_TALK.filter((kind) => options.kinds?.includes(kind) ?? true) : options.kinds;
  const [found, works] = await Promise.all([find({ ...options, kinds }), hasActions(context)]);
  if (!works) return found;
  if (isSteering(prompt)) return { items: [] };
  dropNarration(found);
  const filter = filterOf(context, options, ENTRY_KINDS);
  const [fixes, files, rules, compaction] = await Promise.all([
    fixesFor(context, filter, prompt),
    fileNotes(workReader(context, filter), filesInPrompt(prompt)),
    options.asOf === undefined ? rulesFor(context, filter, prompt) : [],
    compactionOf(context, options.threadId),
  ]);
  dropUnrelated(found.items, context.name, prompt, [...answers, ...fixes]);
  const added = screened([...fixes, ...files, ...rules], options, compaction);
  // What `find` let through keeps its updates and rivals.
  const open = new Set(
    found.items.flatMap(({ cut, entry }) => (!cut && entry.kind === "memory" ? identityOf(entry) : [])),
  );
  const notes = [...answers, ...added.filter(({ entry }) => !open.has(identityOf(entry)))];
  const noted = new Set(notes.map(({ entry }) => identityOf(entry)));
  return { ...found, items: [...notes, ...found.items.filter(({ entry }) => !noted.has(identityOf(entry)))] };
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
