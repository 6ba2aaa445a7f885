import { DAY_MS } from "../../extractors/english/dates/day.js";
import { eventDateOf } from "../../extractors/english/dates.js";
import { CLOCK_TIME, DATE, TODAY, WEEKDAYS } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import type { Candidate } from "../gather/candidate.js";
import { stretchOf } from "../query/periods.js";
import { DAYS } from "../settings.js";
import { type Feature, headOf, type Pool } from "./pool.js";

export const TIME = pattern`${DATE.source}|${TODAY.source}|${CLOCK_TIME.source}|\b(?:ago|recently|since|the other day|
  (?:${WEEKDAYS.join("|")})s|(?:last|next|this) (?:${WEEKDAYS.map((day) => day.slice(0, 3)).join("|")})s?|
  (?:for|in|last|past) (?:\w+ ){1,3}(?:days|weeks?|months?|years?))\b`;
/** Reading a date is slow, and the first date in a long text says little of the rest. */
const MAX_DATED_CHARS = 700;

/** It was said at the time that the query names, or soon after: people tell of a thing in the days that follow it. */
export const saidThen = ({ row: { at } }: Candidate, { query }: Pool): number =>
  query.periods.reduce((best, { from, to, past }) => {
    const closeness = at < from ? 0 : Math.exp(-Math.max(0, at - to) / (DAYS.retelling * DAY_MS));
    return past ? Math.max(best, closeness) : best;
  }, 0);

/** "Yesterday", said on the day after. */
function happenedThen(candidate: Candidate, { query, timeZone }: Pool): number {
  if (query.periods.length === 0) return 0;
  const { entry, row } = candidate;
  const readable = row.kind === "message" && row.text.length <= MAX_DATED_CHARS && TIME.test(row.text);
  const date = readable
    ? eventDateOf(row.text, { at: new Date(row.at), timeZone: entry.timeZone ?? timeZone })
    : entry.eventAt;
  if (date === undefined) return 0;
  const event = stretchOf(date, entry.timeZone ?? timeZone);
  // A year is too loose to confirm a day.
  const fits = (length: number) => event.to - event.from <= Math.max(length, 31 * DAY_MS) + DAY_MS;
  return Number(query.periods.some(({ from, to }) => event.from < to && from < event.to && fits(to - from)));
}

export const TIMES = {
  saidThen: { why: "was said at the time asked about", value: saidThen },
  happenedThen: { why: "tells of the time asked about", slow: true, value: happenedThen },
  givesTime: {
    why: "gives a time",
    slow: true,
    value: (candidate, { query }) => Number(query.asks.time && TIME.test(headOf(candidate))),
  },
} satisfies Record<string, Feature>;
