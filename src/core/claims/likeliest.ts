// Most changes in real talk match no claim: "tre paid up" after "tre is two weeks behind". Shared words, meaning
// and category find them.

import { opensWithAnother } from "../../extractors/claims.js";
import { logistic, oddsOf } from "../../extractors/meaning/classifier.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { wordsOf } from "../../extractors/meaning/pieces.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { Category } from "../../extractors/types.js";
import type { StoredEntry } from "../entries.js";
import { CHANGED } from "./likeliest.generated.js";
import { attributeWords, claimsIn } from "./reading.js";

/** A challenge is shown as a conflict, so about half of those above this must be right. */
const LEAST_CHANCE = 0.3;
/** Below this, two texts have only a name or two in common. */
const LEAST_TOPIC_APART = 0.08;
const MAX_WORDS = 2;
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

/** How near two texts lie without the words that they share, which may be only a name. */
function topicApart(a: string, b: string): number {
  const [ofA, ofB] = [wordsOf(a), wordsOf(b)];
  const rest = (own: string[], other: string[]) => meaningOf(own.filter((word) => !other.includes(word)).join(" "));
  return similarity(rest(ofA, ofB), rest(ofB, ofA));
}

/** How each earlier memory stands to a change. `npm run train` fits the weights of these features. */
export function changedFeatures(change: StoredEntry, earlier: readonly StoredEntry[]) {
  const [meaning, category] = [meaningOf(change.text), changedCategory(change)];
  const held = earlier.map(({ text }) => new Set(termsOf(text)));
  const shares = [...new Set(termsOf(change.text))].map((term) => ({
    term,
    share: 1 / held.filter((terms) => terms.has(term)).length,
  }));
  const topics = earlier.map((memory) => similarity(meaning, meaningOf(`${memory.text} ${attributeWords(memory)}`)));
  const best = Math.max(...topics);
  return earlier.map((memory, at) => ({
    bias: 1,
    words: Math.min(
      MAX_WORDS,
      shares.reduce((sum, { term, share }) => sum + (held[at]?.has(term) ? share : 0), 0),
    ),
    topic: topics[at] as number,
    topicApart: topicApart(change.text, memory.text),
    standsOut: (topics[at] as number) - best,
    sameCategory: Number(change.category !== undefined && memory.category === change.category),
    oneValued: Number(category !== undefined && memory.category === category && isOfSpeaker(memory)),
    isItselfChange: Number(tellsOfChange(memory)),
  }));
}

/** Of the memories that held when a change was told, the one that it most likely bears on, if any is likely. */
export function likeliestChanged(change: StoredEntry, known: readonly StoredEntry[]): StoredEntry | undefined {
  if (!tellsOfChange(change)) return undefined;
  const earlier = heldBefore(change, [...new Set(known)]);
  const odds = changedFeatures(change, earlier).map((features) =>
    features.topicApart < LEAST_TOPIC_APART ? Number.NEGATIVE_INFINITY : oddsOf(CHANGED, features),
  );
  const best = Math.max(...odds);
  return logistic(best) >= LEAST_CHANCE ? earlier[odds.lastIndexOf(best)] : undefined;
}
