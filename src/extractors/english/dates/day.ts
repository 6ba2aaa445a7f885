// Times in this folder are wall-clock readings held as if they were UTC, so the host's zone never takes part.

export const DAY_MS = 86_400_000;

export type Precision = "year" | "month" | "day";

export interface Span {
  start: number;
  end: number;
}

/** Words that name a time. Without a `date` they only keep a shorter reading of the same words from being used. */
export interface Mention extends Span {
  date: string | undefined;
}

const LENGTHS = { year: 4, month: 7, day: 10 };

export function format(wallClock: number, precision: Precision): string | undefined {
  const date = new Date(wallClock);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString().slice(0, LENGTHS[precision]);
}

export function partsOf(wallClock: number): { year: number; month: number; day: number; weekday: number } {
  const date = new Date(wallClock);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth(), day: date.getUTCDate(), weekday: date.getUTCDay() };
}

/** The first of the month that lies some months away. */
export function monthsFrom(wallClock: number, months: number): number {
  const { year, month } = partsOf(wallClock);
  return Date.UTC(year, month + months, 1);
}

/** Weeks start on Monday. */
export function weekStart(wallClock: number): number {
  return wallClock - ((partsOf(wallClock).weekday + 6) % 7) * DAY_MS;
}
