import { isFeatured, key } from "../../core/keys.js";
import { DAY_MS } from "../../extractors/english/dates/day.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { Candidate } from "../gather/candidates.js";
import { DAYS } from "../settings.js";
import type { Field, Signal } from "./pool.js";

const ENTITY_KEY = key.entity("");

/** The share of the best match's weight that lies in the query's terms which these labels hold. */
function shareIn(labels: readonly string[], field: Field): number {
  if (labels.length === 0) return 0;
  const terms = new Set(termsOf(labels.join(" ")));
  return Math.min(1, field.share(field.query.terms.map(({ term }) => Number(terms.has(term)))));
}

const matches = ({ row, words }: Candidate): boolean => row.kind !== "message" && words > 0;

/** A memory was worth keeping, and says in a line what a turn says in five. It has no turns around it to speak for it. */
export const memory: Signal = ({ row }) => Number(row.kind === "memory");

/** Each of a person's memories answers a query about that person and nothing else. */
export const portrait: Signal = ({ row: { kind, speaker } }, { query }) => {
  if (!query.portrait || kind !== "memory") return 0;
  const theirs =
    speaker === undefined ? query.clauses.some(({ personal }) => personal) : query.subjects.includes(speaker);
  return Number(theirs || query.subjects.length === 0);
};

/** The query names its title, heading, type or one of its tags. */
export const label: Signal = (candidate, field) => {
  if (!matches(candidate)) return 0;
  const { title = "", heading = "", type = "", tags = [] } = candidate.entry;
  return shareIn([title, heading, type, ...tags], field);
};

/** The query names a person, place, product or identifier that it is about. */
export const entity: Signal = (candidate, field) => {
  if (!matches(candidate)) return 0;
  const names = candidate.row.keys.flatMap((found) =>
    found.startsWith(ENTITY_KEY) ? found.slice(ENTITY_KEY.length) : [],
  );
  return shareIn(names, field);
};

/** From -1 to 1, and 0 by default. */
export const importance: Signal = (candidate) => {
  if (candidate.row.kind !== "memory") return 0;
  return isFeatured(candidate.entry) ? 1 : 2 * (candidate.entry.importance ?? 0.5) - 1;
};

/** Of two memories that match alike, the one said or confirmed later is more likely to hold. */
export const recency: Signal = (candidate, { now }) => {
  if (candidate.row.kind !== "memory") return 0;
  const { entry } = candidate;
  const age = Math.max(0, now - Date.parse(entry.confirmedAt ?? entry.at)) / DAY_MS;
  return DAYS.halfFresh / (DAYS.halfFresh + age);
};
