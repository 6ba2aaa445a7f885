import { entitiesOf } from "../../extractors/english/entities.js";
import { coverage, cutFromSummary, cutSentences, type Gist, gistOf } from "../../extractors/text/restating.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import { key } from "../keys.js";
import type { Span } from "../store.js";
import { sentenceHash } from "../tombstones.js";
import { PARAPHRASE, summariesOf, type Trim, trim } from "../write/retract.js";
import type { Erasure } from "./erasure.js";

/** A statement with this many terms is not repeated by chance. */
const DISTINCTIVE_TERMS = 3;
const MAX_ECHOES = 2000;

/** Whether a sentence says all that a statement does. A short statement must be about all that the sentence says. */
export function repeats(sentence: Gist, statement: Gist): boolean {
  if (sentence.negated !== statement.negated || coverage(sentence, statement) < 1) return false;
  return statement.terms.size >= DISTINCTIVE_TERMS || sentence.terms.size <= statement.terms.size + 1;
}

/** The turn after each message that states a memory, which is where an assistant says it back. */
export async function repliesTo({ draft }: Erasure, memory: StoredEntry): Promise<StoredEntry[]> {
  const sources = await draft.load((memory.sources ?? []).map(({ id }) => id));
  const spans = sources.flatMap(({ threadId, seq }): Span[] =>
    threadId === undefined ? [] : [{ group: threadGroup(threadId), from: seq + 1, to: seq + 1 }],
  );
  return (await draft.find({ kinds: ["message"], spans })).filter(({ role }) => role === "assistant");
}

/** Entries anywhere in the scope that hold all of a statement's terms. */
async function holdersOf({ draft }: Erasure, statement: Gist): Promise<StoredEntry[]> {
  const { runtime, name } = draft.context;
  const terms = [...statement.terms].slice(0, 64);
  const filter = { kinds: ["message", "summary", "passage"] };
  const { frequencies } = await runtime.store.match(name, { terms, filter, limit: 1 });
  const rarest = terms[frequencies.indexOf(Math.min(...frequencies))];
  if (rarest === undefined) return [];
  const limit = Math.max(1, Math.min(...frequencies));
  // The rarest term finds every holder. Where even that is common, the store's preselection by all terms serves.
  const request = limit <= MAX_ECHOES ? { terms: [rarest], limit } : { terms, limit: MAX_ECHOES };
  const { rows } = await runtime.store.match(name, { ...request, filter });
  const holding = rows.filter((row) => terms.every((term) => ` ${row.terms} `.includes(` ${term} `)));
  return holding.filter(({ id }) => !draft.isRemoved(id)).map((row) => draft.adopt(row));
}

/**
 * Cuts a forgotten memory out of the places that repeat it without being its sources: the assistant's replies,
 * summaries, documents, and what its speaker said elsewhere. The words that other memories stand on are spared.
 */
export async function cutEchoes(
  erasure: Erasure,
  memory: StoredEntry,
  spared: readonly StoredEntry[],
  replies: readonly StoredEntry[],
): Promise<Trim[]> {
  const { draft } = erasure;
  const statement = gistOf(memory.text);
  const others = spared.map(({ text }) => gistOf(text));
  const threads = (memory.sources ?? []).flatMap(({ threadId }) => threadId ?? []);
  const near = new Set([...replies, ...(await summariesOf(draft, threads))]);
  const places = new Set([...near, ...(await holdersOf(erasure, statement))]);
  const standing = (await draft.memoriesWith([...places].map(({ id }) => key.source(id)))).filter(
    ({ id }) => id !== memory.id,
  );
  const supporting = new Set(
    standing.flatMap(({ sources = [] }) => sources.flatMap(({ sentences = [] }) => sentences)),
  );
  const isOtherPerson = (speaker?: string): boolean =>
    memory.speaker !== undefined && speaker !== memory.speaker && draft.state.speakers.includes(speaker ?? "");

  return [...places].flatMap((place) => {
    const isEcho = (sentence: string, speaker = place.speaker): boolean => {
      if (place.role !== "assistant" && isOtherPerson(speaker)) return false;
      if (place.role !== "assistant" && supporting.has(sentenceHash(place.id, sentence))) return false;
      const gist = gistOf(sentence);
      // A document may well use the same words to say more, or to speak of someone else.
      if (place.kind === "passage" && coverage(statement, gist) < PARAPHRASE) return false;
      if (repeats(gist, statement)) return true;
      return (
        near.has(place) && coverage(gist, statement) >= PARAPHRASE && !others.some((other) => repeats(gist, other))
      );
    };
    const cut = place.kind === "summary" ? cutFromSummary : cutSentences;
    return trim(draft, place, cut(place.text, isEcho));
  });
}

/** Cuts the sentences of its replies that use a name which only the forgotten memory had. */
export async function cutNames(
  { draft }: Erasure,
  memory: StoredEntry,
  replies: readonly StoredEntry[],
): Promise<Trim[]> {
  if (replies.length === 0) return [];
  const names = entitiesOf(memory.text).map(({ name }) => name);
  const holders = await draft.findAll(names.map((name) => ({ kinds: ["memory"], keys: [[key.entity(name)]] })));
  const own = names.filter((_, index) => holders[index]?.length === 0).map(gistOf);
  const usesName = (sentence: string): boolean => {
    const gist = gistOf(sentence);
    return own.some((name) => coverage(gist, name) === 1);
  };
  return replies.flatMap((reply) => trim(draft, reply, cutSentences(reply.text, usesName)));
}
