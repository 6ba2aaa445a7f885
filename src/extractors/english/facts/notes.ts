// Puts clauses into words that stand alone.

import { isWord } from "../boundaries.js";
import { type Token, tag } from "../tagger.js";
import { isDetail, isNoun } from "../tokens.js";
import { lengthWithoutTail } from "../trimming.js";
import { polarityOf, quotedExchange, restatedAnswer } from "./answers.js";
import type { Candidate } from "./candidates.js";
import { corrected, soundsLikeCorrection } from "./corrections.js";
import { mayAnswer } from "./features.js";
import { danglingPronoun, isPersonal } from "./pronouns.js";
import { type Note, questionBefore, type Source } from "./reading.js";
import { isThing, mentionsBefore, resolved, restingOn } from "./referents.js";
import { omittedSubject, trimmed } from "./wording.js";

/** Of "Any tips for my interview on Thursday?", the fact starts at "my". */
const ASKS_ABOUT_OWN =
  /^(?:any|what|how|which|where|can|could|suggest|find|recommend|help)\b[^,]{3,60}? (?:for|with|to|in|on|about|from) (?=(?:my|our) \S+ \S)/i;

/** How near a clause the words must stand that own up to a slip, and how many turns back the slip may lie. */
const OWNS_UP_CHARS = 40;
const CORRECTED_TURNS = 6;
const MIN_PHRASE_WORDS = 4;

const hasOwnSubject = (tokens: readonly Token[]): boolean =>
  tokens.slice(0, 3).some(({ word }) => /^(?:i|we|my|our)$/.test(word)) &&
  tokens.some((token) => isNoun(token) || isDetail(token) || token.pos === "ADJ") &&
  !danglingPronoun(tokens);

/** The whole fact, for a clause that corrects a part of one of the speaker's last. */
export function correctionOf(clause: Candidate, source: Source): Note | undefined {
  const { sentence, start, end, text: statement } = clause;
  const { message, context } = source;
  if (!soundsLikeCorrection(message.slice(Math.max(0, start - OWNS_UP_CHARS), end + OWNS_UP_CHARS))) return undefined;
  for (const mention of mentionsBefore(start, source, CORRECTED_TURNS)) {
    const text = !mention.isAsked && corrected(trimmed(mention.text), statement, sentence.text);
    if (!text) continue;
    const quote = message.slice(sentence.start, sentence.end);
    const { turn = 0, opensTurn } = mention;
    // What was a short answer needs its question again.
    const question = opensTurn && questionBefore({ ...context, previous: context.previous?.slice(0, turn) });
    if (!question || hasOwnSubject(tag(text))) return { text, quote, ...restingOn(mention) };
    return { text: quotedExchange(question, text), quote, restsOn: [turn - 1, turn] };
  }
  return undefined;
}

/** The note that neighbouring clauses make, if they can be made to stand alone. `leans`: they need the turn before. */
export function noteOf(
  clauses: readonly [Candidate, ...Candidate[]],
  leans: boolean,
  source: Source,
): Note | undefined {
  const { message, setting, context } = source;
  const [first] = clauses;
  const said = message.slice(first.start, clauses.at(-1)?.end);
  const tokens = clauses.flatMap((clause) => clause.tokens).filter(isWord);
  const isVerbless = !tokens.some(({ pos }) => pos === "VERB" || pos === "AUX");
  const answers = leans || polarityOf(first.text) || (setting.candidates[0] === first && isVerbless);
  if (setting.question && mayAnswer(first, setting) && answers && !hasOwnSubject(tokens)) {
    const quote = said.slice(0, lengthWithoutTail(said));
    const statement = restatedAnswer(setting.question, quote);
    const text = statement ?? quotedExchange(setting.question, quote);
    const note = { text, quote, restsOn: [(context.previous?.length ?? 1) - 1], isRestated: statement !== undefined };
    // "How old is he?" leaves open whom the answer is about.
    const pronoun = danglingPronoun(tag(setting.question));
    const isOpen = pronoun && (isPersonal(pronoun) || !tokens.some(isThing));
    return (isOpen && resolved(note, 0, true, { ...source, setting: { ...setting, question: undefined } })) || note;
  }
  const quote = trimmed(said.replace(ASKS_ABOUT_OWN, ""));
  if (quote === "" || polarityOf(quote)) return undefined;
  // "My PlayStation", cut from a question, states nothing.
  const isBare = isVerbless && tokens.length < MIN_PHRASE_WORDS && /^(?:my|our|the)$/.test(tokens[0]?.word ?? "");
  if (first.inQuestion && isBare && !tokens.some(isDetail)) return undefined;
  const subject = omittedSubject(tag(quote));
  const text = subject ? subject + quote.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()) : quote;
  return resolved({ text, quote, isRestated: subject !== "" }, first.start, leans, source);
}
