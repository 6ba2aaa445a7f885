// Puts kept clauses into words that stand alone.

import { splitSentences } from "../../text/sentences.js";
import type { ExtractContext } from "../../types.js";
import { isWord } from "../boundaries.js";
import { type Token, tag } from "../tagger.js";
import { isConcrete, isDetail, isName, isNoun } from "../tokens.js";
import { leadInLength, lengthWithoutTail } from "../trimming.js";
import { polarityOf, withQuestion } from "./answers.js";
import type { Candidate } from "./candidates.js";
import { mayAnswer, type Setting } from "./features.js";
import type { Judgement } from "./judge.js";
import { danglingPronoun, inPlaceOf, isPersonal, personIn, thingIn } from "./pronouns.js";
import type { Selected } from "./selection.js";
import { omittedSubject } from "./wording.js";

/** How far back a pronoun is followed, and how much of what it means is quoted. */
const LOOK_BACK = { turns: 4, chars: 300, quotedChars: 110 };
const LEANS = 0.4;

export interface Note {
  text: string;
  /** The message's own words in it. */
  quote: string;
  /** The positions in `previous` of the turns that it takes words from. */
  restsOn?: number[];
}

export interface Source {
  message: string;
  setting: Setting;
  context: ExtractContext;
}

/** Words that a pronoun may point back to. */
interface Mention {
  text: string;
  tokens: Token[];
  turn?: number;
}

const trimmed = (text: string): string => {
  const rest = text.slice(leadInLength(text));
  return rest.slice(0, lengthWithoutTail(rest));
};

/** The clauses before one, nearest first: in its message, in the question, and in the speaker's last turns. */
function* mentionsBefore(first: Candidate, { message, setting, context }: Source): Generator<Mention> {
  for (const { start, end, tokens } of setting.candidates.filter(({ end }) => end <= first.start).reverse()) {
    if (first.start - start < LOOK_BACK.chars) yield { text: message.slice(start, end), tokens };
  }
  const { previous = [], role, speaker } = context;
  for (let turn = previous.length - 1; turn >= Math.max(0, previous.length - LOOK_BACK.turns); turn--) {
    const earlier = previous[turn];
    const isOwn = earlier?.role === role && earlier.speaker === speaker;
    const words = isOwn ? earlier.text.slice(-LOOK_BACK.chars) : turn === previous.length - 1 && setting.question;
    for (const { text } of splitSentences(words || "").reverse()) yield { text, tokens: tag(text), turn };
  }
}

/** Names what a pronoun stands for if that is sure, and else quotes the words before. */
function resolved(note: Note, first: Candidate, leans: boolean, source: Source): Note | undefined {
  const tokens = tag(note.text);
  const pronoun = danglingPronoun(tokens);
  if (!pronoun) return note;
  const next = tokens[tokens.indexOf(pronoun) + 1];
  const isSubject =
    tokens.indexOf(pronoun) < 2 && !/^(?:i|we)$/.test(tokens[0]?.word ?? "") && tokens[0]?.pos !== "VERB";
  const things = tokens.filter((token) => isConcrete(token) || isName(token)).length;
  if (!isPersonal(pronoun) && !isSubject && things > 0) return note;

  const using = (text: string, { turn }: Mention) => ({
    ...note,
    text,
    ...(turn !== undefined && { restsOn: [turn] }),
  });
  let nearest: Mention | undefined;
  for (const mention of mentionsBefore(first, source)) {
    if (mention.turn !== undefined && !isPersonal(pronoun) && !leans && things > 0) break;
    const isObjectIt = pronoun.word === "it" && !isSubject && !nearest;
    const referent = isPersonal(pronoun) ? personIn(mention.tokens, pronoun) : isObjectIt && thingIn(mention.tokens);
    if (referent) {
      const rest = note.text.slice(pronoun.end).replace(/^['’]s\b/, next?.word === "is" ? " is" : "$&");
      return using(note.text.slice(0, pronoun.start) + inPlaceOf(pronoun, next, referent) + rest, mention);
    }
    if (mention.tokens.some((token) => isConcrete(token) || isName(token))) nearest ??= mention;
    // Someone else is named here, whom the pronoun may mean.
    if (nearest && (!isPersonal(pronoun) || nearest.turn === undefined) && mention.turn !== undefined) break;
  }
  const lead = nearest && trimmed(nearest.text);
  if (nearest && lead && lead.length <= LOOK_BACK.quotedChars) {
    return using(`${lead}${nearest.text.trimEnd().endsWith("?") ? "?" : ":"} ${note.text}`, nearest);
  }
  return things > 0 ? note : undefined;
}

const hasOwnSubject = (tokens: readonly Token[]): boolean =>
  tokens.slice(0, 3).some(({ word }) => /^(?:i|we|my|our)$/.test(word)) &&
  tokens.some((token) => isNoun(token) || isDetail(token) || token.pos === "ADJ");

/** The note that some clauses make, or undefined if they cannot be made to stand alone. */
export function noteOf({ clauses }: Selected, { leans, category }: Judgement, source: Source): Note | undefined {
  const { message, setting, context } = source;
  const [first] = clauses;
  const said = message.slice(first.start, clauses.at(-1)?.end);
  const tokens = clauses.flatMap((clause) => clause.tokens).filter(isWord);
  const opensReply = setting.candidates[0] === first;
  const isFragment = !tokens.some(({ pos }) => pos === "VERB" || pos === "AUX");
  const answers = leans >= LEANS || polarityOf(first.text) || (opensReply && isFragment);
  if (setting.question && mayAnswer(first, setting) && answers && (!hasOwnSubject(tokens) || leans > 0.8)) {
    const quote = said.slice(0, lengthWithoutTail(said));
    return { text: withQuestion(setting.question, quote), quote, restsOn: [(context.previous?.length ?? 1) - 1] };
  }
  const quote = trimmed(said);
  if (quote === "" || polarityOf(quote)) return undefined;
  const subject = category === "instruction" ? "" : omittedSubject(tag(quote));
  const text = subject ? subject + quote.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()) : quote;
  return resolved({ text, quote }, first, leans >= LEANS, source);
}
