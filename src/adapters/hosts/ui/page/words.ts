import type { Entry, EntryKind, Receipt, Thread } from "../../../../core/api/records.js";
import type { Category } from "../../../../extractors/types.js";

export const SUBJECTS: Record<Category, string> = {
  health: "Health",
  diet: "Diet",
  instruction: "Instructions",
  identity: "Identity",
  home: "Home",
  people: "People and pets",
  work: "Work",
  project: "Projects",
  decision: "Decisions",
  belongings: "Belongings",
  habit: "Routines",
  taste: "Tastes",
  plan: "Plans",
  passing: "For now",
  event: "Events",
};

export const KINDS: Record<EntryKind, string> = {
  memory: "Memory",
  message: "Message",
  summary: "Summary",
  passage: "Passage",
  action: "Action",
};

export const CUTS: Record<Receipt["cut"][number]["reason"], string> = {
  "below-floor": "Scored below the floor",
  excluded: "The host excluded it",
  disallowed: "The host allows no instructions",
  "already-shown": "The agent was shown it before",
  live: "Still in the agent's context",
  superseded: "Something newer replaced it",
  duplicate: "Repeats what was chosen",
  "max-items": "The block had its most items",
  budget: "No room in the budget",
};

export const OUTCOMES: Record<Receipt["reason"], string> = {
  injected: "The agent got a block.",
  "no-match": "Nothing scored above the floor, so the agent got nothing.",
  "all-cut": "Everything that matched was cut, so the agent got nothing.",
  disabled: "This call is turned off in the settings.",
  origin: "No person started this turn, so nothing was looked up.",
  "thread-excluded": "This conversation is set to get no memory.",
  greeting: "This is only a greeting, so nothing was looked up.",
  "tool-not-listed": "This tool's results get no memory.",
  "trivial-result": "The tool's result was too short to look anything up.",
  fault: "The call failed, so the agent got nothing.",
};

export const number = (value: number): string => value.toLocaleString("en");

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${number(value)} ${value === 1 ? one : many}`;

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (time: string): string => format.format(new Date(time));
};

export const day = formatter({ dateStyle: "medium" });
export const weekday = formatter({ weekday: "long" });
export const moment = formatter({ dateStyle: "medium", timeStyle: "short" });
export const clock = formatter({ timeStyle: "short" });
const month = formatter({ year: "numeric", month: "long" });

/** "2024", "2024-03" or "2024-03-28", which are local dates. */
export const eventDate = (date: string): string =>
  date.length === 4 ? date : date.length === 7 ? month(`${date}-15T12:00`) : day(`${date}T12:00`);

export const authorOf = ({ speaker, role, source, title, kind }: Entry): string =>
  speaker ?? (kind === "message" && role ? capitalized(role) : (title ?? source ?? KINDS[kind]));

export const titleOf = ({ title, id }: Thread): string => title ?? id;

export const hasExpired = ({ expiresAt }: Entry): boolean =>
  expiresAt !== undefined && Date.parse(expiresAt) <= Date.now();
