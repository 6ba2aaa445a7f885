// Most changes in real talk match no claim: "tre paid up" after "tre is two weeks behind". Shared words find them,
// or else a shared category.

import { opensWithAnother } from "../../extractors/claims.js";
import { entitiesOf } from "../../extractors/english/entities.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import { wordsOf } from "../../extractors/text/words.js";
import type { Category } from "../../extractors/types.js";
import type { StoredEntry } from "../entries.js";
import { attributeWords, claimsIn } from "./reading.js";

/** What a shared term counts for, divided by the number of memories that have it; and what a shared category adds. */
const WORTH = { term: 1, category: 0.5 };
/** More than one rare term alone, which is often just a name. */
const ENOUGH = 1.25;
/** The least similarity of two memories that share only names, and of two that share only a category. */
const NEAR = { names: 0.15, category: 0.3 };
const MAX_CORRECTED_TERMS = 2;
/** The categories of which a person has one at a time, and the attributes that state it. */
const ONE_VALUED: Partial<Record<Category, string[]>> = { home: ["home"], work: ["employer", "job"], diet: ["diet"] };

/** Whether its extractor took a memory for a change, an ending or a correction. */
export const tellsOfChange = ({ tags }: StoredEntry): boolean => tags?.includes("change") ?? false;

/** Whether a statement is an earlier memory put right: it rests on that one's message, and differs in a value or two. */
export function corrects(statement: StoredEntry, memory: StoredEntry): boolean {
  const { context = [] } = statement.sources?.[0] ?? {};
  if (!statement.tags?.includes("correction") || !memory.sources?.some(({ id }) => context.includes(id))) return false;
  const [now, then] = [new Set(termsOf(statement.text)), new Set(termsOf(memory.text))];
  const lost = [...then].filter((term) => !now.has(term)).length;
  return lost > 0 && lost <= MAX_CORRECTED_TERMS && lost < then.size;
}

const isOfSpeaker = (memory: StoredEntry): boolean =>
  !opensWithAnother(memory.text) && claimsIn(memory).every(({ subject = "we" }) => subject === "we");

/** The category of a change to the speaker's own home, work or diet. */
export function changedCategory(change: StoredEntry): Category | undefined {
  const attributes = change.category && ONE_VALUED[change.category];
  if (!attributes || !tellsOfChange(change) || !isOfSpeaker(change)) return undefined;
  // New hours are no new job.
  const settled = claimsIn(change).filter(({ many, denied }) => !many && !denied);
  return settled.every(({ attribute }) => attributes.includes(attribute)) ? change.category : undefined;
}

/** What the same speaker had said in other messages, and still held, when a statement was made. */
export function heldBefore(statement: StoredEntry, known: readonly StoredEntry[]): StoredEntry[] {
  const [source] = statement.sources ?? [];
  return known
    .filter(
      ({ at, supersededAt, speaker, role = "user" }) =>
        at <= statement.at && !supersededAt && speaker === statement.speaker && role === (statement.role ?? "user"),
    )
    .filter(({ id, sources = [] }) => id !== statement.id && !sources.some(({ id }) => id === source?.id));
}

/** Whether two memories name the same several people, and are otherwise about different things. */
function shareOnlyNames(change: StoredEntry, memory: StoredEntry): boolean {
  const names = new Set(entitiesOf(`${change.text} ${memory.text}`).flatMap(({ name }) => termsOf(name)));
  const theirs = new Set(termsOf(memory.text));
  const shared = [...new Set(termsOf(change.text))].filter((term) => theirs.has(term));
  if (shared.length < 2 || !shared.every((term) => names.has(term))) return false;
  const rest = ({ text }: StoredEntry) =>
    meaningOf(
      wordsOf(text)
        .filter((word) => !termsOf(word).some((term) => names.has(term)))
        .join(" "),
    );
  return similarity(rest(change), rest(memory)) < NEAR.names;
}

function bySharedWords(change: StoredEntry, earlier: readonly StoredEntry[]): StoredEntry | undefined {
  const candidates = earlier.map((memory) => ({ memory, terms: new Set(termsOf(memory.text)), worth: 0 }));
  for (const term of new Set(termsOf(change.text))) {
    const holders = candidates.filter(({ terms }) => terms.has(term));
    for (const holder of holders) holder.worth += WORTH.term / holders.length;
  }
  for (const candidate of candidates) {
    if (change.category && candidate.memory.category === change.category) candidate.worth += WORTH.category;
  }
  // The newest wins a tie.
  return candidates
    .reverse()
    .sort((a, b) => b.worth - a.worth)
    .find(({ memory, worth }) => worth >= ENOUGH && !shareOnlyNames(change, memory))?.memory;
}

function byCategory(change: StoredEntry, earlier: readonly StoredEntry[]): StoredEntry | undefined {
  const category = changedCategory(change);
  if (!category) return undefined;
  const meaning = meaningOf(change.text);
  const [best] = earlier
    .filter((memory) => memory.category === category && isOfSpeaker(memory))
    .map((memory) => ({ memory, near: similarity(meaning, meaningOf(`${memory.text} ${attributeWords(memory)}`)) }))
    .reverse()
    .sort((a, b) => b.near - a.near);
  return best && best.near >= NEAR.category ? best.memory : undefined;
}

/**
 * Of the memories that held when a change was told, the one that it most likely bears on, if any is likely. `known`
 * are those on its topics or with its words, and `peers` those of its category.
 */
export function likeliestChanged(
  change: StoredEntry,
  known: readonly StoredEntry[],
  peers: readonly StoredEntry[],
): StoredEntry | undefined {
  if (!tellsOfChange(change)) return undefined;
  return bySharedWords(change, heldBefore(change, known)) ?? byCategory(change, heldBefore(change, peers));
}
