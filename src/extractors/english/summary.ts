import { messageText } from "../text/messages.js";
import { termsOf } from "../text/terms.js";
import { localDate } from "../text/zones.js";
import { remarksOf, shortened } from "./summary/remarks.js";
import { type Candidate, render, select } from "./summary/select.js";
import { termWorths, weightOf } from "./summary/worth.js";

export interface SummaryMessage {
  role: string;
  text?: string | null;
  content?: unknown;
  speaker?: string;
  at?: Date | string;
}

export interface SummaryOptions {
  /** Default: 2,000. */
  maxChars?: number;
  /** A session with less text has no summary. Default: 50. */
  minChars?: number;
  /** Default: 2. */
  minTurns?: number;
  /** An IANA name, for the date. Default: "UTC". */
  timeZone?: string;
}

type Turn = SummaryMessage & { text: string };

const MAX_LABEL_CHARS = 40;
const MIN_REMARK_CHARS = 12;

/** How much of a session its summary may be, so that it is never a copy. Short chats hold the most small talk. */
const SHARE = { least: 0.3, most: 0.65, growsOver: 8000, fromChars: 80 };

const YES_OR_NO = /^(?:yes|no|yep|nope|agreed)\W*$/i;

const hasContent = (terms: Candidate["terms"]) => [...terms.values()].some((worth) => worth >= 1);

/** A label is one line without a colon, so that the reader and `forget` can tell where it ends. */
function labelOf({ speaker = "", role }: Turn): string {
  const name = shortened(speaker.replace(/[\s:]+/g, " ").trim(), MAX_LABEL_CHARS);
  return name || (role === "user" ? "User" : "Assistant");
}

/** The remarks that hold more than small talk, each cut to fit the `room` with its label. */
function* candidatesOf(turns: readonly Turn[], room: number): Generator<void, Candidate[]> {
  const names = new Set(turns.flatMap(({ speaker }) => speaker?.split(" ", 1) ?? []));
  const nameTerms = new Set([...names].flatMap(termsOf));
  let asked = false;
  const candidates: Candidate[] = [];
  for (const [index, turn] of turns.entries()) {
    const remarks = remarksOf(turn.text, names);
    const byAssistant = turn.role === "assistant";
    const toAssistant = !byAssistant && turns[index + 1]?.role === "assistant";
    const setting = { byAssistant, toAssistant, answers: asked, progress: index / turns.length };
    const label = labelOf(turn);
    const maxLength = room - label.length - 2;
    asked = remarks.some(({ isQuestion }) => isQuestion);
    const found = remarks
      .map((remark) => ({ remark, terms: termWorths(remark.text, nameTerms) }))
      .filter(({ remark, terms }) => hasContent(terms) || (setting.answers && YES_OR_NO.test(remark.text)))
      .map(({ remark, terms }, position) => ({
        text: remark.text,
        label,
        isBareAnswer: !hasContent(terms),
        terms,
        weight: weightOf(remark, { ...setting, position }),
      }));
    for (const candidate of maxLength < MIN_REMARK_CHARS ? [] : found)
      candidates.push({ ...candidate, text: shortened(candidate.text, maxLength) });
    yield;
  }
  return candidates;
}

/** The local date of the session, or its first and last. "" if no turn has a time. */
function datesOf(turns: readonly Turn[], timeZone: string): string {
  const times = turns
    .flatMap(({ at }) => (at ? new Date(at).getTime() : []))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const dates = [times[0], times.at(-1)].flatMap((time) => (time === undefined ? [] : localDate(time, timeZone)));
  return [...new Set(dates)].join(" to ");
}

/** `summarizeSession` in short steps, between which a caller may let other work run. */
export function* summarySteps(
  messages: readonly SummaryMessage[],
  options: SummaryOptions,
): Generator<void, string | undefined> {
  const { maxChars = 2000, minChars = 50, minTurns = 2, timeZone = "UTC" } = options;
  const turns = messages
    .filter(({ role }) => role === "user" || role === "assistant")
    .map((message) => ({ ...message, text: messageText(message).trim() }))
    .filter(({ text }) => text);
  const length = turns.reduce((sum, { text }) => sum + text.length, 0);
  if (turns.length < minTurns || length < minChars) return undefined;

  yield;
  const dates = datesOf(turns, timeZone);
  yield;
  const heading = dates && `${dates}\n`;
  const room = maxChars - heading.length;
  const fitted = yield* candidatesOf(turns, room);
  const enough = Math.max(
    minChars,
    SHARE.fromChars,
    length * Math.min(SHARE.most, SHARE.least + length / SHARE.growsOver),
  );
  const chosen = yield* select(fitted, room, enough);
  const body = render(chosen);
  return chosen.some(({ terms }) => hasContent(terms)) &&
    heading.length + body.length >= Math.min(minChars, maxChars / 2)
    ? heading + body
    : undefined;
}

/**
 * The remarks most likely to be asked about later, in order and under their speakers, below the session's date.
 * Undefined for a session that is too short, or that is all small talk.
 */
export function summarizeSession(
  messages: readonly SummaryMessage[],
  options: SummaryOptions = {},
): string | undefined {
  const steps = summarySteps(messages, options);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
