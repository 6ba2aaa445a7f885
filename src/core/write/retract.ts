import { coverage, cutFromSummary, type Gist, gistOf } from "../../extractors/text/restating.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import { key } from "../keys.js";
import type { Draft } from "./draft.js";
import { dropSources, removeMemories } from "./versions.js";

/** A sentence that holds this share of a statement's terms is taken to say it in other words. */
export const PARAPHRASE = 0.75;

/**
 * Withdraws the facts of messages or passages that were edited. A memory that the new text states again, among
 * `restated`, stays with its id and history, and gets its source back when that is reconciled.
 */
export async function retractFacts(
  draft: Draft,
  sourceIds: ReadonlySet<string>,
  restated: readonly StoredEntry[],
): Promise<void> {
  const wording = ({ text, speaker }: StoredEntry): string => [text, speaker].join("\0");
  const texts = new Set(restated.map(wording));
  const memories = await draft.memoriesWith([...sourceIds].map(key.source));
  const orphans = dropSources(draft, memories, ({ id }) => sourceIds.has(id));
  const withdrawn = orphans.filter((memory) => {
    if (!texts.has(wording(memory))) return true;
    memory.sources = undefined;
    draft.save(memory);
    return false;
  });
  await removeMemories(draft, withdrawn, true);
}

export interface Withdrawn {
  message: StoredEntry;
  sentences: readonly string[];
}

export interface Trim {
  entry: StoredEntry;
  /** The text before; the entry's own is "" if nothing is left, and then it is removed. */
  was: string;
}

export function trim(draft: Draft, entry: StoredEntry, text: string): Trim[] {
  const was = entry.text;
  if (text === was) return [];
  entry.text = text;
  if (text === "") draft.remove(entry.id);
  else draft.save(entry);
  return [{ entry, was }];
}

export function summariesOf(draft: Draft, threadIds: Iterable<string>): Promise<StoredEntry[]> {
  const spans = [...new Set(threadIds)].map((threadId) => ({ group: threadGroup(threadId) }));
  return draft.find({ kinds: ["summary"], spans });
}

/** Cuts sentences of messages out of the summaries that cover those messages. */
export async function trimSummaries(draft: Draft, withdrawn: readonly Withdrawn[]): Promise<Trim[]> {
  const byThread = new Map<string, Withdrawn[]>();
  for (const item of withdrawn) {
    const { threadId = "" } = item.message;
    const items = byThread.get(threadId) ?? [];
    byThread.set(threadId, items);
    items.push(item);
  }
  return (await summariesOf(draft, byThread.keys())).flatMap((summary) => {
    const [first, last] = summary.covers ?? [0, Number.POSITIVE_INFINITY];
    const covered = byThread
      .get(summary.threadId ?? "")
      ?.filter(({ message }) => message.seq >= first && message.seq <= last);
    const sentences = new Set(covered?.flatMap((item) => item.sentences));
    if (sentences.size === 0) return [];
    const candidates = new Map<string, Gist>();
    cutFromSummary(summary.text, (sentence) => !candidates.set(sentence, gistOf(sentence)));
    // One statement at a time, since a message may have more than fit in memory together.
    for (const sentence of sentences) {
      const statement = gistOf(sentence);
      for (const [candidate, gist] of candidates) {
        // A summary may hold a sentence, a part of it, or other words for it.
        const restates =
          (statement.terms.size > 1 && coverage(gist, statement) >= PARAPHRASE) ||
          (gist.terms.size > 1 && coverage(statement, gist) === 1);
        if (restates || candidate === sentence) candidates.delete(candidate);
      }
    }
    const text = cutFromSummary(summary.text, (sentence) => !candidates.has(sentence));
    return trim(draft, summary, text);
  });
}
