import { DAY_MS } from "../extractors/english/dates/day.js";
import { fromLocal } from "../extractors/text/zones.js";
import type { Time } from "./api/records.js";

export { DAY_MS };

/** Later than any time that is accepted. */
export const END_OF_TIME = Date.UTC(10_000, 0, 1);
const START_OF_TIME = Date.parse("0001-01-01T00:00:00Z");

const ISO_TIME = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

let lastIso = { epochMs: Number.NaN, text: "" };

/** Formatting is slow, and rows that are read together often share their time. */
export function iso(epochMs: number): string {
  if (epochMs !== lastIso.epochMs) lastIso = { epochMs, text: new Date(epochMs).toISOString() };
  return lastIso.text;
}

/**
 * Epoch milliseconds of what `isTime` accepts. A string without an offset is read in the zone, and a bare date as the
 * start or the end of that day. No zone takes it out of range, so "9999-12-31" is a time everywhere.
 */
export function toEpoch(time: Time, timeZone: string, edge: "start" | "end" = "start"): number {
  return Math.min(Math.max(epochOf(time, timeZone, edge), START_OF_TIME), END_OF_TIME - 1);
}

/** NaN for what is not a time. */
function epochOf(time: Time, timeZone: string, edge: "start" | "end"): number {
  if (typeof time !== "string") return time.getTime();
  const [, year, month, day, clock, offset] = ISO_TIME.exec(time) ?? [];
  const date = `${year}-${month}-${day}`;
  const asUtc = (clock = "00:00"): number => Date.parse(`${date}T${clock}Z`);
  // Date.parse would turn 30 February into March.
  if (!day || (Number(day) > 28 && new Date(asUtc()).getUTCDate() !== Number(day))) return Number.NaN;
  if (offset) return Date.parse(`${date}T${clock}${offset.toUpperCase()}${offset.length === 3 ? ":00" : ""}`);
  const wallClock = asUtc(clock);
  if (Number.isNaN(wallClock)) return wallClock;
  return clock || edge === "start" ? fromLocal(wallClock, timeZone) : fromLocal(wallClock + DAY_MS, timeZone) - 1;
}

/** Between these, seconds, milliseconds, microseconds and nanoseconds cannot be taken for one another. */
const EPOCH_RANGE = { from: Date.UTC(1990, 0), to: Date.UTC(2200, 0) };

/** An epoch time in any of those units. */
export function fromEpoch(value: number): Date | undefined {
  const ms = [value * 1000, value, value / 1000, value / 1e6].find(
    (ms) => ms >= EPOCH_RANGE.from && ms < EPOCH_RANGE.to,
  );
  return ms === undefined ? undefined : new Date(Math.floor(ms + 0.001));
}

export function isTime(value: unknown): value is Time {
  const epoch = typeof value === "string" || value instanceof Date ? epochOf(value, "UTC", "start") : Number.NaN;
  return epoch >= START_OF_TIME && epoch < END_OF_TIME;
}

/** Whether the text is a year, a month or a day: "2024", "2024-03" or "2024-03-28". */
export const isPartialDate = (value: unknown): value is string =>
  typeof value === "string" && /^\d{4}(-\d\d){0,2}$/.test(value) && isTime(`${value}-01-01`.slice(0, 10));

let lastStamp = 0;

/**
 * A number that grows with every call, near the real time in microseconds. It orders what was stored, so it must not
 * follow the caller's clock, which may stand still or go back.
 */
export function stamp(): number {
  lastStamp = Math.max(lastStamp + 1, Date.now() * 1000);
  return lastStamp;
}
