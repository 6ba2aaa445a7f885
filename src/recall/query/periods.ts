import { calendarMentions } from "../../extractors/english/dates/calendar.js";
import { DAY_MS, type Mention, weekStart } from "../../extractors/english/dates/day.js";
import { phraseMentions } from "../../extractors/english/dates/phrases.js";
import { MONTHS, PERIOD } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import { fromLocal, zoneOffsetMs } from "../../extractors/text/zones.js";

/** A stretch of time in epoch milliseconds; `to` is exclusive. */
export interface Period {
  from: number;
  to: number;
}

/** A time that a query names. */
export interface NamedPeriod extends Period {
  /** False for "what should I cook tonight?", which does not ask what was said today. */
  past: boolean;
}

const MAX_PERIODS = 3;
const MAY_NAME_TIME = pattern`\d{4}|\d(?:st|nd|rd|th)\b|day\b|night|morning|evening|afternoon|${PERIOD}|\bago\b|
  \b(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")}|sept)(?![a-z])`;
const LOOKS_BACK = /\b(?:did|was|were|had|ha(?:ve|s) (?:I|we|you)|said|told|earlier|so far|\w{2,}[^e\s]ed)\b/i;
/** The first month of each season, north of the equator. */
const SEASONS: Record<string, number> = { spring: 2, summer: 5, autumn: 8, fall: 8, winter: -1 };

/** The wall-clock stretch of a date written as "2024", "2024-03" or "2024-03-28". */
function wallStretchOf(date: string): Period {
  const [year = 0, month, day] = date.split("-").map(Number);
  if (month === undefined) return { from: Date.UTC(year, 0), to: Date.UTC(year + 1, 0) };
  if (day === undefined) return { from: Date.UTC(year, month - 1), to: Date.UTC(year, month) };
  return { from: Date.UTC(year, month - 1, day), to: Date.UTC(year, month - 1, day + 1) };
}

const inZone = ({ from, to }: Period, timeZone: string): Period => ({
  from: fromLocal(from, timeZone),
  to: fromLocal(to, timeZone),
});

export const stretchOf = (date: string, timeZone: string): Period => inZone(wallStretchOf(date), timeZone);

/** A date has the precision of a year, month or day. A question may mean a week, a weekend or a season. */
function stretchMeant(date: string, words: string, now: number): Period {
  const stretch = wallStretchOf(date);
  const week = /^(last|this past|this) week$/.exec(words);
  if (week) {
    const from = weekStart(now) - (week[1] === "this" ? 0 : 7 * DAY_MS);
    return { from: from - (from % DAY_MS), to: now };
  }
  if (words.includes("weekend")) return { from: stretch.from, to: stretch.to + DAY_MS };
  if (/weeks? (?:ago|back)/.test(words) && date.length === 10) {
    return { from: stretch.from - 2 * DAY_MS, to: stretch.to + 2 * DAY_MS };
  }
  const season = SEASONS[/spring|summer|autumn|fall|winter/.exec(words)?.[0] ?? ""];
  if (season === undefined || date.length > 4) return stretch;
  return { from: Date.UTC(Number(date), season), to: Date.UTC(Number(date), season + 3) };
}

/** "10.01.2024" is in January or in October, depending on who writes it. */
function readingsOf(date: string, words: string): string[] {
  const [year, month, day] = date.split("-");
  const ambiguous = /^\d\d?[-/.]\d\d?[-/.]\d{4}/.test(words) && Number(day) <= 12 && day !== month;
  return ambiguous ? [date, `${year}-${day}-${month}`] : [date];
}

/** The times that a short text names, and the text without those words. */
export function periodsIn(text: string, now: number, timeZone: string): { periods: NamedPeriod[]; rest: string } {
  if (!MAY_NAME_TIME.test(text)) return { periods: [], rest: text };
  const wallClock = now + zoneOffsetMs(now, timeZone);
  const length = (mention: Mention) => mention.end - mention.start;
  const mentions = [...phraseMentions(text, wallClock), ...calendarMentions(text, wallClock)];
  const taken: Mention[] = [];
  const periods: NamedPeriod[] = [];
  let rest = text;
  for (const mention of mentions.sort((a, b) => length(b) - length(a))) {
    const { date, start, end } = mention;
    if (!date || !/^\d{4}/.test(date) || taken.length >= MAX_PERIODS) continue;
    if (taken.some((other) => other.start < end && start < other.end)) continue;
    taken.push(mention);
    const words = text.slice(start, end).toLowerCase();
    for (const reading of readingsOf(date, words)) {
      const { from, to } = stretchMeant(reading, words, wallClock);
      const past = to <= wallClock || (from <= wallClock && (/\d/.test(words) || LOOKS_BACK.test(text)));
      periods.push({ ...inZone({ from, to }, timeZone), past });
    }
    rest = rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end);
  }
  return { periods, rest };
}
