// Which clauses are kept, and which of them make one note together.

import { isWord } from "../boundaries.js";
import { CALENDAR_DAY, DATE } from "../lexicon.js";
import { wordSet } from "../patterns.js";
import { isConcrete, isName, isNoun } from "../tokens.js";
import { polarityOf } from "./answers.js";
import { type Appraisal, appraise, appraiseAlone, thresholdFor } from "./appraisal.js";
import { takesBack } from "./assertion.js";
import type { Candidate } from "./candidates.js";
import { mayAnswer } from "./features.js";
import { correctionOf } from "./notes.js";
import { danglingPronoun } from "./pronouns.js";
import type { Note, Source } from "./reading.js";

/** A clause that cannot stand alone joins the note before it on less. */
const JOIN_THRESHOLD = 0.2;
/** A short phrase is put before a note that lacks a subject on less still. */
const LEAD = { threshold: 0.08, tokens: 8 };
const MAX_NOTE_CHARS = 260;

const CONNECTIVES = wordSet(
  "and n or but so because bc cos cause cuz since as plus also that though although except then",
);
const CONTRASTS = wordSet("but except unless until although though");
const NEGATIONS = wordSet("not no never");
const SUBJECTS = wordSet("i we my our me you the there");

/** Neighbouring clauses that make one note, with the appraisal of the best. */
export interface Selected extends Appraisal {
  clauses: [Candidate, ...Candidate[]];
  /** The fact as it should have been, if the clauses correct an earlier one. */
  correction?: Note;
}

const isConnective = ({ tokens }: Candidate) => tokens.every((token) => !isWord(token) || CONNECTIVES.has(token.word));
const isNegated = ({ tokens }: Candidate) => tokens.some(({ word }) => NEGATIONS.has(word));
const addresses = ({ tokens }: Candidate) => tokens.some(({ word }) => /^(?:you|u|your|\?)$/.test(word));

/** "2 years old", "overnights on Fridays": it has no subject, and does not open like an order or a deed. */
function isFragment({ tokens }: Candidate): boolean {
  const words = tokens.filter(isWord);
  const opening = words.slice(0, 4);
  return (
    !opening.some(({ word, pos }) => SUBJECTS.has(word) || pos === "AUX" || pos === "VERB") || words[0]?.pos === "NUM"
  );
}

/** Whether a clause names its own subject, or plainly leaves out "I". */
function standsAlone({ tokens }: Candidate, earlier: Candidate): boolean {
  const words = tokens.filter((token) => isWord(token) && !CONNECTIVES.has(token.word));
  const [first, second] = words;
  if (!first || !second || danglingPronoun(words)) return false;
  if (SUBJECTS.has(first.word)) return words.some(({ pos }) => pos === "VERB" || pos === "AUX");
  // In "I don't smoke and drive a van" the negation may cover both.
  if (first.pos === "VERB") return earlier.tokens[0]?.word === "i" && !isNegated(earlier) && !/ing$/.test(first.word);
  return (isName(first) || isNoun(first)) && words.slice(1, 4).some(({ pos }) => pos === "VERB" || pos === "AUX");
}

/** Whether a clause belongs to the note that ends just before it. */
function continues(note: Selected, clause: Candidate, probability: number, source: Source): boolean {
  const [{ setting }, threshold] = [source, thresholdFor(source)];
  const last = note.clauses.at(-1) as Candidate;
  if (clause.end - note.clauses[0].start > MAX_NOTE_CHARS) return false;
  if (polarityOf(last.text) && mayAnswer(last, setting))
    return probability >= JOIN_THRESHOLD && !standsAlone(clause, last);
  if (clause.sentence !== last.sentence) {
    // What is said of someone outlasts a dated plan with them.
    const isDated = DATE.test(last.text.toLowerCase()) || CALENDAR_DAY.test(last.text);
    const leans = (danglingPronoun(clause.tokens) === clause.tokens[0] && !isDated) || isFragment(clause);
    // The items of a list are facts of their own.
    return probability >= threshold && leans && clause.start - last.end < 2 && !clause.startsLine && !last.inQuestion;
  }
  const link = [clause.before.at(-1), clause.tokens[0]].some((token) => CONTRASTS.has(token?.word ?? ""));
  // "I bought a bike, but I returned it" is untrue without its second half.
  if (link && !addresses(clause) && (danglingPronoun(clause.tokens) || (isNegated(clause) && clause.tokens.length < 7)))
    return true;
  return probability >= JOIN_THRESHOLD && !standsAlone(clause, last);
}

export function select(source: Source): Selected[] {
  const [{ setting }, threshold] = [source, thresholdFor(source)];
  const notes: Selected[] = [];
  let open: Selected | undefined;
  let lead: Candidate | undefined;
  for (const clause of setting.candidates) {
    if (isConnective(clause) || (open?.correction && open.clauses[0].sentence === clause.sentence)) continue;
    const correction = correctionOf(clause, source);
    if (correction) {
      // What was wrong in this very message need not be kept at all.
      if (open && !correction.restsOn) notes.pop();
      open = { ...appraiseAlone(correction.text), clauses: [clause], correction };
      notes.push(open);
      continue;
    }
    if (takesBack(clause)) {
      if (open) notes.pop();
      open = undefined;
      continue;
    }
    const { features, probability } = appraise(clause, source);
    if (open && !open.correction && continues(open, clause, probability, source)) {
      open.clauses.push(clause);
      if (probability > open.probability) Object.assign(open, { features, probability });
    } else {
      // A bare yes or no is kept open: what follows may show that it was an answer worth keeping.
      const mayLead = polarityOf(clause.text) !== undefined && mayAnswer(clause, setting);
      open = probability >= threshold || mayLead ? { clauses: [clause], features, probability } : undefined;
      if (open && lead && isFragment(clause) && !clause.startsLine) open.clauses.unshift(lead);
      if (open) notes.push(open);
    }
    const isShort = clause.tokens.length <= LEAD.tokens && !addresses(clause) && clause.tokens.some(isConcrete);
    lead = !open && isShort && probability >= LEAD.threshold ? clause : undefined;
  }
  return notes.filter(({ probability }) => probability >= threshold);
}
