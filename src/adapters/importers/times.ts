import { strict } from "chrono-node/en";
import type { Time } from "../../core/api/records.js";
import { fromEpoch } from "../../core/time.js";
import { quoted, Unreadable } from "./job.js";
import type { ImportOptions } from "./types.js";

const NUMBER = /^\d+(\.\d+)?(e\+?\d+)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(.*)$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(T\d{4}.*)$/i;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(.*)$/;
const CLOCK =
  /^(?:T|,? +)(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?([ap]m)? ?(Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?( UTC)?$/i;

const pad = (value: unknown) => String(value).padStart(2, "0");

/** The date as YYYY-MM-DD, if the calendar has it. */
export function calendarDate(year: unknown, month: unknown, day: unknown): string | undefined {
  const date = `${year}-${pad(month)}-${pad(day)}`;
  return new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

function withClock(date: string | undefined, rest = ""): Time | undefined {
  if (!date || !rest) return date;
  const clock = CLOCK.exec(rest);
  if (!clock) return undefined;
  const [, hours, minutes, seconds = "00", fraction = "", half, utc, offsetHours, offsetMinutes = "00"] = clock;
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const local = `${date}T${pad(hour)}:${minutes}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}`;
  const instant = new Date(`${local}${offsetHours ? `${offsetHours}:${offsetMinutes}` : "Z"}`);
  if (Number.isNaN(instant.getTime())) return undefined;
  return utc || offsetHours ? instant : local;
}

/** Dates with the month in words, as in mail headers and `Date.toString()`. */
function fromWords(text: string): Time | undefined {
  if (!/[a-z]{3}/i.test(text) || !/\d{4}/.test(text)) return undefined;
  const bare = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "").replace(/ \(.*\)$/, "");
  const [found] = strict.parse(bare);
  if (found?.text !== bare || !found.start.isCertain("year") || !found.start.isCertain("day")) return undefined;
  const { start } = found;
  if (start.isCertain("timezoneOffset")) return start.date();
  const date = calendarDate(start.get("year"), start.get("month"), start.get("day"));
  if (!start.isCertain("hour")) return date;
  return withClock(date, `T${pad(start.get("hour"))}:${pad(start.get("minute"))}:${pad(start.get("second"))}`);
}

function fromText(text: string, order: ImportOptions["dateOrder"]): Time | undefined {
  if (NUMBER.test(text)) return fromEpoch(Number(text));
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return withClock(calendarDate(yearFirst[1], yearFirst[2], yearFirst[3]), yearFirst[4]);
  const yearLast = YEAR_LAST.exec(text);
  if (!yearLast) return fromWords(text);
  const [, first, , second, year, rest] = yearLast;
  const dayFirst = order === "month-first" ? undefined : calendarDate(year, second, first);
  const monthFirst = order === "day-first" ? undefined : calendarDate(year, first, second);
  if (dayFirst && monthFirst && dayFirst !== monthFirst) {
    throw new Unreadable(
      `The date ${quoted(text)} is ambiguous. Say whether the day or the month is first (--date-order)`,
    );
  }
  return withClock(dayFirst ?? monthFirst, rest);
}

/**
 * A time as files write it. One without an offset stays a string, which the scope reads in its own zone.
 * Gives undefined for a blank, and throws for a value that it cannot be sure of.
 */
export function readTime(value: unknown, order?: ImportOptions["dateOrder"]): Time | undefined {
  const given = typeof value === "string" ? value.normalize("NFKC").trim() : value;
  if (given === undefined || given === null || given === "" || given === 0) return undefined;
  const time =
    typeof given === "number"
      ? fromEpoch(given)
      : typeof given === "string" && given.length <= 100
        ? fromText(given, order)
        : undefined;
  if (time) return time;
  throw new Unreadable(`The time ${quoted(value)} cannot be read. Use ISO 8601, or epoch seconds or milliseconds`);
}
