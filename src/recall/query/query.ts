import { type Intent, intentOf } from "../../extractors/english/intent.js";
import { meaningOf, wordTable } from "../../extractors/meaning/index.js";
import { isRootKey } from "../../extractors/text/terms/attached.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { RankRequest } from "../request.js";
import { BOOST } from "../settings.js";
import { ABOUT_ASKING, ABOUT_ME, ABOUT_THEM, ASKS, HOW_IT_WORKS, OVERVIEW_TERMS } from "./cues.js";
import { type Expansion, expand } from "./expansions.js";
import { borrow } from "./follow-up.js";
import { type NamedPeriod, periodsIn } from "./periods.js";
import { onlyAsks, PERSONAL, QUESTION, readPrompt, requestCues, SELF, worksOnMaterial } from "./prompt.js";
import { inOwnVoice, mentionsIn, type SpeakerFinder, speakerFinder } from "./speakers.js";
import { addTerms, type QueryTerm, queryTermsOf } from "./terms.js";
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
  /** Other terms that may stand in for those. */
  expansions: Expansion[];
  clauses: Clause[];
  /** The position of the clause that most likely holds the request. */
  focus: number;
  /** The prompt, or the sentences that are read of a long one. */
  text: string;
  /** What it is about, by the word table. */
  meaning: Float32Array;
  isEnglish: boolean;
  /** How likely it is a task, a question about the past, a call to resume, or none of these. */
  intent: Intent;
  /** What the embedder reads: the prompt and, if it is long, its request alone. */
  embeddable: string[];
  /** The speakers that it is about, the first named first. */
  subjects: string[];
  periods: NamedPeriod[];
  asks: Record<keyof typeof ASKS, boolean>;
  /** It asks about a person and nothing else: "who is Ana?", "what do you know about me?". */
  profile: boolean;
  /** Whether a stored text with these terms only asks what the prompt asks. */
  isEcho(text: string, terms: string): boolean;
  /** Whether a name is neither in the prompt nor a speaker's. */
  isNewName(name: string): boolean;
}

export type QuerySource = Pick<RankRequest, "query" | "speakers" | "now" | "timeZone" | "askedBy" | "recentTurns">;

/** `hasTopic` says that the prompt holds more than speakers' names and vague words. */
type Draft = Pick<Query, "terms" | "clauses" | "subjects" | "periods"> & { hasTopic: boolean; isOverview: boolean };

const ENGLISH_WORDS = 10_000;
const UNKNOWN_INTENT: Intent = { task: 0.3, question: 0.4, resume: 0, none: 0.3 };
const MAX = { terms: 96, datedClauses: 4 };
/** In a prompt of more sentences than this, the request is lost in the vector of the whole. */
const FEW_SENTENCES = 2;

/** Reads one sentence, and adds its terms, people and times to the draft. */
function addClause(draft: Draft, text: string, source: QuerySource, find: SpeakerFinder): void {
  const aside = new Map<string, number>();
  const { periods, rest } =
    draft.clauses.length < MAX.datedClauses
      ? periodsIn(text, source.now, source.timeZone)
      : { periods: [], rest: text };
  if (periods.length > 0) {
    const undated = new Set(termsOf(rest));
    for (const term of termsOf(text)) if (!undated.has(term)) aside.set(term, BOOST.date);
  }
  if (draft.isOverview) for (const term of OVERVIEW_TERMS) aside.set(term, BOOST.faint);
  if (HOW_IT_WORKS.test(text)) aside.set("work", BOOST.vague);
  const mentions = source.speakers.length > 0 ? mentionsIn(text, find) : [];
  for (const term of mentions.flatMap(({ word }) => termsOf(word))) aside.set(term, BOOST.faint);
  const subjects = mentions.flatMap(({ speaker, addressed }) => (addressed ? [] : speaker));

  const terms = queryTermsOf(text, aside);
  draft.periods.push(...periods);
  draft.subjects = [...new Set([...draft.subjects, ...subjects])];
  draft.hasTopic ||= periods.length > 0 || terms.some(({ term, boost }) => boost === 1 && !aside.has(term));
  draft.clauses.push({
    text,
    terms: addTerms(draft.terms, terms, MAX.terms),
    question: QUESTION.test(text),
    personal: PERSONAL.test(text) || ASKS.assistant.test(text),
    named: subjects.length > 0,
    dated: periods.length > 0,
  });
}

function focusOf({ clauses, terms }: Draft): number {
  const tells = (position: number) => terms[position]?.boost === 1;
  const worth = clauses.map(({ text, named, terms }) =>
    terms.some(tells) ? 1 + requestCues(text) + Number(named) : 0,
  );
  return worth.lastIndexOf(Math.max(...worth));
}

function echoTest(terms: readonly QueryTerm[]): Query["isEcho"] {
  const asked = new Set(terms.map(({ term }) => term));
  return (stored, own) =>
    onlyAsks(stored) && own.split(" ").every((term) => asked.has(term) || VAGUE_TERMS.has(term) || isRootKey(term));
}

/** The classifier of prompts knows English alone. */
function readsAsEnglish(text: string): boolean {
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const known = words.filter((word) => (wordTable().rankOf(word) ?? Infinity) < ENGLISH_WORDS);
  return 3 * known.length > words.length;
}

/** Reads what a prompt asks for. The work is bounded, however long the prompt, but for one linear pass. */
export function analyseQuery(source: QuerySource): Query {
  const find = speakerFinder(source.speakers);
  const { sentences, text } = readPrompt(source.query);
  const asks = Object.fromEntries(Object.entries(ASKS).map(([what, cue]) => [what, cue.test(text)])) as Query["asks"];
  // An overview is of what the user brought up, whatever words it is asked in.
  if (asks.overview)
    Object.assign(asks, { name: false, method: false, assistant: /\byou(?:r| \w+ed)\b/i.test(text) && asks.assistant });
  const draft: Draft = {
    terms: [],
    clauses: [],
    subjects: [],
    periods: [],
    hasTopic: false,
    isOverview: asks.overview,
  };
  for (const sentence of sentences) addClause(draft, sentence, source, find);
  const { terms, clauses, subjects, periods } = draft;

  const focus = focusOf(draft);
  const request = clauses[focus];
  const isEcho = request?.question && !ABOUT_ASKING.test(text) ? echoTest(terms) : () => false;
  const profile = !draft.hasTopic && (ABOUT_ME.test(text) || (subjects.length > 0 && ABOUT_THEM.test(text)));
  const leanedOn = profile ? [] : borrow({ terms, clauses, text }, source.recentTurns ?? []);
  const apart = request?.question && clauses.length > FEW_SENTENCES ? [request.text] : [];
  const embeddable = [[...leanedOn, text].join(" "), ...apart].map((part) => inOwnVoice(part, subjects[0], find));
  const { askedBy } = source;
  if (askedBy !== undefined && !subjects.includes(askedBy) && SELF.test(request?.text ?? "")) subjects.push(askedBy);

  const isNewName = (name: string) => !text.includes(name) && find(name) === undefined;
  const meaning = meaningOf(
    asks.overview ? terms.flatMap(({ word, boost }) => (boost === 1 ? word : [])).join(" ") : (embeddable.at(-1) ?? ""),
  );
  const isEnglish = readsAsEnglish(text);
  return {
    terms,
    expansions: expand(terms),
    meaning,
    isEnglish,
    intent: isEnglish ? intentOf(worksOnMaterial(source.query) ? source.query : text) : UNKNOWN_INTENT,
    clauses,
    focus,
    text,
    embeddable,
    subjects,
    periods,
    asks,
    profile,
    isEcho,
    isNewName,
  };
}
