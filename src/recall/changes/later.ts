// Reads what was said after some items and may bear on them.

import { fromRow, type StoredEntry } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { newestFirst, type Query, readEntries } from "../../core/reading.js";
import type { Row } from "../../core/store.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { tellingTerms } from "../../extractors/meaning/telling.js";
import { sentencesOf } from "../../extractors/text/restating.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import { UNSEEN_ROWS } from "../gather/matcher.js";
import { identityOf, type Quote } from "../item.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import type { RankRequest } from "../request.js";
import { meaningOfMemory } from "../row-meaning.js";
import { turnsFrom } from "../turns.js";
import { CORRECTION_TURNS, Piece, type Value } from "./bearing.js";

type Source = Pick<RankRequest, "store" | "scopes" | "filter">;

export const QUOTE_CHARS = 200;
const MAX = { terms: 64, mentions: 60, changes: 30, facts: 80, readChars: 2000 };
/** A later fact that lies this near to a value is weighed even if it was not taken for a change. */
const NEAR = 0.3;

function piecesOf(entry: StoredEntry, around: ReadonlySet<string>): Piece[] {
  const sentences = sentencesOf(entry.text.slice(0, MAX.readChars));
  if (entry.text.length <= QUOTE_CHARS || entry.kind === "memory")
    return [new Piece(entry, entry.text, sentences, around)];
  return sentences.map((text) => new Piece(entry, text, [], around));
}

/** In one round trip: the messages in which these entries were said, the latest changes, and whether talk went on. */
async function readAround(entries: readonly StoredEntry[], from: number, { store, scopes, filter }: Source) {
  const inScopes = (query: Query) => scopes.map((scope) => ({ ...narrow(filter, query), scope }));
  const sourced = entries.filter(({ sources = [] }) => sources.length > 0);
  const found = await readEntries(store, [
    ...sourced.map(({ scope, sources = [] }) => ({ scope, ids: sources.slice(-1).map(({ id }) => id) })),
    ...inScopes({ kinds: ["memory"], keys: [[key.tag("change")]], from, order: "newest", limit: MAX.changes }),
    ...inScopes({ kinds: ["message"], from, order: "newest", limit: 1 }),
  ]);
  const origins = entries.map((entry) => {
    const origin = entry.kind === "message" ? entry : found[sourced.indexOf(entry)]?.[0];
    return origin?.threadId === undefined ? undefined : origin;
  });
  const later = found.slice(sourced.length).flat();
  return {
    origins,
    changes: later.filter(({ kind }) => kind === "memory"),
    hasTalk: later.some(({ kind }) => kind === "message"),
  };
}

/** What was said from a time on with one of these terms; how rare each term is; and which of them each thread has. */
async function mentionsOf(terms: string[], from: number, { store, scopes, filter }: Source) {
  const request = { terms, filter: narrow(filter, { kinds: ["message"], from }), limit: MAX.mentions };
  const found = await Promise.all(scopes.map((scope) => store.match(scope, request)));
  const most = Math.log(found.reduce((sum, { rowCount }) => sum + rowCount, UNSEEN_ROWS));
  const rarityOf = (index: number) =>
    1 - Math.log(found.reduce((sum, { frequencies }) => sum + (frequencies[index] ?? 0), 0) || 1) / most;
  const byThread = new Map<string | undefined, Set<string>>();
  const entryOf = (scope: string, row: Row): StoredEntry => {
    const entry = fromRow(scope, row);
    const held = byThread.get(entry.threadId) ?? new Set();
    const own = ` ${row.terms.slice(0, MAX.readChars)} `;
    for (const term of terms) if (own.includes(` ${term} `)) held.add(term);
    byThread.set(entry.threadId, held);
    return entry;
  };
  return {
    mentions: found.flatMap(({ rows }, index) => rows.map((row) => entryOf(scopes[index] ?? "", row))),
    rarities: new Map(terms.map((term, index) => [term, rarityOf(index)])),
    byThread,
  };
}

/**
 * Gives as pieces, newest first, the later turns that share a word with a value or follow it closely, the latest
 * changes, and later facts on the same matter; and the latest facts of all. If nothing can have been said since, it
 * gives no values either.
 */
export async function readLater(
  shown: readonly Quote[],
  source: Source,
): Promise<{ values: Value[]; pieces: Piece[]; facts: Row[] }> {
  const { store, scopes, filter } = source;
  const entries = shown.map(({ entry }) => entry);
  const from = Math.min(...entries.map(({ at }) => Date.parse(at)));
  const { origins, changes, hasTalk } = await readAround(entries, from, source);
  if (!hasTalk && changes.length === 0 && !origins.some(Boolean)) return { values: [], pieces: [], facts: [] };
  const keyTerms = shown.map(({ text }) =>
    tellingTerms(text).flatMap(({ term }) => (VAGUE_TERMS.has(term) ? [] : term)),
  );
  const [{ mentions, rarities, byThread }, turns, { results }] = await Promise.all([
    mentionsOf([...new Set(keyTerms.flat())].slice(0, MAX.terms), from, source),
    readEntries(
      store,
      origins.flatMap((origin) =>
        origin ? { ...narrow(filter, turnsFrom(origin, 1, CORRECTION_TURNS)), scope: origin.scope } : [],
      ),
    ),
    store.read(
      scopes.map((scope) => ({ ...narrow(filter, { kinds: ["memory"], order: "newest", limit: MAX.facts }), scope })),
    ),
  ]);
  const values = shown.map(({ entry, text }, index): Value => {
    const terms = new Map(keyTerms[index]?.map((term) => [term, rarities.get(term) ?? 0]));
    const plainTerms = termsOf(text).filter((term) => !VAGUE_TERMS.has(term));
    const [origin, meaning] = [origins[index], meaningOf(text)];
    return {
      entry,
      text,
      origin,
      terms,
      plainTerms,
      meaning,
      originMeaning: origin ? meaningOf(origin.text) : meaning,
    };
  });
  const isNear = (row: Row): boolean =>
    row.at > from && values.some(({ meaning }) => similarity(meaning, meaningOfMemory(row)) >= NEAR);
  const near = scopes.flatMap((scope, at) => results[at]?.filter(isNear).map((row) => fromRow(scope, row)) ?? []);
  const said = new Map([...mentions, ...changes, ...near, ...turns.flat()].map((entry) => [identityOf(entry), entry]));
  return {
    values,
    facts: results.flat(),
    pieces: [...said.values()]
      .filter(({ role }) => role !== "assistant")
      .sort(newestFirst)
      .flatMap((entry) => piecesOf(entry, byThread.get(entry.threadId) ?? new Set())),
  };
}
