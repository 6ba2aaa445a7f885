// A change from which no fact was drawn supersedes nothing. It is found here, by the words that it shares with the value.
import { fromRow, type StoredEntry } from "../../core/entries.js";
import { newestFirst, readEntries } from "../../core/reading.js";
import type { Row } from "../../core/store.js";
import { tellingTerms } from "../../extractors/meaning/telling.js";
import { sentencesOf } from "../../extractors/text/restating.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import { type Item, identityOf, type Quote } from "../item.js";
import { matchingPassage } from "../passage.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import { turnsFrom } from "../turns.js";
import { changeChance } from "./change-chance.js";
import type { Reading } from "./changes.js";

const MAX = { items: 12, terms: 64, rows: 60, valueChars: 400, readChars: 2000, quoteChars: 200, updates: 3 };
/** A correction is short, and comes within so many turns. */
const CORRECTION = { turns: 3, chars: 80, chance: 0.5 };
/** How much rarity a sentence must share with a value, in terms that no other row has; and how much settles it. */
const SHARED = { least: 0.55, sure: 1.2 };
/** The least chance of being a change, times the share of that. A needless quote costs less than a stale value. */
const MIN_CHANCE = 0.2;
/** A small scope cannot show which words are rare. */
const UNSEEN_ROWS = 50;

/** A piece of a message that is short enough to quote. */
interface Piece extends Quote {
  terms: Set<string>;
  /** That it changes something. It is computed on first use. */
  chance(): number;
}

function piecesOf(entry: StoredEntry): Piece[] {
  const sentences = sentencesOf(entry.text.slice(0, MAX.readChars));
  return (entry.text.length <= MAX.quoteChars ? [entry.text] : sentences).map((text) => {
    let chance: number | undefined;
    const parts = new Set(text === entry.text ? [text, ...sentences] : [text]);
    return {
      entry,
      text,
      terms: new Set(termsOf(text)),
      chance: () => (chance ??= Math.max(...[...parts].map(changeChance))),
    };
  });
}

/** The messages in which these items were said. */
async function originsOf(items: readonly Item[], { context }: Reading): Promise<(StoredEntry | undefined)[]> {
  const sourced = items.map(({ entry }) => entry).filter(({ sources = [] }) => sources.length > 0);
  const sources = await readEntries(
    context.runtime.store,
    sourced.map(({ scope, sources = [] }) => ({ scope, ids: sources.slice(-1).map(({ id }) => id) })),
  );
  return items.map(({ entry }) => {
    const origin = entry.kind === "message" ? entry : sources[sourced.indexOf(entry)]?.[0];
    return origin?.threadId === undefined ? undefined : origin;
  });
}

/** What people have said since the oldest of the items, with one of these terms; and how rare each term is. */
async function laterMentions(items: readonly Item[], terms: string[], { context, filter }: Reading) {
  const from = Math.min(...items.map(({ entry }) => Date.parse(entry.at)));
  const request = { terms, filter: narrow(filter, { kinds: ["message"], from }), limit: MAX.rows };
  const found = await Promise.all(context.readable.map((scope) => context.runtime.store.match(scope, request)));
  const most = Math.log(found.reduce((sum, { rowCount }) => sum + rowCount, UNSEEN_ROWS));
  const rarityOf = (index: number) =>
    1 - Math.log(found.reduce((sum, { frequencies }) => sum + (frequencies[index] ?? 0), 0) || 1) / most;
  const entriesOf = (rows: Row[], index: number) => rows.map((row) => fromRow(context.readable[index] ?? "", row));
  return {
    entries: found.flatMap(({ rows }, index) => entriesOf(rows, index)),
    rarities: new Map(terms.map((term, index) => [term, rarityOf(index)])),
  };
}

interface Value {
  entry: StoredEntry;
  /** The message in which it was said. */
  origin?: StoredEntry;
  text: string;
  /** The terms that would name the same matter again, each with its rarity. */
  terms: Map<string, number>;
}

const AMOUNT = /\b(\d+(?:[.,]\d+)?) ?(\p{L}{2,})/gu;
const amountsIn = (text: string): Map<string, string> =>
  new Map(
    [...text.toLowerCase().matchAll(AMOUNT)].flatMap(([, count = "", unit = ""]) =>
      termsOf(unit).map((term) => [term, count] as const),
    ),
  );

/** Whether two texts give different amounts of one unit: "5 mg" and "10 mg". */
function differInAmount(earlier: string, later: string): boolean {
  const then = amountsIn(earlier);
  return [...amountsIn(later)].some(([unit, count]) => (then.get(unit) ?? count) !== count);
}

/** How surely a piece updates a value, and the terms that it shares with it. */
function bearingOf(piece: Piece, { entry, origin, text, terms }: Value): { strength: number; shared: string[] } {
  const later = piece.entry;
  const distance = origin && later.threadId === origin.threadId ? later.seq - origin.seq : undefined;
  const isLater = distance === undefined ? later.at > (entry.confirmedAt ?? entry.at) : distance > 0;
  const isTheirs = later.speaker === entry.speaker || entry.role === "assistant" || entry.kind === "summary";
  const isShown = text.includes(piece.text) || entry.sources?.some(({ id }) => id === later.id);
  if (later.scope !== entry.scope || !isLater || !isTheirs || isShown) return { strength: 0, shared: [] };
  const shared = [...terms.keys()].filter((term) => piece.terms.has(term));
  const rarity = shared.reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
  const isSoon = (distance ?? Infinity) <= CORRECTION.turns;
  if ((isSoon || rarity >= SHARED.sure) && differInAmount(text, piece.text)) return { strength: 1, shared };
  if (rarity >= SHARED.least) return { strength: piece.chance() * Math.min(1, rarity / SHARED.sure), shared };
  // "Sorry, the 17th" shares no word with what it corrects.
  const isClose = isSoon && later.text.length <= CORRECTION.chars;
  const corrects = isClose && /\d/.test(text) && /\d/.test(piece.text) && piece.chance() >= CORRECTION.chance;
  return { strength: corrects ? piece.chance() : 0, shared };
}

/** Takes the newest first, and gives the oldest first. Each part of a value that has changed gets its latest update before any gets a second. */
function updatesOf(value: Value, pieces: readonly Piece[]): Quote[] {
  const covered = new Set<string>();
  const found = pieces.flatMap((piece) => {
    const { strength, shared } = bearingOf(piece, value);
    if (strength < MIN_CHANCE) return [];
    const isRepeat = shared.length > 0 && shared.every((term) => covered.has(term));
    for (const term of shared) covered.add(term);
    return { piece, worth: strength - Number(isRepeat) };
  });
  const best = found.toSorted((a, b) => b.worth - a.worth).slice(0, MAX.updates);
  return found
    .filter((update) => best.includes(update))
    .reverse()
    .map(({ piece: { entry, text } }) => ({ entry, text: matchingPassage(text, value.terms, 2 * MAX.quoteChars) }));
}

/** Gives each item what its speaker said later that may change it. Nothing is hidden on this guess: both are shown. */
export async function attachUpdates(open: readonly Item[], reading: Reading): Promise<void> {
  const { context, filter, weights } = reading;
  const items = open.filter(({ entry, outdated }) => entry.kind !== "passage" && !outdated).slice(0, MAX.items);
  if (items.length === 0 || !filter.kinds?.includes("message")) return;
  const texts = items.map(({ text }) => matchingPassage(text, weights, MAX.valueChars));
  const keyTerms = texts.map((text) => tellingTerms(text).flatMap(({ term }) => (VAGUE_TERMS.has(term) ? [] : term)));
  const [origins, { entries, rarities }] = await Promise.all([
    originsOf(items, reading),
    laterMentions(items, [...new Set(keyTerms.flat())].slice(0, MAX.terms), reading),
  ]);
  const following = await readEntries(
    context.runtime.store,
    origins.flatMap((origin) =>
      origin ? { ...narrow(filter, turnsFrom(origin, 1, CORRECTION.turns)), scope: origin.scope } : [],
    ),
  );
  const said = new Map([...entries, ...following.flat()].map((entry) => [identityOf(entry), entry]));
  const pieces = [...said.values()]
    .filter(({ role }) => role !== "assistant")
    .sort(newestFirst)
    .flatMap(piecesOf);
  for (const [index, item] of items.entries()) {
    const terms = new Map(keyTerms[index]?.map((term) => [term, rarities.get(term) ?? 0]));
    const updates = updatesOf({ entry: item.entry, origin: origins[index], text: texts[index] ?? "", terms }, pieces);
    if (updates.length > 0) item.updates = updates;
  }
}
