import { Chrono, casual, type ParsedResult } from "chrono-node/en";
import { MONTHS, WEEKDAYS } from "../lexicon.js";
import { DAY_MS, format, type Mention, partsOf, type Span, weekStart } from "./day.js";
import { type Tense, tenseAt } from "./tense.js";

const MONTH = new RegExp(`\\b(?:${MONTHS.map((name) => name.slice(0, 3)).join("|")})[a-z]*`, "i");
const WEEKDAY = new RegExp(`\\b(?:${WEEKDAYS.join("|")})\\b`, "i");
const SHORT_WEEKDAY = /\b(?:[Oo]n|[Ll]ast|[Nn]ext|[Tt]his|[Bb]y) (?:Mon|Tues?|Wed|Thu|Thurs?|Fri|Sat|Sun)\b/;
const NUMERIC = /^(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?!\d|\.\d)/;
const WORTH_PARSING = new RegExp(`${MONTH.source}|${WEEKDAY.source}|\\d[-/.]\\d|${SHORT_WEEKDAY.source}`, "i");
/** What must stand before a bare month, since April and June are also people, and "march" and "may" are verbs. */
const BEFORE_MONTH =
  /\b(?:in|since|until|till|during|last|next|this|early|late|mid|(?:end|start|beginning|middle|week|month) of)[ -]$/i;
const BEFORE_PLAIN_MONTH = /\b(?:by|from|for|to|before|after|around|through|is|was) $/i;
const ALSO_A_WORD = /^(?:jan|mar|march|april|may|june|august)$/i;

let reader: Chrono | undefined;

/** chrono's parsers alone. Its refiners would merge dates with clock times and ranges, and guess at the year. */
function parse(text: string, now: number): ParsedResult[] {
  reader ??= new Chrono({ parsers: casual.parsers, refiners: [] });
  const { year, month, day } = partsOf(now);
  return reader.parse(text, new Date(year, month, day, 12));
}

function weekdayDate(weekday: number, words: string, now: number, tense: Tense): number {
  const ahead = (weekday - partsOf(now).weekday + 7) % 7;
  const inThisWeek = weekStart(now) + ((weekday + 6) % 7) * DAY_MS;
  if (/last week/.test(words)) return inThisWeek - 7 * DAY_MS;
  if (/this week/.test(words)) return inThisWeek;
  if (/next/.test(words)) return inThisWeek + 7 * DAY_MS;
  if (/last|past/.test(words)) return now + (ahead - 7) * DAY_MS;
  if (tense === "past") return now + (ahead === 0 ? 0 : ahead - 7) * DAY_MS;
  return now + (ahead === 0 && !/this/.test(words) ? 7 : ahead) * DAY_MS;
}

/** The year meant by a month, or a day of a month, that is given without one. */
function yearOf(month: number, day: number | undefined, before: string, after: string, now: number, tense: Tense) {
  const today = partsOf(now);
  const named = /^,? (?:of )?(last|this|next) year/i.exec(after)?.[1]?.toLowerCase();
  if (named) return today.year + ["last", "this", "next"].indexOf(named) - 1;
  const order = Math.sign(month - today.month || (day ?? today.day) - today.day);
  if (/\b(?:last|past) $/i.test(before)) return today.year - Number(order >= 0);
  if (/\bnext $/i.test(before)) return today.year + Number(order <= 0);
  return tense === "past" ? today.year - Number(order > 0) : today.year + Number(order < 0);
}

function namesMonth(words: string, hasNumber: boolean, before: string, after: string): boolean {
  const name = MONTH.exec(words)?.[0] ?? "";
  if (/^(?:may|march|mar)$/.test(name)) {
    return /\d(?:st|nd|rd|th)|\d{4}/.test(words) || /\b(?:in|on|since|until|last|next) $/i.test(before);
  }
  if (hasNumber) return true;
  if (/^(?:'s| [A-Z][a-z])/.test(after)) return false;
  return BEFORE_MONTH.test(before) || (!ALSO_A_WORD.test(name) && BEFORE_PLAIN_MONTH.test(before));
}

function dateOf({ start, text: words }: ParsedResult, text: string, span: Span, now: number): string | undefined {
  const known = (part: "year" | "month" | "day" | "weekday") =>
    start.isCertain(part) ? (start.get(part) ?? undefined) : undefined;
  const before = text.slice(Math.max(0, span.start - 24), span.start);
  const after = text.slice(span.end, span.end + 24);
  const weekday = known("weekday");
  if (weekday !== undefined && (WEEKDAY.test(words) || SHORT_WEEKDAY.test(before.slice(-5) + words))) {
    const isName =
      /\b(?:Black|Cyber|Good|Easter|Palm|Ash|Taco|the|a) $/.test(before) || /^ [A-Z][a-z]+ [A-Z]/.test(after);
    const besideDate =
      /^[ ,]*(?:the )?(?:\d\d?(?:st|nd|rd|th)? (?:of )?[A-Z][a-z]{2}|[A-Z][a-z]+\.? \d|\d+[-/]\d)/.test(after);
    const inRange = /^ ?(?:to|through|-|–) ?\w+day\b/.test(after) || /\wday ?(?:to|through|-|–) ?$/.test(before);
    if (isName || besideDate || inRange) return undefined;
    const phrase = `${/(?:last|next|this) week,? $/i.exec(before)?.[0] ?? ""}${words}`.toLowerCase();
    return format(weekdayDate(weekday, phrase, now, tenseAt(text, span)), "day");
  }

  const [year, monthNumber, day] = [known("year"), known("month"), known("day")];
  if (monthNumber === undefined) return undefined;
  if (MONTH.test(words)) {
    if (!namesMonth(words, day !== undefined || year !== undefined, before, after)) return undefined;
  } else if (!NUMERIC.test(text.slice(span.start)) || /(?:\bv|version |\d\.)$/i.test(before)) {
    if (!/^\d\d?\/\d\d?(?:\/\d\d)?$/.test(words) || !/\bon $/i.test(before) || /^ (?:of|cup|tsp)/.test(after))
      return undefined;
  }
  // Of "February 30" chrono reads the month alone, or takes 30 for a year.
  if (day === undefined && /^[a-z]+\.? \d\d?\b/i.test(text.slice(span.start, span.end + 4))) return undefined;
  const month = monthNumber - 1;
  const statedYear = /\d{4}|'\d\d|\/\d\d?\/\d\d/.test(words) ? year : undefined;
  const date = Date.UTC(statedYear ?? yearOf(month, day, before, after, now, tenseAt(text, span)), month, day ?? 1);
  return partsOf(date).month === month ? format(date, day === undefined ? "month" : "day") : undefined;
}

/** Weekdays and calendar dates, as chrono finds them, placed before or after `now` by tense. */
export function calendarMentions(text: string, now: number): Mention[] {
  if (!WORTH_PARSING.test(text)) return [];
  return parse(text, now).flatMap((result) => {
    const start = result.index + (/^(?:[\s,(]|on )*/i.exec(result.text)?.[0].length ?? 0);
    const span = { start, end: result.index + result.text.replace(/[\s,)]+$/, "").length };
    const date = dateOf(result, text, span, now);
    if (!date) return [];
    // Takes in "last year" after a month and "last week" before a weekday, which would else be read alone.
    const lead = /(?:last|next|this) week,? (?:on )?$/i.exec(text.slice(Math.max(0, start - 16), start))?.[0] ?? "";
    return [{ start: start - lead.length, end: span.end, date }];
  });
}
