import { logistic, oddsOf } from "../../extractors/meaning/classifier.js";
import { questionBefore } from "../features/context.js";
import { inProfile } from "../features/memory.js";
import { type Pool, windowOf } from "../features/pool.js";
import { saidThen } from "../features/time.js";
import type { Candidate } from "../gather/candidate.js";
import type { Clause } from "../query/query.js";
import type { RankRequest } from "../request.js";
import { SCORE } from "../settings.js";
import { GATE } from "../weights.generated.js";
import { chanceMatch, type Evidence, evidenceOf, isRequest } from "./evidence.js";

/** The log-odds that a clause is answered are a weighted sum of the evidence: once by words, and once by vector. */
export type Gate = Record<"words" | "vectors", Partial<Evidence>>;

export const hasWords = ({ share, dated, profile }: Evidence): boolean => share + dated + profile > 0;

const probability = (weights: Partial<Evidence>, evidence: Evidence): number => logistic(oddsOf(weights, evidence));

/** The surer of the two, so an embedder only ever adds confidence. */
export const confidenceOf = (gate: Gate, evidence: Evidence): number =>
  Math.max(
    hasWords(evidence) ? probability(gate.words, evidence) : 0,
    evidence.similarity > 0 ? probability(gate.vectors, evidence) : 0,
  );

/** The entries that the gate reads. An answer may share no word with the query, and then its question speaks for it. */
export function leadersOf(shortlist: readonly Candidate[]): Candidate[] {
  const leaders = shortlist.filter(({ isEligible }) => isEligible).slice(0, SCORE.leaders);
  return [...new Set([...leaders, ...leaders.flatMap((leader) => questionBefore(leader) ?? [])])];
}

/** From 0 to 1: whether anything at all ties an entry to the query. Without it no feature can raise the entry. */
function supportOf(candidate: Candidate, pool: Pool): number {
  if (candidate.bm25 > 0 || candidate.standing > 0 || inProfile(candidate, pool) > 0) return 1;
  if (windowOf(candidate).some((worth) => worth > 0) || saidThen(candidate, pool) > 0.5) return 1;
  const similarity = Math.max(candidate.similarity, 0.8 * (candidate.turnAt(-1)?.similarity ?? 0));
  return Math.min(1, similarity / SCORE.similarity) ** 2;
}

export interface Ranked {
  clause: Clause;
  /** The most relevant first. */
  shortlist: Candidate[];
  /** How many candidates it was picked from. */
  count: number;
}

/**
 * Turns relevance into scores. The gate says how sure it is that the leaders answer the clause, and each entry gets
 * that, less what it trails by. The more that compete, the less a lead proves.
 */
export function applyGate(
  { clause, shortlist, count }: Ranked,
  pool: Pool,
  mode: RankRequest["mode"] = "lookup",
): void {
  const known = new Map<Candidate, Evidence>();
  const evidenceFor = (candidate: Candidate): Evidence => {
    const evidence = known.get(candidate) ?? evidenceOf(candidate, clause, pool);
    known.set(candidate, evidence);
    return evidence;
  };
  const confidenceIn = (candidate: Candidate): number => confidenceOf(GATE[mode], evidenceFor(candidate));
  const leaders = leadersOf(shortlist);
  const [first] = leaders;
  const confidence = Math.max(0, ...leaders.map(confidenceIn));
  const temperature = SCORE.temperature + SCORE.temperaturePerCandidate * Math.log(count);

  const scoreOf = (candidate: Candidate): number => {
    if (candidate.isEcho) return SCORE.echo * confidenceIn(candidate);
    const gap = Math.max(0, (first ?? candidate).relevance - candidate.relevance);
    const score = (candidate.isExcluded ? confidenceIn(candidate) : confidence) * Math.exp(-gap / temperature);
    if (candidate.standing > 0)
      return Math.max(score, SCORE.standing * candidate.standing * Math.exp(-gap / temperature));
    // A message borrows its sense from the turns around it. Anything else stands alone, and must show its own evidence.
    if (candidate.row.kind !== "message")
      return score ** (1 - SCORE.standalone) * confidenceIn(candidate) ** SCORE.standalone;
    if (mode === "prompt" && isRequest(candidate)) return score * Math.max(SCORE.echo, pool.query.intent.question);
    const question = questionBefore(candidate);
    const isReply = question !== undefined && (question.isEcho || question === first);
    const least = isReply ? SCORE.reply * confidenceIn(question) : 0;
    if (mode === "lookup" || clause.named || score < SCORE.negligible) return Math.max(score, least);
    // What goes into a prompt must be tied to it, by its own evidence or that of a turn beside it.
    // Talk between people keeps to its subject without naming it again, so a prompt about one of them is exempt.
    const beside = [-2, -1, 1]
      .flatMap((offset) => candidate.turnAt(offset) ?? [])
      .filter(({ bm25, similarity }) => bm25 + similarity > 0);
    const own = Math.max(
      confidenceIn(candidate),
      ...beside.map((turn) => confidenceIn(turn) * (turn === question ? 1 : SCORE.beside)),
    );
    return Math.max(least, score * Math.min(1, own / confidence) ** SCORE.standalone);
  };
  for (const candidate of shortlist) {
    candidate.score = scoreOf(candidate) * supportOf(candidate, pool);
    if (mode === "prompt" && candidate.score >= SCORE.negligible)
      candidate.score *= 1 - chanceMatch(candidate, evidenceFor(candidate));
  }
}
