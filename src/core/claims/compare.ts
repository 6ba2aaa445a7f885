import { includesAll, keysIn } from "../../extractors/text/words.js";
import type { Claim, LinkType } from "../../extractors/types.js";

/** A claim with its subject filled in, and its words as they are compared. */
export interface Comparable extends Pick<Claim, "denied" | "many" | "changed" | "unsure"> {
  /** The subject and the attribute. Only claims with the same topic are compared. */
  topic: string;
  value: string[];
  context: string[];
  /** A denial of every value. */
  anyValue: boolean;
  /** A denial that may bear on anything that names its value. */
  anyAttribute: boolean;
  /** It is about the speaker. */
  isOwn: boolean;
}

export function comparable({ subject, attribute, value, context, ...flags }: Claim, speaker?: string): Comparable {
  const words = (text?: string) => keysIn(text).join(" ");
  return {
    topic: `${words(subject ?? speaker)}|${words(attribute.replaceAll("_", " ")) || attribute}`,
    value: keysIn(value),
    context: keysIn(context),
    anyValue: value === "*",
    anyAttribute: attribute === "*",
    isOwn: subject === undefined,
    ...flags,
  };
}

const BY_WEIGHT: LinkType[] = ["replaces", "challenges", "enriches", "confirms"];

export const weightiest = (links: readonly (LinkType | undefined)[]): LinkType | undefined =>
  BY_WEIGHT.find((type) => links.includes(type));

const DOSE = /^[\d.]*(?:mg|mcg|ml|iu)$/;

const areSame = (a: string[], b: string[]) => includesAll(a, b) && includesAll(b, a);
const startsWith = (whole: string[], part: string[]) => part.every((word, index) => whole[index] === word);
const abbreviates = ([short, ...more]: string[], long: string[]) =>
  more.length === 0 && long.length > 1 && short === long.map((word) => word[0]).join("");

/** Whether a denial covers an affirmation: surely, possibly, or not at all. */
function coverage(denial: Comparable, claim: Comparable, isLater: boolean): "sure" | "possible" | undefined {
  if (!includesAll(claim.context, denial.context)) return undefined;
  const isWhole = denial.context.length === 0 || areSame(denial.context, claim.context);
  if (!isLater && !areSame(denial.context, claim.context) && !claim.changed && !denial.anyValue) return undefined;
  if (denial.anyValue || areSame(denial.value, claim.value)) return isWhole ? "sure" : "possible";
  if (!isLater || !denial.changed) return undefined;
  // Where there is one value, a part of its name is enough: "the Honda" is the Honda Civic.
  const isPart = includesAll(claim.value, denial.value);
  if (!claim.many) return isPart || includesAll(denial.value, claim.value) ? "sure" : undefined;
  if (!isPart) return undefined;
  // Giving up coffee ends black coffee, but maybe not coffee cake. Selling a bike leaves two of three.
  const isKindOf =
    claim.value.findLast((word, index) => !DOSE.test(`${word}${claim.value[index + 1] ?? ""}`) && !DOSE.test(word)) ===
      denial.value.at(-1) && !/^\d\d?$/.test(claim.value[0] ?? "");
  return isKindOf && isWhole ? "sure" : "possible";
}

function rivalry(now: Comparable, then: Comparable): LinkType | undefined {
  const sameContext = areSame(now.context, then.context);
  const [wider, narrower] = [includesAll(now.value, then.value), includesAll(then.value, now.value)];
  // "York" is not "New York", and a promotion makes a senior engineer of an engineer.
  const isRenamed =
    now.changed && !now.many && !startsWith(now.value, then.value) && !startsWith(then.value, now.value);
  if ((wider && narrower) || ((wider || narrower) && !isRenamed)) {
    if (!includesAll(now.context, then.context) || (now.many && (!wider || (then.value.length === 0 && !narrower))))
      return undefined;
    return (wider && !narrower) || !sameContext ? "enriches" : "confirms";
  }
  if (now.many || abbreviates(now.value, then.value) || abbreviates(then.value, now.value)) return undefined;
  if (!now.changed)
    return !sameContext || then.many ? undefined : now.unsure || then.unsure ? "challenges" : "replaces";
  if (!sameContext && now.context.length > 0) return undefined;
  return now.unsure || (!sameContext && then.many) ? "challenges" : "replaces";
}

/** How a later claim bears on an earlier one. */
export function bearing(now: Comparable, then: Comparable): LinkType | undefined {
  if (now.topic !== then.topic || now.anyAttribute) return undefined;
  if (!now.denied && !then.denied) return rivalry(now, then);
  if (now.denied && then.denied)
    return areSame(now.value, then.value) && !now.anyValue && areSame(now.context, then.context)
      ? "confirms"
      : undefined;
  const covered = now.denied ? coverage(now, then, true) : coverage(then, now, false);
  if (!covered) return undefined;
  return covered === "sure" && !now.unsure && (now.changed || now.denied || !then.unsure) ? "replaces" : "challenges";
}
