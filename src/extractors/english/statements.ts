import type { LinkType, Statement } from "../types.js";
import { bearing, weightiest } from "./statements/bearing.js";
import { areNearDuplicates } from "./statements/duplicates.js";
import { isJobless, objectOf } from "./statements/endings.js";
import { areFiledApart, type Labels } from "./statements/labels.js";
import { type Assertion, type Reading, read } from "./statements/reading.js";

/** A statement with the times and labels that a stored memory has. */
export interface KnownStatement extends Statement, Labels {
  at?: string;
  eventAt?: string;
}

const LIGHT_VERB = /^(?:like|use|prefer|get|go|want|think|tri|look|make|plan|need|feel)$/;

/** A statement that adds to a lasting one or denies it starts alike, and one that ends it names its object. */
function subjectMatter(assertion: Assertion): (string | undefined)[] {
  const { terms, ending, episodic } = assertion;
  if (episodic || ending?.isAll) return [ending?.terms[0]];
  const object = objectOf(assertion);
  return [terms[LIGHT_VERB.test(terms[0] ?? "") ? 1 : 0], object[0], object.at(-1), ending?.terms[0]];
}

function assertionKeys(assertion: Assertion): string[] {
  const { subject, person, terms, claims, episodic } = assertion;
  const keys = [
    ...(isJobless(assertion) ? ["employer", "job"] : []),
    ...(episodic && person !== "other" ? [] : [`=${terms.join(" ")}`]),
    // A claim on the object of a verb is found by that verb, which is among the subject matter.
    ...claims.flatMap(({ attribute }) => (attribute.startsWith("object of") ? [] : attribute)),
    ...subjectMatter(assertion).flatMap((term) => (term ? `~${term}` : [])),
  ];
  return (person === "we" ? [subject, ""] : [subject]).flatMap((owner) => keys.map((key) => `${owner}|${key}`));
}

function keysOf(statement: Statement, { terms, assertions, isPersonal }: Reading): string[] {
  const owner = isPersonal ? (statement.speaker ?? "") : "";
  const [only] = assertions.length === 1 ? assertions : [];
  const keys = [
    // A key for the whole text finds a repeat however crowded the others are. A lone lasting clause has its own.
    ...(only && !only.episodic ? [] : [`${owner}|=${terms.join(" ") || statement.text}`]),
    // Near-duplicates differ in one place, so they start or end alike.
    ...(terms.length < 2 ? [] : [`${owner}|<${terms.slice(0, 2).join(" ")}`]),
    ...(terms.length < 5 ? [] : [`${owner}|>${terms.slice(-3).join(" ")}`]),
    ...assertions.flatMap(assertionKeys),
  ];
  return [...new Set(keys)];
}

/** Keys of which two statements that `relate` would link share one. Each costs an index entry and a query. */
export function topicKeys(statement: Statement): readonly string[] {
  const reading = read(statement);
  reading.keys ??= keysOf(statement, reading);
  return reading.keys;
}

/** Whether a statement is written as "key: value". */
export const isPair = (statement: Statement): boolean => read(statement).assertions[0]?.isPair ?? false;

const voiceOf = ({ role, speaker }: Statement) => (role === "assistant" ? "\0assistant" : (speaker ?? ""));
const isFirstPerson = ({ person }: Assertion) => person !== "other";
const areTwoPeople = (a: Statement, b: Statement) =>
  a.role !== "assistant" && b.role !== "assistant" && voiceOf(a) !== voiceOf(b);

function haveSameSubject(now: Assertion, then: Assertion, twoPeople: boolean): boolean {
  if (now.person === "we" && then.person === "we" && now.subject !== then.subject) {
    return (now.decided || then.decided) && ![...now.claims, ...then.claims].some(({ personal }) => personal);
  }
  return now.subject === then.subject && !(twoPeople && isFirstPerson(now) && isFirstPerson(then));
}

/** Whether a change is dated well before the earlier statement was made: "I moved to Porto in 2009". */
const isOldNews = (later: KnownStatement, earlier: KnownStatement) =>
  Number(later.eventAt?.slice(0, 4)) < Number(earlier.at?.slice(0, 4)) - 1 && !/\b(?:since|now)\b/i.test(later.text);

/** Whether a clause says something that lasts, and that would be lost with its statement. */
const stands = ({ episodic, tentative, negated, changed, terms, predicate }: Assertion) =>
  !episodic &&
  !tentative &&
  !(negated && changed) &&
  terms.length > 0 &&
  !/\b(?:it|there|here|them|that|happy|glad|excited)\b/i.test(predicate);

function linkBetween(later: KnownStatement, earlier: KnownStatement): LinkType | undefined {
  const twoPeople = areTwoPeople(later, earlier);
  const { assertions } = read(earlier);
  const links = assertions.map((then) =>
    weightiest(
      read(later).assertions.map((now) => {
        const link = haveSameSubject(now, then, twoPeople) ? bearing(now, then) : undefined;
        if (link !== "replaces") return link;
        if (now.changed && now.claims.some(({ personal }) => personal) && isOldNews(later, earlier))
          return "challenges";
        // Another voice needs to report a change, or to be speaking of itself. Else the two just disagree.
        const isOtherVoice =
          later.role === "assistant"
            ? earlier.role !== "assistant"
            : twoPeople && later.speaker !== undefined && earlier.speaker !== undefined;
        const hasTheSay = now.changed || now.decided || (later.role !== "assistant" && isFirstPerson(now));
        return isOtherVoice && !hasTheSay ? "challenges" : link;
      }),
    ),
  );
  const link = weightiest(links);
  const leavesSome = assertions.some((then, index) => links[index] === undefined && stands(then));
  return link === "replaces" && leavesSome ? "challenges" : link;
}

/** How a later statement bears on an earlier one; undefined when both simply stand. */
export function relate(later: KnownStatement, earlier: KnownStatement): "duplicate" | LinkType | undefined {
  if (areFiledApart(later, earlier)) return undefined;
  const [now, then] = [read(later), read(earlier)];
  const sameWords = later.text === earlier.text || areNearDuplicates(now.words, then.words);
  if (!sameWords) return linkBetween(later, earlier);
  if (voiceOf(later) !== voiceOf(earlier)) {
    if (now.isPersonal) return undefined;
    if (areTwoPeople(later, earlier) && later.speaker && earlier.speaker) return linkBetween(later, earlier);
  }
  // "I ran 5 km today" is news on each day that it is said.
  const sameTime = !later.eventAt || !earlier.eventAt || later.eventAt === earlier.eventAt;
  return sameTime ? "duplicate" : linkBetween(later, earlier);
}
