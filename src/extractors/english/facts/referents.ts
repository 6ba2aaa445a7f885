// Follows a pronoun back through the message and the turns before it.

import { splitSentences } from "../../text/sentences.js";
import { type Token, tag } from "../tagger.js";
import { isConcrete, isName } from "../tokens.js";
import { danglingPronoun, inPlaceOf, isPersonal, namesSomeone, personIn, thingIn } from "./pronouns.js";
import type { Note, Source } from "./reading.js";
import { ownWordsOf } from "./voice.js";
import { capitalised, trimmed } from "./wording.js";

/** How far back a pronoun is followed, and how much of what it means is quoted. */
const LOOK_BACK = { turns: 4, chars: 300, quotedChars: 110 };

/** "I can't do that one" is about something in the conversation. */
const POINTS = /\b(?:this|that|these|those)(?: ones?)?$/i;

/** Words that a pronoun may point back to. */
interface Mention {
  text: string;
  tokens: Token[];
  /** Its position in `previous`, unless it is in the message itself. */
  turn?: number;
  /** Someone else asked it. */
  isAsked?: boolean;
  opensTurn?: boolean;
}

/** What was said before an offset, nearest first: in the message, in the question, and in the speaker's last turns. */
export function* mentionsBefore(
  offset: number,
  { message, setting, context }: Source,
  turns = LOOK_BACK.turns,
): Generator<Mention> {
  for (const { start, end, tokens } of setting.candidates.filter(({ end }) => end <= offset).reverse()) {
    if (offset - start < LOOK_BACK.chars) yield { text: message.slice(start, end), tokens };
  }
  const { previous = [], role, speaker } = context;
  for (let turn = previous.length - 1; turn >= Math.max(0, previous.length - turns); turn--) {
    const earlier = previous[turn];
    const isOwn = earlier?.role === role && earlier.speaker === speaker;
    const words = isOwn
      ? ownWordsOf(earlier, previous.slice(0, turn)).trimEnd().slice(-LOOK_BACK.chars)
      : turn === previous.length - 1 && setting.question;
    for (const { text, start } of splitSentences(words || "").reverse())
      yield { text, tokens: tag(text), turn, isAsked: !isOwn, opensTurn: start === 0 };
  }
}

export const restingOn = ({ turn }: Mention, { restsOn = [] }: Partial<Note> = {}): Pick<Note, "restsOn"> =>
  turn === undefined ? {} : { restsOn: [turn, ...restsOn] };

export const isThing = (token: Token): boolean => isConcrete(token) || isName(token);

/**
 * Names what a note's pronoun stands for if that is sure, and else quotes the words before it. `leans` says that those
 * may be in an earlier turn. A note that is left with nothing to be about gives undefined.
 */
export function resolved(note: Note, offset: number, leans: boolean, source: Source): Note | undefined {
  const tokens = tag(note.text);
  const pronoun = danglingPronoun(tokens);
  if (!pronoun) return tokens.some(isThing) || !POINTS.test(note.text) ? note : undefined;
  const [first, next] = [tokens[0], tokens[tokens.indexOf(pronoun) + 1]];
  const isSubject = tokens.indexOf(pronoun) < 2 && !/^(?:i|we)$/.test(first?.word ?? "") && first?.pos !== "VERB";
  const things = tokens.filter(isThing).length;
  const isPerson = isPersonal(pronoun);
  if (!isPerson && !isSubject && things > 1) return note;

  for (const mention of mentionsBefore(offset, source)) {
    if (mention.turn !== undefined && !isPerson && !leans && things > 0) break;
    const lead = trimmed(mention.text);
    if (lead === "" || !(isPerson ? namesSomeone(mention.tokens) : mention.tokens.some(isThing))) continue;
    const isObjectIt = pronoun.word === "it" && !isSubject;
    const referent = isPerson ? personIn(mention.tokens, pronoun) : isObjectIt && thingIn(mention.tokens);
    if (referent) {
      const rest = note.text.slice(pronoun.end).replace(/^['’]s\b/, next?.word === "is" ? " is" : "$&");
      const text = note.text.slice(0, pronoun.start) + inPlaceOf(pronoun, next, referent) + rest;
      return { ...note, ...restingOn(mention, note), text, isRestated: true };
    }
    if (lead.length > LOOK_BACK.quotedChars) break;
    const stop = mention.text.trimEnd().endsWith("?") ? "?" : ".";
    return {
      ...note,
      ...restingOn(mention, note),
      text: `${lead}${stop} ${capitalised(note.text)}`,
      isRestated: false,
    };
  }
  return things > 0 ? { ...note, isRestated: false } : undefined;
}
