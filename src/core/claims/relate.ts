import { subjectWords } from "../../extractors/claims.js";
import { includesAll, keyOf, keysIn } from "../../extractors/text/words.js";
import type { LinkType } from "../../extractors/types.js";
import { bearing, type Comparable, weightiest } from "./compare.js";
import { type Claiming, readingOf } from "./reading.js";

const voiceOf = ({ role, speaker }: Claiming) => (role === "assistant" ? "\0assistant" : (speaker ?? ""));
const areTwoPeople = (a: Claiming, b: Claiming) =>
  a.speaker !== undefined && b.speaker !== undefined && voiceOf(a) !== voiceOf(b);

/**
 * Whether two memories are filed under different things, which their own words do not name: "Runs on port 8080" is
 * about whatever its title or document is about. What is said of a person holds wherever it is filed.
 */
function areFiledApart(a: Claiming, b: Claiming): boolean {
  const labels = [a, b].map(({ title, heading, source }) => [title, heading, source].filter(Boolean).join(" "));
  if (labels.includes("") || labels[0] === labels[1] || (readingOf(a).isPersonal && readingOf(b).isPersonal))
    return false;
  const said = new Set(keysIn(`${a.text} ${b.text}`));
  const [first = [], second = []] = labels.map((label) =>
    subjectWords(label)
      .map(keyOf)
      .filter((word) => !said.has(word)),
  );
  return !includesAll(first, second) && !includesAll(second, first);
}

/** Whether a change is dated well before the earlier statement was made: "I moved to Porto in 2009". */
const isOldNews = (later: Claiming, earlier: Claiming) =>
  Number(later.eventAt?.slice(0, 4)) < Number(earlier.at?.slice(0, 4)) - 1;

/** Another voice needs to report a change or a decision, or to be speaking of itself. Else the two just disagree. */
function hasTheSay(claim: Comparable, later: Claiming, earlier: Claiming): boolean {
  if (claim.changed) return !isOldNews(later, earlier);
  if (later.role === "assistant") return earlier.role === "assistant" || later.type === "decision";
  return !areTwoPeople(later, earlier) || claim.isOwn || later.type === "decision";
}

/**
 * Whether a memory would take something that still holds with it. Claims that share a word put one thing in several
 * ways, and fall together.
 */
function outlives(
  claims: readonly Comparable[],
  replaced: readonly Comparable[],
  restated: readonly Comparable[],
): boolean {
  const attributeOf = ({ topic }: Comparable) => topic.slice(topic.indexOf("|") + 1).split(" ");
  const wordsOf = (claim: Comparable) => [
    ...(claim.value.length > 0 ? claim.value : attributeOf(claim)),
    ...claim.context,
  ];
  const fallen = new Set(replaced.flatMap(wordsOf));
  let standing = claims.filter(
    (claim) => !replaced.includes(claim) && !restated.includes(claim) && !(claim.denied && claim.changed),
  );
  for (let count = -1; count !== standing.length; ) {
    count = standing.length;
    standing = standing.filter((claim) => {
      // The items of a list have one topic and one context, and each stands alone.
      const isSibling = replaced.some((other) => other.many && other.topic === claim.topic);
      if (isSibling || ![...wordsOf(claim), ...attributeOf(claim)].some((word) => fallen.has(word))) return true;
      for (const word of wordsOf(claim)) fallen.add(word);
      return false;
    });
  }
  return standing.length > 0;
}

/** Whether an ending names something that the earlier memory tells of. */
function mayEnd({ anyAttribute, value }: Comparable, later: Claiming, earlier: Claiming): boolean {
  if (!anyAttribute || value.length === 0 || (areTwoPeople(later, earlier) && readingOf(earlier).isPersonal))
    return false;
  const { claims } = readingOf(earlier);
  // A denial of the thing agrees with its end. One about it, as in "Rex hates cats", does not.
  const agrees = ({ denied, changed, topic }: Comparable) =>
    denied && (changed || !includesAll(topic.slice(0, topic.indexOf("|")).split(" "), value));
  if (claims.length > 0 && claims.every(agrees)) return false;
  return includesAll([...keysIn(earlier.text), ...claims.flatMap((claim) => claim.value)], value);
}

function linkBetween(later: Claiming, earlier: Claiming): LinkType | undefined {
  const [news, known] = [readingOf(later).claims, readingOf(earlier).claims];
  // "I moved to Spain" ends every former home, and stands beside the town that is named next.
  const claims = known.filter(
    ({ anyValue, topic }) => !anyValue || !known.some((other) => other.topic === topic && !other.denied),
  );
  const links = claims.map((then) =>
    weightiest(
      news.map((now) => {
        const link = now.isOwn && then.isOwn && areTwoPeople(later, earlier) ? undefined : bearing(now, then);
        return link === "replaces" && !hasTheSay(now, later, earlier) ? "challenges" : link;
      }),
    ),
  );
  const link = weightiest(links);
  if (link !== "replaces") return news.some((now) => mayEnd(now, later, earlier)) ? "challenges" : link;
  const linkedBy = (...types: LinkType[]) => claims.filter((_, index) => types.some((type) => type === links[index]));
  return outlives(claims, linkedBy("replaces"), linkedBy("confirms", "enriches")) ? "challenges" : link;
}

/** How a later memory bears on an earlier one; undefined when both simply stand. */
export function relate(later: Claiming, earlier: Claiming): "duplicate" | LinkType | undefined {
  if (areFiledApart(later, earlier)) return undefined;
  const now = readingOf(later);
  if (now.wording !== readingOf(earlier).wording) return linkBetween(later, earlier);
  if (voiceOf(later) !== voiceOf(earlier)) {
    if (now.isPersonal) return undefined;
    if (areTwoPeople(later, earlier)) return linkBetween(later, earlier);
  }
  // "I ran 5 km today" is news on each day that it is said.
  const sameTime = !later.eventAt || !earlier.eventAt || later.eventAt === earlier.eventAt;
  return sameTime ? "duplicate" : linkBetween(later, earlier);
}
