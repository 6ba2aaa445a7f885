// Most changes in real talk supersede nothing, as they match no claim. They are found here, and quoted beside the value.
import type { StoredEntry } from "../../core/entries.js";
import type { Row } from "../../core/store.js";
import { markGames } from "../block/games.js";
import type { Item } from "../item.js";
import { isOwnLife } from "../own-life.js";
import { matchingPassage } from "../passage.js";
import { originOf } from "../turns.js";
import { bestChance, CATCH_ALL, chanceOfUpdate, mayUpdate, type Piece, type Value } from "./bearing.js";
import type { Reading } from "./changes.js";
import { QUOTE_CHARS, readLater } from "./later.js";
import { isStale } from "./moment.js";
import { findOutdated } from "./outdated.js";

const MAX = { items: 12, valueChars: 400, weighed: 6, updates: 2 };
/**
 * A needless quote costs less than a stale value. But in a young scope few facts compete for a change, so one that
 * shares no word must be likelier, and more so in a project, all of whose facts are on one topic.
 */
const MIN_CHANCE = { byWords: 0.06, byTopic: 0.12, inProject: 0.35 };

const messageOf = ({ entry }: Piece): string => originOf(entry).id;

/** Takes the newest first, and gives the likeliest, oldest first. A message and its memory count once. */
function updatesOf(value: Value, pieces: readonly Piece[], facts: readonly Row[]): Item[] {
  const byTopic = CATCH_ALL.includes(value.entry.category) ? MIN_CHANCE.inProject : MIN_CHANCE.byTopic;
  const leastFor = ({ terms }: Piece): number =>
    value.plainTerms.some((term) => terms.has(term)) ? MIN_CHANCE.byWords : byTopic;
  const hopeful = pieces
    .filter((piece) => mayUpdate(piece, value))
    .map((piece) => ({ piece, most: bestChance(piece, value) }))
    .filter(({ piece, most }) => most >= leastFor(piece))
    .sort((a, b) => b.most - a.most)
    .slice(0, MAX.weighed);
  return hopeful
    .map(({ piece }) => ({ piece, chance: chanceOfUpdate(piece, value, facts) }))
    .filter(({ piece, chance }) => chance >= leastFor(piece))
    .sort((a, b) => b.chance - a.chance)
    .filter(({ piece }, at, all) => all.findIndex((other) => messageOf(other.piece) === messageOf(piece)) === at)
    .slice(0, MAX.updates)
    .filter(({ piece }) => isOwnLife(piece.entry))
    .sort((a, b) => pieces.indexOf(b.piece) - pieces.indexOf(a.piece))
    .map(({ piece: { entry, text }, chance }) => ({
      entry,
      score: chance,
      text: matchingPassage(text, value.terms, 2 * QUOTE_CHARS),
    }));
}

/** Gives each item what its speaker said later that may change it. Nothing is hidden on this guess: both are shown. */
export async function attachUpdates(open: readonly Item[], reading: Reading): Promise<void> {
  const { context, filter, weights, asOf } = reading;
  const items = open.filter(({ entry, outdated }) => entry.kind !== "passage" && !outdated).slice(0, MAX.items);
  if (items.length === 0 || !filter.kinds?.includes("message")) return;
  const shown = items.map(({ entry, text }) => ({ entry, text: matchingPassage(text, weights, MAX.valueChars) }));
  const source = { store: context.runtime.store, scopes: context.readable, filter: { ...filter, currentAt: asOf } };
  const { values, pieces, facts } = await readLater(shown, source);
  const quotes = values.map((value) => updatesOf(value, pieces, facts));
  // A quote must not bring back what has itself changed since.
  const isStaleNow = (memory: StoredEntry): boolean => isStale(memory, reading);
  const [outdated] = await Promise.all([
    findOutdated(quotes.flat(), { context, isStale: isStaleNow }),
    markGames(quotes.flat(), reading),
  ]);
  for (const { item, rest } of outdated) item.text = rest;
  for (const [index, item] of items.entries()) {
    const updates = quotes[index]?.filter(({ text, inGame }) => text !== "" && !inGame) ?? [];
    if (updates.length > 0) item.updates = updates;
  }
}
