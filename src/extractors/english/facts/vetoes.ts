import type { MemoryType } from "../../types.js";
import { COMPANIONS, DATE, TALK_VERBS } from "../lexicon.js";
import type { Clause } from "../parse.js";
import { inflected, pattern, wordSet } from "../patterns.js";
import { canBe, isKnown, type Token } from "../tagger.js";
import { isConcrete, isDetail, isName } from "../tokens.js";
import { dayToDay, elliptical, lostNegation, misread, reaction, sighting, unspecific, untoldWe } from "./chatter.js";
import { hasDetail, isScheduled, mentions } from "./features.js";
import type { Veto } from "./rules/rule.js";
import { describesCode, reportsEdit, reportsFault } from "./workbench.js";

const HEDGE = pattern`\b(?:maybe|perhaps|probably|possibly|hopefully|might|apparently|supposedly|
  i (?:guess|think|suppose|wish|hope|assume)|or something|and stuff$|idk|not sure|just kidding|jk)\b| / s$`;
/** "I might be allergic to cats". */
export const hedged: Veto = ({ words }) => HEDGE.test(words);

const SUPPOSED =
  /^(?:(?:now|normally|and) )?(?:if|unless|in case)\b|\b(?:as if|what if|if (?:i|we) (?:were|had|could|won)|ideal world|(?:my|the) (?:character|protagonist)|story is about|a (?:dream|nightmare) (?:that|where))\b/;
/** "I'll buy a boat if I win". */
export const hypothetical: Veto = ({ words, helpers, tense }) =>
  SUPPOSED.test(words) ||
  (tense === "future" && /\b(?:if|unless)\b/.test(words)) ||
  (tense === "past" && helpers.includes("almost"));

/** Things that need no introduction. */
const ALWAYS_KNOWN = inflected(`
  army beach bus car cello city country drum flu gym guitar house job kid lease military navy news ocean office outdoors
  piano service subway train violin`);

/** "I met the artist", "I've been enjoying the videos": nothing in the clause says which. */
export const unanchored: Veto = (clause, type) => {
  const { about, rest, tokens, words, verb, tense, helpers } = clause;
  const timeless = tense === "present" && !(verb === "have" && helpers.includes("not"));
  if (about !== "self" || timeless || type === "decision" || /\b(?:my|our)\b/.test(words)) return false;
  if (helpers.includes("recently") && rest.filter(isConcrete).length > 1) return false;
  if (tokens.some(isDetail) || DATE.test(words) || isScheduled(clause)) return false;
  const first = rest.findIndex(isConcrete);
  const phrase = rest.slice(0, first + 2);
  const definite = phrase.slice(0, -1).some(({ word }) => word === "the") || rest[first - 1]?.word === "the";
  const compound = rest.slice(first, first + 2).filter(isConcrete).length > 1 && type !== "preference";
  return first >= 0 && definite && !compound && !mentions(phrase, ALWAYS_KNOWN);
};

const MAX_UNPUNCTUATED_TOKENS = 16;
const SUBJECTS =
  /\b(?<!\b(?:that|when|which|where|while|if|as|since|because|how|what|and|but|so) )(?:i|we|he|she|they|it is|it was|its|that is)\b/g;
const DRAWN_OUT = /\b(?![ivx]+\b)[a-z]{1,20}([a-pr-z])\1\1\b/;

/** Several thoughts typed without a break, or a word drawn out for effect. */
export const rambling: Veto = ({ tokens, words }) => {
  if (DRAWN_OUT.test(words)) return true;
  if (tokens.length <= MAX_UNPUNCTUATED_TOKENS || words.includes(",")) return false;
  return (words.match(SUBJECTS)?.length ?? 0) > 2 || (words.match(/ (?:but|so|since|cause) /g)?.length ?? 0) > 1;
};

const LINKS = pattern`^(?:that|who|whose|which|what|when|whenever|where|while|why|how|whether|if|as|since|because|cause|
  and|but|or|so|though|although|unless|until|after|before|than|like|once|[,:("-])$`;
const NO_OBJECT =
  /^(?:got|bought|made|took) (?:a few|a couple(?: of)?|\w+) (?:days|weeks|months|years) ago|^(?:left|love|like) and (?!\w+ing|enjoy|appreciate|collect)|^stopped going(?! to)/;
const FINITE = /^(?:is|are|was|were|has|does|did|will)$/;

/** "I don't have parents they are away": a second verb that nothing joins to the first. */
export const garbled: Veto = ({ rest, verb, tokens, object }, type) => {
  if (type === "learning" || type === "decision" || TALK_VERBS.has(verb) || /^(?:find|told)$/.test(verb)) return false;
  if (/\b(?:his|her|its|their) names? (?:is|are)\b/.test(object)) return false;
  const verbToken = tokens.at(-rest.length - 1);
  if (
    verbToken &&
    /^(?:ADP|ADJ|DET|PRON)$/.test(verbToken.pos) &&
    isKnown(verb) &&
    !verb.endsWith("ed") &&
    !canBe(verb, "VERB")
  )
    return true;
  if (/^(?:then|cuz|cause|bc|which|or)$/.test(tokens[0]?.word ?? "") || NO_OBJECT.test(`${verb} ${object}`))
    return true;
  const next = rest.findIndex(
    ({ word }, index) => LINKS.test(word) || FINITE.test(word) || (word === "have" && rest[index + 1]?.word === "not"),
  );
  return next >= 0 && !LINKS.test(rest[next]?.word ?? "") && !/^(?:i|we)$/.test(rest[next - 1]?.word ?? "");
};

const CONVERSATION = pattern`\b(?:you|your|yours|u|ur)\b|(?<!to )\bthe (?:idea|sound|suggestions?|tips?|above|following)\b|
  \bthe same$|\b(?:the conversation)\b|\b(?:last|previous) (?:message|question|answer)|\bin mind\b|\bi can see why|\bthe answer\b|\bis an? (?:\w+ )?(?:sentence|example|phrase)$`;
/** It is about the listener or about what was just said. */
export const aboutConversation: Veto = ({ words }) => CONVERSATION.test(words);

const OF_EVERYONE = /^we (?:\w+ )?all\b|\b(?:each other|together|for humans)\b/;

/** "We make a great team": between two people, "we" is often the two of them, or everyone. */
export const inclusiveWe: Veto = (clause, type) => {
  const { subject, words, tokens, verb } = clause;
  if (subject.length !== 1 || subject[0]?.word !== "we" || type === "decision") return false;
  if (tokens.some(isName) || DATE.test(words) || isScheduled(clause)) return false;
  const plain =
    /^(?:are|have|make|got)$/.test(verb) &&
    !hasDetail(clause) &&
    !/^(?:an? (?!great|good|real)|on |in \w+$|\w+$)/.test(clause.object);
  return OF_EVERYONE.test(words) || (plain && !mentions(clause.rest, COMPANIONS));
};

const SMALL_TALK = pattern`^(?:doing|going|getting|been|are|is) (?:\w+ )?(?:well|better|great|good|okay|fine)\b(?!.*\d)|
  ^(?:am|are) (?:\w+ )?(?:flexible|impressed|the user|an? (?:\w+ )?(?:ai|language model))\b|^(?:have|had|got) (?:time (?:for|to)|
  an? (?:better|good|clear) (?:understanding|idea|sense)|my fair share)|^(?:enjoyed|loved|liked) (?:the way|how)\b|
  ^(?:was|were) (?:\w+ )?(?:impressed|surprised|amazed)|^(?:browsing|noticed|noticing) (?:online|that this|some)`;
/** "I've been doing pretty well": it keeps the talk going and tells nothing. */
export const smallTalk: Veto = ({ verb, object, rest }) =>
  SMALL_TALK.test(`${verb} ${object}`) && !(/^(?:was|were)$/.test(verb) && rest.filter(isName).length > 1);

const LASTING_TYPES = wordSet("preference decision learning procedure");

/** "My test fails on line 42", "I have an array of objects": the state of a piece of work, soon out of date. */
export const workInProgress: Veto = (clause, type) =>
  !LASTING_TYPES.has(type) && (reportsFault(clause) || describesCode(clause) || reportsEdit(clause));

const LONG_QUOTATION = 60;
/** It reports someone's words. */
export const quoting: Veto = ({ tokens, words }) =>
  /\b(?:said|says|goes|was like|asked|told \w+) (?:[,:] )?"/.test(words) ||
  tokens.some(({ text }) => text.length > LONG_QUOTATION && text.startsWith("Qq"));

const OPEN_END =
  /\b(?:the|an|my|our|and|or|because|that|which|is|are|am|was|if|when|not)$|\b(?:love|like) and \w+ (?:should|is|are|can)\b/;
const ONLY_A_SETTING = /^(?:only |even |just )?(?:after|before|when|while|until|once|now that) (?:i|we) [^,]*$/;
/** "I live in the", "Only after I moved". */
export const unfinished: Veto = ({ words, subject, tokens }) =>
  OPEN_END.test(words) ||
  /, (?:but|and|so) (?:if|when|since) [^,]*$|^now that [^,]*$/.test(words) ||
  (ONLY_A_SETTING.test(words) && tokens.indexOf(subject[0] as Token) < 3);

/** Most of its ordinary words are unknown to the English lexicon. */
export const notEnglish: Veto = ({ tokens }) => {
  const ordinary = tokens.filter((token) => /^\p{L}+$/u.test(token.word) && !isName(token));
  return ordinary.filter(({ word }) => isKnown(word)).length * 2 <= ordinary.length;
};

const VETOES = [
  hedged,
  hypothetical,
  unanchored,
  rambling,
  garbled,
  aboutConversation,
  inclusiveWe,
  smallTalk,
  elliptical,
  lostNegation,
  unspecific,
  untoldWe,
  misread,
  workInProgress,
  quoting,
  unfinished,
  notEnglish,
];

/** These guess that the speaker thought little of it, which a remark made by the way disproves. */
const OF_TRIFLES = [reaction, dayToDay, sighting];

export function isVetoed(clause: Clause, type: MemoryType, digresses = false): boolean {
  const applies = (veto: Veto) => veto(clause, type);
  return VETOES.some(applies) || (!digresses && OF_TRIFLES.some(applies));
}
