// Facts that "my" takes for granted.

import { COMPANIONS, DATE, ROUTINE, TIME_NOUN, VAGUE_NOUNS } from "../../lexicon.js";
import { inflected, matchesOf, pattern } from "../../patterns.js";
import { canBe, isKnown } from "../../tagger.js";
import type { AsideRule } from "./aside.js";

const articleFor = (thing: string) => (/[^s]s$/.test(thing) ? "" : /^[aeio]/i.test(thing) ? "an " : "a ");

const KIND_OF_THING = pattern`(?!(?:to|for|with|in|on|at|and|or|is|are|was|has|from|that|which|as|so|but|this|last|next|
  into|onto|after|before|during|around|over|more|some|the|can|will|would|should|without|while|when|ones?|favou?rite|routine|goal|life|\w+ly|\w+ed|\w+ing)\b)[a-z-]{3,20}`
  .source;
const BRAND = String.raw`[A-Z][\w-]+(?: [A-Z\d&][\w-]*){0,4}`;
const MODEL = String.raw`(?=(?:19|20)\d\d [A-Z]|i[A-Z]|(?:[A-Z][a-z]+ ){1,2}[A-Z]+\d)\w+(?: [A-Z\d][\w-]*){0,4}`;
const NEW_THING = new RegExp(
  String.raw`\b[Mm]y (\d\d?[ -](?:year|month)[ -]old [a-z]+|(?:new (?:[a-z]+ )?${BRAND}|${MODEL})(?: ${KIND_OF_THING}){0,2}|new(?: ${KIND_OF_THING}){2,4}|new(?: ${KIND_OF_THING}){1,4}(?= from [A-Z]))(?![\w'])`,
  "d",
);

/** "…recipes for my new Ooni oven?" states "I have a new Ooni oven". */
export const ownershipAside: AsideRule = (clause) => {
  const [all, thing] = NEW_THING.exec(clause)?.indices ?? [];
  if (!all || !thing) return undefined;
  const words = clause.slice(...thing);
  const last = words.replace(/.* /, "");
  if (isKnown(last) && last === last.toLowerCase() && !canBe(last, "NOUN")) return undefined;
  return { start: all[0], end: all[1], restate: (text) => `I have ${articleFor(words)}${text.slice(...thing)}` };
};

const PAST_TRIP =
  /\b[Mm]y (?:recent|previous|last) (?:[\w-]+ )?(?:trip|visit|vacation|holiday) (?:to|in) ([A-Z]\w+(?: [A-Z]\w+){0,2})/d;

/** "…photos from my recent trip to Crete?" states "I have been to Crete". */
export const tripAside: AsideRule = (clause) => {
  const [all, place] = PAST_TRIP.exec(clause)?.indices ?? [];
  return all && place && { start: all[0], end: all[1], restate: (text) => `I have been to ${text.slice(...place)}` };
};

const ENDS_PHRASE =
  String.raw`(?:at|on|in|of|to|for|from|with|about|by|and|or|but|so|as|if|that|which|who|when|while|is|are|was|
  has|a|an|the|my|more|less|next|last|this|every|before|after|without|into|like|I|[a-z]+ly)\b`.replace(/\s/g, "");
const CAPITALS = String.raw`(?!I\b)[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3}`;
const NAME = `(?:the ${CAPITALS}(?: (?!${ENDS_PHRASE})[a-z]+)?|${CAPITALS})`;
const TIME = String.raw`(?:(?:next|last|this|every) [A-Za-z]+|tomorrow|yesterday|(?:on|in) \d\w*(?: [A-Z][a-z]+)?)`;
const AMOUNT = String.raw`of \$?\d(?:[\d:,.]*\d)?(?: (?!${ENDS_PHRASE})[a-z]+){0,2}`;
const DETAIL = String.raw` (?:(?:at|on|in|to|with) ${NAME}(?: \d\w*)?|${AMOUNT}|${TIME})`;
const MEASURED = new RegExp(`^ ${AMOUNT}`);
const PLACED = new RegExp(`^ (?:at|in|with) (?!(?:Jan|Febr)uary|March|April|May|June|July|August|\\w+ber\\b)${NAME}`);
const OWNED = new RegExp(
  String.raw`\b[Mm]y (?:next |upcoming )?((?!${ENDS_PHRASE})[\w'-]+(?: (?!${ENDS_PHRASE})[\w'-]+){0,4})((?:${DETAIL}){0,3})`,
  "dg",
);
const COUNT = /^(?:\d+|two|three|four|five|six|seven|eight|nine|ten)\b/;
/** These pick one of several, and "I have a…" would misstate them. */
const PICKS_OUT =
  /^(?:own|other|first|second|third|next|last|previous|old|former|future|dream|ideal)\b|favou?rite|'s?(?: |$)/;
/** Things that happen at a time. In "wash my car on Sunday" the time belongs to the verb instead. */
const OCCASIONS = inflected(`
  anniversary appointment audition birthday checkup class commute concert conference course deadline drive exam game graduation
  honeymoon interview lesson marathon match meeting operation party presentation race recital session shift surgery wedding`);
/** Things that a place or a body goes with. In "sell my car at Hertz" the place belongs to the verb instead. */
const TIES = inflected(
  "account apartment cabin degree flat garden house internship job membership office role shop team",
);
const JOURNEY = /^(?:trip|visit|vacation|holiday|stay|travels?|journey|flight)$/;

const mayBeNoun = (word: string) => !isKnown(word) || canBe(word, "NOUN") || canBe(word.replace(/e?s$|s$/, ""), "NOUN");

/** The length of the words up to their last noun: "Pixel 8" of "Pixel 8 overheating". */
function nounPhraseLength(words: string): number {
  const all = words.split(" ");
  const isNoun = (word: string) => /[A-Z\d]/.test(word) || (mayBeNoun(word) && !/ed$|(?<!wedd|meet)ing$/.test(word));
  const verb = all.findIndex((word, index) => index > 0 && !isNoun(word) && canBe(word, "VERB"));
  const phrase = verb < 0 ? all : all.slice(0, verb);
  return phrase.slice(0, phrase.findLastIndex(isNoun) + 1).join(" ").length;
}

const isTimed = (details: string) => DATE.test(details) || ROUTINE.test(details);
const headOf = (thing: string) => thing.replace(/.* /, "").toLowerCase();
/** One capitalised word is mostly a language or a tool ("my Python script"), and two alone may be a title. */
const BRANDED = /^[A-Z]\S* (?:\S*\d|[A-Z]\S* (?:\S*\d|[a-z]+(?<!nce|ion|ing|ment|skills)\b)|subscription|membership)/;

/** Whether the thing is counted, dated or of a named make or place, and so more than the topic of the request. */
function isParticular(thing: string, details: string): boolean {
  const head = headOf(thing);
  if (PICKS_OUT.test(thing) || VAGUE_NOUNS.has(head) || TIME_NOUN.test(head)) return false;
  if (JOURNEY.test(head)) return isTimed(details) && /[A-Z]/.test(details);
  if (COMPANIONS.has(head)) return COUNT.test(thing);
  if (OCCASIONS.has(head)) return isTimed(thing + details) || /^ (?:at|in|with) /.test(details) || COUNT.test(thing);
  return COUNT.test(thing) || BRANDED.test(thing) || details !== "";
}

/** The part of the details that describes the thing and not the verb before it. */
function ownDetails(thing: string, details: string): string {
  const head = headOf(thing);
  if (OCCASIONS.has(head) || JOURNEY.test(head)) return details;
  return (TIES.has(head) ? PLACED : MEASURED).exec(details)?.[0] ?? "";
}

/** "…prepare for my interview at Siemens on Thursday?" states "I have an interview at Siemens on Thursday". */
export const particularAside: AsideRule = (clause) => {
  for (const { indices } of matchesOf(OWNED, clause)) {
    const [all, words, after] = indices ?? [];
    if (!all || !words || !after || !/[A-Z\d]|^(?:t[wh]|f[oi]|s[ie]|ei|ni|te)/.test(clause.slice(words[0], all[1])))
      continue;
    const headEnd = words[0] + nounPhraseLength(clause.slice(...words));
    const thing = clause.slice(words[0], headEnd);
    const details = headEnd === words[1] ? ownDetails(thing, clause.slice(...after)) : "";
    const end = headEnd + details.length;
    if (/^\w+(?:'s|s') /.test(thing) && OCCASIONS.has(headOf(thing)) && isTimed(details)) {
      const link = /\b(?:last|yesterday)\b/.test(details) ? " was" : " is";
      return { start: all[0], end, restate: (text) => text.slice(all[0], headEnd) + link + text.slice(headEnd, end) };
    }
    // "My next Pixel 8" is not owned yet.
    if (!isParticular(thing, details) || (words[0] > all[0] + "my ".length && details === "")) continue;
    const isOver = /\b(?:last|yesterday)\b/.test(details) || / (?:from|since) $/.test(clause.slice(0, all[0]));
    const opening = `I ${isOver ? "had" : "have"} ${articleFor(thing)}`;
    return { start: all[0], end, restate: (text) => opening + text.slice(words[0], end) };
  }
  return undefined;
};

const LIKE_MINE = /\b(an? (?:(?!an? |for |to |of |with )[\w-]+ ){1,4})like (?:mine|ours)\b/d;

/** "…a lens for a Fujifilm X-T4 like mine?" states "I have a Fujifilm X-T4". */
export const likenessAside: AsideRule = (clause) => {
  const [all, thing] = LIKE_MINE.exec(clause)?.indices ?? [];
  return all && thing && { start: all[0], end: all[1], restate: (text) => `I have ${text.slice(...thing).trimEnd()}` };
};

const GIFT = /\bthe (new (?:[\w-]+ ){1,3})(from my [a-z-]+)(?=$|,)/d;

/** "…with the new wok from my aunt?" states "I got a new wok from my aunt". */
export const giftAside: AsideRule = (clause) => {
  const [all, thing, giver] = GIFT.exec(clause)?.indices ?? [];
  if (!all || !thing || !giver || !COMPANIONS.has(headOf(clause.slice(...giver)).replace("-in-law", "")))
    return undefined;
  const article = articleFor(clause.slice(...thing).trimEnd());
  return { start: all[0], end: all[1], restate: (text) => `I got ${article}${text.slice(thing[0], giver[1])}` };
};
