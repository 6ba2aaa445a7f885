// Puts clauses into words that stand alone.

import { isWord } from "../boundaries.js";
import { type Token, tag } from "../tagger.js";
import { isDetail, isNoun } from "../tokens.js";
import { lengthWithoutTail } from "../trimming.js";
import { polarityOf, quotedExchange, restatedAnswer } from "./answers.js";
import type { Candidate } from "./candidates.js";
import { corrected, isCorrection } from "./corrections.js";
import { mayAnswer } from "./features.js";
import { danglingPronoun } from "./pronouns.js";
import type { Note, Source } from "./reading.js";
import { mentionsBefore, resolved, restingOn } from "./referents.js";
import { omittedSubject, trimmed } from "./wording.js";

/** Of "Any tips for my interview on Thursday?", the fact starts at "my". */
const ASKS_ABOUT_OWN =
  /^(?:any|what|how|which|where|can|could|suggest|find|recommend|help)\b[^,]{3,60}? (?:for|with|to|in|on|about|from) (?=(?:my|our) \S+ \S)/i;

const hasOwnSubject = (tokens: readonly Token[]): boolean =>
  tokens.slice(0, 3).some(({ word }) => /^(?:i|we|my|our)$/.test(word)) &&
  tokens.some((token) => isNoun(token) || isDetail(token) || token.pos === "ADJ") &&
  !danglingPronoun(tokens);

/** The whole fact, for a sentence that only corrects a part of the speaker's last one. */
export function correctionOf({ sentence }: Candidate, source: Source): Note | undefined {
  if (!isCorrection(sentence.text)) return undefined;
  for (const mention of mentionsBefore(sentence.start, source)) {
    const text = !mention.text.endsWith("?") && corrected(trimmed(mention.text), sentence.text);
    if (text) return { text, quote: source.message.slice(sentence.start, sentence.end), ...restingOn(mention) };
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
    return { text, quote, restsOn: [(context.previous?.length ?? 1) - 1], isRestated: statement !== undefined };
  }
  const quote = trimmed(said.replace(ASKS_ABOUT_OWN, ""));
  if (quote === "" || polarityOf(quote)) return undefined;
  const subject = omittedSubject(tag(quote));
  const text = subject ? subject + quote.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()) : quote;
  return resolved({ text, quote, isRestated: subject !== "" }, first.start, leans, source);
}
