// How likely something said later is to update a value. `npm run train` fits the weights of these features.

import type { StoredEntry } from "../../core/entries.js";
import { logistic } from "../../extractors/meaning/classifier.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { Category } from "../../extractors/types.js";
import type { Quote } from "../item.js";
import { oddsOf } from "../odds.js";
import { meaningOfMemory } from "../row-meaning.js";
import { BEARING } from "./bearing.generated.js";
import { changeChance } from "./change-chance.js";

/** A correction comes within so many turns. */
export const CORRECTION_TURNS = 4;
const MAX_RARITY = 2;
const LASTING: (Category | undefined)[] = ["health", "diet", "instruction", "identity", "people", "taste"];

/** What an item states, as far as it is shown. */
export interface Value {
  entry: StoredEntry;
  /** The message in which it was said. */
  origin?: StoredEntry;
  text: string;
  meaning: Float32Array;
  originMeaning: Float32Array;
  /** The terms that would name the same matter again, each with its rarity. */
  terms: Map<string, number>;
}

/** Later words that are short enough to quote: a memory of a change, or a piece of a message. */
export class Piece implements Quote {
  readonly terms: ReadonlySet<string>;
  private known: { change?: number; meaning?: Float32Array } = {};

  constructor(
    readonly entry: StoredEntry,
    readonly text: string,
    private readonly sentences: readonly string[],
    /** The terms of the turns that were found of its thread, which may name what it only points to. */
    readonly around: ReadonlySet<string>,
  ) {
    this.terms = new Set(termsOf(text));
  }

  // These two are worked out on first use, since most pieces are ruled out without them.
  get meaning(): Float32Array {
    this.known.meaning ??= this.entry.kind === "memory" ? meaningOfMemory(this.entry) : meaningOf(this.text);
    return this.known.meaning;
  }

  /** How likely it is to change anything. */
  get change(): number {
    this.known.change ??= Math.max(...[...new Set([this.text, ...this.sentences])].map(changeChance));
    return this.known.change;
  }
}

/** How many turns after the value the piece was said, if both are messages of one thread. */
const distanceOf = ({ entry }: Piece, { origin }: Value): number | undefined =>
  origin && entry.kind === "message" && entry.threadId === origin.threadId ? entry.seq - origin.seq : undefined;

/** Whether a piece was said after a value, by someone who can change it, and is not what the value itself shows. */
export function mayUpdate(piece: Piece, value: Value): boolean {
  const [later, { entry, origin, text }] = [piece.entry, value];
  const distance = distanceOf(piece, value);
  const isLater = distance === undefined ? later.at > (entry.confirmedAt ?? entry.at) : distance > 0;
  const isTheirs = later.speaker === entry.speaker || entry.role === "assistant" || entry.kind === "summary";
  const isShown =
    text.includes(piece.text) ||
    entry.sources?.some(({ id }) => id === later.id) ||
    later.sources?.some(({ id }) => id === origin?.id);
  return later.scope === entry.scope && isLater && isTheirs && !isShown;
}

export function bearingFeatures(piece: Piece, value: Value, change = piece.change) {
  const { meaning } = piece;
  const rarityIn = (terms: ReadonlySet<string>): number => {
    let sum = 0;
    for (const [term, rarity] of value.terms) if (terms.has(term)) sum += rarity;
    return Math.min(MAX_RARITY, sum);
  };
  const words = rarityIn(piece.terms);
  const topic = Math.max(0, similarity(meaning, value.meaning));
  const soon = Number((distanceOf(piece, value) ?? Infinity) <= CORRECTION_TURNS);
  const { category, tags = [] } = value.entry;
  return {
    bias: 1,
    change: Math.log(change + 0.01),
    keptAsChange: Number(piece.entry.kind === "memory"),
    words,
    wordsAround: Math.max(words, rarityIn(piece.around)),
    topic,
    topicOfChange: topic * change,
    originTopic: Math.max(0, similarity(meaning, value.originMeaning)),
    sameCategory: Number(category !== undefined && category === piece.entry.category),
    lasting: Number(LASTING.includes(category)),
    isItselfChange: Number(tags.includes("change")),
    soon,
    // "Sorry, the 17th" shares no word with what it corrects.
    soonChange: soon * change,
    soonFigure: soon * Number(/\d/.test(value.text) && /\d/.test(piece.text)),
  };
}

export type BearingFeatures = ReturnType<typeof bearingFeatures>;

const chanceOf = (features: BearingFeatures): number => logistic(oddsOf(BEARING, features));

/** Gives 0 for a piece that would stay below `least` even as a sure change, which spares reading most of them. */
export const chanceOfUpdate = (piece: Piece, value: Value, least: number): number =>
  chanceOf(bearingFeatures(piece, value, 1)) < least ? 0 : chanceOf(bearingFeatures(piece, value));
