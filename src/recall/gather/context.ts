import type { Query as Read } from "../../core/reading.js";
import type { RowQuery, Span } from "../../core/store.js";
import { DAY_MS } from "../../extractors/english/dates/day.js";
import { narrow } from "../filter.js";
import type { RankRequest } from "../request.js";
import { POOL, WINDOW } from "../settings.js";
import { type Candidate, latestFirst } from "./candidate.js";
import type { Candidates } from "./candidates.js";
import type { Standing } from "./standing.js";

/** Reading all that was said in a longer time than this would bring in a random sample. */
const MAX_DATED_DAYS = 33;

function bestMessages(candidates: Candidate[], by: "bm25" | "similarity"): Candidate[] {
  return candidates
    .filter((candidate) => candidate.row.kind === "message" && !candidate.isExcluded && candidate[by] > 0)
    .sort((a, b) => b[by] - a[by] || latestFirst(a, b));
}

/** The runs of turns before and after a message that have not been found yet. */
function gapsAround({ row: { group = "", seq }, thread }: Candidate, before: number, after: number): Span[] {
  const sides = [
    { group, from: Math.max(0, seq - before), to: seq - 1 },
    { group, from: seq + 1, to: seq + after },
  ];
  for (const side of sides) {
    while (side.from <= side.to && thread?.has(side.from)) side.from++;
    while (side.from <= side.to && thread?.has(side.to)) side.to--;
  }
  return sides.filter(({ from, to }) => from <= to);
}

/**
 * The reads of the second round: the turns around the best matches, what was said at a named time, the memories of a
 * person who is asked about, and standing instructions.
 */
export function contextReads(request: RankRequest, { all, query }: Candidates, standing: Standing[]): RowQuery[] {
  const { filter, scopes, speakers } = request;
  const byWords = bestMessages(all, "bm25");
  const anchors = new Set(
    [byWords, bestMessages(all, "similarity")].flatMap((best) =>
      best.slice(0, Math.max(POOL.anchors, request.limit / 4)),
    ),
  );
  // Long replies hold more of any query than the turns that prompted them, and push those out of the matches.
  const replies = byWords
    .filter((reply) => !anchors.has(reply) && reply.length > 2 * WINDOW.longTurn)
    .slice(0, POOL.replies);
  const dates = query.periods
    .filter(({ past }) => past)
    .map(({ from, to }) => narrow(filter, { from, to: to + DAY_MS, limit: POOL.dated }))
    .filter(({ from, to }) => from <= to && to - from <= MAX_DATED_DAYS * DAY_MS);
  // An asker who has never been named as a speaker is the scope's one user.
  const speaker = filter.speaker ?? query.subjects.find((subject) => speakers.includes(subject));

  return scopes.flatMap((scope) => {
    const spans = [
      ...[...anchors].flatMap((anchor) => (anchor.scope === scope ? gapsAround(anchor, POOL.before, POOL.after) : [])),
      ...replies.flatMap((reply) => (reply.scope === scope ? gapsAround(reply, 1, 0) : [])),
    ];
    const ids = standing.flatMap((found) => (found.scope === scope ? found.ids : []));
    const reads: Read[] = [];
    if (spans.length > 0) reads.push({ kinds: ["message"], spans });
    if (ids.length > 0) reads.push({ ids });
    if (query.profile) reads.push({ kinds: ["memory"], speaker, order: "newest", limit: POOL.profile });
    return [...reads.map((read) => narrow(filter, read)), ...dates].map((read) => ({ ...read, scope }));
  });
}
