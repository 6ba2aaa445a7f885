// The built-in extractor. A message goes through these steps, each a file of this folder:
//   prose, voice   take out what is not the speaker's own: code, quotations, pasted text and games
//   marks          keep what a set phrase marks ("Remember that…")
//   candidates     cut the other sentences into clauses
//   features       describe each clause; judge and appraisal weigh those features
//   selection      keep the clauses that are worth it
//   notes, expiry  word them so that they stand alone, and say until when they hold
//   own-life       drop them all if the message as a whole is a set task or a paste

import { extended } from "../../extended.js";
import type { ExtractContext, Fact } from "../../types.js";
import { eventDateOf } from "../dates.js";
import { pattern } from "../patterns.js";
import { tagsOf, typeOf } from "./categories.js";
import { expiryOf, isPast } from "./expiry.js";
import { ENDS_GAME } from "./games.js";
import { type Judgement, judge, judgeNote } from "./judge.js";
import { LINE_HEAD } from "./machine.js";
import { markedIn } from "./marks.js";
import { noteOf } from "./notes.js";
import { ownLifeChance } from "./own-life.js";
import { type Prose, proseOf } from "./prose.js";
import { type Source, sentencesToRead, settingOf } from "./reading.js";
import { select } from "./selection.js";
import { setCategoryOf } from "./triggers.js";
import { opensAsSelf, ownWordsOf } from "./voice.js";
import { asSentence } from "./wording.js";

const BRIEF_CHARS = 500;
const LIKELY = 0.4;
/** A real fact that is lost costs more than a line of someone else's that is kept. */
const LEAST_OWN_LIFE = 0.25;

/** A long assistant message without one of these is not read further. */
const ASSISTANT_CUE = pattern`\bI(?:['’]| wi| ha)\w\w (?:remember|note|keep in mind|ma[kd]e a note|recorded|saved)|
  \b(?:noted|recording|preference|decision|decided)(?::|\*\*)|\b(?:we|you)(?:['’]ve| have)? (?:decided|agreed)|
  \buser prefers|\bthe decision is`;
const OF_SHARED_WORK = pattern`\b(?:we|our|config\w*|settings?|setup|project|deploy\w*|server|service|database|
  environment|release|noted|saved)\b`;
const PRIVATE = pattern`\b(?:off the record|(?:don't|do not|never) (?:save|store|record|memori[sz]e) (?:this|that|any of))\b|
  (?:^|[.!,] |please )(?:don't|do not) remember (?:this|that)\b`;

/** People do not set one another tasks, and one who opens with "I" is believed. */
function tellsOwnLife(text: string, { speaker, previous = [] }: ExtractContext): boolean {
  const isAmongPeople = previous.some((turn) => turn.role === "user" && turn.speaker !== speaker);
  return isAmongPeople || opensAsSelf(text) || ownLifeChance(text) >= LEAST_OWN_LIFE;
}

function completed(fact: Fact, judgement: Judgement, context: ExtractContext): Fact {
  const { category, importance } = judgement;
  return extended(fact, { category, importance, ...expiryOf(fact.text, judgement, context) });
}

function judged(source: Source): Fact[] {
  const facts = select(source).flatMap(({ clauses, features, probability, correction }) => {
    const judgement = judge(features);
    const note = correction ?? noteOf(clauses, judgement.leans >= LIKELY, source);
    if (!note) return [];
    const { quote, restsOn } = note;
    const text = asSentence(note.text);
    const isOver = judgement.category === "plan" && isPast(eventDateOf(text, source.context), source.context);
    const category = setCategoryOf(quote) ?? (isOver ? "event" : judgement.category);
    const changes = correction ? ["change", "correction"] : judgement.change >= 0.5 ? ["change"] : [];
    const tags = [...tagsOf(category), ...changes];
    const confidence = Math.round(50 + 40 * probability) / 100;
    const fact = { text, quote, ...(restsOn && { restsOn }), type: typeOf(category, text), tags, confidence };
    return completed(fact, { ...judgement, category }, source.context);
  });
  // A note that the next one quotes whole, to say whom that is about, is not needed twice.
  return facts.filter(({ text, expiresAt, category }, at) => {
    const next = facts[at + 1];
    return (
      !next?.text.startsWith(text) ||
      next.expiresAt !== expiresAt ||
      next.category !== category ||
      category === "health"
    );
  });
}

/** A fact that was marked on purpose lasts, unless it is a plan or its own words set a limit. */
function fromMark(fact: Fact, context: ExtractContext): Fact {
  const judgement = judgeNote(fact.text);
  const isOfProfile =
    fact.type === "fact" && /^(?:i|my)\b/i.test(fact.text) && tagsOf(judgement.category).includes("profile");
  const tags = [...(fact.tags ?? []), ...(isOfProfile ? ["profile"] : [])];
  return completed(
    { ...fact, tags },
    { ...judgement, categories: fact.type === "plan" ? judgement.categories : {} },
    context,
  );
}

/** `text` is the part of the prose to read, with the rest blanked. */
function factsOfProse(message: string, prose: Prose, text: string, context: ExtractContext): Fact[] {
  const isUser = context.role === "user";
  const sentences = sentencesToRead(text);
  const length = isUser ? sentences.reduce((sum, sentence) => sum + sentence.text.length, 0) : message.length;
  const lectures = !isUser && (sentences.length > 1 || !/\d/.test(text)) && !OF_SHARED_WORK.test(text);
  const surroundings = { isUser, lectures, asks: text.includes("?"), brief: length <= BRIEF_CHARS, ...prose };
  const marked = markedIn(sentences, { message, prose: text }, surroundings);
  const facts = [...marked.values()].flatMap((fact) => (fact ? fromMark(fact, context) : []));
  if (!isUser) return facts;
  const unmarked = sentences.filter((sentence) => !marked.has(sentence));
  const found = judged({ message, context, setting: settingOf(unmarked, prose, context) });
  return found.length > 0 && tellsOwnLife(text, context) ? [...found, ...facts] : facts;
}

/** Set phrases from users and assistants, and from users whatever else is worth keeping. */
export function englishFacts(message: string, context: ExtractContext): Fact[] {
  const { role, speaker, previous = [] } = context;
  const isUser = role === "user";
  if (!isUser && (role !== "assistant" || (message.length > BRIEF_CHARS && !ASSISTANT_CUE.test(message)))) return [];
  const prose = proseOf(message);
  if (PRIVATE.test(prose.text)) return [];
  const facts = factsOfProse(message, prose, prose.text, context);
  // Most turns hold no fact, whoever's voice they are in. Only the end of a game can hide one.
  if (!isUser || (facts.length === 0 && !ENDS_GAME.test(prose.text.slice(0, LINE_HEAD)))) return facts;
  const own = ownWordsOf({ role, speaker, text: message }, previous, prose.text);
  return own === prose.text ? facts : factsOfProse(message, prose, own, context);
}
