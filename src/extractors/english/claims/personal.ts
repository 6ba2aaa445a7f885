import { kindOf } from "../lexicon/alternatives.js";
import { isPersonName } from "../lexicon/names.js";
import { placeOf } from "../lexicon/places.js";
import { MONTH_NAME, WEEKDAY } from "../lexicon.js";
import { anyOf, pattern } from "../patterns.js";
import type { Finding, Rule, Strength } from "./claim.js";
import { firstPhrase, isNamed, plain } from "./wording.js";

const PASSING = pattern`\b(?:today|tonight|this (?:week|weekend|month|morning|afternoon|evening)|until|during|while|
  (?:on|at) (?:the )?(?:weekends?|\w+days)|in (?:the )?(?:summer|winter)s?|half (?:of )?the|hotel in|hostel|airbnb$|all day)\b`;
/** It holds for one purpose or part of the time: "I bank with Monzo for travel". A length of time is no such limit. */
const LIMIT = pattern` (?:for (?!.*\b(?:years?|months?|decades?|ages|while|time|now|reasons)\b)|on the (?=.* project$)|
  in the (?=(?:morning|evening|afternoon)s?$)|at (?=home$|night$))(.+)`;
const WHEN = pattern`^(?:\d[\d:]*(?:[ap]m)?(?: |$)|(?:${WEEKDAY}s?|${MONTH_NAME}|noon|next|tomorrow)\b)`;
const DWELLING = /\b(?:apartment|flat|house|condo|studio|cottage|cabin|dorm|bungalow|townhouse|loft|van|boat)$/i;
const STREET = /^\d+\w? \p{L}|\b(?:street|st|road|rd|avenue|ave|lane|drive|boulevard)$/iu;
const PART_OF_TOWN =
  /\b(?:downtown|central|sunny|beautiful|rural|suburban|northern|southern|(?:the )?(?:city|heart|centre|center|suburbs|outskirts) of) /gi;
const NOT_A_PLACE =
  /\b(?:team|department|plan|tier|version|office|room|floor|desk|marketing|sales|engineering|neighbou?rhood|centre|center|\w+\.js|v?\d+)$|^(?:chapter|step|phase|stage|plan|building|block|unit) /i;
/** People move for their own reasons, and projects move to a product "for monitoring". */
const FOR_A_TASK = /^ for (?!(?:an?|my|his|her|work|school|college|university|studies|love|family|good)\b)[a-z]/;

const home: Rule = ({ predicate, changed, denied }, { noun }) => {
  const [, verb, where] = /^(live|settle) (?:(?:alone|here|with [\w ]{1,30}?) )?(?:in|at) (.+)/.exec(predicate) ?? [];
  const now = changed && !denied && placeOf(/^be in (.+)/.exec(predicate)?.[1] ?? "");
  // "We're in Leeds now" may be a move or a journey.
  if (now && !noun) return { attribute: "home", value: now.name, strength: "doubtful" };
  if (!where) return undefined;
  const [phrase, rest] = firstPhrase(where.replace(PART_OF_TOWN, ""));
  const moved = verb === "settle";
  if (STREET.test(phrase)) return { attribute: "home", value: plain(phrase), context: "street", strength: "single" };
  const isTown = (words: string) => isNamed(words) || placeOf(words) !== undefined;
  const town = isTown(phrase) ? phrase : firstPhrase(/^ (?:in|near) (.+)/.exec(rest)?.[1] ?? "")[0];
  const place = placeOf(town) ?? placeOf(town.replace(/^(?:north|south|east|west) /i, ""));
  // A town typed without its capital may look like any word.
  const mayBeTown = !moved && changed && /^\w+$/.test(where) && !isTown(town) && !DWELLING.test(where);
  if (mayBeTown) return { attribute: "home", value: where, strength: "doubtful" };
  if (!isTown(town))
    return DWELLING.test(phrase) ? { attribute: "dwelling", value: plain(phrase), strength: "loose" } : undefined;
  if (!place) {
    // One also moves to Linux, to Friday and to Terraform. A name that is no known town may be a part of one.
    if ((kindOf(town) && !noun) || WHEN.test(town) || NOT_A_PLACE.test(town) || (moved && FOR_A_TASK.test(rest)))
      return undefined;
    return { attribute: "home", value: plain(town), strength: moved ? "doubtful" : "likely" };
  }
  const { name, size, city } = place;
  const found: Finding = { attribute: "home", value: name, strength: "single" };
  if (size === "town") return found;
  if (city && !denied)
    return [
      { ...found, value: city },
      { ...found, attribute: "district" },
    ];
  if (city) return { ...found, attribute: "district" };
  const area = { ...found, context: size };
  return changed && !denied ? [area, { ...found, value: "*", denied: true }] : area;
};

const PROFESSION =
  anyOf(`accountant, analyst, architect, attorney, banker, barista, bartender, carer, carpenter, cashier, ceo, cfo, chef, cleaner,
  clerk, cto, dentist, designer, developer, electrician, engineer, firefighter, hairdresser, journalist, lawyer, librarian,
  mechanic, midwife, nurse, paralegal, paramedic, pharmacist, pilot, plumber, programmer, receptionist, recruiter, solicitor,
  surgeon, teacher, technician, \\w*therapist, \\w+ologist, translator, vet, veterinarian, waiter, waitress, welder`);
/** Ranks and broad callings, which go together with a profession: a surgeon is a doctor, and may be a professor. */
const STANDING = anyOf(`administrator, consultant, contractor, director, doctor, freelancer, intern, lecturer, manager,
  officer, physician, professor, researcher, scientist`);
/** People are often these beside a job. */
const PURSUIT = anyOf(
  "actor, artist, author, baker, coach, driver, editor, farmer, lead, musician, photographer, student, writer",
);
const OCCUPATION = pattern`\b(?:(${PROFESSION})|(${STANDING})|${PURSUIT})$`;
const UNPAID = /\b(?:former|retired|aspiring|amateur|volunteer|hobby|future|good|bad|great|terrible)\b/i;

const job = ({ predicate, changed }: Parameters<Rule>[0]): Finding | undefined => {
  const stated = /^(?:work|join) (?:(?:at |for |in )?.{1,50}? )??as (?:an? |the )?(.+)/.exec(predicate)?.[1];
  const [phrase] = firstPhrase(stated ?? /^be (?:an? |the |(?=\w+ \w+ at ))(.+)/.exec(predicate)?.[1] ?? "");
  const [occupation, profession, standing] = OCCUPATION.exec(phrase) ?? [];
  if ((!stated && !occupation) || UNPAID.test(phrase)) return undefined;
  // A backend engineer may well be a Python engineer.
  const strength = stated ? "single" : profession ? (phrase === occupation ? "single" : "likely") : "loose";
  return { attribute: "job", value: plain(phrase), strength: standing && !changed ? "loose" : strength };
};

const WORKPLACE =
  /\b(?:company|firm|start-?up|agency|bank|hospital|clinic|school|university|library|shop|store|restaurant|bakery|factory|non-?profit|charity|lab|studio|hotel|museum|council|government)$/i;
const PASTIME =
  /\b(?:club|society|gym|fitness|group|team|band|choir|church|league|class|course|party|community|forum|server|channel|program(?:me)?|challenge|call|meeting|association|union)\b/i;
const PART_OF_EMPLOYER =
  /\b(?:office|campus|team|department|division|branch|site|desk|floor|hq|headquarters|project)$|^(?:building|project|team|room|floor) /i;
const NO_NAME =
  /^(?:an?|the|my|our|his|her|their|home|nights?|free|fun|myself|money|peanuts|charity|clients?|times|hours|weekends|it|\w+ing|\w+ (?:pace|wage|speed))\b/;
const LEGAL_FORM = / (?:inc|corp|corporation|ltd|llc|gmbh|co)\.?$/i;

const employer: Rule = (frame) => {
  const { predicate } = frame;
  const joined = /^(?:join|start at|be at(?= \S+$)) (.+)/.exec(frame.changed ? predicate : "")?.[1];
  const works = /^work (?:(?:remotely|full[- ]time|as .{1,40}?|in [a-z]+) )?(?:at|for) (.+)/.exec(predicate)?.[1];
  const [phrase, rest] = firstPhrase(joined ?? works ?? (job(frame) && / at (.+)/.exec(predicate)?.[1]) ?? "");
  if (!phrase || WHEN.test(phrase) || PART_OF_EMPLOYER.test(phrase) || /\bvolunteer\b/.test(predicate))
    return undefined;
  const value = plain(phrase.replace(LEGAL_FORM, ""));
  // One works for a person, or joins one, without leaving the company.
  const isPerson = isPersonName(phrase) && !predicate.includes(` at ${phrase}`);
  if (joined) {
    if (
      isPerson ||
      !isNamed(phrase) ||
      PASTIME.test(phrase) ||
      /^ (?:for|at|to|on an?|in an?)\b|'s/.test(rest) ||
      placeOf(phrase)
    )
      return undefined;
    // One also joins Weight Watchers, and starts at a school.
    return { attribute: "employer", value, strength: job(frame) ? "single" : "doubtful" };
  }
  if (isPerson) return { attribute: "manager", value, strength: "loose" };
  // "For" may also lead to a person, or to the body that owns the workplace.
  if (isNamed(phrase))
    return { attribute: "employer", value, strength: predicate.startsWith("work for") ? "likely" : "single" };
  // "A bank" may be the one that was named before.
  if (WORKPLACE.test(phrase)) return { attribute: "employer", value, strength: "loose" };
  // Many people type names without capitals.
  const mayBeName = /^\S+(?: \S+)?$/.test(phrase) && !NO_NAME.test(phrase);
  return mayBeName ? { attribute: "employer", value, strength: "loose" } : undefined;
};

/** An attribute whose value is the first group of a pattern. */
const stated =
  (attribute: string, source: RegExp, strength: Strength = "single", accepts = (_: string) => true): Rule =>
  ({ predicate }) => {
    const [phrase] = firstPhrase(source.exec(predicate)?.[1] ?? "");
    return phrase && accepts(phrase) ? { attribute, value: plain(phrase), strength } : undefined;
  };

const isMake = (phrase: string) => phrase.split(" ").some((word) => kindOf(word) === "car");
const isModel = (phrase: string) => phrase.split(" ").some(isNamed);

const RULES: Rule[] = [
  home,
  employer,
  job,
  stated(
    "diet",
    /^be (?:an? )?(?:strict(?:ly)? )?(vegan|vegetarian|pesc[ae]tarian|omnivore|flexitarian)(?:$|,| (?:for|since|last|in|this)\b)/i,
  ),
  ({ predicate, denied }) =>
    predicate === "eat meat" && !denied ? { attribute: "diet", value: "meat", strength: "single" } : undefined,
  stated(
    "marital status",
    /^be (?:happily )?(single|engaged|married|divorced|widowed|separated)(?:$|,| (?:to (?:[A-Z]|an? |my )|for|since|last|in (?:\d|[A-Z]|\w+$)|on|this|yesterday|today))/,
  ),
  stated("household", /^live (?:with (?!it|this|that|\w+ pain)|(?=alone|by myself))(.+)/, "loose"),
  stated("hours", /^work ((?:part|full)[- ]time)$/),
  stated("shift", /^(?:work|be on) (nights|days|earlies|lates)$/, "loose"),
  stated("field", /^work in (?!the |an? |my |bed|silence|pairs)([a-z]+(?: [a-z]+)?)$/, "loose"),
  stated("workplace", /^work (?:from |at |in the |in an )?(remotely|home|office|on-?site|hybrid)$/, "loose"),
  stated("subscription", /^(?:be on|use) the (\w+) (?:plan|tier)$/),
  stated("contact", /^prefer to be (?:contacted|reached) (?:by|via|on|through) (.+)/),
  stated("partner", /^(?:be (?:married|engaged) to|date|go out with) (.+)/, "single", isNamed),
  stated("car", /^drive an? (.+)/, "single", isModel),
  stated("car", /^(?:have|own) an? (.+)/, "likely", isMake),
  stated("school", /^(?:study|be a student) at (.+)/, "single", isNamed),
  stated("major", /^major in (.+)/),
  stated("major", /^study (?!at |in |on )([a-z]+(?: [a-z]+)?)(?:$| at )/, "loose"),
  stated("manager", /^report to (.+)/, "single", isNamed),
  stated("bank", /^bank (?:with|at) (.+)/),
  stated("team", /^(?:be|work) (?:on|in) the ([\w -]{2,30}) team$/i, "likely"),
  stated("time zone", /^be (?:in|on) (?:the )?([\w/+ -]{2,30}) time ?(?:zone)?$/i),
  stated("commute", /^(?:commute|(?:get|go|travel) to work) (?:by|on) (.+)/, "likely"),
];

/** What a clause says of someone's home, work and other facts of life that have one value at a time. */
export function personalFindings(...[frame, party]: Parameters<Rule>): Finding[] {
  const { predicate, changed } = frame;
  if (!changed && PASSING.test(predicate)) return [];
  const found = RULES.flatMap((rule) => rule(frame, party) ?? []).filter(({ value }) => value);
  // In "work for Acme" the word leads to the value, and a home is one's home whatever it is for.
  const limit = found.length > 0 && !changed && LIMIT.exec(predicate.replace(/^(work.*?) for /, "$1 at "))?.[1];
  return found.map((finding) =>
    limit && finding.attribute !== "home" ? { ...finding, context: plain(limit) } : finding,
  );
}
