import { fromLocal, localDate } from "../../text/zones.js";
import type { ExtractContext, Fact } from "../../types.js";
import { DAY_MS } from "../dates/day.js";
import { eventDateOf } from "../dates.js";
import { CALENDAR_DAY, DATE, NUMBER_WORDS, ROUTINE, TODAY } from "../lexicon.js";
import { pattern } from "../patterns.js";
import type { Judgement } from "./judge.js";

/** How long a passing state, or a plan whose day is unclear, is taken to hold. */
const DEFAULT_DAYS = 21;
/** How likely a statement must be to pass: by itself, and where its words name a short time. */
const LIKELY = { alone: 0.45, dated: 0.3 };
/** A day further ahead than this was more likely meant as the one just past. */
const MAX_DAYS_AHEAD = 300;

const UNIT_DAYS: Record<string, number> = { day: 1, night: 1, week: 7, wk: 7, fortnight: 14, month: 31 };
const DURATION =
  /\b(?:for|next|another) (?:the next |about |like )?(\d+ ?|\w+ )(?:of )?(day|night|week|wk|fortnight|month)s?\b/;
const DAY_RANGE = /\b(\d\d?)(?:th)? ?[-–] ?(\d\d?)\b/;
const UNTIL = /\b(?:until|till?|through|thru)\b(.{3,40})/;
/** What begins on a day goes on after it. */
const BEGINS = /\b(?:from|as of|start(?:s|ing)?|begin(?:s|ning)?)\b(?!.*\b(?:to|until|till?|for)\b)/;
const YEARLY = /\b(?:birthday|bday|anniversary) is\b/;
/** These limit a statement of any kind. */
const FOR_NOW = pattern`\b(?:for (?:today|tonight|now)|(?:today|tonight) only|just (?:today|tonight)|
  (?:for|in) this (?:chat|conversation|session))\b`;
const THIS_WEEK = /\b(?:this|the) week(?:end)?\b/;

/** The first local midnight after a date of any precision, as a wall-clock time. */
function endOf(date: string): number {
  const [year = 0, month, day] = date.split("-").map(Number);
  if (month === undefined) return Date.UTC(year + 1, 0);
  return day === undefined ? Date.UTC(year, month) : Date.UTC(year, month - 1, day + 1);
}

const tonightOf = ({ at, timeZone }: ExtractContext): number => endOf(localDate(at.getTime(), timeZone));

export const isPast = (date: string | undefined, context: ExtractContext): boolean =>
  date !== undefined && endOf(date) < tonightOf(context);

function daysStated(words: string): number | undefined {
  const [, count = "", unit] = DURATION.exec(words) ?? [];
  if (!unit) return undefined;
  const spelled = /^(?:an?|the) $/.test(count) ? 1 : NUMBER_WORDS.indexOf(count.trim());
  return (Number(count) || (spelled > 0 ? spelled : 3)) * (UNIT_DAYS[unit] ?? 1);
}

/** When a passing state or a dated plan stops being current, and the day of the plan. */
export function expiryOf(
  text: string,
  judgement: Judgement,
  context: ExtractContext,
): Pick<Fact, "expiresAt" | "eventAt"> {
  const { passing = 0, plan = 0, project = 0 } = judgement.categories;
  const words = text.toLowerCase();
  const isBrief = FOR_NOW.test(words);
  if (!isBrief && (passing + plan + project < LIKELY.dated || ROUTINE.test(words) || YEARLY.test(words))) return {};

  const tonight = tonightOf(context);
  const inDays = (days: number, from = tonight) => from + days * DAY_MS;
  const ahead = (date: string | undefined) => (date && endOf(date) >= tonight ? date : undefined);
  // In "they moved the wedding to 18 July" the tense is not the date's.
  const soon = (phrase: string | undefined) => {
    const date = ahead(phrase && eventDateOf(`It will be ${phrase}`, context));
    return date && endOf(date) < inDays(MAX_DAYS_AHEAD) ? date : undefined;
  };
  const stated = eventDateOf(text, context);
  // Were an ending to expire, the fact that it ended would stand alone again.
  const isDone = plan >= passing && (isPast(stated, context) || judgement.change >= 0.5);
  const eventAt = ahead(stated) ?? (plan >= LIKELY.alone ? soon(CALENDAR_DAY.exec(words)?.[0]) : undefined);
  const dated = eventAt ? endOf(eventAt) : undefined;
  const namesTime = DATE.test(words) || CALENDAR_DAY.test(words) || TODAY.test(words) || DURATION.test(words);
  const passes = passing + plan >= (namesTime ? LIKELY.dated : LIKELY.alone) || (dated ?? 0) > inDays(7);
  if (!isBrief && !passes) return {};

  const endOfValidity = (): number | undefined => {
    const [until, days] = [soon(UNTIL.exec(words)?.[1]), daysStated(words)];
    const [, first, last] = (dated && DAY_RANGE.exec(words)) || [];
    if (until) return endOf(until);
    if (days !== undefined) return inDays(days, dated);
    if (Number(last) > Number(first)) return inDays(Number(last) - Number(first), dated);
    if (isBrief) return tonight;
    if (THIS_WEEK.test(words)) return inDays(7);
    if (dated && judgement.change >= LIKELY.dated && BEGINS.test(words)) return undefined;
    // A state that began today outlasts the day.
    if (passing > plan) return dated && dated > tonight ? dated : inDays(DEFAULT_DAYS);
    return dated ?? (namesTime && !isDone && plan >= LIKELY.alone ? inDays(DEFAULT_DAYS) : undefined);
  };
  const end = endOfValidity();
  if (end === undefined || end > Date.UTC(9999, 0)) return {};
  return { expiresAt: new Date(fromLocal(end, context.timeZone)).toISOString(), ...(eventAt && { eventAt }) };
}
