import { IRREGULAR_VERBS } from "../text/terms/stems.js";
import { anyOf, inflected, pattern, wordSet } from "./patterns.js";

/** The stemmer's table, and the verbs that it leaves out as stop words or because their past is also another word. */
const CONJUGATIONS = `${IRREGULAR_VERBS}|be was were been am is are being|have had has|do did done does|quit quit
  bite bit|rise rose`
  .trim()
  .split(/\s*[|\n]\s*/)
  .map((line) => line.split(" "));

/** The base form of each irregular form of a verb. */
export const BASE_VERBS: ReadonlyMap<string, string> = new Map(
  CONJUGATIONS.flatMap(([base = "", ...forms]) => forms.map((form) => [form, base] as const)),
);
export const IRREGULAR_PAST: ReadonlySet<string> = new Set(
  ["were", ...CONJUGATIONS.map(([, past = ""]) => past)].filter((past) => !/^(?:beaten|bitten|shown)$/.test(past)),
);
export const PARTICIPLES: ReadonlySet<string> = new Set([
  ...[...BASE_VERBS.keys()].filter((form) => /(?:n|ne|um|un[gk])$/.test(form)),
  ...wordSet("come become run read put set cut hit hurt"),
]);

/** Whether a lower-case word has the form of a past tense. */
export const isPastForm = (word: string): boolean =>
  IRREGULAR_PAST.has(word) || /^[a-z]+[a-df-z]ed$|agreed$/.test(word);

/** From Sunday, as `Date` counts them. */
export const WEEKDAYS = [...wordSet("sunday monday tuesday wednesday thursday friday saturday")];
export const MONTHS = [
  ...wordSet("january february march april may june july august september october november december"),
];
/** Zero to twelve, each at its index. */
export const NUMBER_WORDS = [...wordSet("zero one two three four five six seven eight nine ten eleven twelve")];

/** Sources of patterns. */
export const WEEKDAY = `(?:${WEEKDAYS.join("|")})`;
export const MONTH_NAME = `(?:${MONTHS.join("|")})`;
export const PERIOD = "(?:week(?:end)?|month|year|quarter|semester|sprint|spring|summer|autumn|fall|winter)";
/** What opens a subject in the first person, as typed. */
export const FIRST_PERSON = "(?:i|im|ive|we|my|our)";

/** Nouns that name nothing in particular, or a part of the conversation itself. */
export const VAGUE_NOUNS = inflected(`
  attitude blast event milestone news path photo pic picture reminder screenshot setback shot snag surge talent theme
  adventure aspect ingredient balance benefit challenge change difference energy experience impact life mix opportunity process vibe world
  advice answer anyone anything approach bit chance choice clue couple day deal detail doubt end error everyone
  everything example fact feeling few fun guess guy haha help idea info information issue kind lol lmao look lot luck
  matter mind mistake track attention break moment none nothing one opinion option other others part people place plan plenty point problem
  question reason recommendation request response rest result sense shit side situation someone something sort step stuff
  suggestion thing thought time tip ton topic trouble try type way while`);

export const COMPANIONS = inflected(`
  accountant aunt baby boss boyfriend brother cat child children client colleague cousin coworker dad daughter dentist doctor dog
  family father fiance fiancee friend girlfriend grandfather grandma grandmother grandpa grandparent husband kid kitten
  flatmate granddaughter grandson landlady landlord manager mom mother mum neighbor neighbour nephew niece parent partner puppy roommate sibling sister son
  spouse supervisor teacher toddler therapist uncle wife`);

/** "March" and "may" are verbs too. */
const MONTH =
  anyOf(`(?!march|may)${MONTH_NAME}, (?:in|on|of|since|until|by|last|next) (?:march|may), (?:march|may) \\d+,
  \\d\\w* (?:march|may)`);

/** A day or a longer period. Like all expressions in this file, it reads a clause's normalised words. */
export const DATE = pattern`\b(?:${WEEKDAY}|${MONTH}|yesterday|tomorrow|last night|(?:last|next|this|past) ${PERIOD}|
  (?:days?|weeks?|months?|years?) (?:ago|back)|in \w+ (?:days|weeks|months|years)|(?:19|20)\d\d|q[1-4]|
  the \d\d?(?:st|nd|rd|th))\b`;
const SHORT_MONTH = `(?:${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join("|")}|sept)`;
export const CALENDAR_DAY = pattern`\b(?:\d\d?(?:st|nd|rd|th)? (?:of )?${SHORT_MONTH}|${SHORT_MONTH} (?:the )?\d\d?)\b`;
export const TODAY = /\b(?:today|tonight|this (?:morning|afternoon|evening))\b/;
export const CLOCK_TIME = /\b(?:\d\d?:\d\d|\d\d? ?[ap]\.?m|noon|midnight)\b/;
export const ROUTINE = pattern`\b(?:${WEEKDAY}s|weekends|weekdays|mornings|evenings|nights|daily|nightly|weekly|monthly|
  yearly|annually|quarterly|hourly|usually|regularly|typically|normally|(?:every|each) (?:\w+ )?(?:${WEEKDAY}|${PERIOD}|
  day|morning|evening|night|hour|minute)s?|(?:times|once|twice|days|hours|(?:\d+|one|two|three|four|five) \w+) (?:a|per) (?:day|week|month|year))\b`;
export const TIME_NOUN = pattern`^(?:${WEEKDAY}|${PERIOD}|day|morning|afternoon|evening|night|today|tonight|yesterday|
  tomorrow|hour|minute|past|coming)s?$`;
