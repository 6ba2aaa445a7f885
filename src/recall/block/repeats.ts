import { relate } from "../../core/claims/relate.js";
import type { StoredEntry } from "../../core/entries.js";
import { sentenceHash } from "../../core/tombstones.js";
import {
  coverage,
  cutFromSummary,
  cutSentences,
  FIRST_PERSON,
  type Gist,
  gistOf,
} from "../../extractors/text/restating.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import type { Item } from "../item.js";
import { matchWeight, type TermWeights } from "../passage.js";
import { speakerOf } from "./render.js";

const SIMILAR = 0.9;
/** A sentence with this many terms beyond the memory drawn from it is worth showing too. */
const FURTHER_TERMS = 4;
const RELATIVE_TIME =
  /\b(?:today|tonight|yesterday|tomorrow|ago|again|(?:this|last|next) (?:morning|afternoon|evening|night|week(?:end)?|month|\w+day))\b/i;

const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;

interface Said {
  text: string;
  gist: Gist;
  words: string[];
  /** Set when the meaning depends on who spoke. */
  speaker?: string;
  /** Set when it depends on the day that it was said. */
  day?: string;
  /** The title or heading that says what it is about. */
  subject?: string;
}

function toSaid(entry: StoredEntry, text: string, speaker = speakerOf(entry) ?? "User"): Said {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return {
    text,
    gist: gistOf(text),
    words,
    speaker: FIRST_PERSON.test(text) ? speaker : undefined,
    day: RELATIVE_TIME.test(text) && entry.kind !== "summary" ? entry.at.slice(0, 10) : undefined,
    subject: entry.heading ?? entry.title,
  };
}

function holdsInOrder(whole: readonly string[], part: readonly string[]): boolean {
  let found = 0;
  for (const word of whole) if (word === part[found]) found++;
  return found === part.length;
}

function repeats(later: Said, earlier: Said): boolean {
  if (later.gist.negated !== earlier.gist.negated) return false;
  if (later.speaker !== undefined && later.speaker !== earlier.speaker) return false;
  if (differ(later.day, earlier.day) || differ(later.subject, earlier.subject)) return false;
  if (later.gist.terms.size === 0) return later.text === earlier.text;
  if (coverage(earlier.gist, later.gist) < SIMILAR) return false;
  return (
    holdsInOrder(earlier.words, later.words) || relate({ text: later.text }, { text: earlier.text }) === "duplicate"
  );
}

/** Whether what is left of a text still holds most of what it matched by. */
export function keepsMatch(rest: string, text: string, weights: TermWeights): boolean {
  const kept = matchWeight(rest, weights);
  return kept > 0 && kept >= matchWeight(text, weights) / 2;
}

/** What the model has been shown so far, so that a block says each thing once. */
export class Shown {
  private readonly sentences: Said[] = [];
  /** For the hash of each sentence that a shown memory was drawn from, that memory's terms. */
  private readonly drawn = new Map<string, Set<string>>();

  constructor(private readonly weights: TermWeights) {}

  add(entry: StoredEntry, text: string): void {
    const note = (sentence: string, speaker?: string): boolean => {
      this.sentences.push(toSaid(entry, sentence, speaker));
      return false;
    };
    if (entry.kind === "summary") cutFromSummary(text, note);
    else for (const sentence of splitSentences(text)) note(sentence.text);
    for (const hash of entry.sources?.flatMap(({ sentences = [] }) => sentences) ?? []) {
      this.drawn.set(hash, new Set([...(this.drawn.get(hash) ?? []), ...gistOf(text).terms]));
    }
  }

  private isDrawnOut(entry: StoredEntry, said: Said): boolean {
    const held = this.drawn.size > 0 && this.drawn.get(sentenceHash(entry.id, said.text));
    if (!held) return false;
    const further = [...said.gist.terms].filter((term) => !held.has(term));
    return (
      !further.some((term) => this.weights.has(term)) && (further.length < FURTHER_TERMS || said.text.endsWith("?"))
    );
  }

  /** The item's text without what has been shown; "" if the rest is not worth showing. A memory is never cut up. */
  remainderOf({ entry, text, rival }: Item): string {
    if (rival || this.sentences.length === 0) return text;
    const isShown = (sentence: string, speaker?: string): boolean => {
      const said = toSaid(entry, sentence, speaker);
      return this.isDrawnOut(entry, said) || this.sentences.some((earlier) => repeats(said, earlier));
    };
    const rest = (entry.kind === "summary" ? cutFromSummary : cutSentences)(text, isShown);
    if (rest === text || rest === "") return rest;
    if (entry.kind === "memory") return text;
    if (this.weights.size === 0 || keepsMatch(rest, text, this.weights)) return rest;
    // The match has been shown. What was said with it may still hold the answer, but a summary's other lines will not.
    const tells = ({ text }: { text: string }): boolean => !text.endsWith("?") && gistOf(text).terms.size >= 3;
    return entry.kind === "message" && entry.role === "user" && splitSentences(rest).some(tells) ? rest : "";
  }
}
