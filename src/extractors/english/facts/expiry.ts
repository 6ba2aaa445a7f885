import { fromLocal, localDate } from "../../text/zones.js";
import type { ExtractContext } from "../../types.js";
import { DAY_MS } from "../dates/day.js";
import { eventDateOf } from "../dates.js";
import { DATE, NUMBER_WORDS, ROUTINE, TODAY } from "../lexicon.js";
import { pattern } from "../patterns.js";
import type { Judgement } from "./judge.js";

/** How long a passing state, or a plan whose day is unclear, is taken to hold. */
const DEFAULT_DAYS = 21;
const SURE = 0.45;
const YEARLY = /\b(?:birthday|bday|anniversary) is\b/;

const UNIT_DAYS: Record<string, number> = { day: 1, night: 1, week: 7, wk: 7, fortnight: 14, month: 31 };
const DURATION =
  /\b(?:for|next|another) (?:the next |about |like )?(\d+ ?|\w+ )(?:of )?(day|night|week|wk|fortnight|month)s?\b/i;
const UNTIL = /\b(?:until|till?|through|thru)\b(.{3,40})/i;
/** These limit a statement of any kind. */
const FOR_NOW = pattern`\b(?:for (?:today|tonight|now)|(?:today|tonight) only|just (?:today|tonight)|(?:for|in) this (?:chat|conversation|session))\b`;
const THIS_WEEK = /\b(?:this|the) week(?:end)?\b/i;

/** The first local midnight after a date of any precision. */
function endOf(date: string): number {
  const [year = 0, month, day] = date.split("-").map(Number);
  if (month === undefined) return Date.UTC(year + 1, 0);
  return day === undefined ? Date.UTC(year, month) : Date.UTC(year, month - 1, day + 1);
}

function daysStated(text: string): number | undefined {
  const [, words = "", unit = ""] = DURATION.exec(text.toLowerCase()) ?? [];
  const count = words.trim();
  const number =
    Number(count) || (NUMBER_WORDS.includes(count) ? NUMBER_WORDS.indexOf(count) : /^(?:an?|the)$/.test(count) ? 1 : 3);
  return unit ? number * (UNIT_DAYS[unit] ?? 1) : undefined;
}

/** When a passing state or a dated plan stops being current. */
export function expiryOf(text: string, { categories }: Judgement, context: ExtractContext): string | undefined {
  const { passing = 0, plan = 0 } = categories;
  const isBrief = FOR_NOW.test(text);
  const words = text.toLowerCase();
  if (!isBrief && (passing + plan < SURE || ROUTINE.test(words) || YEARLY.test(words))) return undefined;

  const { at, timeZone } = context;
  const tonight = endOf(localDate(at.getTime(), timeZone));
  const ahead = (phrase: string | undefined) => {
    const date = phrase && eventDateOf(phrase, context);
    return date && endOf(date) >= tonight ? endOf(date) : undefined;
  };
  const inDays = (days: number, from = tonight) => from + days * DAY_MS;
  const days = daysStated(text);
  const until = UNTIL.exec(text)?.[1];
  const dated = ahead(text);
  const stated = ahead(until && `It will be ${until}`) ?? (days === undefined ? undefined : inDays(days, dated));
  const unstated = (): number | undefined => {
    if (isBrief) return tonight;
    if (THIS_WEEK.test(text)) return inDays(7);
    // A state that began today outlasts the day.
    if (passing > plan) return dated && dated > tonight ? dated : inDays(DEFAULT_DAYS);
    return dated ?? (DATE.test(words) || TODAY.test(words) ? inDays(DEFAULT_DAYS) : undefined);
  };
  const end = stated ?? unstated();
  return end === undefined || Number.isNaN(new Date(end).getTime())
    ? undefined
    : new Date(fromLocal(end, timeZone)).toISOString();
}
