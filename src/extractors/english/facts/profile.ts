import { anyOf, pattern } from "../patterns.js";

const CLOSE = anyOf(`wife, husband, spouse, partner, fianc[eé]e?, (?:girl|boy)friend, sons?, daughters?, kids?, child,
  children, twins, baby, dogs?, cats?, puppy, kitten`);
const HEALTH =
  anyOf(`allerg\\w+, intoleran\\w+, diabet\\w+, co?eliac, asthma\\w*, adhd, autis\\w+, dyslexi\\w+, epilep\\w+,
  colou?r-?blind, deaf, pacemaker, pregnant, vegan, vegetarian, pescatarian, gluten-free, kosher, halal, diagnosed`);
const SELF =
  "^(?:(?:now|these days|currently),? )?(?:i|we)(?:'m|'re|'ve| am| are| have| was)?(?: (?:\\w+ly|also|just|now|still|not|been|no longer|don't))*";

const NAME_OR_AGE = pattern`^my (?:\w+ )?(?:name|pronouns|birthday|age|address|time ?zone|job|language) (?:is|are)\b|
  ${SELF} (?:go by|born|turned \d|\d\d years old)`;
const HOME_OR_WORK = pattern`${SELF} (?:(?:live|living|based) (?:in|at|near|with|alone)|(?:moved|relocated) to|
  (?:work|working|study|studying) (?:at|as|for|in)|majoring|from|speak|(?:got )?(?:married|divorced)|retired|unemployed)\b`;
const ROLE = pattern`^i(?:'m| am) (?:now |also )?an? (?!.*\b(?:fan|supporter|person|believer|bit|little|lover)\b)`;
const FAMILY = pattern`${SELF}(?: (?:got|adopted))? (?:an?|two|three|four|\d) (?:[\w-]+ ){0,2}${CLOSE}\b(?! (?:food|bed|tree|toy))|
  ^(?:my|our) ${CLOSE}(?:'s (?:name|birthday) is|(?: \w+)? (?:is (?:called|named|\d)|are \d))`;
const BODY = pattern`(?:${SELF}|^my ${CLOSE} (?:is|has)) (?:\S+ ){0,3}${HEALTH}\b(?! (?:recipe|cook|meal|food|restaurant|dish))|
  ^i (?:don't|do not|never|can't|cannot) (?:eat|drink)\b`;
const TRAITS = [NAME_OR_AGE, HOME_OR_WORK, ROLE, FAMILY, BODY];

/** Whether a statement gives the speaker's name, age, home, work, languages, closest family, health or diet. */
export function isOfProfile(statement: string): boolean {
  const words = statement.replaceAll("’", "'");
  return TRAITS.some((trait) => trait.test(words));
}
