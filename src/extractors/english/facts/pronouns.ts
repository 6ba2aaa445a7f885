// A note must say whom and what it is about.

import { isWord } from "../boundaries.js";
import { COMPANIONS, ROUTINE } from "../lexicon.js";
import { wordSet } from "../patterns.js";
import { isKnown, type Token } from "../tagger.js";
import { isConcrete, isName, isNoun } from "../tokens.js";

const HE = wordSet("he him his hes");
const SHE = wordSet("she her shes");
const THING = wordSet("it its they them their");
const MALE =
  /^(?:boyfriend|bf|brother|dad|father|fiance|grand(?:father|pa|son|dad|ad)|hubby|husband|nephew|son|uncle|boy)$/;
const FEMALE =
  /^(?:aunt|auntie|daughter|fiancee|gf|girlfriend|grand(?:mother|ma|daughter)|nan|m[ou]m|mother|niece|sister|wife|girl)$/;
const MAX_PHRASE_TOKENS = 4;

const isCompanion = ({ word }: Token): boolean => COMPANIONS.has(word) || MALE.test(word) || FEMALE.test(word);
export const isPersonal = ({ word }: Token): boolean => HE.has(word) || SHE.has(word);

/** A name typed in lower case is a word that the lexicon lacks. */
const mayBeName = (token: Token): boolean =>
  isName(token) || (/^\p{L}{3,}$/u.test(token.word) && !isKnown(token.word) && !ROUTINE.test(token.word));

/** Whether the words may name a person or a pet. */
export const namesSomeone = (tokens: readonly Token[]): boolean =>
  tokens.some((token, at) => isCompanion(token) || mayBeName(token) || /^(?:my|our)$/.test(tokens[at - 1]?.word ?? ""));

/** The first pronoun of a clause that stands for something which the clause does not name. */
export function danglingPronoun(tokens: readonly Token[]): Token | undefined {
  return tokens.find((token, at) => {
    const earlier = tokens.slice(0, at);
    if (isPersonal(token)) return !namesSomeone(earlier);
    return THING.has(token.word) && token.text !== "IT" && !earlier.some(isConcrete);
  });
}

const wordsOf = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(" ");

/** The one person in these words whom the pronoun can mean: "my sister Anna", or a name. */
export function personIn(tokens: readonly Token[], pronoun: Token): string | undefined {
  const excluded = HE.has(pronoun.word) ? FEMALE : MALE;
  const people = tokens.flatMap((token, at) => {
    if (!isCompanion(token) || excluded.test(token.word) || /[^s]s$|family|children/.test(token.word)) return [];
    const owner = tokens.findLastIndex(({ word }, index) => index < at && /^(?:my|our|your)$/.test(word));
    const between = tokens.slice(owner + 1, at);
    const isOwned = owner >= 0 && between.length < 3 && between.every((one) => isWord(one) && one.pos !== "ADP");
    const name = tokens[at + 1] && isName(tokens[at + 1] as Token) ? [tokens[at + 1] as Token] : [];
    if (isOwned) return `my ${wordsOf([...between, token, ...name]).replace(" 's", "'s")}`;
    // "Dog ate a sausage" and "the baby won't sleep" are about the speaker's own.
    return at === 0 || (at === 1 && tokens[0]?.word === "the") ? `the ${token.word}` : [];
  });
  const isPerson = (at: number) =>
    at === 0 ? /^(?:AUX|VERB)$/.test(tokens[1]?.pos ?? "") : tokens[at - 1]?.word === "with";
  const named = tokens.filter((token, at) => mayBeName(token) && isPerson(at)).map(({ text }) => text);
  const [only, another] = people.length > 0 ? people : named;
  return another ? undefined : only;
}

/** The thing that a plain clause about the speaker ends in: "the Fiat Panda" for "I drive a Fiat Panda". */
export function thingIn(all: readonly Token[]): string | undefined {
  const tokens = all.filter(isWord);
  const determiner = tokens.findIndex(({ word }) => /^(?:an?|the|my|our)$/.test(word));
  const phrase = tokens.slice(determiner + 1);
  const isPlain =
    phrase.length <= MAX_PHRASE_TOKENS && phrase.every((token) => isNoun(token) || /^(?:ADJ|NUM)$/.test(token.pos));
  if (determiner < 1 || !/^(?:i|we)$/.test(tokens[0]?.word ?? "") || !isPlain || !phrase.some(isConcrete))
    return undefined;
  return tokens.slice(0, determiner).some(isConcrete) ? undefined : `the ${wordsOf(phrase)}`;
}

/** What takes a pronoun's place, in its case: "my cat's" for "his". `next` is the token after it. */
export function inPlaceOf({ word }: Token, next: Token | undefined, referent: string): string {
  if (word === "hes" || word === "shes") return `${referent} is`;
  const owns = word === "his" || (word === "her" && next !== undefined && (isNoun(next) || next.pos === "ADJ"));
  return owns ? `${referent}'s` : referent;
}
