// Reads what was said after some items and may bear on them.

import { fromRow, type StoredEntry } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { newestFirst, readEntries } from "../../core/reading.js";
import type { Row } from "../../core/store.js";
import { meaningOf } from "../../extractors/meaning/index.js";
import { tellingTerms } from "../../extractors/meaning/telling.js";
import { sentencesOf } from "../../extractors/text/restating.js";
import { narrow } from "../filter.js";
import { UNSEEN_ROWS } from "../gather/matcher.js";
import { identityOf, type Quote } from "../item.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import type { RankRequest } from "../request.js";
import { turnsFrom } from "../turns.js";
import { CORRECTION_TURNS, Piece, type Value } from "./bearing.js";

type Source = Pick<RankRequest, "store" | "scopes" | "filter">;

export const QUOTE_CHARS = 200;
const MAX = { terms: 64, mentions: 60, changes: 30, readChars: 2000 };

function piecesOf(entry: StoredEntry, around: ReadonlySet<string>): Piece[] {
  const sentences = sentencesOf(entry.text.slice(0, MAX.readChars));
  if (entry.text.length <= QUOTE_CHARS || entry.kind === "memory")
    return [new Piece(entry, entry.text, sentences, around)];
  return sentences.map((text) => new Piece(entry, text, [], around));
}

/** The messages in which these entries were said. */
async function originsOf(entries: readonly StoredEntry[], { store }: Source): Promise<(StoredEntry | undefined)[]> {
  const sourced = entries.filter(({ sources = [] }) => sources.length > 0);
  const sources = await readEntries(
    store,
    sourced.map(({ scope, sources = [] }) => ({ scope, ids: sources.slice(-1).map(({ id }) => id) })),
  );
  return entries.map((entry) => {
    const origin = entry.kind === "message" ? entry : sources[sourced.indexOf(entry)]?.[0];
    return origin?.threadId === undefined ? undefined : origin;
  });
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

/** Gives, newest first, the later turns that share a word with a value or follow it closely, and the latest changes. */
export async function readLater(
  shown: readonly Quote[],
  source: Source,
): Promise<{ values: Value[]; pieces: Piece[] }> {
  const { store, scopes, filter } = source;
  const entries = shown.map(({ entry }) => entry);
  const from = Math.min(...entries.map(({ at }) => Date.parse(at)));
  const keyTerms = shown.map(({ text }) =>
    tellingTerms(text).flatMap(({ term }) => (VAGUE_TERMS.has(term) ? [] : term)),
  );
  const [origins, { mentions, rarities, byThread }] = await Promise.all([
    originsOf(entries, source),
    mentionsOf([...new Set(keyTerms.flat())].slice(0, MAX.terms), from, source),
  ]);
  const changes = {
    kinds: ["memory"],
    keys: [[key.tag("change")]],
    from,
    order: "newest",
    limit: MAX.changes,
  } as const;
  const others = await readEntries(store, [
    ...scopes.map((scope) => ({ ...narrow(filter, changes), scope })),
    ...origins.flatMap((origin) =>
      origin ? { ...narrow(filter, turnsFrom(origin, 1, CORRECTION_TURNS)), scope: origin.scope } : [],
    ),
  ]);
  const said = new Map([...mentions, ...others.flat()].map((entry) => [identityOf(entry), entry]));
  return {
    values: shown.map(({ entry, text }, index) => {
      const terms = new Map(keyTerms[index]?.map((term) => [term, rarities.get(term) ?? 0]));
      const [origin, meaning] = [origins[index], meaningOf(text)];
      return { entry, text, origin, terms, meaning, originMeaning: origin ? meaningOf(origin.text) : meaning };
    }),
    pieces: [...said.values()]
      .filter(({ role }) => role !== "assistant")
      .sort(newestFirst)
      .flatMap((entry) => piecesOf(entry, byThread.get(entry.threadId) ?? new Set())),
  };
}
