import type { Claim } from "../../types.js";
import { placeOf } from "../lexicon/places.js";
import { COMPANIONS } from "../lexicon.js";
import { pattern } from "../patterns.js";
import { FORMER, LESS_PREFERRED } from "./choices.js";
import type { Frame, Party } from "./frame.js";
import { PET } from "./roles.js";
import { contentOf, firstPhrase, isNamed, plain } from "./wording.js";

const PRACTISED = "use drink eat take play do go";
const OWNED = "have car drive ride use *";
const BELONGS = "employer school be play";

/**
 * What someone did with a thing, and the attributes of which it is then no longer a value. "*" also puts the ending
 * beside any other memory that names the thing.
 */
const ENDINGS: [RegExp, string][] = [
  [/^(?:sell|get rid of|give away|return|scrap|write off|total|rehome|trade(?: in)?) (.+)/, OWNED],
  [
    /^leave (?!.* (?:early|late|at \d|today|this (?:morning|evening)|for (?:lunch|an? )|(?:hour|minute)s? ago))(.+)/,
    BELONGS,
  ],
  [/^(?:drop out of|graduate from) (.+)/, `${BELONGS} study *`],
  [
    /^(?:stop|come off|be off|be taken off) (?!to |.* to |sick|work|today|on |until|for )(.+)/,
    "take drink eat play do be *",
  ],
  [/^(?:drop(?! my )|(?:move|migrate|switch) (?:off(?: of)?|away from)) (.+)/, "use take learn"],
  [/^quit (?!.* to )(.+)/, `${PRACTISED} ${BELONGS} *`],
  [/^(?:give up|ditch|cut out|uninstall|abandon) (?:on )?(.+)/, `${PRACTISED} learn *`],
  [/^(?:cancel|call off|pull out of|withdraw from|back out of) (.+)/, "plan have use subscribe *"],
  [/^(?:break up with|split(?: up)? (?:with|from)|divorce|dump) (.+)/, "partner boyfriend girlfriend wife husband *"],
];
const CALLED_OFF = /^(?:(?:be|get) (?:been )?(?:off|cancell?ed|called off|scrapped)|fall through|happen)$/;
const GONE =
  /^(?:be|get) (?:been |all )?(?:sold|stolen|nicked|written off|totall?ed)(?:$| (?:last|on|yesterday|this)\b)/;
const DIED = /^(?:die|pass away|(?:have to )?(?:be|get) put (?:down|to sleep))\b/;
/** Words around the name of what was planned or paid for. */
const WRAPPING = /^(?:trip|holiday|vacation|flights?|tickets?|plans?|subscription|membership|account|going)$/i;
const GROUP =
  /^(?:the|my|our) (?:.* )?(?:company|firm|start-?up|agency|team|band|choir|orchestra|committee|society|club|board|army|navy)$/;
const PLANNED = pattern`^(?:go|fly|travel|head|drive|move|visit|plan|book|be off|be booked) (?:(?:an?|my|our|the) )?
  (?:(?:trip|holiday|vacation|flights?|tickets?|back|over|up|down) )?(?:(?:to|for|in) )?(.+)`;

/** What a phrase names, without "my old" before a name and "trip to" around it. */
function thingIn(words: string): string {
  const [phrase] = firstPhrase(words.replace(/^(?:(?:my|our|the) )?(?:trip|holiday|vacation|flights?) to /, ""));
  const said = contentOf(phrase.replace(/\bold (?=\S+)/, (old, at) => (isNamed(phrase.slice(at + 4)) ? "" : old)));
  const named = said.filter((word) => !WRAPPING.test(word));
  return (named.length > 0 ? named : said).join(" ");
}

const denials = (attributes: string, value: string, subject?: string, context?: string): Claim[] =>
  attributes.split(" ").map((attribute) => ({
    ...(subject && { subject }),
    attribute,
    value,
    ...(context && { context }),
    denied: true,
    changed: true,
  }));

/** "I sold the Honda", "Lisbon is off": a clause that says only that something is over. */
export function endingOf(
  { subject, predicate, time, denied, changed, decided, ongoing }: Frame,
  { name, noun, owner, person }: Party,
): Claim[] {
  const holder = person === "own" ? owner : undefined;
  if (noun && CALLED_OFF.test(predicate) && denied === (predicate === "happen")) {
    return [...denials("day figure", "*", name), ...denials("plan *", thingIn(noun), holder)];
  }
  if (denied && changed && predicate === "work") return denials("employer job", "*", name);
  if (denied) {
    const plan = (ongoing || time === "future") && PLANNED.exec(predicate)?.[1];
    return plan && !/\b(?:today|tonight|tomorrow)\b/.test(plan) ? denials("plan", thingIn(plan), name) : [];
  }
  if (noun && GONE.test(predicate)) return denials(OWNED, thingIn(noun), holder);
  if (noun && time === "past" && DIED.test(predicate)) {
    // Phones die too.
    const [last = noun] = contentOf(noun).slice(-1);
    if (noun.includes("'s") || !(COMPANIONS.has(last) || isNamed(last) || PET.test(last))) return [];
    return denials(/^(?:my|our) \w+$/i.test(subject) ? "have *" : "*", last, holder);
  }
  if (noun && predicate === "leave home") return denials("household flatmate roommate", plain(noun), holder);
  if (predicate === "leave home") return denials("household", "*", name);
  if (predicate === "get divorced") return denials("partner", "*", name).map((claim) => ({ ...claim, unsure: true }));
  if (time !== "past" && !decided && !predicate.startsWith("be off")) return [];
  if (predicate === "break up" || predicate === "split up") return denials("partner boyfriend girlfriend", "*", name);
  for (const [source, attributes] of ENDINGS) {
    const words = source.exec(predicate)?.[1];
    const value = words && thingIn(words);
    if (!value || /'s\b/.test(value)) continue;
    // One leaves a room and one's keys too.
    if (attributes === BELONGS && !isNamed(words) && !GROUP.test(firstPhrase(words)[0])) return [];
    // One may leave a town for a day.
    if (attributes === BELONGS && placeOf(value))
      return denials("home", value, name).map((claim) =>
        / for \S+$/.test(words) ? claim : { ...claim, unsure: true },
      );
    const isAny = /^(?:car|partner|boyfriend|girlfriend)$/.test(value);
    // "I left Sam at school" ends nothing about Sam.
    const isLeft =
      attributes === BELONGS && !/^ (?:at|in|on|with|by|near|to) (?!\d|\w+day)/.test(firstPhrase(words)[1]);
    return [
      ...denials(isLeft ? `${attributes} *` : attributes, value, name),
      ...(isAny ? denials(value === "car" ? value : "partner", "*", name) : []),
    ];
  }
  return [];
}

/** "We switched from Jest", "tea instead of coffee": what a clause gives up for what it takes up. */
export function formerOf({ predicate, instead, decided, denied }: Frame, { name, noun, owner }: Party): Claim[] {
  const left = /^(?:settle|live) in .* from (.+)/.exec(predicate)?.[1];
  if (left && !denied) return denials("home", thingIn(left), name);
  const prefers = predicate.startsWith("prefer");
  if (denied || !(prefers || instead || decided)) return [];
  const [chosen = "", former] = predicate.split(prefers ? LESS_PREFERRED : FORMER);
  const value = former && thingIn(former);
  const purpose = plain((/ for (.+)/.exec(chosen) ?? / for (.+)/.exec(former ?? ""))?.[1]);
  const verb = predicate.split(" ", 1)[0] ?? "";
  return value ? denials(verb === "use" ? "use take drink have car" : verb, value, noun ? name : owner, purpose) : [];
}

/** "We're going to Lisbon on 3 April". */
export function planOf({ predicate, time, ongoing, denied }: Frame, { name }: Party): Claim[] {
  const isAhead = time === "future" || ongoing || /^(?:book|be booked|be off to) /.test(predicate);
  const place = /^take .+? to (\S+)/.exec(predicate)?.[1] ?? "";
  const value = thingIn((isAhead && !denied && (PLANNED.exec(predicate)?.[1] ?? (isNamed(place) && place))) || "");
  return value ? [{ ...(name && { subject: name }), attribute: "plan", value, many: true }] : [];
}
