// The set phrases that open and end a role play.

import { pattern } from "../patterns.js";
import { LINE_HEAD } from "./machine.js";

/** These start a game that goes on over turns. */
export const OPENS_GAME = pattern`\b(?:role[- ]?play(?:ing)?(?! games?\b)|(?:stay|remain|be) in character|(?:let'?s|let us|we|you|u|now|please|pls|^) ?pretend|^pretend|
  (?:you|u)(?:'ll| will| can)? (?:be|play) (?:an?|the|my) |i(?:'ll|ll| will| shall) (?:be|play) (?:an?|the) \w+(?: \w+)?(?:[,.]|$| and (?:you|u)\b)|
  (?:let'?s|let us) (?:play|act|rehearse|do an? (?:story|scene|improv|skit))|mock (?:interview|call|trial|exam)|be my (?:dungeon|game|dm|gm)|text adventure|
  (?:you are|you'?re|ur) (?:now )?(?:an?|the) [^.?!]{2,50}(?:[,.]|\band|\bn) i(?: am|'?m) (?:an?|the|your) )`;

export const ENDS_GAME = pattern`\b(?:end (?:of )?(?:the )?(?:scene|game|role[- ]?play|story)|(?:out of|break(?:ing)?|drop the) character|ooc|
  (?:stop|quit|pause|enough(?: of)?|done(?: with)?) (?:the |this |that |with the )?(?:game|role[- ]?play\w*|pretend\w*|playing|act(?:ing)?|scene)|
  game(?:'s| is)? over|back to (?:reality|real life|normal|work|business)|in real life|irl|for real(?: now| though)|(?:that'?s |ok(?:ay)?,? )enough|seriously (?:now|though|tho))\b`;

/** For how many of the speaker's turns a game has run; 0 if none is open. */
export function gameTurnsIn(own: readonly string[], goesOn: (at: number, turns: number) => boolean): number {
  const opened = own.findLastIndex((text) => OPENS_GAME.test(text.slice(0, LINE_HEAD)));
  if (opened < 0) return 0;
  for (let at = opened + 1; at < own.length; at++) {
    if (ENDS_GAME.test(own[at]?.slice(0, LINE_HEAD) ?? "") || !goesOn(at, at - opened)) return 0;
  }
  return own.length - opened;
}

/** Whether a game was opened before the last of a speaker's turns, and none has said that it is over. */
export const isInGame = (own: readonly string[]): boolean => gameTurnsIn(own, () => true) > 1;
