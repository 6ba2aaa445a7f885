import { questionBefore } from "./features/context.js";
import { READING, SIFTING, SIGNALS, type SignalName } from "./features/index.js";
import { Field, type Signal } from "./features/pool.js";
import { clauseOf, confidenceOf, evidenceOf, footingOf } from "./gate.js";
import type { Candidate, Thread } from "./gather/candidates.js";
import { gather } from "./gather/gather.js";
import { analyseQuery, type Clause } from "./query/query.js";
import type { Ranked, Ranking, RankRequest } from "./request.js";
import { POOL, SCORE, WEIGHTS } from "./settings.js";

interface Contender {
  candidate: Candidate;
  /** The sum of its weighted signals. Only differences mean anything. */
  strength: number;
  score: number;
}

type Signals = Partial<Record<SignalName, Signal>>;

const entriesOf = (signals: Signals) => Object.entries(signals) as [SignalName, Signal][];

/** Among equals the latest comes first, so that the order never depends on the store. */
const latestFirst = ({ candidate: { row: a } }: Contender, { candidate: { row: b } }: Contender): number =>
  b.at - a.at || b.seq - a.seq || (a.id < b.id ? -1 : Number(a.id > b.id));

const strongestFirst = (a: Contender, b: Contender): number => b.strength - a.strength || latestFirst(a, b);

/** Whether it can be an answer, and so a measure for the others. */
const counts = ({ spent, echo }: Candidate): boolean => !spent && !echo;

/** Adds signals to each one's strength, and sorts the strongest first. */
function strengthen(contenders: Contender[], signals: Signals, field: Field): Contender[] {
  for (const [name, signal] of entriesOf(signals)) {
    const weight = WEIGHTS[name];
    for (const contender of contenders) contender.strength += weight * signal(contender.candidate, field);
  }
  return contenders.sort(strongestFirst);
}

/** An answer is often spread over several conversations, so each further turn from the same one is worth less. */
function spread(contenders: Contender[]): void {
  const taken = new Map<Thread, number>();
  for (const contender of contenders) {
    const { thread, row } = contender.candidate;
    if (!thread || !counts(contender.candidate) || row.kind !== "message") continue;
    const place = (taken.get(thread) ?? 0) + 1;
    taken.set(thread, place);
    contender.strength -= SCORE.crowding * Math.log(place);
  }
  contenders.sort(strongestFirst);
}

/** The first `count` that the caller can use, and the spent ones among them. */
function firstUsable(contenders: readonly Contender[], count: number): Contender[] {
  let wanted = count;
  return contenders.filter(({ candidate }) => wanted > 0 && (candidate.spent || wanted-- > 0));
}

/**
 * Scores the entries that answer one clause. The gate says how sure it is that the leaders answer it, and each entry
 * gets that, less what it trails by. The more that compete, the less a lead proves.
 */
function scoreClause(candidates: readonly Candidate[], clause: Clause, field: Field, limit: number): Contender[] {
  const all = candidates.map((candidate) => ({ candidate, strength: 0, score: 0 }));
  const shortlist = firstUsable(strengthen(all, SIFTING, field), POOL.shortlist + limit);
  spread(strengthen(shortlist, READING, field));

  const sureOf = (candidate: Candidate | undefined) =>
    candidate ? confidenceOf(evidenceOf(candidate, clause, field)) : 0;
  const leaders = shortlist.filter(({ candidate }) => counts(candidate)).slice(0, SCORE.leaders);
  // An answer may share no word with the query, and then its question speaks for it.
  const witnesses = leaders.flatMap(({ candidate }) => [candidate, questionBefore(candidate)]);
  const confidence = Math.max(0, ...witnesses.map(sureOf));
  const tolerance = SCORE.tolerance + SCORE.tolerancePerRival * Math.log(all.length);

  const scoreOf = ({ candidate, strength }: Contender): number => {
    if (candidate.echo) return SCORE.echo * sureOf(candidate);
    const lag = Math.max(0, (leaders[0]?.strength ?? strength) - strength);
    const score = (candidate.spent ? sureOf(candidate) : confidence) * Math.exp(-lag / tolerance);
    // A message borrows its sense from the turns around it. Anything else stands alone, and must show its own evidence.
    if (candidate.row.kind !== "message")
      return score ** (1 - SCORE.standalone) * sureOf(candidate) ** SCORE.standalone;
    const question = questionBefore(candidate);
    const isReply = question !== undefined && (question.echo || question === leaders[0]?.candidate);
    return isReply ? Math.max(score, SCORE.reply * sureOf(question)) : score;
  };
  for (const contender of shortlist) contender.score = scoreOf(contender) * footingOf(contender.candidate, field);
  return shortlist;
}

function toRanked({ candidate, score }: Contender, field: Field): Ranked {
  const signals: Record<string, number> = {};
  for (const [name, signal] of entriesOf(SIGNALS)) {
    const part = Math.round(100 * WEIGHTS[name] * signal(candidate, field)) / 100;
    if (part !== 0) signals[name] = part;
  }
  return { entry: candidate.entry, score, signals };
}

/** Finds and orders the entries that bear on a query. */
export async function rank(request: RankRequest): Promise<Ranking> {
  const query = analyseQuery(request);
  const field = new Field(await gather(request, query), request.now, request.timeZone);
  const byClause = query.clauses.map((): Candidate[] => []);
  for (const candidate of field.candidates.all) byClause[clauseOf(candidate, field)]?.push(candidate);
  const scored = query.clauses
    .flatMap((clause, position) => scoreClause(byClause[position] ?? [], clause, field, request.limit))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || latestFirst(a, b));
  return {
    ranked: firstUsable(scored, request.limit).map((contender) => toRanked(contender, field)),
    termWeights: field.candidates.termWeights(),
    semantic: field.semantic,
  };
}
