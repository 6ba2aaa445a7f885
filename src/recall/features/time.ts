import { DAY_MS } from "../../extractors/english/dates/day.js";
import { eventDateOf } from "../../extractors/english/dates.js";
import { stretchOf } from "../query/periods.js";
import { DAYS } from "../settings.js";
import type { Signal } from "./pool.js";
import { headOf } from "./voice.js";

const TIME =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|noon|midnight|(?:last|next|this|past) (?:\w+ )?(?:night|week|weekend|month|year|summer|winter|spring|fall|autumn|morning|evening|mon|tues?|wed|thu|fri|sat|sun)|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|the other day|(?:19|20)\d\d|\d\d?(?::\d\d| ?[ap]m)|(?:for|in) (?:\w+ ){1,3}(?:days|weeks?|months?|years?)|january|february|march|april|(?:\d|in) may|may \d\d?|june|july|august|september|october|november|december)\b/i;
/** Reading a date is slow, and the first date in a long text says little of the rest. */
const MAX_DATED_CHARS = 700;

/** "When" is answered by a time. */
export const givesTime: Signal = (candidate, { query }) => Number(query.asks.time && TIME.test(headOf(candidate)));

/** It was said at the time that the query names, or soon after: people tell of a thing in the days that follow it. */
export const saidThen: Signal = ({ row: { at } }, { query }) =>
  query.periods.reduce((best, { from, to, past }) => {
    const closeness = at < from ? 0 : Math.exp(-Math.max(0, at - to) / (DAYS.retelling * DAY_MS));
    return past ? Math.max(best, closeness) : best;
  }, 0);

/** It tells of an event at that time: "yesterday", said on the day after. */
export const happenedThen: Signal = ({ entry, row }, { query, timeZone }) => {
  if (query.periods.length === 0) return 0;
  const readable = row.kind === "message" && row.text.length <= MAX_DATED_CHARS && TIME.test(row.text);
  const date = readable
    ? eventDateOf(row.text, { at: new Date(row.at), timeZone: entry.timeZone ?? timeZone })
    : entry.eventAt;
  if (date === undefined) return 0;
  const event = stretchOf(date, entry.timeZone ?? timeZone);
  // A year is too loose to confirm a day.
  const fits = (length: number) => event.to - event.from <= Math.max(length, 31 * DAY_MS) + DAY_MS;
  return Number(query.periods.some(({ from, to }) => event.from < to && from < event.to && fits(to - from)));
};
