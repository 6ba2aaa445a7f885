import { anyOf, pattern } from "../patterns.js";

/** What the small words of a clause say about how it bears on what was said before. */
export interface Cues {
  /** "now", "no longer": things were different before. */
  changed: boolean;
  /** "instead": it takes the place of something. */
  instead: boolean;
  /** "also", "another": it stands beside something. */
  added: boolean;
  /** A guess, wish, condition or passing state, which settles nothing. */
  tentative: boolean;
  /** "yet": it expects to be overtaken. */
  pending: boolean;
}

const CHANGE =
  anyOf(`(?:as of |right |(?<!from ))now(?! and (?:then|again))(?:adays)?, these days, any ?more, any longer, no longer,
  from (?:now|today|here) on(?:wards?)?, going forward, henceforth, after all, actually, (?:it )?turn(?:s|ed) out(?: that)?, correction, update(?=[:,]), no wait,
  on second thoughts?, scratch that, change of plans?, changed (?:my|our) minds?, in fact, (?:was|got that) wrong, i meant,
  as of (?:today|yesterday|(?:this|last) \\w+), again, instead(?! of)`);
const EMPHASIS = anyOf(`really, just, still, currently, recently, finally, officially, already, definitely, absolutely,
  totally, honestly, truly, usually, normally, generally, typically, mostly, mainly, always, please, pls, also, yet,
  permanently, completely, strongly, at the moment, atm, at all, as well, too$, for good, by the way, all-time`);
const CHANGES = pattern`\b${CHANGE}\b|(?<!\b(?:for|in|on|at|with|about|of) )\b(?:my|our|the) new\b|\binstead of\b`;
const NOISE = new RegExp(String.raw`(?:, )?\b(?:${CHANGE}|${EMPHASIS})\b[,:]?`, "gi");
export const OPENING_CUE = pattern`^(?:(?:${CHANGE}|please|pls)[,:]? )+(?!$)`;
const ADDS = pattern`\b(?:also|as well|too$|another|additionally|in addition|on the side|part[- ]time(?= )|side (?:job|gig)|
  (?:a|my|our) (?:second|other)|sometimes|occasionally)\b`;
const TENTATIVE = pattern`\b${anyOf(`if, unless, maybe, perhaps, probably, possibly, supposedly, apparently, almost, nearly,
  someday, one day, in (?:my|a|the|this|our) (?:dream|game|story|novel|campaign|scenario), temporarily, for (?:now|the time being), for the next,
  for (?:the|this) (?:day|night|week|weekend|month|summer|winter|semester|holidays?), this (?:time|once)$,
  (?<=\\b(?:i|im|we)\\b.*)for \\w+(?: few)? (?:minutes?|hours?|days?|weeks?|bit)$, for (?:lent|ramadan|this one), (?<=\\w+ing .{1,40} )right now,
  before th(?:at|is), previously, originally, at first, (?<=(?:not|n't) .{1,40} )(?:much|often)$, in the (?:19|20)?\\d0s,
  on (?:vacation|holiday), when (?:i|we) (?:was|were), as a (?:child|kid|teen\\w*), back then, years back,
  (?:in|during|for|after) (?:college|high school|university|my (?:teens|twenties|youth))`)}\b`;

export function cuesOf(clause: string): Cues {
  return {
    changed: CHANGES.test(clause),
    instead: /\binstead\b|\bchanged (?:my|our) mind/i.test(clause),
    added: ADDS.test(clause),
    tentative: TENTATIVE.test(clause),
    pending: /\b(?:yet|still)\b/i.test(clause),
  };
}

/** The words without those that only give cues or emphasis. */
export const withoutCues = (words: string): string =>
  words
    .replace(NOISE, " ")
    .replace(/ {2,}/g, " ")
    .replace(/^[ ,:-]+|[ ,]+$/g, "");
