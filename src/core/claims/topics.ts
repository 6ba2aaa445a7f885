import type { Comparable } from "./compare.js";
import { type Claiming, readingOf } from "./reading.js";

/** The topic of the endings that bear on whatever has this word. */
export const endingTopic = (word: string): string => `*|${word}`;

/**
 * Where a claim is filed, and where the claims that it may bear on are. The many values of one attribute are filed
 * apart, so that "I quit chess" finds "I play chess" behind fifty other games.
 */
function topicsOfClaim(claim: Comparable): { filed: string[]; sought: string[] } {
  const { topic, value, many, denied, changed, anyValue, anyAttribute } = claim;
  if (anyAttribute) return { filed: value.slice(0, 1).map(endingTopic), sought: [] };
  const all = `${topic}|*`;
  if (anyValue) return { filed: [topic], sought: [topic, all] };
  const byValue = [value[0] ?? "", value.at(-1) ?? ""].map((word) => `${topic}|${word}`);
  const endsAll = changed && (denied ? value.length === 0 : !many);
  return {
    filed: denied ? byValue : many ? [all, ...byValue] : [topic],
    sought: [topic, ...byValue, ...(endsAll ? [all] : [])],
  };
}

function topics(memory: Claiming, side: "filed" | "sought"): string[] {
  const { claims, wording, isPersonal } = readingOf(memory);
  const repeats = `${isPersonal ? (memory.speaker ?? "") : ""}=${wording}`;
  return [...new Set([repeats, ...claims.flatMap((claim) => topicsOfClaim(claim)[side])])];
}

/** What a memory is filed under. Each costs an index entry. */
export const topicKeys = (memory: Claiming): string[] => topics(memory, "filed");

/** Where the memories are that say the same as this one, or that its claims bear on. Each costs a query. */
export const soughtTopics = (memory: Claiming): string[] => topics(memory, "sought");
