import { WEEKDAY } from "../lexicon.js";
import { pattern } from "../patterns.js";
import type { Mention } from "./day.js";
import { COUNT, shifted, UNIT } from "./phrases.js";

const LOOK_BACK = 48;

/** "A week from", "two days before", "the day after", and the British "a week on Friday" and "a week tomorrow". */
const OFFSET = pattern`\b(?:the|${COUNT}) ${UNIT} (?:(from|after|before|prior to|ahead of|ago|on) )?(?:the |this |next |last )?$`;
/** Offsets that cannot be counted: "the Friday after", "a week and a half from", "some days before". */
const UNCOUNTED = pattern`\b(?:${WEEKDAY}|weekend|night|morning|evening|half|days|weeks|months) (?:after|before|following|(?<=(?:half|s) )from) (?:the )?$`;
const FRACTION = /(?:half|\d[.,]|ty[- ]|(?:day|week|month|year)s? and) ?$/i;
/** "The week after next", "the Friday before last". */
const TWO_AWAY = pattern`\b(?:${WEEKDAY}|week(?:end)?|month|year) (?:after next|before last)\b`;

function offset(text: string, mention: Mention): Mention {
  const { start, end, date } = mention;
  const from = Math.max(0, start - LOOK_BACK);
  const before = text.slice(from, start);
  const words = text.slice(start, end);
  if (TWO_AWAY.exec(text.slice(start, end + 12))?.index === 0) return { ...mention, date: undefined };
  if (/^ week\b/i.test(text.slice(end, end + 6)) && /(?:day|tomorrow)$/i.test(words) && date?.length === 10) {
    return { start, end: end + 5, date: shifted(Date.parse(date), 1, "1", "week") };
  }
  const match = OFFSET.exec(before);
  const [, count, unit = "", link] = match?.map((word) => word?.toLowerCase()) ?? [];
  // "Two days on Monday" and "for a week from Monday" give a length, and the day is when it starts.
  const isBare = !link || link === "on";
  const isLength = /\bfor $/i.test(before.slice(0, match?.index));
  const isOffset = isBare ? count && /week|fortnight/.test(unit) && /(?:day|tomorrow)$/i.test(words) : true;
  if (match && (isLength || (isBare && /(?:once|twice|times|days|hours|\d) $/i.test(before.slice(0, match.index)))))
    return mention;
  if (!match || !isOffset) return UNCOUNTED.test(before) ? { ...mention, date: undefined } : mention;
  const isExact = date?.length === 10 && !FRACTION.test(before.slice(0, match.index)) && (count || unit === "day");
  const sign = /before|prior|ahead|ago/.test(link ?? "") || (/^yesterday$/i.test(words) && isBare) ? -1 : 1;
  return {
    start: from + match.index,
    end,
    date: isExact ? shifted(Date.parse(date), sign, count ?? "1", unit) : undefined,
  };
}

/** Moves each date by the words that count from it. One that cannot be counted exactly loses its date. */
export const withOffsets = (text: string, mentions: Mention[]): Mention[] =>
  mentions.map((mention) => offset(text, mention));
