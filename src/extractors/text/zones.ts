const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  let format = formats.get(key);
  if (!format) {
    format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    formats.set(key, format);
  }
  return format;
}

let localZone: string | undefined;

/** Names the zone that `Date` works in. A short-lived process is then spared the start of `Intl`, about 20 ms. */
export function setLocalZone(name: string): void {
  localZone = name;
}

export function isTimeZone(name: string): boolean {
  try {
    return name === "UTC" || name === localZone || Boolean(formatFor(name));
  } catch {
    return false;
  }
}

/** How far the zone's clocks are ahead of UTC at that instant. */
export function zoneOffsetMs(epochMs: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  if (timeZone === localZone) return Math.round(new Date(epochMs).getTimezoneOffset() * -60_000) || 0;
  const offset = /GMT([+\-−])(\d+):(\d+)(?::(\d+))?/.exec(formatFor(timeZone).format(epochMs));
  if (!offset) return 0;
  const seconds = Number(offset[2]) * 3600 + Number(offset[3]) * 60 + Number(offset[4] ?? 0);
  return (offset[1] === "+" ? 1000 : -1000) * seconds;
}

/** The date in the zone at that instant, as YYYY-MM-DD. */
export function localDate(epochMs: number, timeZone: string): string {
  return new Date(epochMs + zoneOffsetMs(epochMs, timeZone)).toISOString().slice(0, 10);
}

/** The instant at which the zone's clocks show a time, given as if it were UTC. A skipped time moves forward. */
export function fromLocal(wallClockMs: number, timeZone: string): number {
  const first = wallClockMs - zoneOffsetMs(wallClockMs, timeZone);
  const second = wallClockMs - zoneOffsetMs(first, timeZone);
  return second + zoneOffsetMs(second, timeZone) === wallClockMs ? second : Math.max(first, second);
}
