import { NUMBER_WORDS, WEEKDAY, WEEKDAYS } from "../lexicon.js";
import { matchesOf } from "../patterns.js";
import { DAY_MS, format, type Mention, monthsFrom, partsOf, weekStart } from "./day.js";
import { type Tense, tenseAt } from "./tense.js";

/** A way of naming a time that chrono misses, or reads more precisely than it was said. */
interface Phrase {
  pattern: RegExp;
  resolve(words: string[], now: number, tense: Tense): string | undefined;
}

const LOOSE_COUNTS: Record<string, number> = {
  ...{ a: 1, an: 1, couple: 2, few: 3, several: 4 },
  ...{
    thirteen: 13,
    fourteen: 14,
    fifteen: 15,
    sixteen: 16,
    eighteen: 18,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
  },
};
export const COUNT = `(\\d{1,3}|${[...NUMBER_WORDS, ...Object.keys(LOOSE_COUNTS)].join("|")})(?: of)?`;
export const UNIT = "(minute|hour|day|week|fortnight|month|year|decade)s?";
const UNIT_DAYS: Record<string, number> = { minute: 1 / 1440, hour: 1 / 24, day: 1, week: 7, fortnight: 14 };
const UNIT_MONTHS: Record<string, number> = { month: 1, year: 12, decade: 120 };
/** The middle month of each season, north of the equator. */
const SEASONS: Record<string, number> = { winter: 0, spring: 3, summer: 6, autumn: 9, fall: 9 };
/** The month, counted from 0, and the day of the holidays that do not move. */
const HOLIDAYS: Record<string, [month: number, day: number]> = {
  "christmas eve": [11, 24],
  christmas: [11, 25],
  "new year's eve": [11, 31],
  "new year's day": [0, 1],
  "valentine's day": [1, 14],
  halloween: [9, 31],
};
const YEAR =
  "((?:19|20)\\d\\d)(?![\\w%]|[-./:,]\\d| (?:ms|px|[kmg]b|words|lines|steps|rows|tokens|calories|miles|dollars|euros)\\b)";

const stepOf = (word = "") => (/last|past|previous/.test(word) ? -1 : /next|coming/.test(word) ? 1 : 0);

export function shifted(now: number, sign: number, count = "", unit = ""): string | undefined {
  const amount = sign * (LOOSE_COUNTS[count] ?? (/\d/.test(count) ? Number(count) : NUMBER_WORDS.indexOf(count)));
  const vague = count === "few" || count === "several";
  const months = UNIT_MONTHS[unit];
  if (months) return format(monthsFrom(now, amount * months), months === 1 && !vague ? "month" : "year");
  const days = UNIT_DAYS[unit] ?? 0;
  return format(
    now + amount * days * DAY_MS,
    (vague && days >= 1) || (count === "couple" && days > 1) ? "month" : "day",
  );
}

function seasonYear(now: number, season: string, step: number, tense: Tense): string | undefined {
  const { month } = partsOf(now);
  const ahead = ((SEASONS[season] ?? 0) - month + 12) % 12;
  const during = ahead <= 1 || ahead === 11;
  if (during) return format(monthsFrom(now, step === 0 ? 0 : (ahead === 11 ? -1 : ahead) + 12 * step), "year");
  return format(monthsFrom(now, step < 0 || (step === 0 && tense === "past") ? ahead - 12 : ahead), "year");
}

function holidayDate([which = "", name = "", stated = ""]: string[], now: number, tense: Tense): string | undefined {
  const [month, day] = HOLIDAYS[name] ?? [0, 1];
  const { year } = partsOf(now);
  const named = /\d/.test(stated) ? Number(stated) : stated && year + stepOf(stated);
  const step = stepOf(which) || { past: -1, future: 1, present: 0 }[tense];
  if (!named && step === 0) return undefined;
  const order = Math.sign(Date.UTC(year, month, day) - (now - (now % DAY_MS)));
  const isBeyond = order === -step || (order === 0 && stepOf(which) !== 0);
  return format(Date.UTC(named || (isBeyond ? year + step : year), month, day), "day");
}

const phrase = (source: string, resolve: Phrase["resolve"]): Phrase => ({
  pattern: new RegExp(`\\b(?:${source})\\b`, "gi"),
  resolve,
});
const daysAway = (source: string, days: number) => phrase(source, (_, now) => format(now + days * DAY_MS, "day"));

const PHRASES: Phrase[] = [
  daysAway("day before yesterday|night before last", -2),
  daysAway("yesterday|(?<!(?:the|my|our|their) )last (?:night|evening)", -1),
  daysAway("(?<!USA |to this |until )today|tonight|this (?:morning|afternoon|evening)", 0),
  daysAway("tomorrow", 1),
  daysAway("day after tomorrow", 2),
  phrase(
    `(?<![\\d.,-]|half |(?:twen|thir|for|fif|six|seven|eigh|nine)ty )${COUNT} ${UNIT} (?:ago|back)`,
    ([count, unit], now) => shifted(now, -1, count, unit),
  ),
  phrase(`${COUNT} ${UNIT} from (?:now|today)`, ([count, unit], now) => shifted(now, 1, count, unit)),
  // "I read it in two days" and "it builds in 5 minutes" give a duration.
  phrase(`in (?:about |around |just )?(?:a )?${COUNT} ${UNIT}`, ([count, unit = ""], now, tense) =>
    tense === "future" || (tense === "present" && !/minute|hour/.test(unit)) ? shifted(now, 1, count, unit) : undefined,
  ),
  phrase(
    "(?<!(?:the|my|our|your|his|her|their) )(last|next|this past|this coming|this) (weekend|week|month|year)(?! of)",
    ([which, unit], now, tense) => {
      const step = stepOf(which);
      if (unit === "year") return format(monthsFrom(now, 12 * step), "year");
      if (unit === "month") return format(monthsFrom(now, step), "month");
      if (unit === "week") return format(now + 7 * step * DAY_MS, "month");
      const saturday = weekStart(now) + 5 * DAY_MS;
      const weeks = step === 0 && tense === "past" && saturday > now ? -1 : which === "this coming" ? 0 : step;
      return format(saturday + 7 * weeks * DAY_MS, "day");
    },
  ),
  phrase("over the weekend", (_, now, tense) =>
    tense === "present" ? undefined : format(weekStart(now) + (tense === "past" ? -2 : 5) * DAY_MS, "day"),
  ),
  phrase(
    `(on|last|next) (${Object.keys(HOLIDAYS).join("|")})(?: day)?(?:,? (\\d{4}|(?:last|next|this) year))?(?! (?:island|gifts?|presents?|cards?|decor\\w*|shopping|costumes?))`,
    holidayDate,
  ),
  phrase("(?:end|start|beginning|middle) of (?:the|this) (month|year)", ([unit], now) =>
    format(now, unit === "year" ? "year" : "month"),
  ),
  phrase(`${COUNT} (${WEEKDAY})s ago`, ([count, name = ""], now) => {
    const latest = now - (((partsOf(now).weekday - WEEKDAYS.indexOf(name) + 6) % 7) + 1) * DAY_MS;
    return shifted(latest + 7 * DAY_MS, -1, count, "week");
  }),
  phrase("the other day", (_, now) => shifted(now, -1, "few", "day")),
  phrase("(?<!the )(last|next|this past|this coming|this) (spring|summer|autumn|fall|winter)", (words, now, tense) =>
    seasonYear(now, words[1] ?? "", stepOf(words[0]), tense),
  ),
  phrase(
    `(?:in|since|during|until|by|from|around|early|late|mid|q[1-4]|(?:spring|summer|autumn|fall|winter)(?: of)?|(?:end|start|beginning|class) of)[ -]${YEAR}`,
    ([year]) => year,
  ),
  phrase(
    "(?<=\\b(?:on|by) )the (\\d\\d?)(?:st|nd|rd|th)(?= *(?:$|[.,;!?]|(?:at|and|but|to|for|with|i|we)\\b))",
    (words, now, tense) => {
      const day = Number(words[0]);
      const today = partsOf(now).day;
      if (tense === "present") return undefined;
      const month = monthsFrom(now, tense === "past" ? -Number(day > today) : Number(day < today));
      const date = month + (day - 1) * DAY_MS;
      return partsOf(date).day === day ? format(date, "day") : undefined;
    },
  ),
];

export function phraseMentions(text: string, now: number): Mention[] {
  return PHRASES.flatMap(({ pattern, resolve }) =>
    matchesOf(pattern, text).map((match) => {
      const span = { start: match.index, end: match.index + match[0].length };
      const words = match.slice(1).map((word = "") => word.toLowerCase());
      return { ...span, date: resolve(words, now, tenseAt(text, span)) };
    }),
  );
}
