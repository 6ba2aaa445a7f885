import { zoneOffsetMs } from "../text/zones.js";
import { calendarMentions } from "./dates/calendar.js";
import type { Mention } from "./dates/day.js";
import { withOffsets } from "./dates/offsets.js";
import { phraseMentions } from "./dates/phrases.js";
import { isRecurring } from "./dates/tense.js";

/** A statement's date stands near its start; the cap keeps chrono's cost flat. */
const MAX_CHARS = 2000;

const MAY_HOLD_DATE =
  /\d{4}|\d(?:st|nd|rd|th)\b|day|night|tomorrow|morning|afternoon|evening|week|month|year|\bago\b|hour|minute|spring|summer|autumn|fall|winter|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)/i;

/** Code, addresses and paths hold digits and names that only look like dates. */
const LITERAL = /`[^`\n]{0,200}`|\S{1,200}/g;
const isLiteral = (run: string) => /^`|:\/\/|[@_\\=]|[a-z]\/\w|\d\/[a-z]|\w\.[a-z]{2,4}\b|[a-z]-\d{4}-\d/.test(run);

/**
 * When the event in a statement happened or will happen, as a local date at the precision given: "2019", "2024-03" or
 * "2024-02-28". Habits ("on Thursdays") and bare clock times have no date. Of several dates, the first is taken.
 */
export function eventDateOf(text: string, context: { at: Date; timeZone: string }): string | undefined {
  const head = text.slice(0, MAX_CHARS);
  const at = context.at.getTime();
  if (Number.isNaN(at) || !MAY_HOLD_DATE.test(head)) return undefined;

  const prose = head.replace(LITERAL, (run) => (isLiteral(run) ? "_".repeat(run.length) : run)).replaceAll("’", "'");
  const now = at + zoneOffsetMs(at, context.timeZone);
  const mentions = withOffsets(prose, [...phraseMentions(prose, now), ...calendarMentions(prose, now)]);
  const covers = (outer: Mention, inner: Mention) =>
    outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;

  const dated = mentions
    .filter((mention) => !mentions.some((other) => covers(other, mention)))
    .filter((mention) => /^\d{4}(?:-|$)/.test(mention.date ?? "") && !isRecurring(prose, mention))
    .sort((a, b) => a.start - b.start);
  // "last month, on the 12th of May": a later mention may sharpen the first.
  let date = dated[0]?.date;
  for (const mention of dated) if (date && mention.date?.startsWith(date)) date = mention.date;
  return date;
}
