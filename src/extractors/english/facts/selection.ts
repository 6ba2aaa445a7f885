// Which clauses are kept, and which of them make one note together.

import { isWord } from "../boundaries.js";
import { CALENDAR_DAY, DATE } from "../lexicon.js";
import { wordSet } from "../patterns.js";
import type { Token } from "../tagger.js";
import { isConcrete, isDetail } from "../tokens.js";
import { polarityOf } from "./answers.js";
import { type Appraisal, appraise, appraiseAlone, THRESHOLD } from "./appraisal.js";
import { takesBack } from "./assertion.js";
import type { Candidate } from "./candidates.js";
import { mayAnswer } from "./features.js";
import { addresses, isConnective, isFragment, isNegated, joinFeatures, standsAlone, type Weighed } from "./joins.js";
import { likelyJoined } from "./judge.js";
import { correctionOf } from "./notes.js";
import { danglingPronoun } from "./pronouns.js";
import type { Note, Source } from "./reading.js";

/** What follows a bare yes or no joins it on less than it would be kept on. */
const AFTER_POLARITY = 0.2;
/** Far below one half, because a note that is cut short can be untrue. */
const JOIN_THRESHOLD = 0.15;
const MAX_NOTE_CHARS = 260;
const MAX_ELLIPSIS_WORDS = 4;

const namesSomething = (token: Token): boolean => isConcrete(token) || isDetail(token);

const CONTRASTS = wordSet("but except unless until although though");

/** Neighbouring clauses that make one note, with the appraisal of the best. */
export interface Selected extends Appraisal {
  clauses: [Candidate, ...Candidate[]];
  /** The fact as it should have been, if the clauses correct an earlier one. */
  correction?: Note;
}

function areOneNote(earlier: Weighed, later: Weighed, source: Source): boolean {
  // Two whole facts or sentences stay apart, so that either can change without the other.
  const areBothKept = Math.min(earlier.probability, later.probability) >= THRESHOLD;
  const { tokens, sentence } = later.clause;
  const isNewSentence = sentence !== earlier.clause.sentence;
  // The tagger may miss the verb, but a new sentence that opens with "My" needs no other.
  const isWhole =
    standsAlone(later.clause, earlier.clause) || (isNewSentence && tokens[0]?.text === "My" && tokens.length > 4);
  if ((areBothKept || isNewSentence) && isWhole && !isFragment(earlier.clause)) return false;
  return likelyJoined(joinFeatures(earlier, later, source.setting)) >= JOIN_THRESHOLD;
}

/** Whether a clause belongs to the note that ends just before it. */
function continues(note: Selected, earlier: Weighed, later: Weighed, source: Source): boolean {
  const { setting } = source;
  const [last, { clause, probability }] = [earlier.clause, later];
  if (clause.end - note.clauses[0].start > MAX_NOTE_CHARS) return false;
  if (polarityOf(last.text) && mayAnswer(last, setting))
    return probability >= AFTER_POLARITY && !standsAlone(clause, last);
  if (clause.sentence !== last.sentence) {
    // What is said of someone outlasts a dated plan with them.
    const isDated = DATE.test(last.text.toLowerCase()) || CALENDAR_DAY.test(last.text);
    const leans = (danglingPronoun(clause.tokens) === clause.tokens[0] && !isDated) || isFragment(clause);
    // The items of a list are facts of their own.
    if (clause.start - last.end >= 2 || clause.startsLine || last.inQuestion) return false;
    return (probability >= THRESHOLD && leans) || areOneNote(earlier, later, source);
  }
  // "…, my daughter is" and "…, well, training to be one" mean something only with the words before.
  const words = clause.tokens.filter(isWord);
  const isElliptic = words.length <= MAX_ELLIPSIS_WORDS && words.at(-1)?.pos === "AUX";
  if (isElliptic || [clause.before.at(-1), words[0]].some((token) => token?.word === "well" && token.pos !== "ADV"))
    return true;
  const link = [clause.before.at(-1), clause.tokens[0]].some((token) => CONTRASTS.has(token?.word ?? ""));
  // "I bought a bike, but I returned it" is untrue without its second half.
  if (link && !addresses(clause) && (danglingPronoun(clause.tokens) || (isNegated(clause) && clause.tokens.length < 7)))
    return true;
  return (probability >= THRESHOLD && !standsAlone(clause, last)) || areOneNote(earlier, later, source);
}

export function select(source: Source): Selected[] {
  const { setting } = source;
  const notes: Selected[] = [];
  let open: Selected | undefined;
  let earlier: Weighed | undefined;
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
      open = earlier = undefined;
      continue;
    }
    const { features, probability } = appraise(clause, source);
    const later = { clause, probability };
    if (open && earlier && !open.correction && continues(open, earlier, later, source)) {
      open.clauses.push(clause);
      if (probability > open.probability) Object.assign(open, { features, probability });
    } else {
      // A bare yes or no is kept open: what follows may show that it was an answer worth keeping.
      const mayLead = polarityOf(clause.text) !== undefined && mayAnswer(clause, setting);
      const lead = !open && !clause.startsLine && earlier?.clause.tokens.some(namesSomething) && earlier;
      open = probability >= THRESHOLD || mayLead ? { clauses: [clause], features, probability } : undefined;
      if (open && lead && areOneNote(lead, later, source)) open.clauses.unshift(lead.clause);
      if (open) notes.push(open);
    }
    earlier = later;
  }
  return notes.filter(({ probability }) => probability >= THRESHOLD);
}
