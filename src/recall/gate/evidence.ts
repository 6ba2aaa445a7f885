import { asksForWork } from "../../extractors/english/facts/material.js";
import { ownLifeChance } from "../../extractors/english/facts/own-life.js";
import { termsOf } from "../../extractors/text/terms.js";
import { topicSimilarity } from "../features/match.js";
import { inProfile } from "../features/memory.js";
import { headOf, type Pool } from "../features/pool.js";
import { saidThen, TIMES } from "../features/time.js";
import { VOICE } from "../features/voice.js";
import type { Candidate } from "../gather/candidate.js";
import { onlyAsks, SELF } from "../query/prompt.js";
import type { Clause } from "../query/query.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import { WINDOW } from "../settings.js";
import { coverageOf } from "./coverage.js";

const REQUEST_CHARS = 300;
const FOREIGN_TOPIC = 0.8;
const ANSWER_TYPES = [TIMES.givesTime, VOICE.givesAmount, VOICE.givesName];
/** "I've opened ticket T-1" is about the user, though the assistant says it. */
const REPORTS_DEED = /\b(?:I|we)(?:['’]ve| have)? (?:now |just |also )?(?:\w+ed|sent|set|made)\b/i;
const POSSESSED = /\b(?:my|our) (\p{L}+)/giu;

const possessionsIn = (text: string): string[] =>
  [...text.matchAll(POSSESSED)].flatMap(([, word = ""]) => termsOf(word)).filter((term) => !VAGUE_TERMS.has(term));

/** "My sister" in a prompt and in a memory is one person, however much else the prompt holds. */
function sharesPossession(candidate: Candidate, clause: Clause): boolean {
  if (candidate.row.kind !== "memory" || candidate.bm25 === 0 || !clause.personal) return false;
  const own = possessionsIn(headOf(candidate));
  return own.length > 0 && possessionsIn(clause.text).some((term) => own.includes(term));
}

/** Whether a message only asks or sets a task, and tells nothing of its speaker. */
export function isRequest(candidate: Candidate): boolean {
  if (candidate.row.kind !== "message" || candidate.isByAssistant) return false;
  const text = headOf(candidate, REQUEST_CHARS);
  return (asksForWork(text) || onlyAsks(text)) && !SELF.test(text);
}

/** How surely a user's message is a set task or a paste: from 0 to 1. Between people, no one sets tasks. */
function foreignness(candidate: Candidate): number {
  const { kind, speaker, text } = candidate.row;
  if (kind !== "message" || speaker !== undefined || candidate.isByAssistant) return 0;
  candidate.ownLife ??= ownLifeChance(text);
  return 1 - candidate.ownLife;
}

/** How surely a message or summary says nothing of its user: from 0 to 1. */
function impersonality(candidate: Candidate): number {
  const { kind, text } = candidate.row;
  if (kind === "summary") return 1;
  if (kind === "memory" || !candidate.isByAssistant) return foreignness(candidate);
  return text.length <= REQUEST_CHARS && REPORTS_DEED.test(text) ? 0 : 1;
}

/** By the word table. Vague words say nothing of a topic, and for a language that it lacks, shared words stand in. */
function topicOf(candidate: Candidate, { share, maxBoost }: ReturnType<typeof coverageOf>, pool: Pool): number {
  const topic = topicSimilarity(candidate, pool) * (share > 0 ? maxBoost : 1);
  return pool.query.isEnglish ? topic : Math.max(topic, FOREIGN_TOPIC * Math.sqrt(share) * maxBoost);
}

/** What is known of how well an entry answers one clause, on a scale that does not depend on the other results. */
export function evidenceOf(candidate: Candidate, clause: Clause, pool: Pool) {
  const { query, candidates } = pool;
  const { intent } = query;
  const isTalk = candidate.row.kind === "message" || candidate.row.kind === "summary";
  const own = coverageOf(clause.terms, candidate.matches, pool);
  const isAsked = (clause.personal || clause.named) && clause.question;
  const shareOfPrompt = isAsked ? own.share : coverageOf(query.terms.keys(), candidate.matches, pool).share;
  const isOfOther = clause.named || query.asks.assistant;
  const ofAsker = isOfOther ? 0 : (intent.question + intent.task) * (clause.personal ? 1 : 1 - shareOfPrompt ** 2);
  // A ramble sounds impersonal as a whole, though one sentence of it is about someone whom a memory names.
  const none = intent.none * (!isTalk && clause.personal ? 1 - own.name / 2 : 1);
  return {
    bias: 1,
    share: Math.sqrt(own.share),
    shareOfPrompt,
    several: own.maxBoost < 1 ? 0 : Math.min(1, Math.max(0, own.count - 1)),
    rareWord: clause.question ? 0 : own.rare,
    mass: Math.min(own.mass, 2.5),
    name: own.name,
    density: Math.sqrt(own.count / (candidate.length + 1)),
    topic: topicOf(candidate, own, pool),
    answerType: own.share > 0 ? Math.max(...ANSWER_TYPES.map(({ value }) => value(candidate, pool))) : 0,
    personal: Number(clause.personal),
    possession: Number(sharesPossession(candidate, clause)),
    named: Number(clause.named),
    question: Number(clause.question),
    dated: isAsked && clause.dated ? saidThen(candidate, pool) : 0,
    profile: inProfile(candidate, pool),
    vague: Number(own.maxBoost < 1 && !query.profile && !(clause.question && (query.isEnglish || clause.dated))),
    scopeSize: Math.min(Math.log(1 + candidates.corpus.rowCount), 7) / 7,
    similarity: candidate.similarity,
    kept: isTalk ? 0 : own.share > 0 ? own.maxBoost : 1,
    clauses: Math.log(query.clauses.length),
    // A long reply or summary holds some of any prompt by chance, but not all. A document is long by its nature.
    length: isTalk ? Math.min(2, Math.log1p(candidate.length / WINDOW.longTurn)) * (1 - shareOfPrompt ** 2) : 0,
    asksMemory: intent.question + intent.resume,
    // A prompt that an entry matches in full is about that entry, however general it sounds, unless it sets work again.
    impersonal: none * (isTalk && asksForWork(query.text) ? 1 : 1 - shareOfPrompt ** 2),
    // An earlier request and its reply say nothing of the person, however much they resemble this request.
    earlierRequest:
      (intent.task + intent.none) * Number(isTalk && (candidate.entry.role !== "user" || isRequest(candidate))),
    // Nor do they answer a question about the asker's own life, unless that asks what was said.
    notOfAsker: ofAsker && ofAsker * impersonality(candidate),
  };
}

export type Evidence = ReturnType<typeof evidenceOf>;

/**
 * How surely an entry only happens to share words with a prompt, from 0 to 1: a set task or a paste with a prompt about
 * the asker, and those or a reply with a prompt that is the same for everyone.
 */
export function chanceMatch(candidate: Candidate, { notOfAsker, shareOfPrompt, impersonal }: Evidence): number {
  const ofAsker = notOfAsker > 0 && foreignness(candidate) > 0 ? notOfAsker ** 2 * (1 - shareOfPrompt) : 0;
  return Math.max(ofAsker, (impersonal * impersonality(candidate)) ** 2);
}
