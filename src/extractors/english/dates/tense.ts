import { IRREGULAR_PAST } from "../lexicon.js";
import type { Span } from "./day.js";

export type Tense = "past" | "future" | "present";

const REGULAR_PAST = "[a-z]{1,20}[a-df-z]ed";
/** "A bit" and "a rose" are commoner than the verbs. */
const IRREGULAR = [...IRREGULAR_PAST].filter((word) => !/^(?:bit|rose)$/.test(word)).join("|");
const PAST = new RegExp(
  String.raw`\b(?:${IRREGULAR}|been|hurt|agreed|wasn't|weren't|didn't|read|(?:remember|recall) \w+ing|(?<!\b(?:am|is|are|be|get|getting|so|very|really|super) |'m |'re )${REGULAR_PAST})\b`,
  "gi",
);
const FUTURE =
  /\b(?:will|won't|shall|gonna|going to|about to|plan(?:s|ning)?|hop(?:e|es|ing)|wants?|needs?|ha(?:ve|s) to|must|should|due|upcoming|can't wait|looking forward|let's|(?:decided|agreed|promised|planned|chose|scheduled|supposed|expected) (?:to|that))\b|'ll\b|(?:\b(?:am|is|are)|'m|'re) \w+ing\b/gi;
const CLAUSE_BREAK = /[.!?;\n](?:\s|$)|\b(?:but|because|although|though|while|whereas)\b/gi;
const WINDOW = 160;

const POINTS_BACK = /\b(?:since|back (?:in|on)|earlier (?:in|on)|past|last \w+day,?) (?:the |early |late |mid-?)*$/i;
/** In "got a cold, off work till Friday" the past verb is not the time's. */
const LASTS_UNTIL = /(?:,|\b(?:and|so)\b)([^,]*)\b(?:until|till?) (?:the )?$/i;
const POINTS_AHEAD =
  /\b(?:(?:book|schedul|plann|reserv|arrang|slat|order)ed\b.{0,60} for|set for|(?:moved|pushed|postponed|rescheduled|delayed|extended|shifted)\b.{0,40} (?:to|until)|due(?: on| in| by)?|coming) (?:the |early |late |mid-?)*$/i;

function clauseAround(text: string, span: Span): { before: string; after: string } {
  return {
    before:
      text
        .slice(Math.max(0, span.start - WINDOW), span.start)
        .split(CLAUSE_BREAK)
        .at(-1) ?? "",
    after: text.slice(span.end, span.end + WINDOW).split(CLAUSE_BREAK)[0] ?? "",
  };
}

const endsOf = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((hit) => hit.index + hit[0].length);

/** The tense of the verb that governs a time: the nearest before it in its clause, else the first after it. */
export function tenseAt(text: string, span: Span): Tense {
  const { before, after } = clauseAround(text, span);
  if (POINTS_BACK.test(before)) return "past";
  if (POINTS_AHEAD.test(before)) return "future";
  const [, lasting] = LASTS_UNTIL.exec(before) ?? [];
  if (lasting !== undefined && endsOf(lasting, PAST).length === 0) return "future";
  const lastPast = endsOf(before, PAST).at(-1) ?? -1;
  const lastFuture = endsOf(before, FUTURE).at(-1) ?? -1;
  if (lastPast !== lastFuture) return lastPast > lastFuture ? "past" : "future";
  const firstPast = endsOf(after, PAST)[0] ?? Number.POSITIVE_INFINITY;
  const firstFuture = endsOf(after, FUTURE)[0] ?? Number.POSITIVE_INFINITY;
  if (firstPast === firstFuture) return "present";
  return firstPast < firstFuture ? "past" : "future";
}

const REPEATS =
  /\b(?:every|each|most|per|any)(?: other| single| second| first| last| third)? (?:\w+(?:,| and| or|, and) ){0,6}$/i;
const HABIT =
  /\b(?:usually|always|never|often|normally|typically|generally|sometimes|weekly|monthly|yearly|annually|(?:every|each) (?:other )?(?:week|month|year))\b/i;
const ANCHORED = /\d{4}|\b(?:last|next|this|ago|yesterday|today|tonight|tomorrow)\b/i;
const ANNUAL = /\b(?:birthday|anniversary) (?:is|falls)\b|\bborn (?:on|in) (?:the |a )?$/i;

/** Whether the words name a time that comes round again, and so no one date. */
export function isRecurring(text: string, span: Span): boolean {
  const { before, after } = clauseAround(text, span);
  if (REPEATS.test(before) || /^ of (?:every|each)\b/i.test(after)) return true;
  if (ANCHORED.test(text.slice(span.start, span.end)) || /\bsince $/i.test(before)) return false;
  return ANNUAL.test(before) || (HABIT.test(`${before} ${after}`) && tenseAt(text, span) !== "past");
}
