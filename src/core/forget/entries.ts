import { relate } from "../../extractors/english/statements.js";
import { coverage, cutSentences, gistOf, lostSentences, sentencesOf } from "../../extractors/text/restating.js";
import type { StoredEntry, StoredSource } from "../entries.js";
import { key } from "../keys.js";
import { versionsOf } from "../reading.js";
import { sentenceHash } from "../tombstones.js";
import { PARAPHRASE, type Trim, trim, trimSummaries } from "../write/retract.js";
import { dropSources, removeMemories } from "../write/versions.js";
import { cutEchoes, cutNames, repliesTo } from "./echoes.js";
import type { Erasure } from "./erasure.js";
import { cutFromPatches } from "./patches.js";

/** Cuts a memory's sentences out of the messages and passages that state it. The rest of each stays. */
async function cutFromSources({ draft }: Erasure, { sources = [] }: StoredEntry): Promise<Trim[]> {
  const hashes = new Set(sources.flatMap(({ sentences = [] }) => sentences));
  return (await draft.load(sources.map(({ id }) => id))).flatMap((source) =>
    trim(
      draft,
      source,
      cutSentences(source.text, (sentence) => hashes.has(sentenceHash(source.id, sentence))),
    ),
  );
}

async function deleteMemories(erasure: Erasure, memories: StoredEntry[]): Promise<void> {
  await removeMemories(erasure.draft, memories, false);
  erasure.delete(memories);
  for (const { text, sources = [] } of memories) erasure.markStatement(text, sources);
}

const isDistilled = ({ tags }: StoredEntry): boolean => tags?.includes("distilled") ?? false;

/** Deletes the memories that said the same in other words, and were drawn from the sentences that are now cut. */
async function deleteRestatements(erasure: Erasure, memory: StoredEntry, trims: readonly Trim[]): Promise<void> {
  const { draft } = erasure;
  const cut = new Set(
    trims.flatMap(({ entry, was }) =>
      lostSentences(was, entry.text).map((sentence) => sentenceHash(entry.id, sentence)),
    ),
  );
  const isCut = ({ sentences = [] }: StoredSource): boolean => sentences.some((hash) => cut.has(hash));
  const statement = gistOf(memory.text);
  const restating = (await draft.memoriesWith(trims.map(({ entry }) => key.source(entry.id)))).filter((other) => {
    // One reader draws one fact from a clause, so its second fact from a sentence is about something else.
    if (other.role === memory.role && isDistilled(other) === isDistilled(memory)) return false;
    const gist = gistOf(other.text);
    return other.sources?.some(isCut) && Math.max(coverage(gist, statement), coverage(statement, gist)) >= PARAPHRASE;
  });
  await deleteMemories(erasure, dropSources(draft, restating, isCut));
}

/** Cuts a deleted memory's words out of every other entry. */
async function cutEverywhere(erasure: Erasure, memory: StoredEntry, spared: readonly StoredEntry[]): Promise<void> {
  // Replies are found through the sources, so that comes before those are cut.
  const replies = await repliesTo(erasure, memory);
  const cuts = [...(await cutFromSources(erasure, memory)), ...(await cutEchoes(erasure, memory, spared, replies))];
  await deleteRestatements(erasure, memory, cuts);
  const trims = [...cuts, ...(await cutNames(erasure, memory, replies))];
  erasure.noteTrims(trims);
  erasure.markStatement(
    memory.text,
    trims.map(({ entry }) => entry),
  );
  const withdrawn = trims
    .filter(({ entry }) => entry.kind === "message")
    .map(({ entry, was }) => ({ message: entry, sentences: lostSentences(was, entry.text) }));
  erasure.noteTrims(await trimSummaries(erasure.draft, withdrawn));
}

/** Forgets what a memory says or said before an `update`, wherever it stands. Other versions stay, unless they say the same. */
export async function forgetMemory(erasure: Erasure, memory: StoredEntry): Promise<void> {
  const versions = await versionsOf(memory, (ids) => erasure.draft.load(ids));
  const same = versions.filter(
    (version) => version === memory || version.wordingOf === memory.id || relate(version, memory) === "duplicate",
  );
  const spared = versions.filter((version) => !same.includes(version));
  await deleteMemories(erasure, same);
  for (const version of same) await cutEverywhere(erasure, version, spared);
  await cutFromPatches(
    erasure,
    same.map(({ text }) => text),
  );
}

/**
 * Deletes entries as they are, and with them what was drawn from them alone. A memory that is also stated elsewhere,
 * or that the caller saved, stays.
 */
export async function forgetEntries(
  erasure: Erasure,
  entries: readonly StoredEntry[],
  derived: readonly StoredEntry[] = [],
): Promise<void> {
  const { draft } = erasure;
  const memories = entries.filter(({ kind }) => kind === "memory");
  const texts = entries.filter(({ kind }) => kind !== "memory");
  const ids = new Set(texts.map(({ id }) => id));
  erasure.delete(texts);

  const chosen = new Set([...memories, ...derived]);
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
