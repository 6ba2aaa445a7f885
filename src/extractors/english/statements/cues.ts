import { anyOf, pattern } from "../patterns.js";

/** What the small words of a clause say about how it bears on what was said before. */
export interface Cues {
  /** "now", "no longer", "moved": things were different before. */
  changed: boolean;
  /** "instead", "switched": it takes the place of something. */
  instead: boolean;
  /** "also", "another": it stands beside something. */
  added: boolean;
  /** A guess, wish, condition or passing state, which settles nothing. */
  tentative: boolean;
  /** "yet": it expects to be overtaken. */
  pending: boolean;
}

const CHANGE =
  anyOf(`(?:as of |right |(?<!from ))now(?! and (?:then|again))(?:adays)?, these days, any ?more, any longer,
  from (?:now|today|here) on(?:wards?)?, going forward, henceforth, after all, actually, correction, update(?=:),
  on second thoughts?, scratch that, change of plans?, (?:i|we) (?:have )?changed (?:my|our) minds?, in fact,
  as of (?:today|yesterday|(?:this|last) \\w+), again, instead(?! of)`);
const EMPHASIS = anyOf(`really, just, still, currently, recently, finally, officially, already, definitely, absolutely,
  totally, honestly, truly, usually, normally, generally, typically, mostly, mainly, always, please, also, yet,
  successfully, permanently, completely, strongly, much(?= prefer), since(?= \\w+ed\\b), at the moment, at all, as well,
  too$, these past \\w+, for good, by the way, all-time, (?:it )?turn(?:s|ed) out(?: that)?`);
const CHANGES = pattern`\b${CHANGE}\b|\bno longer\b|(?<!\b(?:for|in|on|at|with|about|of) )\b(?:my|our|the) new\b`;
const NOISE = new RegExp(String.raw`(?:, )?\b(?:${CHANGE}|${EMPHASIS})\b[,:]?`, "gi");
const ADDS = pattern`\b(?:also|as well|too$|another|additionally|in addition|on the side|part[- ]time|side (?:job|gig)|
  (?:a|my|our) (?:second|other)|sometimes|occasionally)\b`;
const TENTATIVE = pattern`\b${anyOf(`if, unless, maybe, perhaps, probably, possibly, might, (?<=\\b(?:i|we|it) )may, could,
  would(?! (?:prefer|rather)), supposedly, apparently, almost, nearly, someday, one day, in (?:my|a) dream, in the game,
  temporarily, for (?:now|the time being), for (?:the|this) (?:day|night|week|weekend|month|summer|winter|semester|holidays?),
  for the next, for (?:a|a few|\\w+) (?:minutes?|hours?|days?|weeks?|bit)$, for (?:lent|ramadan|this one), this (?:time|once)$,
  before th(?:at|is), previously, originally, at first,
  (?:using|driving|drinking|eating|playing|working) .{1,40} right now, (?<=\\bnot .{1,40} )(?:much|often)$,
  in the (?:19|20)?\\d0s, on (?:vacation|holiday), when (?:i|we) (?:was|were), as a (?:child|kid|teen\\w*), back then, years back,
  (?:in|during|for|after) (?:college|high school|university|my (?:teens|twenties|youth))`)}\b`;

export function cuesOf(clause: string): Cues {
  return {
    changed: CHANGES.test(clause.replace(/\bfor now\b/i, "")) || /\binstead of\b/i.test(clause),
    instead: /\binstead\b|\bchanged (?:my|our) mind/i.test(clause),
    added: ADDS.test(clause),
    tentative: TENTATIVE.test(clause),
    pending: /\byet\b|\bstill\b/i.test(clause),
  };
}

/** The clause without the words that only give cues or emphasis. */
export function withoutCues(clause: string): string {
  return clause
    .replace(/\bno longer\b/gi, "not")
    .replace(NOISE, " ")
    .replace(/ {2,}/g, " ")
    .replace(/^[ ,:-]+/, "")
    .trimEnd();
}
