import { pattern } from "../patterns.js";
import { FORMER, LESS_PREFERRED } from "./choices.js";
import { firstPhrase } from "./claim.js";
import type { Clause } from "./clauses.js";
import { includesAll, startsWithAll, termsIn } from "./wording.js";

/** Something that a clause says was given up, and the verbs of the statements that this ends. */
export interface Ending {
  terms: string[];
  ends: RegExp;
  /** The clause says nothing else, as it would if it named what took the thing's place. */
  isAll: boolean;
  /** It ends in a name, so its first words mean the same: a "Honda Civic" is a Honda, but a "guitar case" no guitar. */
  isNamed: boolean;
}

const USING = String.raw`us(?:es?|ing)|prefers?|driv\w+|drink\w*|eat\w*|tak\w+|play\w*|runs?|rides?|have|has|owns?|is|are|am on|subscribe|answer|reply|respond|write`;
const USES = pattern`^(?:${USING})\b`;
const USES_OR_WORKS = pattern`^(?:${USING}|work\w*|stud\w+)\b`;
const OWNS = /^(?:have|has|owns?|driv\w+|rides?|us(?:es?|ing))\b/i;
const PRACTISES = /^(?:drink\w*|eat\w*|tak\w+|play\w*|do(?:es)?|go(?:es)?)\b/i;
const USES_UNOWNED = pattern`^(?!(?:have|has|owns?) an? )(?:${USING})\b`;
const BELONGS = /^(?:work\w*|stud\w+|joined|plays? (?:in|for)|(?:am|is|are) (?:an?|in|on|at))\b/i;
const BELONGS_OR_LIVES = pattern`${BELONGS.source}|^(?:lives?|settle)\b`;

const ENDINGS: [RegExp, RegExp][] = [
  [/^(?:sold|got rid of|gave away|given away|returned|scrapped) (.+)/, OWNS],
  [/^left (\p{Lu}.* for \p{Lu}(?!.* for an? ).*)/u, BELONGS_OR_LIVES],
  [
    /^(?:left|dropped out of|graduated from) (?!.* (?:early|late|at \d|this (?:morning|evening)|for lunch|(?:hour|minute)s? ago))(\p{Lu}.*|the (?:.* )?(?:company|firm|start-?up|agency|team|band|club|board|army|navy|\p{Lu}\S*)\b.*)/u,
    BELONGS,
  ],
  [/^stopped (?!.* to )(.+)/, PRACTISES],
  [/^drop(?:ped)? (?!my )(.+)/, USES_UNOWNED],
  [/^quit (.+)/, USES_OR_WORKS],
  [/^(?:gave up|given up|ditch(?:ed)?|cancell?ed|cut out|uninstalled|abandoned) (.+)/, USES],
];

function ending(words: string | undefined, ends: RegExp, isAll: boolean): Ending | undefined {
  const phrase = firstPhrase(words ?? "")[0].replace(/ (?:subscription|membership|account)$/, "");
  const isNamed = /[\p{Lu}\d]\S*$/u.test(phrase);
  // "My old Honda" is the Honda, but "my old car" may be the one before it.
  const terms = termsIn(phrase).filter((term) => term !== "use" && !(isNamed && term === "old"));
  return terms.length > 0 ? { terms, ends, isAll, isNamed } : undefined;
}

/** "I sold the Honda", "we switched from Jest", "tea instead of coffee". */
export function endingOf({ predicate, instead, decided, changed, terms }: Clause): Ending | undefined {
  const done = predicate.replace(/^(?:have|has) /, "");
  for (const [source, ends] of ENDINGS) {
    const words = source.exec(done)?.[1];
    if (words) return ending(words, ends, true);
  }
  if (terms[0] === "prefer") return ending(predicate.split(LESS_PREFERRED)[1], /^prefer/, false);
  const contrasts = instead || decided || (changed && predicate.includes(", not "));
  return contrasts ? ending(predicate.split(FORMER)[1], USES, false) : undefined;
}

export const isJobless = ({ negated, changed, predicate }: Clause): boolean =>
  negated && changed && /^work(?:s|ing)?$/.test(predicate);

const BEFORE_OBJECT =
  /^(?:(?:am|is) an? [\w ]{1,30}? (?=at )|\S+ (?:as an? [\w ]{1,30}? (?=at ))?)(?:(?:at|for|in|on|to) )?/i;

/** What a clause has, uses or belongs to: the noun phrase after its verb. */
export const objectOf = ({ predicate }: Clause): string[] =>
  termsIn(firstPhrase(predicate.replace(BEFORE_OBJECT, ""))[0]);

export function isEndedBy(clause: Clause, { terms, ends, isAll, isNamed }: Ending): boolean {
  if (clause.negated || clause.episodic || !ends.test(clause.predicate)) return false;
  const object = objectOf(clause);
  // Selling one of three bikes leaves two.
  if (object.length === 0 || (ends === OWNS && /^\d+$/.test(object[0] ?? ""))) return false;
  return includesAll(object, terms) || ((isNamed || !isAll) && startsWithAll(terms, object));
}
