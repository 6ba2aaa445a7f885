import { coverage, cutFromSummary, cutSentences, type Gist, gistOf } from "../../extractors/text/restating.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import { key } from "../keys.js";
import { scan } from "../pace.js";
import type { ScopeContext } from "../runtime.js";
import type { Row, Span } from "../store.js";
import { sentenceHash } from "../tombstones.js";
import { PARAPHRASE, summariesOf, type Trim, trim } from "../write/retract.js";
import type { Erasure } from "./erasure.js";
import { giveaways, hasTerm } from "./mentions.js";

/** A statement with this many terms is not repeated by chance. */
const DISTINCTIVE_TERMS = 3;
const MATCH_ROWS = 300;

/** Whether a sentence says all that a statement does. A short statement must be about all that the sentence says. */
export function repeats(sentence: Gist, statement: Gist): boolean {
  if (sentence.negated !== statement.negated || coverage(sentence, statement) < 1) return false;
  return statement.terms.size >= DISTINCTIVE_TERMS || sentence.terms.size <= statement.terms.size + 1;
}

/** The turn after each of these messages, which is where an assistant says a fact back. */
export async function repliesTo({ draft }: Erasure, sources: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const spans = sources.flatMap(({ threadId, seq }): Span[] =>
    threadId === undefined ? [] : [{ group: threadGroup(threadId), from: seq + 1, to: seq + 1 }],
  );
  return (await draft.find({ kinds: ["message"], spans })).filter(({ role }) => role === "assistant");
}

/** The messages, summaries and passages that hold all of a statement's terms, however many there are. */
export async function* holdersOf(context: ScopeContext, statement: string): AsyncGenerator<Row> {
  const { runtime, name } = context;
  const terms = [...gistOf(statement).terms].slice(0, 64);
  const filter = { kinds: ["message", "summary", "passage", "action"] };
  const holdsAll = (row: Row): boolean => terms.every((term) => hasTerm(row, term));
  // A store gives the rows with the most terms first, so a page with any other row has them all.
  const { rows } = await runtime.store.match(name, { terms, filter, limit: MATCH_ROWS });
  const holding = rows.filter(holdsAll);
  if (holding.length < MATCH_ROWS) yield* holding;
  else for await (const row of scan(context, filter)) if (holdsAll(row)) yield row;
}

/** A memory that is being forgotten. */
export interface Forgotten {
  memory: StoredEntry;
  /** Its other values, which stay. */
  spared: readonly StoredEntry[];
  isDoomed(id: string): boolean;
}

/**
 * Cuts a forgotten memory out of the places that repeat it without being its sources: the assistant's replies,
 * summaries, documents, and what its speaker said elsewhere. The words that other memories stand on are spared.
 */
export async function cutEchoes(
  { draft }: Erasure,
  { memory, spared, isDoomed }: Forgotten,
  { sources, replies, holders }: Record<"sources" | "replies" | "holders", readonly StoredEntry[]>,
): Promise<Trim[]> {
  const statement = gistOf(memory.text);
  const others = spared.map(({ text }) => gistOf(text));
  const threads = sources.flatMap(({ threadId }) => threadId ?? []);
  const near = new Set([...replies, ...(await summariesOf(draft, threads))]);
  const places = new Set([...near, ...holders].filter(({ id }) => !draft.isRemoved(id)));
  const standing = (await draft.memoriesWith([...places].map(({ id }) => key.source(id)))).filter(
    ({ id }) => !isDoomed(id),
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

/** Cuts the sentences of its replies that use a telling word which neither another memory nor the rest of a source has. */
export async function cutGiveaways(
  { draft }: Erasure,
  { memory, isDoomed }: Forgotten,
  { sources, replies }: Record<"sources" | "replies", readonly StoredEntry[]>,
): Promise<Trim[]> {
  if (replies.length === 0) return [];
  const rest = gistOf(sources.map(({ text }) => text).join("\n")).terms;
  // What was drawn from the replies alone goes with their sentences, so it does not keep a word in use.
  const said = (await draft.memoriesWith(replies.map(({ id }) => key.source(id))))
    .filter(({ sources = [] }) => sources.every((source) => replies.some(({ id }) => id === source.id)))
    .map(({ id }) => id);
  const isGoing = (id: string): boolean => isDoomed(id) || draft.isRemoved(id) || said.includes(id);
  const own = (await giveaways(draft.context, memory.text, isGoing)).filter(
    ({ term, shared }) => !shared && !rest.has(term),
  );
  const givesAway = (sentence: string): boolean => {
    const { terms } = gistOf(sentence);
    return own.some(({ term }) => terms.has(term));
  };
  return replies.flatMap((reply) => trim(draft, reply, cutSentences(reply.text, givesAway)));
}
