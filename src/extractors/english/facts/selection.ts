// Which clauses are kept, and which of them make one note together.

import type { Features } from "../../meaning/classifier.js";
import { isWord } from "../boundaries.js";
import { wordSet } from "../patterns.js";
import { isKnown } from "../tagger.js";
import { isName, isNoun } from "../tokens.js";
import { polarityOf } from "./answers.js";
import type { Candidate } from "./candidates.js";
import { featuresOf, mayAnswer, type Setting } from "./features.js";
import { worthKeeping } from "./judge.js";
import { danglingPronoun } from "./pronouns.js";

/** Below one half, because a missed fact costs more than a needless one. */
export const THRESHOLD = 0.42;
/** A clause that cannot stand alone joins the note before it on less. */
const JOIN_THRESHOLD = 0.2;
const MAX_NOTE_CHARS = 260;

const CONNECTIVES = wordSet("and n or but so because bc cos cause cuz since as plus also though although except then");
const CONTRASTS = wordSet("but except unless until although though");
const NEGATIONS = wordSet("not no never");
const SUBJECTS = wordSet("i we my our me you the there");
const TAKES_BACK =
  /^\W*(?:just kidding|jk|kidding|only joking|not really|scratch that|not|i lied|(?:well,? )?i used to|that was a (?:joke|lie))\W*$|\/s$/i;

/** Neighbouring clauses that make one note. */
export interface Selected {
  clauses: [Candidate, ...Candidate[]];
  /** Those of the clause that is most worth keeping. */
  features: Features;
  probability: number;
}

const isConnective = ({ tokens }: Candidate) => tokens.every((token) => !isWord(token) || CONNECTIVES.has(token.word));
const isNegated = ({ tokens }: Candidate) => tokens.some(({ word }) => NEGATIONS.has(word));
const addresses = ({ tokens }: Candidate) => tokens.some(({ word }) => /^(?:you|u|your|\?)$/.test(word));

function isEnglish({ tokens, before, after }: Candidate): boolean {
  const words = [...before, ...tokens, ...after].filter(({ word }) => /^\p{L}/u.test(word));
  const known = words.filter((token) => isKnown(token.word) && token.word.length > 1);
  return words.length < 3 ? words.every(({ word }) => /^\p{sc=Latin}/u.test(word)) : known.length >= 0.4 * words.length;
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
function continues(note: Selected, clause: Candidate, probability: number, setting: Setting): boolean {
  const last = note.clauses.at(-1) as Candidate;
  if (clause.end - note.clauses[0].start > MAX_NOTE_CHARS) return false;
  if (polarityOf(last.text) && mayAnswer(last, setting))
    return probability >= JOIN_THRESHOLD && !standsAlone(clause, last);
  if (clause.sentence !== last.sentence) {
    return probability >= THRESHOLD && danglingPronoun(clause.tokens) === clause.tokens[0];
  }
  const link = [clause.before.at(-1), clause.tokens[0]].some((token) => CONTRASTS.has(token?.word ?? ""));
  // "I bought a bike, but I returned it" is untrue without its second half.
  if (link && !addresses(clause) && (danglingPronoun(clause.tokens) || (isNegated(clause) && clause.tokens.length < 7)))
    return true;
  return probability >= JOIN_THRESHOLD && !standsAlone(clause, last);
}

export function select(setting: Setting): Selected[] {
  const notes: Selected[] = [];
  let open: Selected | undefined;
  for (const clause of setting.candidates) {
    if (isConnective(clause)) continue;
    if (TAKES_BACK.test(clause.text) || TAKES_BACK.test(clause.sentence.text)) {
      if (open) notes.pop();
      open = undefined;
      continue;
    }
    const features = featuresOf(clause, setting);
    const probability = isEnglish(clause) ? worthKeeping(features) : 0;
    if (open && continues(open, clause, probability, setting)) {
      open.clauses.push(clause);
      if (probability > open.probability) Object.assign(open, { features, probability });
    } else {
      // A bare yes or no is kept open: what follows may show that it was an answer worth keeping.
      const mayLead = polarityOf(clause.text) !== undefined && mayAnswer(clause, setting);
      open = probability >= THRESHOLD || mayLead ? { clauses: [clause], features, probability } : undefined;
      if (open) notes.push(open);
    }
  }
  return notes.filter(({ probability }) => probability >= THRESHOLD);
}
