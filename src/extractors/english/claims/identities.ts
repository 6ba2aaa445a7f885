import { kindOf } from "../lexicon/alternatives.js";
import { isPersonName } from "../lexicon/names.js";
import { MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { anyOf, pattern } from "../patterns.js";
import { canBe } from "../tagger.js";
import type { Finding, Rule, Strength } from "./claim.js";
import { contentOf, firstPhrase, isNamed, plain } from "./wording.js";

/** Nouns for something that a person or project has one of. */
const ATTRIBUTE = pattern`(?:^|[ _.-])${anyOf(`name, nickname, surname, username, handle, pronouns, address, e-?mail, number, phone,
  laptop, car, birthday, time ?zone, locale, language, currency, manager, boss, supervisor, lead, owner, maintainer, ceo,
  cto, landlord, doctor, dentist, therapist, gp, wife, husband, partner, girlfriend, boyfriend, editor, ide, shell,
  browser, os, system, theme, font, colou?r, size, bank, gym, provider, carrier, host, hostname, server, url, endpoint,
  domain, port, region, branch, version, database, framework, model, level, mode, format, path, directory, folder,
  bucket, id, code, codename, deadline, budget, limit, timeout, status, plan, tier, venue, location, office, desk,
  salary, rent, price, major, type, contact, channel, license, licence, stack, team, linter, bundler, orm`)}$`;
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
const KEPT_BY = /^(assigned to|(?:hosted|deployed) (?:on|at|to)|(?:owned|maintained|managed|led) by|written in) (.+)/;
/** Attributes whose value may be an adjective. */
const QUALITY =
  /(?:colou?r|language|locale|food|cuisine|theme|mode|status|level|size|branch|type|tier|format|style|genre|music)$/i;
/** What is said about a thing and does not say which it is: "My favourite café is closed on Mondays". */
const COMMENTARY = pattern`^(?:(?:very|so|too|quite|pretty|about|from|out|down|up|back|away|because|missing|due|great|good|bad|
  nice|amazing|awesome|terrible|awful|slow|fast|old|new|broken|busy|sick|late|hard|easy|expensive|cheap|fine|important|wrong|
  full|empty|ready|fun|annoying|shown|un\w+y)\b|[a-z]{3,}ed(?:$| (?:on|in|at|by|for|to|with|up|out)\b))`;
const NATIONALITY =
  /^(?:[A-Z][a-z]+ese|Irish|Scottish|Welsh|Greek|Danish|(?:Canad|Austral|Ind|Brazil|Belg|Norweg|Niger)ian|Mexican)$/;
const A_TIME = pattern`^(?:the )?(?:\d+(?:st|nd|rd|th)\b|(?:\d+ )?(?:${WEEKDAY}s?|${MONTH_NAME})(?: \d|$)|[\d:]+[ap]m|tomorrow|next )`;
const LITERAL = /^\S*(?:\w[@/_.:-]\w|[a-z]\d)\S*$/i;

export const isAttributeNoun = (noun: string): boolean =>
  SUPERLATIVE.test(noun) || ATTRIBUTE.test(firstPhrase(noun)[0].replace(/ of .*/, ""));

function describes(said: string, noun: string): boolean {
  if (COMMENTARY.test(said)) return !/^\p{Lu}/u.test(said) && !LITERAL.test(said);
  if (QUALITY.test(noun)) return false;
  // An age, a degree or a faith is not who someone is.
  if (
    PERSON.test(noun) &&
    !isPersonName(said) &&
    /^(?:an? |\d|[A-Z]{3,}$|\w+(?:ish|lic|ist)$|Muslim$|Hindu$)/.test(said)
  )
    return true;
  const isNationality = NATIONALITY.test(said) || /^(?:language|spelling)/.test(kindOf(said) ?? "");
  return isNationality || (/^[a-z]+$/.test(said) && canBe(said, "ADJ") && !canBe(said, "NOUN"));
}

/** "My editor is Helix", "Staging region: eu-west-1", "The project is called Heron". */
export const identity: Rule = ({ predicate, isPair }, { noun, person }) => {
  const [, link = "", said = ""] =
    /^(?:be|settle|live(?= in \W)) (?:(called|named|in|at|on) (?=\S))?(.+)/.exec(predicate) ?? [];
  if (!said || !noun || ONE_OF_MANY.test(noun)) return undefined;
  const [, care, keeper = ""] = KEPT_BY.exec(said) ?? [];
  if (care) return { attribute: care, value: plain(keeper), strength: "loose" };
  if (/^(?:on|off)$/.test(said)) return { attribute: "switch", value: said, strength: "single" };
  const isChoice = SUPERLATIVE.test(noun);
  // "The dentist is the 20th" names an appointment, and no dentist.
  if (!isPair && !isChoice && A_TIME.test(said)) return undefined;
  const isAttribute = isPair || isAttributeNoun(noun);
  const [phrase, rest] = isNamed(said) && isChoice ? [said.replace(/,.*/, ""), ""] : firstPhrase(said);
  const value = plain(phrase) || phrase;
  const isName = isNamed(phrase) || LITERAL.test(phrase) || (PERSON.test(noun) && isPersonName(phrase));
  if (/^(?:called|named)$/.test(link)) {
    return PERSON.test(noun) && isAttribute
      ? { attribute: plain(noun), value, strength: "single", ofOwner: true }
      : { attribute: "name", value, strength: person === "own" ? "loose" : "likely" };
  }
  if (link) {
    const isPlace = isName && !/\d|day/.test(phrase) && !contentOf(phrase).some(kindOf);
    return isPlace ? { attribute: `place ${link}`, value, strength: isAttribute ? "single" : "likely" } : undefined;
  }
  if (!isPair && describes(said, noun)) return undefined;

  const isLimited = /^\(|^ (?:\(|(?:for|per|in|on|at|when|while|during|until|this|next|today)\b)/.test(rest);
  const found = (strength: Strength): Finding => {
    const context = isLimited ? plain(rest) : undefined;
    const [, whose, thing = noun] = /^(.+)'s (.+)/.exec(noun) ?? [];
    return {
      attribute: whose ? `${plain(whose)} ${plain(thing)}` : plain(noun),
      value,
      context,
      strength,
      ofOwner: true,
    };
  };
  if (isChoice) return found(/s$/.test(noun) ? "likely" : "single");
  if (!isAttribute) return isName ? found(LITERAL.test(phrase) ? "single" : "loose") : undefined;
  const namesValue = isPair || isName || /\d/.test(phrase) || (!value.includes(" ") && !DESCRIBABLE.test(noun));
  return namesValue ? found("single") : DESCRIBABLE.test(noun) ? undefined : found("loose");
};
