// Whether a turn is in its speaker's own voice, across turns: a game goes on until it ends, and a paste may be announced.

import { Classifier, type Features } from "../../meaning/classifier.js";
import { meaningOf } from "../../meaning/index.js";
import { wordsOf } from "../../meaning/pieces.js";
import type { Turn } from "../../types.js";
import { pattern } from "../patterns.js";
import { leadInLength } from "../trimming.js";
import { ENDS_GAME, gameTurnsIn } from "./games.js";
import { blank, LINE_HEAD } from "./machine.js";
import { awaitsSentences } from "./material.js";
import { proseOf } from "./prose.js";
import { factWeights } from "./weights.generated.js";

const model = new Classifier(() => factWeights().VOICE);

/** A real fact that is lost costs more than a line of fiction that is kept, unless a game is known to be on. */
const THRESHOLD = { plain: 0.75, inGame: 0.35, gameGoesOn: 0.2 };
/** Words that may lead into someone else's message, and those with which such a message may open. */
const REPORTS = pattern`\b(?:(?:sent|forwarded|wrote|posted|texted|left|put|got|received|reply to|answer)(?: me| us)? this|
  this (?:came|is from|just came)|(?:just|has) (?:texted|messaged|emailed|written))\b`;
const NAMES_MATERIAL = /\b(?:paste|pasting|forward|e-?mail|message|letter|story|character|scene|game)\b|:\s*$/i;
const GREETS = /\S (?:hi|hiya|hello|hey|dear|good (?:morning|afternoon|evening))\b/i;
const WORDS_READ = { own: 60, before: 20 };
const REPLY_CHARS = 200;

const haveOneSpeaker = (a: Turn, b: Turn): boolean => a.role === b.role && a.speaker === b.speaker;

/** The features of a turn, given the turns before it and for how many of the speaker's a game has run. */
export function voiceFeatures(turn: Turn, previous: readonly Turn[], gameTurns: number): Features {
  const { text } = turn;
  const before = previous.findLast((other) => haveOneSpeaker(other, turn))?.text;
  const last = previous.at(-1);
  const reply = last && last.role === "assistant" ? last.text.slice(0, REPLY_CHARS) : "";
  const words = wordsOf(text).slice(0, WORDS_READ.own);
  const earlier = before === undefined ? ["<none>"] : wordsOf(before.slice(-200)).slice(-WORDS_READ.before);
  const state = gameTurns > 0 ? "in game" : "plain";
  const selves = words.filter((word) => /^(?:i|im|ive|my|we)$/.test(word)).length;
  const names = [
    "bias",
    `game=${Math.min(gameTurns, 5)}`,
    `${state},length=${Math.floor(Math.log2(1 + words.length))}`,
    `${state},first person=${Math.min(selves, 4)}`,
    `${state},asks=${text.includes("?")}`,
    `${state},opens=${words[0]}`,
    `capitals=${/^[A-Z]/.test(text)} after ${before && /^[A-Z]/.test(before)}`,
    `stops=${/[.!]$/.test(text)} after ${before && /[.!?]$/.test(before)}`,
    `reports=${REPORTS.test(text)},first person=${Math.min(selves, 3)}`,
    `greets within=${GREETS.test(text)},first person=${Math.min(selves, 3)}`,
    ...words.map((word) => `${state},word=${word}`),
    ...words.slice(1, 12).map((word, at) => `${state},pair=${words[at]} ${word}`),
    ...(gameTurns > 0 ? [] : earlier.map((word) => `before=${word}`)),
  ];
  const vectors = {
    meaning: meaningOf(text.slice(0, REPLY_CHARS)),
    before: meaningOf(before?.slice(-REPLY_CHARS) ?? ""),
    reply: meaningOf(reply),
  };
  return { names: [...new Set(names)], vectors };
}

/** People introduce themselves just as a letter or a character would, so such a turn is theirs unless it was announced. */
export const opensAsSelf = (text: string): boolean =>
  /^(?:i|im|ive|my|we|our)\b/i.test(text.slice(leadInLength(text.slice(0, LINE_HEAD))).replace(/^\d\. /, ""));

/** Whether a turn leads into someone else's words or a game. */
function announces(turn: Turn | undefined, turns: readonly Turn[]): boolean {
  if (!turn) return false;
  const text = turn.text.slice(0, LINE_HEAD);
  if (REPORTS.test(text) || NAMES_MATERIAL.test(text)) return true;
  const before = turns.slice(0, turns.indexOf(turn));
  return !opensAsSelf(text) && model.probability(voiceFeatures(turn, before, 0)) > THRESHOLD.inGame;
}

const isLoneStatement = (text: string): boolean => text.length < LINE_HEAD && !/\?|[.!] +\S/.test(text);

/** Whether a turn is one more of the sentences that an earlier one said were to be translated or corrected. */
function isExercise(text: string, own: readonly Turn[]): boolean {
  const set = own.findLastIndex((earlier) => awaitsSentences(earlier.text.slice(0, LINE_HEAD)));
  const since = [...own.slice(set + 1).map((earlier) => earlier.text), text];
  return set >= 0 && (since.length === 1 || since.every(isLoneStatement));
}

/** Where the speaker's own words begin in a turn: 0 for most, and its length for one that is all pretence. */
function ownWordsStart(turn: Turn, previous: readonly Turn[]): number {
  const { text } = turn;
  const own = previous.filter((other) => haveOneSpeaker(other, turn));
  if (isExercise(text, own)) return text.length;
  // One odd line does not end a game. It takes a turn that is plainly about real life.
  const goesOn = (at: number, count: number): boolean => {
    const earlier = own[at] as Turn;
    const features = voiceFeatures(earlier, previous.slice(0, previous.indexOf(earlier)), count);
    return model.probability(features) > THRESHOLD.gameGoesOn;
  };
  const turns = gameTurnsIn(
    own.map(({ text }) => text),
    goesOn,
  );
  const end = turns > 0 ? ENDS_GAME.exec(text.slice(0, LINE_HEAD)) : null;
  if (end) return end.index + end[0].length;
  // What follows a first paragraph of the speaker's own is left to the rules for pasted text.
  const [opening = ""] = text.trimStart().split("\n\n", 1);
  if (turns === 0 && opensAsSelf(opening) && !announces(own.at(-1), previous)) return 0;
  const pretence = model.probability(voiceFeatures({ ...turn, text: opening }, previous, turns));
  return pretence > (turns > 0 ? THRESHOLD.inGame : THRESHOLD.plain) ? text.length : 0;
}

/** A user's turn with all that is not in their own voice blanked, so that offsets hold. */
export function ownWordsOf(turn: Turn, previous: readonly Turn[], prose = proseOf(turn.text).text): string {
  const start = ownWordsStart({ ...turn, text: prose.trimEnd() }, previous);
  return blank(prose.slice(0, start)) + prose.slice(start);
}
