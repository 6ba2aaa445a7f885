import type { RowQuery, Span } from "../../core/store.js";
import { DAY_MS } from "../../extractors/english/dates/day.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import type { Query } from "../query/query.js";
import { speakerGreetedAs } from "../query/speakers.js";
import { relatedTerms } from "../query/vocabulary.js";
import type { RankRequest } from "../request.js";
import { EMPHASIS, POOL } from "../settings.js";
import { type Candidate, Candidates, type Corpus } from "./candidates.js";
import { nearestRows } from "./nearest.js";

const MAX_STORE_TERMS = 256;
const MAX_NICKNAMES = 4;
/** Reading all that was said in a longer time than this would bring in a random sample. */
const MAX_DATED_DAYS = 33;

async function matchingRows(request: RankRequest, query: Query) {
  const { store, scopes, filter } = request;
  const own = query.terms.map(({ term }) => term);
  const related = query.terms.flatMap(({ term, emphasis }) => (emphasis === 1 ? relatedTerms(term) : []));
  const terms = [...new Set([...own, ...related])].slice(0, MAX_STORE_TERMS);
  const limit = Math.max(POOL.matches, 2 * request.limit);
  const found = await Promise.all(
    scopes.map(async (scope) => ({ scope, ...(await store.match(scope, { terms, filter, limit })) })),
  );
  const corpus: Corpus = { rowCount: 0, termCount: 0, frequencies: new Map() };
  for (const { rowCount, termCount, frequencies } of found) {
    corpus.rowCount += rowCount;
    corpus.termCount += termCount;
    for (const [index, term] of terms.entries()) {
      corpus.frequencies.set(term, (corpus.frequencies.get(term) ?? 0) + (frequencies[index] ?? 0));
    }
  }
  return { found, corpus };
}

/** Treats a name in the query as a speaker's if the matching turns show that it is what that speaker is called. */
function resolveNicknames(
  query: Query,
  speakers: readonly string[],
  turns: { text: string; speaker?: string }[],
): void {
  for (const name of (query.text.match(/(?<= )[A-Z][a-z]+\b/g) ?? []).slice(0, MAX_NICKNAMES)) {
    const [stem] = termsOf(name);
    const position = query.terms.findIndex(({ term, emphasis }) => term === stem && emphasis === 1);
    const term = query.terms[position];
    const speaker = term && speakerGreetedAs(name, speakers, turns);
    if (!term || speaker === undefined) continue;
    term.emphasis = EMPHASIS.faint;
    if (!query.subjects.includes(speaker)) query.subjects.push(speaker);
    for (const clause of query.clauses) clause.named ||= clause.terms.includes(position);
  }
}

function strongest(candidates: Candidate[], strength: "words" | "similarity"): Candidate[] {
  return candidates
    .filter((candidate) => candidate.row.kind === "message" && !candidate.spent && candidate[strength] > 0)
    .sort((a, b) => b[strength] - a[strength] || b.row.at - a.row.at || b.row.seq - a.row.seq)
    .slice(0, POOL.anchors);
}

/** The runs of turns before and after a message that have not been found yet. */
function gapsAround({ row: { group = "", seq }, thread }: Candidate): Span[] {
  const sides = [
    { group, from: Math.max(0, seq - POOL.before), to: seq - 1 },
    { group, from: seq + 1, to: seq + POOL.after },
  ];
  for (const side of sides) {
    while (side.from <= side.to && thread?.has(side.from)) side.from++;
    while (side.from <= side.to && thread?.has(side.to)) side.to--;
  }
  return sides.filter(({ from, to }) => from <= to);
}

/** The reads that bring in the turns around the best matches, what was said at a named time, and a person's memories. */
function contextReads({ filter, scopes, speakers }: RankRequest, { all, query }: Candidates): RowQuery[] {
  const anchors = [...new Set([...strongest(all, "words"), ...strongest(all, "similarity")])];
  const dates = query.periods
    .filter(({ past }) => past)
    .map(({ from, to }) => narrow(filter, { from, to: to + DAY_MS, limit: POOL.dated }))
    .filter(({ from, to }) => from <= to && to - from <= MAX_DATED_DAYS * DAY_MS);
  // An asker who has never been named as a speaker is the scope's one user.
  const speaker = filter.speaker ?? query.subjects.find((subject) => speakers.includes(subject));
  const portrait = query.portrait && filter.kinds?.includes("memory");
  return scopes.flatMap((scope): RowQuery[] => {
    const spans = anchors.filter((anchor) => anchor.scope === scope).flatMap(gapsAround);
    const latest = narrow(filter, { speaker, kinds: ["memory"], order: "newest", limit: POOL.portrait } as const);
    const around = spans.length > 0 ? [narrow(filter, { kinds: ["message"], spans })] : [];
    return [...around, ...dates, ...(portrait ? [latest] : [])].map((read) => ({ ...read, scope }));
  });
}

export interface Gathered {
  candidates: Candidates;
  /** Whether vectors took part. */
  semantic: boolean;
  /** No row that the vector search left out is more similar than this. */
  similarityFloor: number;
}

/** Finds what may answer a query, in two rounds: matches by words and by vector together, then their context. */
export async function gather(request: RankRequest, query: Query): Promise<Gathered> {
  const [{ found, corpus }, nearest] = await Promise.all([
    matchingRows(request, query),
    nearestRows(request, query.embeddable),
  ]);
  resolveNicknames(
    query,
    request.speakers,
    found.flatMap(({ rows }) => rows),
  );
  const candidates = new Candidates(query, corpus, request.isSpent);
  for (const { scope, rows } of found) for (const row of rows) candidates.add(scope, row);
  for (const { scope, row, similarity } of nearest) {
    const candidate = candidates.add(scope, row);
    candidate.similarity = Math.max(candidate.similarity, similarity);
  }

  const reads = contextReads(request, candidates);
  const { results } = reads.length > 0 ? await request.store.read(reads) : { results: [] };
  for (const [index, { scope }] of reads.entries()) for (const row of results[index] ?? []) candidates.add(scope, row);
  const similarities = nearest.map(({ similarity }) => similarity).sort((a, b) => b - a);
  return { candidates, semantic: nearest.length > 0, similarityFloor: similarities[POOL.nearest - 1] ?? 0 };
}
