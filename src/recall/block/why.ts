import { FEATURES } from "../features/index.js";
import type { Item } from "../item.js";

const MAX_REASONS = 3;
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
    ranked.push({ why, strength: OTHER_NAMES.has(name) ? 100 : UNREMARKABLE.has(name) ? part / 100 : part });
  }
  const reasons = ranked
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MAX_REASONS)
    .map(({ why }) => why);
  const last = reasons.pop();
  return last && `It ${[reasons.join(", "), last].filter(Boolean).join(" and ")}.`;
}
