// Facts in a relative clause or an apposition.

import { COMPANIONS, IRREGULAR_PAST } from "../../lexicon.js";
import { inflected, pattern } from "../../patterns.js";
import { canBe } from "../../tagger.js";
import { type AsideRule, isAnchored, type Range, WORD } from "./aside.js";

const phraseAfter = (determiners: string) =>
  String.raw`\b((?:${determiners})(?:,? ${WORD}){1,6}?(?: (?:in|of) ${WORD}(?: ${WORD})?(?=, which i))?)`;
const RELATIVE = new RegExp(
  String.raw`${phraseAfter("my|our")}(,? who|, which)( |'s )(?!i\b|we\b|you\b)((?:[^,?!;.]|[,.](?=\w)){4,150})`,
  "di",
);
const isCompanion = (phrase: string) => phrase.split(/[ ,]/).some((word) => COMPANIONS.has(word.toLowerCase()));

/** "…a gift for my sister, who lives in Oslo?" states "my sister lives in Oslo". */
export const relativeAside: AsideRule = (clause) => {
  const [all, owned, pronoun, joint, claim] = RELATIVE.exec(clause)?.indices ?? [];
  if (!all || !owned || !pronoun || !joint || !claim) return undefined;
  const relative = clause.slice(...pronoun);
  // In "tools from my dad, which are…" and "shops in my area who…" the pronoun means an earlier noun.
  if (relative.endsWith("who") !== isCompanion(clause.slice(...owned))) return undefined;
  // With no commas, nothing shows where a subject's relative clause ends.
  if (all[0] === 0 && !relative.startsWith(",")) return undefined;
  const link = clause.slice(...joint) === " " ? " " : " is ";
  return { start: all[0], end: all[1], restate: (text) => text.slice(...owned) + link + text.slice(...claim) };
};

const DOER = "(?:I|i|we|my [a-z]+(?= (?:gave|got|bought|sent|lent|left|made) (?:me|us) ))";
const HELPERS = "(?:'ve|'m|'re| have| am| are)?(?: [a-z]+ly| just| also| already)?(?: been)?";
const DOING = String.raw`${DOER}${HELPERS} ([a-z]+)(?: me| us| (?:to|with|up|out|on)(?= (?:at|on|in|for|from|every|last)\b)| (?:at|in|for|from)(?= (?:every|last|yesterday|today)\b))?`;
const SETTING = String.raw` (?:at|on|in|from|for|with|during|since|back|every|last|this|yesterday|today|recently|(?:\w+ ){2,4}ago)\b(?:[^?!;]{0,150})`;
const THING = String.raw`\b((?:[Mm]y|[Oo]ur|[Tt]he|[Tt]h(?:at|is|ose|ese)|an?)(?: ${WORD}){1,5}?(?: of(?: ${WORD}){1,3}?)?|"?[A-Z][\w']+(?: [A-Z][\w']+){0,4}"?(?=, wh))`;
const OBJECT_RELATIVE = new RegExp(`${THING}(,? (?:which|that|whom?))? (${DOING})(${SETTING}|(?=$|,| [a-z]+s ))`, "d");
/** After these, the clause lacks no object: "the day I ran in Oslo". */
const CIRCUMSTANCE = pattern`\b(?:way|time|day|night|week(?:end)?|month|year|moment|reason|place|fact|idea|amount|number|ones?|things?|
  when|where|while|since|because|as|if|after|before|until|so|but|how|what|why|like|than)$`;
const TAKES_NO_OBJECT = inflected("am are arrive be been have come came go went live move stay travel was were work");
const IN_THIS_CHAT = /^(?:attached|pasted|typed|uploaded|provided|described|listed)$/;
/** Where the sentence goes on after the relative clause. */
const RESUMES = /, (?![A-Z\d]|and [A-Z\d])| (?:is|are|was|were|has|have|will|would|can|but|so) /;

/** "…oil for the bike I bought in May?" states "I bought the bike in May". */
export const objectAside: AsideRule = (clause) => {
  const [all, thing, pronoun, doing, verb, setting] = OBJECT_RELATIVE.exec(clause)?.indices ?? [];
  if (!all || !thing || !doing || !verb || !setting) return undefined;
  const words = clause.slice(...thing);
  const head = words.replace(/.* /, "");
  const isNoun =
    /[A-Z]/.test(head) || canBe(head, "NOUN") || !(canBe(head, "ADJ") || canBe(head, "ADV") || /ed$/.test(head));
  const lacksObject = doing[1] > verb[1] || !TAKES_NO_OBJECT.has(clause.slice(...verb));
  if (IN_THIS_CHAT.test(clause.slice(...verb))) return undefined;
  if (!isNoun || !lacksObject || CIRCUMSTANCE.test(words)) return undefined;
  const resumes = clause.slice(...setting).search(RESUMES);
  const when: Range = [setting[0], resumes < 0 ? setting[1] : setting[0] + resumes];
  const details = clause.slice(...when);
  const isDone = /ed$/.test(clause.slice(...verb)) || IRREGULAR_PAST.has(clause.slice(...verb));
  // "A book I read in a day" may be any book that is wanted, unless the reading is over.
  if ((!isDone && details === "") || (/^an? /.test(words) && !(isDone && pronoun))) return undefined;
  const tells =
    isAnchored(words + details) || /\bmy /.test(details) || /\b(?:just|recently) /.test(clause.slice(...doing));
  if (!tells && !(pronoun && details !== "")) return undefined;
  const restate = (text: string) => {
    const object = text
      .slice(...thing)
      .replace(/^th(?:e|at|is|ose|ese) /i, "the ")
      .replace(/^(?:My|Our|An?) /, (word) => word.toLowerCase());
    return `${text.slice(...doing)} ${object}${text.slice(...when)}`;
  };
  return { start: all[0], end: when[1], restate };
};

const PLACE =
  /\b(?:in|near|around|to|from) (\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){0,2}), where ((?:I|we) (?:live|work|study|grew up))(?=$|,| now)/du;

/** "…a vet near Didsbury, where I live?" states "I live in Didsbury". */
export const placeAside: AsideRule = (clause) => {
  const [all, place, doing] = PLACE.exec(clause)?.indices ?? [];
  if (!all || !place || !doing) return undefined;
  return { start: place[0], end: all[1], restate: (text) => `${text.slice(...doing)} in ${text.slice(...place)}` };
};

const NAMED =
  /\b((?:[Mm]y|[Oo]ur) (?:[a-z\d-]+ ){0,2}?[a-z]+),? ((?:(?:Mr|Mrs|Ms|Dr)\.? )?\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)(?![\p{L}-])/du;

/** "…a gift for my sister Anna?" states "my sister is called Anna". */
export const nameAside: AsideRule = (clause) => {
  const [all, owned, name] = NAMED.exec(clause)?.indices ?? [];
  if (!all || !owned || !name || /^Qq|day$/.test(clause.slice(...name))) return undefined;
  const relation = clause.slice(...owned).replace(/.* /, "");
  if (!COMPANIONS.has(relation) || /[^s]s$|^(?:family|children)$/.test(relation)) return undefined;
  // A person has many friends, and "my friend is called…" would read as if there were one.
  const link = /^(?:friend|colleague|coworker|cousin|neighbou?r|client)$/.test(relation) ? undefined : " is called ";
  const restate = (text: string) =>
    link
      ? text.slice(...owned) + link + text.slice(...name)
      : `${text.slice(...name)} is ${text.slice(...owned).toLowerCase()}`;
  return { start: all[0], end: all[1], restate };
};

const APPOSED =
  /(?<= )((?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?), (my (?:[a-z-]+ ){0,2}[a-z-]+)(?=$|,(?! and\b))/d;
const RELATION = /-in-law$|[a-z]{3}(?:ist|ian|mate)$|^(?:coach|trainer|tutor|mentor)$/;

/** "…a gift for Tomas, my brother-in-law?" states "Tomas is my brother-in-law". */
export const appositionAside: AsideRule = (clause) => {
  const [all, name, owned] = APPOSED.exec(clause)?.indices ?? [];
  if (!all || !name || !owned) return undefined;
  const relation = clause.slice(...owned).replace(/.* /, "");
  if (!COMPANIONS.has(relation) && !RELATION.test(relation)) return undefined;
  const restate = (text: string) => `${text.slice(...name)} is ${text.slice(...owned)}`;
  return { start: all[0], end: all[1], restate, claim: `${clause.slice(...owned)} is ${clause.slice(...name)}` };
};

const NAMED_DOER =
  /(?<= )((?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?), who( (?=[^,?!;]{0,60}\b(?:me|my|our)\b)[^,?!;]{8,150})/d;

/** "…a card for Mr Ito, who fed my cat for two weeks?" states "Mr Ito fed my cat for two weeks". */
export const doerAside: AsideRule = (clause) => {
  const [all, name, deed] = NAMED_DOER.exec(clause)?.indices ?? [];
  return (
    all && name && deed && { start: all[0], end: all[1], restate: (text) => text.slice(...name) + text.slice(...deed) }
  );
};
