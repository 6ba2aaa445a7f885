import { COMPANIONS, TIME_NOUN } from "../lexicon.js";
import type { Clause } from "../parse.js";
import type { Token } from "../tagger.js";
import { isConcrete, isDetail, isName, isNoun } from "../tokens.js";

const EMPTY_IT =
  /\b(?:like|love|hate|prefer|enjoy|stand) it (?:when|if)|\bit (?:comes to|rain|snow)|\b(?:finds?|makes?|made) it (?:\w+ ){1,2}to\b|^it (?:is|was|will be) my (?!(?:\w+ )?fav)|^it (?:only )?(?:took|cost) (?:me|us) .* to (?!.*\bit\b)/;
/** "A batch of it": the noun before is a measure, not what the pronoun means. */
const PART_OF =
  /^(?:\S+ ){2,9}?(?:batch|bunch|lot|few|couple|some|bit|most|all|one|pair|piece) of (?:it|them|these|those)\b/;
const isSingular = (token: Token) =>
  isThing(token) && (!/[^su]s$/.test(token.word) || isName(token) || token.word === "series");
const PERSON = /^(?:lady|man|woman|guy|girl|boy|stranger|\w+-in-law|ex|gf|bf|author|singer|owner|instructor|coach)$/;
const isThing = (token: Token) => isConcrete(token) && !token.word.endsWith("ing");
const isPlural = (token: Token) =>
  (isNoun(token) && /s$|^(?:people|children|family|team)$/.test(token.word)) || token.word === "and" || isName(token);

/** For each word that stands for another, what must come before it in the clause. */
const ANTECEDENTS: [pronoun: RegExp, fits: (token: Token) => boolean][] = [
  [/^(?:it|its)$/, isSingular],
  [/^(?:them|they|their|em)$/, isPlural],
  [/^ones$/, isNoun],
  [/^(?:he|him|his|she|her)$/, (token) => isName(token) || COMPANIONS.has(token.word) || PERSON.test(token.word)],
  [/^(?:mine|ours)$/, isThing],
];

/** "I love it", "I met him at work": a pronoun stands for something that the clause does not name. */
export const hasDanglingPronoun = ({ tokens, words }: Clause) =>
  PART_OF.test(words) ||
  tokens.some(({ word, text }, index) => {
    const fits = ANTECEDENTS.find(([pronoun]) => pronoun.test(word))?.[1];
    if (!fits || text === "IT" || (word === "it" && EMPTY_IT.test(words))) return false;
    return !tokens.slice(0, index).some(fits);
  });

const POINTER = /^(?:th(?:at|is|ese|ose)|one|t?here|option|version|approach)$/;
const STANDING_THING = /^(?:repo|repository|project|codebase|team|company|house|past|coming)$/;
const OPENS_CLAUSE = /^(?:i|we|you|my|our|the|is|are)$/;
const LISTED = /^(?:first|second|third|last|other|same|latter|former)$/;

/** "That jazz festival in May", "this great app": the words after the pointer say which thing is meant. */
function isDescribed(words: Token[]): boolean {
  const [first] = words;
  if (!first || !(isNoun(first) || first.pos === "ADJ" || /^"|^one$|ly$/.test(first.word))) return false;
  return (
    words.some(isName) ||
    words.filter(isConcrete).length + (first.pos === "ADJ" || first.word.endsWith("ly") ? 1 : 0) > 1
  );
}

const opening = (tokens: Token[]) =>
  tokens
    .slice(0, 6)
    .map(({ word }) => word)
    .join(" ");

function pointsAway(tokens: Token[], index: number): boolean {
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  const things = tokens.slice(0, index).filter(isThing).length;
  switch (tokens[index]?.word) {
    case "that":
      if (after?.pos === "ADP") return things === 0;
      if (before?.pos === "VERB" && tokens.slice(index + 2).some(({ pos }) => pos === "VERB" || pos === "AUX"))
        return false;
      if (index > 0 && (OPENS_CLAUSE.test(after?.word ?? "") || things > (before?.pos === "ADP" ? 1 : 0))) return false;
      return !isDescribed(tokens.slice(index + 1));
    case "this":
    case "these":
    case "those":
      if (index === 0 && /^this (?:is|will be) my (?!(?:\w+ )?fav)/.test(opening(tokens))) return false;
      if (index === 0 && after?.word === "is" && tokens.slice(2, 3).some(isName)) return false;
      if (after && (TIME_NOUN.test(after.word) || STANDING_THING.test(after.word))) return false;
      return !isDescribed(tokens.slice(index + 1));
    case "one":
      return !!before && after?.word !== "of" && !(after && (isNoun(after) || after.pos === "ADJ")) && things === 0;
    case "there":
      return (
        !!before &&
        after?.pos !== "AUX" &&
        !tokens.slice(0, index).some((token) => isName(token) || token.word === "to")
      );
    case "here":
      return !!before && things === 0;
    default:
      return LISTED.test(before?.word ?? "");
  }
}

const PICKS_FROM_LIST =
  /^(?:like|love|prefer|hate) the (?:first|second|third|last|other) \w+$|\bthe (?:two|both|latter|former)(?! \w+s\b)|^\w+ one (?!of\b)(?:online|from|for|at|in|last|yesterday|recently)/;

/** "I bought those", "I prefer the first option", "I spend hours there". */
export const pointsElsewhere = ({ tokens, verb, object }: Clause) =>
  PICKS_FROM_LIST.test(`${verb} ${object}`) ||
  tokens.some(({ word }, index) => POINTER.test(word) && pointsAway(tokens, index));

/** Its pronoun is a side matter: the verb acts on something that the clause names, with a name or a number. */
export const standsWithoutAntecedent = ({ about, object, rest }: Clause) =>
  about === "self" &&
  /^(?:(?:him|her|them) )?(?:an?|my|our|\d+|his|her|their) /.test(object) &&
  rest.some(isDetail) &&
  rest.filter(isConcrete).length > 2;
