// A change from which no fact was drawn supersedes nothing. It is found here, by the words that it shares with the value.
import { fromRow, type StoredEntry } from "../../core/entries.js";
import { oldestFirst, readEntries } from "../../core/reading.js";
import type { Row } from "../../core/store.js";
import { wordTable } from "../../extractors/meaning/index.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import { scanTerms, termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import { type Item, identityOf, type Quote } from "../item.js";
import { matchingPassage } from "../passage.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import { turnsFrom } from "../turns.js";
import { changeChance } from "./change-chance.js";
import type { Reading } from "./changes.js";

const MAX = { items: 12, termsEach: 6, rows: 60, valueChars: 400, readChars: 2000, quoteChars: 240, updates: 2 };
/** A correction comes within this many turns. */
const CORRECTION_TURNS = 3;
/** How much rarity a sentence must share with a value, in terms that no other row has; and how much settles it. */
const SHARED = { least: 0.5, sure: 1.2 };
/** The least chance of being a change, times the share of that. A needless line costs less than a stale value. */
const MIN_CHANCE = { later: 0.15, correction: 0.5 };
/** A small scope cannot show which words are rare. */
const UNSEEN_ROWS = 50;

/** The terms that would name the same matter again: the rarest in the language, so names first. */
function keyTermsOf(text: string): string[] {
  const ranks = new Map<string, number>();
  scanTerms(text, (term, shape, word = term) => {
    if (shape === "negation" || VAGUE_TERMS.has(term) || /^\d$/.test(term)) return;
    ranks.set(term, wordTable().rankOf(word.toLowerCase()) ?? Number.MAX_SAFE_INTEGER);
  });
  const rarestFirst = [...ranks].sort((a, b) => b[1] - a[1]);
  return rarestFirst.slice(0, MAX.termsEach).map(([term]) => term);
}

/** A message in pieces that are short enough to quote, each with its terms and its chance of being a change. */
function piecesOf(entry: StoredEntry) {
  const { text } = entry;
  const texts =
    text.length <= MAX.quoteChars ? [text] : splitSentences(text.slice(0, MAX.readChars)).map((one) => one.text);
  return texts.map((piece) => {
    let chance: number | undefined;
    return { entry, text: piece, terms: new Set(termsOf(piece)), chance: () => (chance ??= changeChance(piece)) };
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

/** Gives each item what its speaker said later that may change it. Nothing is hidden on this guess: both are shown. */
export async function attachUpdates(open: readonly Item[], reading: Reading): Promise<void> {
  const { context, filter, weights } = reading;
  const items = open.filter(({ entry, outdated }) => entry.kind !== "passage" && !outdated).slice(0, MAX.items);
  if (items.length === 0 || !filter.kinds?.includes("message")) return;
  const values = items.map(({ text }) => matchingPassage(text, weights, MAX.valueChars));
  const keyTerms = values.map(keyTermsOf);
  const [origins, { entries, rarities }] = await Promise.all([
    originsOf(items, reading),
    laterMentions(items, [...new Set(keyTerms.flat())], reading),
  ]);
  const following = await readEntries(
    context.runtime.store,
    origins.flatMap((origin) =>
      origin ? { ...narrow(filter, turnsFrom(origin, 1, CORRECTION_TURNS)), scope: origin.scope } : [],
    ),
  );
  const corrections = following.flat();
  const said = new Map([...entries, ...corrections].map((entry) => [identityOf(entry), entry]));
  const pieces = [...said.values()]
    .filter(({ role }) => role !== "assistant")
    .sort(oldestFirst)
    .flatMap(piecesOf);

  for (const [index, item] of items.entries()) {
    const { entry } = item;
    const [origin, terms = [], value = ""] = [origins[index], keyTerms[index], values[index]];
    const since = entry.confirmedAt ?? entry.at;
    const updates = pieces.filter(({ entry: later, text, terms: own, chance }) => {
      const distance = origin && later.threadId === origin.threadId ? later.seq - origin.seq : undefined;
      if (later.scope !== entry.scope || (distance === undefined ? later.at <= since : distance <= 0)) return false;
      if (entry.role !== "assistant" && entry.kind !== "summary" && later.speaker !== entry.speaker) return false;
      if (value.includes(text) || entry.sources?.some(({ id }) => id === later.id)) return false;
      const shared = terms.reduce((sum, term) => sum + (own.has(term) ? (rarities.get(term) ?? 0) : 0), 0);
      if (shared >= SHARED.least && chance() * Math.min(1, shared / SHARED.sure) >= MIN_CHANCE.later) return true;
      // "Sorry, the 17th" shares no word with what it corrects.
      return (
        (distance ?? Infinity) <= CORRECTION_TURNS &&
        /\d/.test(value) &&
        /\d/.test(text) &&
        chance() >= MIN_CHANCE.correction
      );
    });
    const quote = ({ entry, text }: Quote): Quote => ({
      entry,
      text: matchingPassage(text, new Map(terms.map((term) => [term, 1])), 2 * MAX.quoteChars),
    });
    if (updates.length > 0) item.updates = updates.slice(-MAX.updates).map(quote);
  }
}
