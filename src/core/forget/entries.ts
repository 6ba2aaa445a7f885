import { coverage, cutSentences, gistOf, lostSentences, sentencesOf } from "../../extractors/text/restating.js";
import { relate } from "../claims/relate.js";
import type { StoredEntry, StoredSource } from "../entries.js";
import { key } from "../keys.js";
import { versionsOf } from "../reading.js";
import { sentenceHash } from "../tombstones.js";
import type { Draft } from "../write/draft.js";
import { PARAPHRASE, type Trim, trim, trimSummaries } from "../write/retract.js";
import { dropSources, removeMemories } from "../write/versions.js";
import { cutEchoes, cutGiveaways, type Forgotten, repliesTo } from "./echoes.js";
import type { Erasure } from "./erasure.js";
import { cutFromPatches } from "./patches.js";

/** Cuts a memory's sentences out of messages and passages that state it. The rest of each stays. */
function cutFromSources(draft: Draft, memory: StoredEntry, sources: readonly StoredEntry[]): Trim[] {
  const hashes = new Set(memory.sources?.flatMap(({ sentences = [] }) => sentences));
  return sources.flatMap((source) => {
    const rest = cutSentences(source.text, (sentence) => hashes.has(sentenceHash(source.id, sentence)));
    return trim(draft, source, rest);
  });
}

/** Cuts the words that a memory quotes out of earlier turns, such as the question that it answers. */
function cutFromContext(draft: Draft, memory: StoredEntry, entries: readonly StoredEntry[]): Trim[] {
  const quoted = new Set(memory.sources?.flatMap(({ context = [] }) => context));
  const statement = gistOf(memory.text);
  const isQuoted = (sentence: string): boolean => coverage(statement, gistOf(sentence)) >= PARAPHRASE;
  return entries.flatMap((entry) =>
    quoted.has(entry.id) ? trim(draft, entry, cutSentences(entry.text, isQuoted)) : [],
  );
}

async function deleteMemories(erasure: Erasure, memories: StoredEntry[]): Promise<void> {
  await removeMemories(erasure.draft, memories, false);
  erasure.delete(memories);
  for (const { text, sources = [] } of memories) erasure.markStatement(text, sources);
}

const isDistilled = ({ tags }: StoredEntry): boolean => tags?.includes("distilled") ?? false;

/** Deletes the memories that said the same in other words, and were drawn from the sentences that are now cut. */
async function deleteRestatements(erasure: Erasure, forgotten: Forgotten, trims: readonly Trim[]): Promise<void> {
  const { draft } = erasure;
  const { memory, isDoomed } = forgotten;
  const cut = new Set(
    trims.flatMap(({ entry, was }) =>
      lostSentences(was, entry.text).map((sentence) => sentenceHash(entry.id, sentence)),
    ),
  );
  const isCut = ({ sentences = [] }: StoredSource): boolean => sentences.some((hash) => cut.has(hash));
  const statement = gistOf(memory.text);
  const restating = (await draft.memoriesWith(trims.map(({ entry }) => key.source(entry.id)))).filter((other) => {
    if (isDoomed(other.id)) return false;
    // One reader draws one fact from a clause, so its second fact from a sentence is about something else.
    if (other.role === memory.role && isDistilled(other) === isDistilled(memory)) return false;
    const gist = gistOf(other.text);
    return other.sources?.some(isCut) && Math.max(coverage(gist, statement), coverage(statement, gist)) >= PARAPHRASE;
  });
  await deleteMemories(erasure, dropSources(draft, restating, isCut));
}

/** Cuts a memory's words out of these entries, and out of the replies and summaries that follow its sources among them. */
async function cutFrom(erasure: Erasure, forgotten: Forgotten, holders: readonly StoredEntry[]): Promise<void> {
  const { memory } = forgotten;
  const stating = new Set(memory.sources?.map(({ id }) => id));
  const sources = holders.filter(({ id }) => stating.has(id));
  const places = { sources, holders, replies: await repliesTo(erasure, sources) };
  const cuts = [...cutFromSources(erasure.draft, memory, sources), ...(await cutEchoes(erasure, forgotten, places))];
  await deleteRestatements(erasure, forgotten, cuts);
  const questions = cutFromContext(erasure.draft, memory, holders);
  const giveaways = await cutGiveaways(erasure, forgotten, places);
  await deleteRestatements(erasure, forgotten, giveaways);
  const trims = [...cuts, ...questions, ...giveaways];
  erasure.markStatement(
    memory.text,
    trims.map(({ entry }) => entry),
  );
  await erasure.withdraw(trims);
}

/** A memory's versions that say the same, or that it said before an `update`, and those with another value. */
export async function sameAs(draft: Draft, memory: StoredEntry): Promise<Record<"same" | "spared", StoredEntry[]>> {
  const versions = await versionsOf(memory, (ids) => draft.load(ids));
  const same = versions.filter(
    (version) => version === memory || version.wordingOf === memory.id || relate(version, memory) === "duplicate",
  );
  return { same, spared: versions.filter((version) => !same.includes(version)) };
}

/** Cuts what a memory says out of these entries. With `last` it then deletes the memory, with its own versions. */
export async function forgetMemory(
  erasure: Erasure,
  memory: StoredEntry,
  places: readonly StoredEntry[],
  last: boolean,
): Promise<void> {
  const { same, spared } = await sameAs(erasure.draft, memory);
  const isDoomed = (id: string): boolean => same.some((version) => version.id === id);
  if (places.length > 0)
    for (const version of same) await cutFrom(erasure, { memory: version, spared, isDoomed }, places);
  if (!last) return;
  await deleteMemories(erasure, same);
  await cutFromPatches(
    erasure,
    same.map(({ text }) => text),
  );
}

/** The same for a memory that a query names. The query says what else goes, so nothing is taken for an echo. */
export async function forgetStated(
  erasure: Erasure,
  memory: StoredEntry,
  sources: readonly StoredEntry[],
  last: boolean,
): Promise<void> {
  await erasure.withdraw(cutFromSources(erasure.draft, memory, sources), true);
  if (last) await deleteMemories(erasure, [memory]);
}

/**
 * Deletes entries as they are, and with them what was drawn from them alone. A memory that is also stated elsewhere,
 * or that the caller saved, stays, and with `keepFacts` every memory does.
 */
export async function forgetEntries(
  erasure: Erasure,
  entries: readonly StoredEntry[],
  keepFacts = false,
): Promise<void> {
  const { draft } = erasure;
  const memories = entries.filter(({ kind }) => kind === "memory");
  const texts = entries.filter(({ kind }) => kind !== "memory");
  const ids = new Set(keepFacts ? [] : texts.map(({ id }) => id));
  erasure.delete(texts);

  const chosen = new Set(memories);
  const drawn = (await draft.memoriesWith([...ids].map(key.source))).filter((memory) => !chosen.has(memory));
  const doomed = [...chosen, ...dropSources(draft, drawn, ({ id }) => ids.has(id))];
  await deleteMemories(erasure, doomed);

  const messages = texts.filter(({ kind }) => kind === "message");
  const withdrawn = messages.map((message) => ({ message, sentences: sentencesOf(message.text) }));
  erasure.noteTrims(await trimSummaries(draft, withdrawn));
  await cutFromPatches(erasure, [
    ...doomed.map(({ text }) => text),
    ...withdrawn.flatMap(({ sentences }) => sentences),
  ]);
}
