import { termsOf } from "../extractors/text/terms.js";
import { portrait } from "./features/memory.js";
import { type Field, windowOf } from "./features/pool.js";
import { saidThen } from "./features/time.js";
import { type Candidate, turnAt } from "./gather/candidates.js";
import type { Clause } from "./query/query.js";
import { VAGUE_TERMS } from "./query/vocabulary.js";
import { GATE } from "./settings.js";

const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** What is known of how well an entry answers one clause, on a scale that does not depend on the other results. */
export type Evidence = Record<keyof typeof GATE.words | keyof typeof GATE.meaning, number>;

/** In a scope where every row has a word, the word is still what was asked for. */
const LEAST_RARITY = 0.3;

/** How much of some of the query's terms is held: the weight, its share of what is asked, and its most telling term. */
function cover(positions: Iterable<number>, held: readonly number[], { query, weights, candidates }: Field) {
  let found = 0;
  let missed = 0;
  let telling = 0;
  let count = 0;
  let name = 0;
  for (const position of positions) {
    const { emphasis = 0, demand = 0 } = query.terms[position] ?? {};
    const weight = Math.max(weights[position] ?? 0, emphasis * LEAST_RARITY * candidates.utmostRarity);
    const worth = held[position] ?? 0;
    found += weight * worth;
    missed += weight * (1 - worth) * demand;
    if (worth === 0) continue;
    telling = Math.max(telling, emphasis);
    count += emphasis * worth;
    if (worth === 1 && query.terms[position]?.name) name = Math.max(name, emphasis);
  }
  return {
    count,
    name,
    telling,
    mass: found / candidates.utmostRarity,
    share: found && (telling * found) / (found + missed),
  };
}

const POSSESSED = /\b(?:my|our) (\p{L}+)/giu;

const possessionsIn = (text: string): string[] =>
  [...text.slice(0, 1000).matchAll(POSSESSED)]
    .flatMap(([, word = ""]) => termsOf(word))
    .filter((term) => !VAGUE_TERMS.has(term));

/** "My sister" in a prompt and in a memory is one person, however much else the prompt holds. */
function sharesPossession({ row, words }: Candidate, clause: Clause): boolean {
  if (row.kind !== "memory" || words === 0 || !clause.personal) return false;
  const own = possessionsIn(row.text);
  return own.length > 0 && possessionsIn(clause.text).some((term) => own.includes(term));
}

export function evidenceOf(candidate: Candidate, clause: Clause, field: Field): Evidence {
  const own = cover(clause.terms, candidate.held, field);
  const about = clause.personal || clause.named;
  return {
    bias: 1,
    share: Math.sqrt(own.share),
    shareOfPrompt: about && clause.question ? own.share : cover(field.query.terms.keys(), candidate.held, field).share,
    mass: Math.min(own.mass, 2.5),
    name: own.name,
    density: Math.sqrt(own.count / (candidate.length + 1)),
    personal: Number(clause.personal),
    possession: Number(sharesPossession(candidate, clause)),
    named: Number(clause.named),
    question: Number(clause.question),
    dated: about && clause.question && clause.dated ? saidThen(candidate, field) : 0,
    portrait: portrait(candidate, field),
    idle: Number(own.telling < 1 && !clause.question && !field.query.portrait),
    crowd: Math.min(Math.log(1 + field.candidates.corpus.rowCount), 7) / 7,
    similarity: candidate.similarity,
  };
}

export function confidenceOf(evidence: Evidence): number {
  const odds = (weights: Partial<Evidence>) =>
    Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * evidence[name as keyof Evidence], 0);
  const byWords = evidence.share + evidence.dated + evidence.portrait > 0 ? logistic(odds(GATE.words)) : 0;
  const byMeaning = evidence.similarity > 0 ? logistic(odds(GATE.meaning)) : 0;
  return Math.max(byWords, byMeaning);
}

/** The position of the clause that an entry, with the turns around it, holds most of. By meaning alone, the focus. */
export function clauseOf(candidate: Candidate, field: Field): number {
  const { clauses, focus } = field.query;
  if (clauses.length === 1) return 0;
  const held = candidate.words > 0 ? candidate.held : windowOf(candidate);
  let best = { position: focus, strength: 0 };
  for (const [position, clause] of clauses.entries()) {
    const { share, mass } = cover(clause.terms, held, field);
    const strength = share * mass * (position === focus ? 2 : 1);
    if (strength > best.strength) best = { position, strength };
  }
  return best.position;
}

/** From 0 to 1: whether anything at all ties an entry to the query. Without it no other signal can lift the entry. */
export function footingOf(candidate: Candidate, field: Field): number {
  if (candidate.words > 0 || portrait(candidate, field) > 0) return 1;
  if (windowOf(candidate).some((worth) => worth > 0) || saidThen(candidate, field) > 0.5) return 1;
  const similarity = Math.max(candidate.similarity, 0.8 * (turnAt(candidate, -1)?.similarity ?? 0));
  return Math.min(1, similarity / GATE.footing) ** 2;
}
