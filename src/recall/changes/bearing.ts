// How likely something said later is to update a value. `npm run train` fits the weights of these features.

import { tellsOfChange } from "../../core/claims/likeliest.js";
import type { StoredEntry } from "../../core/entries.js";
import type { Row } from "../../core/store.js";
import { WEEKDAY } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import { logistic, oddsOf } from "../../extractors/meaning/classifier.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { Category } from "../../extractors/types.js";
import type { Quote } from "../item.js";
import { meaningOfMemory } from "../row-meaning.js";
import { BEARING } from "./bearing.generated.js";
import { changeChance } from "./change-chance.js";

/** A correction comes within so many turns. */
export const CORRECTION_TURNS = 4;
const MAX_RARITY = 2;
/** Similarities that differ by less than this are equal. */
const SAME_TOPIC = 0.01;
const DAY = pattern`\b${WEEKDAY}s?\b`;
/** Two facts in one of these need have nothing to do with each other. */
export const CATCH_ALL: (Category | undefined)[] = ["project", "decision", "event"];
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
  /** All its terms that are not vague. */
  plainTerms: string[];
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

/** How many of the person's other facts lie nearer to a piece than the value does. A change is about one matter. */
function nearerFacts({ entry, meaning }: Piece, topic: number, facts: readonly Row[]): number {
  const at = Date.parse(entry.at);
  return facts.filter((row) => row.at < at && similarity(meaning, meaningOfMemory(row)) > topic + SAME_TOPIC).length;
}

/** `facts` are some of the person's memories. */
export function bearingFeatures(piece: Piece, value: Value, facts: readonly Row[], change = piece.change) {
  const { meaning } = piece;
  const rarityIn = (terms: ReadonlySet<string>): number => {
    let sum = 0;
    for (const [term, rarity] of value.terms) if (terms.has(term)) sum += rarity;
    return Math.min(MAX_RARITY, sum);
  };
  const words = rarityIn(piece.terms);
  const topic = Math.max(0, similarity(meaning, value.meaning));
  const soon = Number((distanceOf(piece, value) ?? Infinity) <= CORRECTION_TURNS);
  const rivals = Math.log(1 + nearerFacts(piece, topic, facts));
  const figures = Number(/\d/.test(value.text) && /\d/.test(piece.text));
  const { category } = value.entry;
  return {
    bias: 1,
    change: Math.log(change + 0.01),
    keptAsChange: Number(piece.entry.kind === "memory"),
    words,
    wordsAround: Math.max(words, rarityIn(piece.around)),
    topic,
    topicOfChange: topic * change,
    rivals: soon || words > 0 ? 0 : rivals,
    rivalsDespiteWords: soon || words === 0 ? 0 : rivals,
    originTopic: Math.max(0, similarity(meaning, value.originMeaning)),
    sameCategory: Number(category !== undefined && !CATCH_ALL.includes(category) && category === piece.entry.category),
    lasting: Number(LASTING.includes(category)),
    ofMessage: Number(value.entry.kind !== "memory"),
    isItselfChange: Number(tellsOfChange(value.entry)),
    soon,
    // "Sorry, the 17th" shares no word with what it corrects.
    soonChange: soon * change,
    soonFigure: soon * figures,
    figures,
    weekdays: Number(DAY.test(value.text) && DAY.test(piece.text)),
    plainWord: Number(words === 0 && value.plainTerms.some((term) => piece.terms.has(term))),
    isPlainFact: Number(piece.entry.kind === "memory" && !tellsOfChange(piece.entry)),
  };
}

export type BearingFeatures = ReturnType<typeof bearingFeatures>;

const chanceOf = (features: BearingFeatures): number => logistic(oddsOf(BEARING, features));

/** The most that `chanceOfUpdate` can give. It costs little, and rules out most pieces. */
export const bestChance = (piece: Piece, value: Value): number => chanceOf(bearingFeatures(piece, value, [], 1));

export const chanceOfUpdate = (piece: Piece, value: Value, facts: readonly Row[]): number =>
  chanceOf(bearingFeatures(piece, value, facts));
