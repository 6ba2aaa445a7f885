import { isFeatured, key } from "../../core/keys.js";
import { DAY_MS } from "../../extractors/english/dates/day.js";
import type { Candidate } from "../gather/candidate.js";
import { DAYS } from "../settings.js";
import type { Feature, Pool } from "./pool.js";

const [ENTITY_KEY, TYPE_KEY, TAG_KEY] = [key.entity(""), key.type(""), key.tag("")];

function labelsOf({ row }: Candidate, prefix: string): string[] {
  return row.keys.filter((found) => found.startsWith(prefix)).map((found) => found.slice(prefix.length));
}

const hasLabels = ({ row, bm25 }: Candidate): boolean => row.kind !== "message" && bm25 > 0;

/** Each of a person's memories answers a query about that person and nothing else. */
export function inProfile({ row: { kind, speaker } }: Candidate, { query }: Pool): number {
  if (!query.profile || kind !== "memory") return 0;
  const theirs =
    speaker === undefined ? query.clauses.some(({ personal }) => personal) : query.subjects.includes(speaker);
  return Number(theirs || query.subjects.length === 0);
}

/** What only memories, summaries and passages have. The labelled data marks messages, so these weights are set. */
export const MEMORY = {
  // It was worth keeping, and says in a line what a turn says in five. It has no turns around it to speak for it.
  memory: { why: "is a kept fact", weight: 1.2, value: ({ row }) => Number(row.kind === "memory") },
  profile: { why: "is about the person asked about", weight: 7, value: inProfile },
  label: {
    why: "has a title, type or tag that the prompt names",
    weight: 0.8,
    slow: true,
    value(candidate, pool) {
      if (!hasLabels(candidate)) return 0;
      const isTitled = candidate.mayHave("title") || candidate.mayHave("heading");
      const titles = isTitled ? [candidate.entry.title ?? "", candidate.entry.heading ?? ""] : [];
      return pool.shareIn([...titles, ...labelsOf(candidate, TYPE_KEY), ...labelsOf(candidate, TAG_KEY)]);
    },
  },
  entity: {
    why: "is about a name in the prompt",
    weight: 0.4,
    slow: true,
    value: (candidate, pool) => (hasLabels(candidate) ? pool.shareIn(labelsOf(candidate, ENTITY_KEY)) : 0),
  },
  // From -1 to 1, and 0 by default.
  importance: {
    why: "is marked as important",
    weight: 0.5,
    value(candidate) {
      if (candidate.row.kind !== "memory") return 0;
      if (!candidate.mayHave("importance") && !candidate.row.keys.includes(key.featured)) return 0;
      return isFeatured(candidate.entry) ? 1 : 2 * (candidate.entry.importance ?? 0.5) - 1;
    },
  },
  // Of two memories that match alike, the one said or confirmed later is more likely to hold.
  recency: {
    why: "is recent",
    weight: 0.4,
    value(candidate, { now }) {
      if (candidate.row.kind !== "memory") return 0;
      const confirmedAt = candidate.mayHave("confirmedAt") && candidate.entry.confirmedAt;
      const age = Math.max(0, now - (confirmedAt ? Date.parse(confirmedAt) : candidate.row.at)) / DAY_MS;
      return DAYS.halfFresh / (DAYS.halfFresh + age);
    },
  },
} satisfies Record<string, Feature>;
