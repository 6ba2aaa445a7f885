import { anyOf, pattern } from "../patterns.js";
import { isKnown } from "../tagger.js";
import { type Claim, firstPhrase, isName } from "./claim.js";
import type { Clause } from "./clauses.js";
import { kindOf } from "./kinds.js";
import { isPersonName } from "./people.js";
import { sizeOfPlace } from "./places.js";
import { termsIn } from "./wording.js";

type Rule = (predicate: string) => Claim | undefined;

const PASSING = pattern`\b(?:today|tonight|this (?:week|weekend|month|morning|afternoon|evening)|until|during|while|
  (?:on|at) (?:the )?(?:weekends?|\w+days)|in (?:the )?(?:summer|winter)s?|half (?:of )?the|hotel in|hostel|(?:in|at) an airbnb|all day)\b`;
/** It holds for one purpose or part of the time: "I bank with Monzo for travel". A length of time is no such limit. */
const LIMIT = pattern` (?:for (?!.*\b(?:years?|months?|decades?|ages|while|time|now|reasons)\b)|on the (?=.* project$)|
  in the (?=(?:morning|evening|afternoon)s?$)|at (?=home$|night$))(.+)`;
const WHEN =
  /^(?:\d[\d:]*(?:[ap]m)?(?: |$)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:january|february|march|april|may|june|july|august|september|october|november|december|noon|next|tomorrow)\b)/i;
const DWELLING = /\b(?:apartment|flat|house|condo|studio|cottage|cabin|dorm|bungalow|townhouse|loft|van|boat)$/i;
const STREET = /^\d+\w? \p{L}|\b(?:street|st|road|rd|avenue|ave|lane|drive|boulevard)$/iu;
const PART_OF_TOWN =
  /\b(?:downtown|central|sunny|beautiful|rural|suburban|northern|southern|(?:the )?(?:city|heart|centre|center|suburbs|outskirts) of) /gi;
const NOT_A_PLACE =
  /\b(?:team|department|plan|tier|version|office|room|floor|desk|marketing|sales|engineering|\w+\.js|v?\d+)$|^(?:chapter|step|phase|stage|plan|building|block|unit) /i;
const DISTRICT =
  /\b(?:neighbou?rhood|district|quarter|borough|suburb|old town|(?:east|west|north|south) (?:side|end))$/i;

const NO_NAME =
  /^(?:an?|the|my|our|his|her|their|home|night|free|fun|fear|hope|peace|town|campus|work|bed|school|college|production|staging|poverty|denial|myself|money|charity|clients?|times|weekends)\b/;
/** Many people type names without capitals. */
const namesSomething = (phrase: string) =>
  isName(phrase) || (!NO_NAME.test(phrase) && /^\S+(?: \S+)?(?<!ing)$/.test(phrase));

/** It may be a name typed without its capital, and it may be no name at all. */
const isPlainWord = (phrase: string) => !isName(phrase) && phrase.split(" ").every(isKnown);

/** People move for their own reasons, and projects move to a product "for monitoring". */
const FOR_A_TASK = /^ for (?!(?:an?|my|his|her|work|school|college|university|studies|love|family|good)\b)[a-z]/;

const home: Rule = (predicate) => {
  const [, verb, where] =
    /^(lives?|settle) (?:(?:alone|here|with [\w ]{1,30}?) )?(?:in|at|on) (.+)/i.exec(predicate) ?? [];
  if (!where) return undefined;
  const [phrase, rest] = firstPhrase(where.replace(PART_OF_TOWN, ""));
  if (STREET.test(phrase)) return { attribute: "home", value: termsIn(phrase), strength: "single", grain: "street" };
  if (/^lives? on /.test(predicate) || (verb === "settle" && FOR_A_TASK.test(rest))) return undefined;
  if (DISTRICT.test(phrase)) return { attribute: "district", value: termsIn(phrase), strength: "likely" };
  const town = namesSomething(phrase) ? phrase : firstPhrase(/^ (?:in|near) (.+)/.exec(rest)?.[1] ?? "")[0];
  const value = termsIn(town || phrase);
  const grain = sizeOfPlace(value);
  if ((town && namesSomething(town)) || grain !== "town") {
    // One also moves to Linux, to decaf and to Friday.
    const isThing = value.some(kindOf) || isPlainWord(town);
    const isOther = WHEN.test(town) || NOT_A_PLACE.test(town) || (grain === "town" && isThing);
    const strength = grain === "town" && isThing ? "loose" : "single";
    return isOther && verb === "settle" ? undefined : { attribute: "home", value, strength, grain };
  }
  return DWELLING.test(phrase) ? { attribute: "dwelling", value: termsIn(phrase), strength: "loose" } : undefined;
};

const PROFESSION =
  anyOf(`accountant, analyst, architect, attorney, banker, barista, bartender, carpenter, cashier, ceo, cfo,
  chef, clerk, cto, dentist, designer, developer, electrician, engineer, firefighter, journalist, lawyer, librarian,
  mechanic, midwife, nurse, paramedic, pharmacist, pilot, plumber, programmer, receptionist, recruiter, surgeon, teacher,
  technician, \\w*therapist, \\w+ologist, translator, vet, veterinarian, waiter, waitress`);
/** Ranks and broad callings, which go together with a profession: a surgeon is a doctor, and may be a professor. */
const STANDING = anyOf(`administrator, consultant, contractor, director, doctor, freelancer, intern, lecturer, manager,
  officer, physician, professor, researcher, scientist`);
/** People are often these beside a job. */
const PURSUIT = anyOf(
  "actor, artist, author, baker, coach, driver, editor, farmer, lead, musician, photographer, student, writer",
);
const OCCUPATION = pattern`\b(?:(${PROFESSION})|(${STANDING})|${PURSUIT})$`;
const UNPAID = /\b(?:former|retired|aspiring|amateur|volunteer|hobby|future|good|bad|great|terrible)\b/i;

const job: Rule = (predicate) => {
  const stated = /^(?:work(?:s|ing)?|joined) (?:(?:at |for |in )?.{1,50}? )??as (?:an? |the )?(.+)/i.exec(
    predicate,
  )?.[1];
  const [phrase] = firstPhrase(stated ?? /^(?:am|is|are) (?:an?|the) (.+)/i.exec(predicate)?.[1] ?? "");
  const occupation = OCCUPATION.exec(phrase);
  if ((!stated && !occupation) || UNPAID.test(phrase)) return undefined;
  const [, profession, standing] = occupation ?? [];
  const strength = stated || profession || standing ? "single" : "loose";
  return { attribute: "job", value: termsIn(phrase), strength, grain: standing && "standing" };
};

const WORKPLACE =
  /\b(?:company|firm|start-?up|agency|bank|hospital|clinic|school|university|library|shop|store|restaurant|bakery|factory|non-?profit|charity|lab|studio|hotel|museum|council|government)$/i;
const PASTIME =
  /\b(?:club|society|gym|fitness|group|team|band|choir|church|league|class|course|party|community|forum|server|channel|program(?:me)?|challenge|call|meeting|association|union|toastmasters|facebook|instagram|twitter|tiktok|reddit|linkedin|discord|slack|zoom|tinder|strava|goodreads|costco|netflix)\b/i;
const PART_OF_EMPLOYER =
  /\b(?:office|campus|team|department|division|branch|site|desk|floor|hq|headquarters|project)$|^(?:building|project|team|room|floor) /i;
const LEGAL_FORM = / (?:inc|corp|corporation|ltd|llc|gmbh|co)\.?$/i;

const employer: Rule = (predicate) => {
  const joined = /^(?:(?:have|has) )?joined (\p{Lu}.*)/u.exec(predicate)?.[1];
  const works = /^work(?:s|ing)? (?:(?:remotely|full[- ]time|as .{1,40}?|in [a-z]+) )?(?:at|for) (.+)/i.exec(
    predicate,
  )?.[1];
  const [phrase, rest] = firstPhrase(joined ?? works ?? (job(predicate) && / at (.+)/.exec(predicate)?.[1]) ?? "");
  if (joined && (PASTIME.test(phrase) || /^ (?:for|at|to|on an?|in an?)\b|'s/.test(rest) || /'s | and /.test(phrase)))
    return undefined;
  if (!phrase || WHEN.test(phrase) || PART_OF_EMPLOYER.test(phrase) || /\bvolunteer\b/.test(predicate))
    return undefined;
  // One works for a person, or joins one, without leaving the company.
  if (isPersonName(phrase) && !predicate.includes(` at ${phrase}`)) {
    return joined ? undefined : { attribute: "manager", value: termsIn(phrase), strength: "loose" };
  }
  const grain = namesSomething(phrase) ? "name" : WORKPLACE.test(phrase) ? "description" : undefined;
  const strength = grain === "name" && isPlainWord(phrase) ? "loose" : "single";
  return grain && { attribute: "employer", value: termsIn(phrase.replace(LEGAL_FORM, "")), strength, grain };
};

/** An attribute whose value is the first group of a pattern. */
const stated =
  (attribute: string, source: RegExp, strength: Claim["strength"] = "single"): Rule =>
  (predicate) => {
    const value = source.exec(predicate)?.[1];
    return value ? { attribute, value: termsIn(firstPhrase(value)[0]), strength } : undefined;
  };

const meatEating: Rule = (predicate) =>
  /^eat(?:s|ing)? meat$/.test(predicate)
    ? { attribute: "diet", value: termsIn("omnivore"), strength: "single" }
    : undefined;

const RULES: Rule[] = [
  home,
  employer,
  job,
  stated(
    "diet",
    /^(?:am|is|are) (?:an? )?(?:strict(?:ly)? )?(vegan|vegetarian|pesc[ae]tarian|omnivore|flexitarian)(?:$|,| (?:for|since|last|in|this)\b)/i,
  ),
  stated(
    "marital status",
    /^(?:am|is|are) (?:happily )?(single|engaged|married|divorced|widowed|separated)(?:$|,| (?:to (?:[A-Z]|an? |my )|for|since|last|in (?:\d|[A-Z])|on|this|yesterday|today))/,
  ),
  meatEating,
  stated("field", /^work(?:s|ing)? in (?!the |an? |my |bed|silence|pairs)([a-z]+(?: [a-z]+)?)$/, "loose"),
  stated("workplace", /^work(?:s|ing)? (?:from |at |in the |in an )?(remotely|home|office|on-?site|hybrid)$/, "loose"),
  stated("subscription", /^(?:(?:am|is|are) on|use) the (\w+) (?:plan|tier)$/),
  stated("contact", /^prefers? to be (?:contacted|reached) (?:by|via|on|through) (.+)/),
  stated("partner", /^(?:am|is|are) (?:married to|engaged to|dating) (\p{Lu}.*)/u),
  stated("car", /^drives? an? ((?:\S+ ){0,2}\p{Lu}.+)/u),
  stated("car", /^driv(?:es?|ing) an? ((?!lot|bit|few|hard|long|rental).+)/i, "loose"),
  stated("school", /^(?:stud(?:y|ies|ying)|(?:am|is) a student) at ((?:the )?\p{Lu}.+)/u),
  stated("major", /^(?:(?:am|is) majoring|majors?) in (.+)/i),
  stated("major", /^stud(?:y|ies|ying) (?!at |in |on )([a-z]+(?: [a-z]+)?)(?:$| at )/, "loose"),
  stated("manager", /^reports? to (\p{Lu}.*)/u),
  stated("bank", /^banks? (?:with|at) (.+)/i),
  stated("team", /^(?:am|is|work) (?:on|in) the ([\w -]{2,30}) team$/i, "likely"),
  stated("time zone", /^(?:am|is|are) (?:in|on) (?:the )?([\w/+ -]{2,30}) time ?(?:zone)?$/i),
  stated("commute", /^(?:commutes?|(?:gets?|go|goes|travels?) to work) (?:by|on) (.+)/i, "likely"),
];

/** What a clause says of someone's home, work and other facts of life that have one value at a time. */
export function personalClaims({ predicate, changed }: Clause): Claim[] {
  if (!changed && PASSING.test(predicate)) return [];
  const claims = RULES.flatMap((rule) => rule(predicate) ?? []).filter(({ value }) => value.length > 0);
  if (claims.length === 0) return claims;
  // In "work for Acme" the word leads to the value, and a home is one's home whatever it is for.
  const limit = changed ? undefined : LIMIT.exec(predicate.replace(/^(work.*?) for /, "$1 at "))?.[1];
  return claims.map((claim) => ({ ...claim, personal: true, limit: claim.attribute === "home" ? undefined : limit }));
}
