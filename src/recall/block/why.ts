import { FEATURES } from "../features/index.js";
import type { Item } from "../item.js";

const MAX_REASONS = 3;
/** A signal that adds less than this is named only if there is no other. */
const SLIGHT = 0.2;
/** Nearly every entry has these, so they explain nothing. */
const UNREMARKABLE = new Set(["userVoice", "statement", "thread", "window", "recency"]);

/** The signals that are given outside the ranker. */
const OTHER_SIGNALS: Record<string, string> = {
  successor: "replaced a fact that matches",
  rival: "disputes a fact that matches",
  resume: "belongs to the last open matter",
  mention: "names a path or identifier of the tool call",
  need: "is the kind of fact that such a request needs",
  sharedWord: "shares a telling word with the prompt",
  namedPerson: "is about someone whom the prompt names",
  threadWords: "was said in a conversation that matches",
  turnNeed: "was said in a turn on this matter",
  needBefore: "follows a turn on this matter",
  wordsAround: "was said beside words of the prompt",
  answerType: "gives the kind of value that is asked for",
  constraint: "limits what is safe or wanted",
};

const OTHER_NAMES = new Set(Object.keys(OTHER_SIGNALS));

/** What each signal says of an entry. */
export const WHY = new Map([
  ...FEATURES.map(({ name, why }) => [name, why] as const),
  ...Object.entries(OTHER_SIGNALS),
]);

/** Why an item was found, as a sentence that holds no stored text and no prompt. */
export function whyOf({ signals = {}, section }: Item): string | undefined {
  if (section) return `It belongs under "${section.heading}".`;
  const ranked: { why: string; strength: number }[] = [];
  for (const name in signals) {
    const [why, part = 0] = [WHY.get(name), signals[name]];
    if (why === undefined || part <= 0) continue;
    const isTelling = OTHER_NAMES.has(name) && part >= SLIGHT;
    ranked.push({ why, strength: UNREMARKABLE.has(name) ? part / 100 : part + Number(isTelling) * 100 });
  }
  const reasons = ranked
    .sort((a, b) => b.strength - a.strength)
    .filter(({ strength }, place) => place === 0 || strength >= SLIGHT)
    .slice(0, MAX_REASONS)
    .map(({ why }) => why);
  const last = reasons.pop();
  return last && `It ${[reasons.join(", "), last].filter(Boolean).join(" and ")}.`;
}
