import { termsOf } from "../../extractors/text/terms.js";
import type { RankRequest } from "../request.js";
import { EMPHASIS } from "../settings.js";
import { borrow } from "./follow-up.js";
import { type NamedPeriod, periodsIn } from "./periods.js";
import { FIRST_PERSON, onlyAsks, QUESTION, readPrompt, SELF, urgencyOf } from "./prompt.js";
import { inOwnVoice, mentionsIn, type SpeakerFinder, speakerFinder } from "./speakers.js";
import { enlist, type QueryTerm, weighTerms } from "./terms.js";
import { VAGUE_TERMS } from "./vocabulary.js";

/** One sentence of the prompt. An entry is relevant if it answers any one of them. */
export interface Clause {
  text: string;
  /** Distinct positions in `Query.terms`. */
  terms: number[];
  question: boolean;
  /** It speaks of the asker, or of what the assistant told them. */
  personal: boolean;
  /** It names a known speaker. */
  named: boolean;
  /** It names a time. */
  dated: boolean;
}

export interface Query {
  terms: QueryTerm[];
  clauses: Clause[];
  /** The position of the clause that most likely holds the request. */
  focus: number;
  /** The prompt, or the sentences that are read of a long one. */
  text: string;
  /** What the embedder reads: the prompt and, if it is long, its request alone. */
  embeddable: string[];
  /** The speakers that it is about, the first named first. */
  subjects: string[];
  periods: NamedPeriod[];
  asks: Record<keyof typeof ASKS, boolean>;
  /** It asks about a person and nothing else: "who is Ana?", "what do you know about me?". */
  portrait: boolean;
  /** Whether a stored text with these terms only asks what the prompt asks. */
  isEcho(text: string, terms: readonly string[]): boolean;
  /** Whether a name is neither in the prompt nor a speaker's. */
  isNewName(name: string): boolean;
}

export type QuerySource = Pick<RankRequest, "query" | "speakers" | "now" | "timeZone" | "askedBy" | "recentTurns">;

/** `hasTopic` says that the prompt holds more than speakers' names and vague words. */
type Draft = Pick<Query, "terms" | "clauses" | "subjects" | "periods"> & { hasTopic: boolean };

const MAX = { terms: 96, datedClauses: 4 };
/** In a prompt of more sentences than this, the request is lost in the vector of the whole. */
const FEW_SENTENCES = 2;

const HOW_IT_WORKS = /\bhow (?:do|does|did) (?!I\b|we\b).{1,80} work\W{0,3}$/i;
const ABOUT_ME = /\babout (?:me|myself)\b|\bwho am I\b/i;
const ABOUT_THEM = /\babout\b|\bwho(?: is|['’]s)\b|^\S+$/i;
const ABOUT_ASKING = /\b(?:ask(?:ed)?|questions?)\b/i;
const ASKS = {
  time: /\b(?:when|how long|how many (?:days|weeks|months|years)|(?:what|which) (?:day|date|month|year|time))\b/i,
  amount: /\bhow (?:many|much|long|often|old|far)\b|\b(?:total|number of|price|cost)\b/i,
  name: /\b(?:where|who|which|names?|called|titles?)\b/i,
  method: /\bhow (?:to|(?:do|can|should) (?:I|we|you))\b/i,
  assistant:
    /\b(?:you(?:'ve|'d| had| have| \w+ly| also)? (?:\w+ed|said|told|gave|wrote|made|sent|came up)|did you|your (?:\w+ )?(?:answer|advice|suggestion|recommendation|reply|response|list)|(?:our|previous|last|earlier) (?:\w+ )?(?:chat|conversation|discussion)|we (?:discussed|talked))/i,
};

/** Reads one sentence, and adds its terms, people and times to the draft. */
function addClause(draft: Draft, text: string, source: QuerySource, find: SpeakerFinder): void {
  const aside = new Map<string, number>();
  const { periods, rest } =
    draft.clauses.length < MAX.datedClauses
      ? periodsIn(text, source.now, source.timeZone)
      : { periods: [], rest: text };
  if (periods.length > 0) {
    const undated = new Set(termsOf(rest));
    for (const term of termsOf(text)) if (!undated.has(term)) aside.set(term, EMPHASIS.date);
  }
  if (HOW_IT_WORKS.test(text)) aside.set("work", EMPHASIS.vague);
  const mentions = source.speakers.length > 0 ? mentionsIn(text, find) : [];
  for (const term of mentions.flatMap(({ word }) => termsOf(word))) aside.set(term, EMPHASIS.faint);
  const subjects = mentions.flatMap(({ speaker, addressed }) => (addressed ? [] : speaker));

  const terms = weighTerms(text, aside);
  draft.periods.push(...periods);
  draft.subjects = [...new Set([...draft.subjects, ...subjects])];
  draft.hasTopic ||= periods.length > 0 || terms.some(({ term, emphasis }) => emphasis === 1 && !aside.has(term));
  draft.clauses.push({
    text,
    terms: enlist(draft.terms, terms, MAX.terms),
    question: QUESTION.test(text),
    personal: FIRST_PERSON.test(text) || ASKS.assistant.test(text),
    named: subjects.length > 0,
    dated: periods.length > 0,
  });
}

function focusOf({ clauses, terms }: Draft): number {
  const tells = (position: number) => terms[position]?.emphasis === 1;
  const worth = clauses.map(({ text, named, terms }) => (terms.some(tells) ? 1 + urgencyOf(text) + Number(named) : 0));
  return worth.lastIndexOf(Math.max(...worth));
}

function echoTest(terms: readonly QueryTerm[]): Query["isEcho"] {
  const asked = new Set(terms.map(({ term }) => term));
  return (stored, own) => own.every((term) => asked.has(term) || VAGUE_TERMS.has(term)) && onlyAsks(stored);
}

/** Reads what a prompt asks for. The work is bounded, however long the prompt, but for one linear pass. */
export function analyseQuery(source: QuerySource): Query {
  const find = speakerFinder(source.speakers);
  const { sentences, text } = readPrompt(source.query);
  const draft: Draft = { terms: [], clauses: [], subjects: [], periods: [], hasTopic: false };
  for (const sentence of sentences) addClause(draft, sentence, source, find);
  const { terms, clauses, subjects, periods } = draft;

  const focus = focusOf(draft);
  const request = clauses[focus];
  const isEcho = request?.question && !ABOUT_ASKING.test(text) ? echoTest(terms) : () => false;
  const portrait = !draft.hasTopic && (ABOUT_ME.test(text) || (subjects.length > 0 && ABOUT_THEM.test(text)));
  const leanedOn = portrait ? [] : borrow({ terms, clauses, text }, source.recentTurns ?? []);
  const apart = request?.question && clauses.length > FEW_SENTENCES ? [request.text] : [];
  const embeddable = [[...leanedOn, text].join(" "), ...apart].map((part) => inOwnVoice(part, subjects[0], find));
  const { askedBy } = source;
  if (askedBy !== undefined && !subjects.includes(askedBy) && SELF.test(request?.text ?? "")) subjects.push(askedBy);

  const asks = Object.fromEntries(Object.entries(ASKS).map(([what, cue]) => [what, cue.test(text)])) as Query["asks"];
  const isNewName = (name: string) => !text.includes(name) && find(name) === undefined;
  return { terms, clauses, focus, text, embeddable, subjects, periods, asks, portrait, isEcho, isNewName };
}
