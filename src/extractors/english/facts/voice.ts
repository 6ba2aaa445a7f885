// Whether a turn is in its speaker's own voice, across turns: a game goes on until it ends, and a paste may be announced.

import { Classifier, type Features } from "../../meaning/classifier.js";
import { wordsOf } from "../../meaning/pieces.js";
import type { Turn } from "../../types.js";
import { ENDS_GAME, gameTurnsIn } from "./games.js";
import { blank, LINE_HEAD } from "./machine.js";
import { proseOf } from "./prose.js";
import { factWeights } from "./weights.generated.js";

const model = new Classifier(() => factWeights().VOICE);

/** A real fact that is lost costs more than a line of fiction that is kept, unless a game is known to be on. */
const THRESHOLD = { plain: 0.75, inGame: 0.35, gameGoesOn: 0.2 };
const WORDS_READ = { own: 60, before: 20 };

/** The features of a turn, given the speaker's turn before it and for how many turns a game has run. */
export function voiceFeatures(text: string, before: string | undefined, gameTurns: number): Features {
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
    ...words.map((word) => `${state},word=${word}`),
    ...words.slice(1, 12).map((word, at) => `${state},pair=${words[at]} ${word}`),
    ...(gameTurns > 0 ? [] : earlier.map((word) => `before=${word}`)),
  ];
  return { names: [...new Set(names)] };
}

/** Where the speaker's own words begin in a turn: 0 for most, and its length for one that is all pretence. */
function ownWordsStart(text: string, ownTurns: readonly Turn[]): number {
  const own = ownTurns.map((turn) => turn.text);
  const pretence = (turn: string, before: string | undefined, turns: number) =>
    model.probability(voiceFeatures(turn, before, turns));
  // One odd line does not end a game. It takes a turn that is plainly about real life.
  const turns = gameTurnsIn(own, (at, count) => pretence(own[at] ?? "", own[at - 1], count) > THRESHOLD.gameGoesOn);
  const end = turns > 0 ? ENDS_GAME.exec(text.slice(0, LINE_HEAD)) : null;
  if (end) return end.index + end[0].length;
  // What follows a first paragraph of the speaker's own is left to the rules for pasted text.
  const [opening = ""] = text.trimStart().split("\n\n", 1);
  return pretence(opening, own.at(-1), turns) > (turns > 0 ? THRESHOLD.inGame : THRESHOLD.plain) ? text.length : 0;
}

/** A user's turn with all that is not in their own voice blanked, so that offsets hold. */
export function ownWordsOf(turn: Turn, previous: readonly Turn[], prose = proseOf(turn.text).text): string {
  const ownTurns = previous.filter(({ role, speaker }) => role === turn.role && speaker === turn.speaker);
  const start = ownWordsStart(prose.trimEnd(), ownTurns);
  return blank(prose.slice(0, start)) + prose.slice(start);
}
