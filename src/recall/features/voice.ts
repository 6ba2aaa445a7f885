import { type Candidate, weigh } from "../gather/candidates.js";
import type { Signal } from "./pool.js";

/** A turn shows what kind it is near its start, and the cap keeps the cost of a long one flat. */
const READ_CHARS = 1000;

/** For what no one is known to have said, and for the second person that a query names. */
const PERHAPS_THEIRS = 0.7;

const FIRST_PERSON = /\b(?:I|my|me|we|our|im)\b/gi;
const SECOND_PERSON = /\b(?:you|your|u)\b/gi;
const PAST_DEED =
  /\b(?:I|we)(?:['’]ve| have)? (?:just |recently |also |finally |actually )?(?:\w+ed|went|got|had|made|took|saw|bought|met|did|found|won|was|been)\b/i;
const NUMBER = /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|once|dozen)\b/i;
const PROPER_NAME = /(?<=[\p{Ll},] "?)\p{Lu}\p{Ll}+/gu;

export const headOf = ({ row }: Candidate): string => row.text.slice(0, READ_CHARS);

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
export const speaker: Signal = (candidate, { query: { subjects } }) => {
  const [subject] = subjects;
  if (subject === undefined) return 0;
  const { speaker: own, kind, text } = candidate.row;
  if (own === subject || own?.toLowerCase() === subject.toLowerCase() || speaksOf(headOf(candidate), subject)) return 1;
  if (own === undefined || subjects.includes(own)) return PERHAPS_THEIRS;
  return kind === "memory" && /\b(?:I|[Mm]y)\b/.test(text) ? -1 : 0;
};

/** The share of the query that only the assistant must have spoken of for its turn to count as the user's would. */
const ASSISTANTS_OWN = 0.6;

/**
 * Facts about the user come from the user, unless the query asks what the assistant said or how a thing is done, or is
 * about what only the assistant spoke of.
 */
export const userVoice: Signal = ({ entry, held }, { query, weights, totalWeight, heldByUser }) => {
  if (entry.kind !== "message" || entry.role !== "assistant" || query.asks.assistant || query.asks.method) return 1;
  const own = held.map((worth, position) => (heldByUser[position] ? 0 : worth));
  return Number(weigh(weights, own) >= ASSISTANTS_OWN * totalWeight);
};

/** A turn about "I" tells something; a turn about "you" reacts or asks. From -1 to 1. */
export const disclosure: Signal = (candidate) => {
  const text = headOf(candidate);
  const [first, second] = [text.match(FIRST_PERSON)?.length ?? 0, text.match(SECOND_PERSON)?.length ?? 0];
  return candidate.row.kind === "message" ? (first - second) / (first + second + 1) : 0.5;
};

/** It reports something that the speaker did. */
export const deed: Signal = (candidate) => Number(PAST_DEED.test(headOf(candidate)));

/** A turn that only asks holds no answer. */
export const statement: Signal = (candidate) => {
  const text = headOf(candidate);
  if (!text.includes("?")) return 1;
  let asked = 0;
  for (const { 0: sentence } of text.matchAll(/[^.!?]+[.!?]*/g)) if (sentence.includes("?")) asked += sentence.length;
  return 1 - asked / text.length;
};

/** "How many" is answered by a number. */
export const givesAmount: Signal = (candidate, { query }) =>
  Number(query.asks.amount && NUMBER.test(headOf(candidate)));

/** "Where", "who" and "which" are answered by a name that the question does not hold, and that is no speaker's. */
export const givesName: Signal = (candidate, { query }) =>
  Number(query.asks.name && (headOf(candidate).match(PROPER_NAME) ?? []).some(query.isNewName));
