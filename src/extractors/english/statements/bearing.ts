import type { LinkType } from "../../types.js";
import type { Claim, Strength } from "./claim.js";
import { isEndedBy, isJobless } from "./endings.js";
import { overlapOfPlaces } from "./places.js";
import type { Assertion } from "./reading.js";
import { includesAll, startsWithAll, termsIn } from "./wording.js";

const STRENGTHS: Strength[] = ["single", "likely", "loose", "open"];

/** "My friend" may be another one each time, and "my sister" sometimes is. */
const ANY_ONE =
  /^(?:friend|colleague|co-?worker|cousin|neighbou?r|client|customer|student|classmate|teammate|aunt|uncle|niece|nephew)$/i;
const ONE_OF_FEW = /^(?:sister|brother|son|daughter|kid|child|dog|cat|roommate|grand\w+)$/i;

function strengthOf(claim: Claim, { added, noun }: Assertion): Strength {
  if (ANY_ONE.test(noun)) return "open";
  if (claim.strength === "open") return "open";
  if (added) return "loose";
  return claim.strength === "single" && ONE_OF_FEW.test(noun) ? "likely" : claim.strength;
}

const abbreviates = ([short, ...more]: string[], long: string[]) =>
  more.length === 0 && long.length > 1 && short === long.map((term) => term[0]).join("");

/** Whether two values that are worded differently are true together: "SF" and "San Francisco", a city and its district. */
function overlapOf({ attribute, value, grain, personal }: Claim, then: Claim): "sure" | "possible" | undefined {
  if (personal && (abbreviates(value, then.value) || abbreviates(then.value, value))) return "sure";
  if (attribute === "home" && grain === then.grain) return overlapOfPlaces(value, then.value);
  // A backend engineer may well be a Python engineer.
  return attribute === "job" && value.at(-1) === then.value.at(-1) ? "possible" : undefined;
}

function compareClaims(now: Claim, later: Assertion, then: Claim, earlier: Assertion): LinkType | undefined {
  if (now.attribute !== then.attribute || (now.kind && then.kind && now.kind !== then.kind)) return undefined;
  const sameLimit = (now.limit ?? "") === (then.limit ?? "");
  const [wider, narrower] = [includesAll(now.value, then.value), includesAll(then.value, now.value)];
  if (later.negated || earlier.negated) return undefined;
  const [strength, formerStrength] = [strengthOf(now, later), strengthOf(then, earlier)];
  // "York" is not "New York", and a promotion makes a senior engineer of an engineer.
  const isRenamed = later.changed && !startsWithAll(now.value, then.value) && !startsWithAll(then.value, now.value);
  if ((wider && narrower) || ((wider || narrower) && !isRenamed)) {
    if (!sameLimit || strength === "open") return undefined;
    return wider && !narrower ? "enriches" : "confirms";
  }
  const overlap = overlapOf(now, then);
  if (later.added || overlap === "sure") return undefined;

  const weakest = STRENGTHS[Math.max(STRENGTHS.indexOf(strength), STRENGTHS.indexOf(formerStrength))];
  if (weakest === "open") return later.instead && !later.ending && sameLimit ? "replaces" : undefined;
  // What a switch names as its starting point is all that it ends.
  if (later.ending && later.instead && weakest !== "single") return undefined;
  // To prefer one thing over a second says nothing of a third.
  if (later.ending && later.terms[0] === "prefer" && !later.changed && !includesAll(later.terms, then.value))
    return undefined;
  if (!sameLimit) {
    const movesRule = now.grain === "number" && later.changed;
    return movesRule || (!now.limit && (later.instead || (later.changed && weakest === "single")))
      ? "replaces"
      : undefined;
  }
  if (later.changed) return "replaces";
  if (now.grain !== then.grain) return undefined;
  if (overlap && weakest === "single") return "challenges";
  if (weakest === "single" || (later.decided && strength === "single")) return "replaces";
  return weakest === "likely" ? "challenges" : undefined;
}

/** Whether a denial covers all that the other clause affirms: "I don't drink coffee" and "I drink coffee at work". */
function denies(denial: Assertion, other: Assertion): boolean {
  const denied = denial.terms;
  if (denial.episodic !== other.episodic || denied.length === 0) return false;
  const isSame = (claim: Claim) =>
    other.claims.some(({ attribute, value }) => attribute === claim.attribute && includesAll(value, claim.value));
  if (denial.claims.some((claim) => claim.personal && isSame(claim))) return true;
  if (isJobless(denial)) return other.claims.some(({ attribute }) => /^(?:employer|job)$/.test(attribute));
  // "I'm not working" is mostly about this moment.
  if (!denial.changed && /^\w+ing$/.test(denial.predicate)) return false;
  if (denied.length === other.terms.length) return startsWithAll(other.terms, denied);
  if (
    denial.episodic ||
    denied[0] !== other.terms[0] ||
    /^(?:have|has)\b/.test(denial.predicate) !== /^(?:have|has)\b/.test(other.predicate)
  )
    return false;
  // The denied words must end a phrase of the other: disliking chocolate says nothing of chocolate cake.
  const phrases = other.predicate.split(
    /,| (?=(?:and|or|at|in|on|for|with|every|each|when|named|called|daily|twice|once|a lot(?! of)|regularly|\d+ times)\b)/i,
  );
  const closes = phrases.some((phrase) => termsIn(phrase).at(-1) === denied.at(-1));
  return startsWithAll(other.terms, denied) ? closes : denial.changed && closes && includesAll(other.terms, denied);
}

const listsSeveral = ({ predicate, ending }: Assertion) =>
  !ending && /^[^,]{0,60}?(?<!\b(?:with|between) .{0,40}) (?:and|or) |, \w+,/.test(predicate);

function contradiction(later: Assertion, earlier: Assertion): LinkType | undefined {
  if (later.tentative || earlier.tentative) return undefined;
  if (later.ending && isEndedBy(earlier, later.ending)) {
    const [purpose, formerPurpose] = [later, earlier].map(
      ({ predicate }) => / for (.+?)(?: from .*)?$/.exec(predicate)?.[1],
    );
    const isElsewhere =
      later.instead && purpose && formerPurpose && !includesAll(termsIn(purpose), termsIn(formerPurpose));
    if (!isElsewhere) return listsSeveral(earlier) ? "challenges" : "replaces";
  }
  const resumes = earlier.ending?.isAll && (later.changed || later.decided) && isEndedBy(later, earlier.ending);
  if (resumes) return "replaces";
  if (later.negated === earlier.negated) return undefined;
  if (!(later.negated ? denies(later, earlier) : denies(earlier, later))) return undefined;
  // "I didn't run" and "I ran" may tell of different days.
  if (later.episodic && later.person !== "other") return undefined;
  if (later.negated && listsSeveral(earlier) && later.terms.length < earlier.terms.length) return "challenges";
  // People have the last word on themselves. Of the world, a bare denial may be the mistake.
  return later.changed || later.decided || earlier.pending || later.person !== "other" ? "replaces" : "challenges";
}

const BY_WEIGHT: LinkType[] = ["replaces", "challenges", "enriches", "confirms"];

export const weightiest = (links: readonly (LinkType | undefined)[]): LinkType | undefined =>
  BY_WEIGHT.find((type) => links.includes(type));

/** How one clause bears on an earlier clause with the same subject. */
export function bearing(later: Assertion, earlier: Assertion): LinkType | undefined {
  const byClaims = later.claims.flatMap((now) =>
    earlier.claims.map((then) => compareClaims(now, later, then, earlier)),
  );
  const found = weightiest([contradiction(later, earlier), ...byClaims]);
  if (found === "replaces" || found === "challenges") return found;
  const isAlike =
    later.negated === earlier.negated && later.episodic === earlier.episodic && later.tentative === earlier.tentative;
  if (!isAlike || earlier.terms.length === 0) return undefined;
  const keepsAll =
    earlier.terms.length > 1
      ? includesAll(later.terms, earlier.terms)
      : later.terms[0] === earlier.terms[0] && /^(?:am|is|are|have|has)\b/.test(earlier.predicate);
  if (
    (found || (keepsAll && later.terms[0] === earlier.terms[0])) &&
    later.terms.length > earlier.terms.length + Number(Boolean(found) && !keepsAll)
  )
    return "enriches";
  return found ?? (!later.episodic && later.terms.join() === earlier.terms.join() ? "confirms" : undefined);
}
