import { type Span, splitClauses } from "../clauses.js";
import { pattern } from "../patterns.js";
import { firstAside } from "./asides/index.js";
import { mayHoldStatement } from "./cues.js";
import { listedSubject, omittedSubject } from "./ellipsis.js";
import { INDIRECT_CONFIDENCE, type Judgement, judge, MAX_FACT_CHARS } from "./judge.js";
import type { Surroundings } from "./rules/rule.js";

/** A statement found in a sentence. Offsets are into the sentence. */
export interface Finding extends Judgement {
  start: number;
  end: number;
  /** Words that the speaker left out before `start`: "I " for "just moved to Berlin". */
  omitted?: string;
  /** Gives the statement, where it is not the sentence's words from `start` to `end`. */
  restate?(sentence: string): string;
}

/** What follows in the sentence is not asserted by the speaker. */
const SUSPENDS = pattern`(?:^|\b(?:what|even|and|but|so|now) )if\b|^(?:unless|say|maybe|perhaps|forget)\b|
  \b(?:said|says|saying|(?<!\bi )tell (?!me)\w+|write that|wonder|whether|doubt|assuming|claims?|thinks|told \w+|dream(?:ed|t)|wish|pretend\w*|lied?|not true)\b`;
/** A contrast that only leads into a request takes nothing back. */
const LEADS_ON = pattern`^(?:i|we)(?:'m|'d|'ve| am| would| have| was)?(?: \w+ly| also| still| just)? (?:not sure|want|need|
  like to|love to|wonder|curious|think|looking|open|interested|hop|don't know|could use|heard|
  been (?:thinking|meaning|wanting))|^(?:if|since)\b[^,]*$|^i'll (?:\w+ly )?(?:check|try|look|keep|give)|\byour?\b`;
/** What follows only adds to the clause, which is whole without it. */
const AFTERTHOUGHT = /, (?:which|where|who|especially|including|like|such as|making|with)\b/;
const DIGRESSION = /\b(?:by the way|btw|speaking of|for context|fyi|incidentally|side note|i should mention)\b/i;
/** It takes back the clause before: "I work at Acme - well, I used to". */
const RETRACTS =
  /^(?:not|i used to|not any ?more|not really|(?:that|it)(?:'s| is| was) (?:wrong|a lie|a joke|not true)|i lied)$/i;

/** Joints at which a remark made by the way can end, if what follows takes nothing back. */
const LOOSE_JOINT = /, (?![A-Z\d])| (?:that |because of |and (?=\w+ed\b|it\b|got\b|had\b))/;
const QUALIFIES = /\b(?:if|unless|not|never|until|kidding|jk|used to)\b|n't/i;

/** "I joined a choir, which you suggested" states its first part, though the whole is about the listener. */
function judgeHead(sentence: string, { start, end, asks }: Span, surroundings: Surroundings): Finding | undefined {
  if (asks) return undefined;
  const text = sentence.slice(start, end);
  const loose = surroundings.digresses && !QUALIFIES.test(text) ? text.search(LOOSE_JOINT) : -1;
  for (const length of [text.search(AFTERTHOUGHT), loose]) {
    const judgement = length > 0 ? judge(text.slice(0, length), surroundings) : undefined;
    if (judgement && !judgement.leansBack) return { ...judgement, start, end: start + length };
  }
  return undefined;
}

function judgeAside(sentence: string, { start, end }: Span, surroundings: Surroundings): Finding | undefined {
  const clause = sentence.slice(start, end);
  return firstAside(clause, sentence.slice(end), (aside) => {
    const judgement = judge(aside.claim ?? aside.restate(clause), { ...surroundings, brief: true, setsTask: false });
    if (!judgement || judgement.leansBack) return undefined;
    const restate = (text: string) => aside.restate(text.slice(start));
    return {
      ...judgement,
      confidence: INDIRECT_CONFIDENCE,
      start: start + aside.start,
      end: start + aside.end,
      restate,
    };
  });
}

/** A statement inside a clause that is none as a whole. */
const salvage: typeof judgeHead = (...clause) => judgeHead(...clause) ?? judgeAside(...clause);

function subjectFor(sentence: string, { start, end, link }: Span, { listsSelf }: Surroundings): string | undefined {
  if (link === "subject") return /\bwe\b/i.test(sentence.slice(0, start)) ? "We " : "I ";
  const text = sentence.slice(start, end);
  return link === "none" ? (omittedSubject(text) ?? (listsSelf ? listedSubject(text) : undefined)) : undefined;
}

/** Whether the words name something of the speaker's, or give a name, that a later pronoun can stand for. */
export const canBeReferredTo = (words: string) =>
  /\b(?:[Mm]y|[Oo]ur)\b|\S "?[A-Z]\w/.test(words) && !/\b(?:your?|think|hey|hi|thanks)\b|\?/i.test(words);

/** Starts a finding that leans back at the clause, or the "Speaking of…", that it leans on. */
function withAntecedent(finding: Finding, sentence: string, before?: Span): Finding | undefined {
  const topic = sentence.slice(0, finding.start).search(/\bspeaking of (?!which|that)[^,]{3,60}, $/i);
  if (topic >= 0) return { ...finding, start: topic, leansBack: false };
  if (!before) return finding;
  const usable = !before.asks && canBeReferredTo(sentence.slice(before.start, before.end));
  return usable ? { ...finding, start: before.start, omitted: undefined, leansBack: false } : undefined;
}

/**
 * What a user's sentence states, by its structure: one finding at most for each clause. Only the first can still lean
 * back, on the sentence before.
 */
export function findStatements(sentence: string, around: Surroundings): Finding[] {
  const findings: Finding[] = [];
  if (!around.listsSelf && !mayHoldStatement(sentence, around.brief && !around.setsTask)) return findings;
  const spans = splitClauses(sentence);
  const turn = DIGRESSION.exec(sentence)?.index ?? sentence.length;
  // A closing "by the way" speaks for the clause before it.
  const last = spans.at(-1);
  const digression = last && turn < sentence.length && turn >= last.end ? last.start - 1 : turn;
  /** The finding of the clause before, which the next clause may have to join. */
  let open: Finding | undefined;
  for (const [index, span] of spans.entries()) {
    const { start, end, link, asks } = span;
    const text = sentence.slice(start, end);
    if (open && RETRACTS.test(text)) return findings.slice(0, -1);
    const surroundings = start > digression ? { ...around, digresses: true } : around;
    const omitted = subjectFor(sentence, span, surroundings);
    const mayJoin = open && !asks && end - open.start <= MAX_FACT_CHARS && !LEADS_ON.test(text);
    const judgement = asks || (mayJoin && link === "reason") ? undefined : judge((omitted ?? "") + text, surroundings);
    if (open && mayJoin && (judgement ? judgement.leansBack : link !== "none")) {
      // "I bought a bike, but I returned it" must not lose its second half.
      open.end = end;
      continue;
    }
    open = judgement && { ...judgement, start, end, omitted };
    const inside = open && !open.leansBack ? undefined : salvage(sentence, span, surroundings);
    const suspends = (inside !== undefined || index < spans.length - 1) && SUSPENDS.test(text);
    const salvaged = suspends ? undefined : inside;
    const overlaps = (findings.at(-1)?.end ?? 0) > (spans[index - 1]?.start ?? 0);
    if (open?.leansBack) open = salvaged || overlaps ? undefined : withAntecedent(open, sentence, spans[index - 1]);
    const finding = open ?? salvaged;
    if (finding) findings.push(finding);
    if (suspends) break;
  }
  return findings;
}
