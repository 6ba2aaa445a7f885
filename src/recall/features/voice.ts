import { FIRST_PERSON, IRREGULAR_PAST, NUMBER_WORDS } from "../../extractors/english/lexicon.js";
import { pattern } from "../../extractors/english/patterns.js";
import type { Candidate } from "../gather/candidate.js";
import { SELF } from "../query/prompt.js";
import { weightedSum } from "../weighted-sum.js";
import { type Feature, headOf, type Pool } from "./pool.js";

/** For what no one is known to have said, and for the second person that a query names. */
const PERHAPS_THEIRS = 0.7;
/** The share of the query that only the assistant must have spoken of for its turn to count as the user's would. */
const ASSISTANTS_OWN = 0.6;

const PERSONS = new RegExp(`\\b(?:(${FIRST_PERSON}|me)|you|your|u)\\b`, "gi");
const PAST_DEED = pattern`\b(?:I|we)(?:['’]ve| have)? (?:just |also |\w+ly )?(?:\w+ed|been|${[...IRREGULAR_PAST].join("|")})\b`;
export const NUMBER = pattern`\d|\b(?:${NUMBER_WORDS.slice(2).join("|")}|twice|once|dozen)\b`;
const PROPER_NAME = /(?<=[\p{Ll},] "?)\p{Lu}\p{Ll}+/gu;

/** Whether a text speaks of someone ("Ana's flat", "Ana is away") and does not just address them ("Thanks Ana for"). */
function speaksOf(text: string, speaker: string): boolean {
  const [name = ""] = speaker.toLowerCase().split(" ");
  const lower = text.toLowerCase();
  const at = name ? lower.indexOf(name) : -1;
  if (at < 0 || !/(?:^|[.!?] |\b(?:that|and|of|to|with|for) )$/.test(lower.slice(Math.max(0, at - 8), at)))
    return false;
  return /^(?:['’]s\b| (?!i\b)[a-z])/.test(lower.slice(at + name.length, at + name.length + 4));
}

/**
 * People mostly speak of themselves, so a question about Ana is answered by Ana, or by a text that speaks of her.
 * Another's memory about "I" is surely not about her. From -1 to 1.
 */
function speaker(candidate: Candidate, { query: { subjects } }: Pool): number {
  const [subject] = subjects;
  if (subject === undefined) return 0;
  const { speaker: own, kind } = candidate.row;
  if (own === subject || own?.toLowerCase() === subject.toLowerCase() || speaksOf(headOf(candidate), subject)) return 1;
  if (own === undefined || subjects.includes(own)) return PERHAPS_THEIRS;
  return kind === "memory" && SELF.test(headOf(candidate)) ? -1 : 0;
}

/**
 * Facts about the user come from the user, unless the query asks what the assistant said or how a thing is done, or is
 * about what only the assistant spoke of.
 */
function userVoice(candidate: Candidate, pool: Pool): number {
  const { asks } = pool.query;
  if (candidate.row.kind !== "message" || asks.assistant || asks.method || !candidate.isByAssistant) return 1;
  const own = candidate.matches.map((worth, position) => (pool.matchedByUser[position] ? 0 : worth));
  return Number(weightedSum(pool.weights, own) >= ASSISTANTS_OWN * pool.totalWeight);
}

/** A turn about "I" tells something; a turn about "you" reacts or asks. From -1 to 1. */
function disclosure(candidate: Candidate): number {
  if (candidate.row.kind !== "message") return 0.5;
  const text = headOf(candidate);
  let [balance, count] = [0, 1];
  PERSONS.lastIndex = 0;
  for (let found = PERSONS.exec(text); found; found = PERSONS.exec(text), count++) balance += found[1] ? 1 : -1;
  return balance / count;
}

/** The share of a text that is no question. A turn that only asks holds no answer. */
export function statement(candidate: Candidate): number {
  const text = headOf(candidate);
  if (!text.includes("?")) return 1;
  let asked = 0;
  for (const sentence of text.match(/[^.!?]+[.!?]*/g) ?? []) if (sentence.includes("?")) asked += sentence.length;
  return 1 - asked / text.length;
}

/** Who speaks, and how. */
export const VOICE = {
  speaker: { why: "is by or about the person asked about", value: speaker },
  userVoice: { why: "is in the right voice", value: userVoice },
  assistantVoice: {
    why: "is what the assistant said",
    value: (candidate, { query }) => Number(query.asks.assistant && candidate.isByAssistant),
  },
  disclosure: { why: "tells of its speaker", slow: true, value: disclosure },
  deed: {
    why: "tells what its speaker did",
    slow: true,
    value: (candidate) => Number(PAST_DEED.test(headOf(candidate))),
  },
  statement: { why: "states rather than asks", slow: true, value: statement },
  givesAmount: {
    why: "gives a number",
    slow: true,
    value: (candidate, { query }) => Number(query.asks.amount && NUMBER.test(headOf(candidate))),
  },
  // "Where", "who" and "which" are answered by a name that the question does not hold, and that is no speaker's.
  givesName: {
    why: "gives a name",
    slow: true,
    value: (candidate, { query }) =>
      Number(query.asks.name && (headOf(candidate).match(PROPER_NAME) ?? []).some(query.isNewName)),
  },
} satisfies Record<string, Feature>;
