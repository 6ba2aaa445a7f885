import { anyOf, pattern } from "../patterns.js";
import { canBe } from "../tagger.js";
import { type Claim, firstPhrase, isName } from "./claim.js";
import type { Clause } from "./clauses.js";
import { kindOf } from "./kinds.js";
import { isPersonName } from "./people.js";
import { termsIn } from "./wording.js";

/** Nouns for something that a person or project has one of. */
const ATTRIBUTE = pattern`(?:^|[ _.-])${anyOf(`name, nickname, surname, username, handle, pronouns, address, e-?mail, number, phone,
  laptop, car, birthday, time ?zone, locale, language, currency, manager, boss, supervisor, lead, owner, maintainer, ceo,
  cto, landlord, doctor, dentist, therapist, gp, wife, husband, partner, girlfriend, boyfriend, editor, ide, shell,
  browser, os, system, theme, font, colou?r, size, bank, gym, provider, carrier, host, hostname, server, url, endpoint,
  domain, port, region, branch, version, database, framework, model, level, mode, format, path, directory, folder,
  bucket, id, code, codename, deadline, budget, limit, timeout, status, plan, tier, venue, location, office, desk,
  salary, rent, price, major, type, contact, channel, license, licence, stack, team`)}$`;
const SUPERLATIVE =
  /\b(?:favou?rite|fave?|preferred|default|primary|main|go-to|usual) (?!(?:part|thing|one|memory|moment|way|bit|reason|concern|problem|issue|goal|focus|point)s?\b)\w/i;
/** Nouns for something that one may have several of, even when one is named alone. */
const ONE_OF_MANY =
  /\b(?:allerg(?:y|ies)|hobby|hobbies|interests?|goals?|skills?|tasks?|todo|notes?|ideas?|medications?|conditions?|likes?|dislikes?|items?|reminders?|facts?|preferences?|rules?|pets?|bugs?|errors?|problems?|warnings?|examples?|tips?|lessons?)$/i;
/** Attributes that have qualities of their own, so that a plain word does not name their value: "My car is red". */
const DESCRIBABLE =
  /(?:manager|boss|wife|husband|partner|friend|doctor|dentist|landlord|car|phone|laptop|office|team|server|gym|database|plan|code)$/i;
const PERSON = /(?:manager|boss|supervisor|wife|husband|partner|friend|doctor|dentist|therapist|landlord)$/i;
/** Who or what has a thing in its care: "is assigned to Lena", "is hosted on Render". */
const KEPT_BY =
  /^((?:assigned to|(?:hosted|deployed) (?:on|at|to)|(?:owned|maintained|managed|led) by|written in)) (\p{Lu}.*)/u;
/** Attributes whose value may be an adjective. */
const QUALITY =
  /(?:colou?r|language|locale|food|cuisine|theme|mode|status|level|size|branch|type|tier|format|style|genre|music)$/i;
/** What is said about a thing and does not say which it is: "My favourite café is closed on Mondays". */
const COMMENTARY = pattern`^(?:(?:very|so|too|quite|pretty|getting|being|going|about|from|not|out|down|up|back|away|because|missing|due|
  great|good|bad|nice|amazing|awesome|terrible|awful|slow|fast|old|new|broken|busy|sick|late|hard|easy|expensive|cheap|fine|
  important|wrong|full|empty|ready|fun|annoying|un\w+y)\b|[a-z]{3,}ed(?:$| (?:on|in|at|by|for|to|with|up|out)\b)|[a-z]+ing (?!\w+$))`;
const NATIONALITY =
  /^(?:[A-Z][a-z]+ese|Irish|Scottish|Welsh|Greek|Danish|(?:Canad|Austral|Ind|Brazil|Belg|Norweg|Niger)ian|Mexican)$/;
const LITERAL = /^\S*(?:\w[@/_.:-]\w|[a-z]\d)\S*$/i;

export const isAttributeNoun = (noun: string): boolean =>
  SUPERLATIVE.test(noun) || ATTRIBUTE.test(firstPhrase(noun)[0].replace(/ of .*/, ""));

function describes(said: string, noun: string): boolean {
  if (COMMENTARY.test(said) || /^[a-z]+ing [A-Z]/.test(said)) return !isName(said) && !LITERAL.test(said);
  if (QUALITY.test(noun)) return false;
  // An age, a degree or a faith is not who someone is.
  if (
    PERSON.test(noun) &&
    !isPersonName(said) &&
    /^(?:an? |\d|[A-Z]{3,}$|\w+(?:ish|lic|ist)$|Muslim$|Hindu$)/.test(said)
  )
    return true;
  const isNationality = NATIONALITY.test(said) || /^(?:languag|spell)/.test(kindOf(termsIn(said).join()) ?? "");
  return isNationality || (/^[a-z]+$/.test(said) && canBe(said, "ADJ") && !canBe(said, "NOUN"));
}

/** "My editor is Helix", "Staging region: eu-west-1", "The project is called Heron". */
export function identityClaim({ noun, predicate, isPair, person }: Clause): Claim | undefined {
  const stated = predicate.replace(/^settle in/, "is in");
  const [, verb, link = "", said = ""] = /^(is|are) (?:(called|named|in|at|on) (?=\S))?(.+)/i.exec(stated) ?? [];
  if (!verb || !noun || ONE_OF_MANY.test(noun)) return undefined;
  const [, care, keeper = ""] = KEPT_BY.exec(said) ?? [];
  if (care) return { attribute: care, value: termsIn(keeper), strength: "loose" };
  const isChoice = SUPERLATIVE.test(noun);
  const isAttribute = isPair || isAttributeNoun(noun);
  const [phrase, rest] = isName(said) && isChoice ? [said.replace(/,.*/, ""), ""] : firstPhrase(said);
  const value = /^(?:on|off|yes|no)$/i.test(said) ? [said.toLowerCase()] : termsIn(phrase);
  const isNamed = isName(phrase.replace(/^an? /, "")) || LITERAL.test(phrase);
  if (/^(?:called|named)$/i.test(link))
    return { attribute: "name", value, strength: person === "own" ? "loose" : "likely" };
  if (link) {
    const isPlace = isNamed && !/\d|day/.test(phrase) && !value.some(kindOf);
    return isPlace ? { attribute: `place ${link}`, value, strength: isAttribute ? "single" : "likely" } : undefined;
  }
  if (!isPair && describes(said, noun)) return undefined;

  const limit = /^\(|^ (?:for|per|in|on|at|when|while|during|until|this|next|today)\b/.test(rest)
    ? termsIn(rest).join(" ")
    : undefined;
  const claim = (strength: Claim["strength"]): Claim => ({ attribute: "is", value, limit, strength });
  if (isChoice) return claim(verb === "are" ? "likely" : "single");
  if (!isAttribute) return isNamed ? claim(LITERAL.test(phrase) ? "single" : "loose") : undefined;
  const namesValue = isPair || isNamed || /\d/.test(phrase) || (value.length === 1 && !DESCRIBABLE.test(noun));
  return claim(namesValue ? "single" : "open");
}
