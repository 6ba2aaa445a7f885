import {
  COMPANIONS,
  LIKING_VERBS,
  MILESTONE_VERBS,
  OPINIONS,
  PASSING_STATES,
  ROUTINE,
  TALK_VERBS,
  VAGUE_NOUNS,
} from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { inflected, wordSet } from "../../patterns.js";
import { isKnown } from "../../tagger.js";
import { isConcrete, isName, isNoun } from "../../tokens.js";
import { hasDetail, hasSubstance, isMomentary, isScheduled, isVague, mentions } from "../features.js";
import type { Rule } from "./rule.js";
import { isAsserted, isPlainReport, STATUSES, WORK_NOUNS } from "./world.js";

/** What "my" goes with when a speaker tells of a mood, an opinion or an ache. */
const PASSING_THINGS = wordSet(`
  afternoon apologies bad body brain concern day days eyes fave favorite favorites favourite favourites feet god head heart
  hope legs mind morning night nose stomach task throat understanding week weekend`);
const MAX_PLAIN_TOKENS = 16;

function describesBelonging(clause: Clause): boolean {
  const { subject, rest, tense, verb, words } = clause;
  const companion = mentions(subject, COMPANIONS);
  const says = hasSubstance(clause);
  if (tense === "past") {
    return (
      (MILESTONE_VERBS.has(verb) && verb !== "broke") ||
      /\b(?:died|passed away|growing up|divorced)\b/.test(words) ||
      (companion && says)
    );
  }
  if (tense === "progressive") return companion && says;
  if (verb === "keeps" && !companion) return false;
  if (!BE.has(verb)) return says || (companion && rest[0]?.word !== "me") || ROUTINE.test(words);
  return !mentions(rest.slice(0, 3), OPINIONS) && (says || !mentions(rest, PASSING_STATES));
}

/** "My desk is on floor 6", "Our API runs on Fly", "My son has asthma". */
export const belonging: Rule = {
  type: "fact",
  confidence: 0.8,
  fits: (clause) => {
    const { about, subject, rest, tense, verb, tokens } = clause;
    const head = (subject.findLast(isNoun) ?? subject.at(-1))?.word ?? "";
    if (about !== "own" || subject.length < 2 || verb === "feels" || !isAsserted(clause) || TALK_VERBS.has(verb))
      return false;
    if (rest.length === 0) return /^(?:died|retired|graduated|smokes|divorced)$/.test(verb) && COMPANIONS.has(head);
    if ((VAGUE_NOUNS.has(head) && !subject.some(isConcrete)) || PASSING_THINGS.has(head)) return false;
    if (isMomentary(clause) && !rest.some(isName))
      return MILESTONE_VERBS.has(verb) || (tense === "past" && COMPANIONS.has(head));
    if (/\bminutes (?:ago|before|after)\b/.test(clause.object)) return false;
    if (hasDetail(clause) || isScheduled(clause)) return true;
    if (tense === "future" || isVague(clause) || tokens.length > MAX_PLAIN_TOKENS) return false;
    return describesBelonging(clause);
  },
};

/** "My doctor says I have asthma". What others say is left out, but a clinician's word is news of the speaker. */
export const diagnosis: Rule = {
  type: "fact",
  confidence: 0.75,
  fits: ({ words }) =>
    /^(?:my|the) (?:doctor|doc|gp|dentist|vet|physio\w*|\w+ologist) (?:\w+ )?(?:said|says|told me) (?:that )?(?:i|my|to) /.test(
      words,
    ),
};

/** "This is Marta from accounting", "It's my birthday tomorrow". */
export const introduction: Rule = {
  type: "fact",
  confidence: 0.7,
  fits: (clause) =>
    /^it is my birthday (?:today|tomorrow|on|next)\b/.test(clause.words) ||
    (/^this is \S+(?: \S+)? from \w/.test(clause.words) && clause.tokens.slice(2, 3).some(isName)),
};

/** Only people do these, so their subject is a name even if it is also a word: "Mark works at Shell". */
export const PERSONAL_VERBS = inflected("drink eat live work study speak own lead manage marry teach report maintain");
export const SHARED_VERBS = inflected("move join handle run use leave left");
const MAX_ACQUAINTANCE_TOKENS = 14;

/** "Ines drinks oolong", "Priya is my manager", "Tom's birthday is on 3 March". */
export const acquaintance: Rule = {
  type: "fact",
  confidence: 0.65,
  fits: (clause, surroundings) => {
    const { subject, verb, tense, rest, object, tokens, helpers } = clause;
    const [first, second] = subject;
    if (!first || !isPlainReport(clause, surroundings)) return false;
    if (subject.length > 4 || tokens.length > MAX_ACQUAINTANCE_TOKENS) return false;
    const isUser = subject.length <= 2 && subject.at(-1)?.word === "user" && /^(?:the|user)$/.test(first.word);
    const named = isName(first) || !isKnown(first.word) || (isUser && !/^(?:uses|runs|handles|enters)$/.test(verb));
    const mayBeNamed =
      named || ((isNoun(first) || first.pos === "ADJ") && /^\p{Lu}/u.test(first.text) && !/[^s]s$/.test(first.word));
    if (BE.has(verb)) {
      if (tense !== "present" || !mayBeNamed) return false;
      if (second?.word === "'s") return hasDetail(clause) || isScheduled(clause);
      if (/^(?:not |now )?(?:my|our)\b/.test(object))
        return (
          mentions(rest, COMPANIONS) ||
          ((named || /\b(?:language|hometown|birthday)\b/.test(object)) && rest.some(isConcrete))
        );
      return mentions(rest, STATUSES) || (named && mentions(rest, WORK_NOUNS));
    }
    const singular = verb.endsWith("s") || helpers.includes("does");
    const personal =
      (PERSONAL_VERBS.has(verb) || LIKING_VERBS.has(verb)) && (named || (mayBeNamed && singular && !second));
    const fits = personal || (named && SHARED_VERBS.has(verb));
    return fits && hasSubstance(clause) && (tense !== "past" || /^(?:moved|joined|left|married)$/.test(verb));
  },
};
