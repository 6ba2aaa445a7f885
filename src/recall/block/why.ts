import { FEATURES } from "../features/index.js";
import type { Item } from "../item.js";

const MAX_REASONS = 3;
/** Nearly every entry has these, so they explain nothing. */
const UNREMARKABLE = ["userVoice", "statement", "thread", "window", "recency"];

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

/** What each signal says of an entry. */
export const WHY = new Map([
  ...FEATURES.map(({ name, why }) => [name, why] as const),
  ...Object.entries(OTHER_SIGNALS),
]);

/** Why an item was found, as a sentence that holds no stored text and no prompt. */
export function whyOf({ signals = {}, section }: Item): string | undefined {
  if (section) return `It belongs under "${section.heading}".`;
  const strengthOf = ([name, part]: [string, number]): number =>
    name in OTHER_SIGNALS ? 100 : UNREMARKABLE.includes(name) ? part / 100 : part;
  const reasons = Object.entries(signals)
    .filter(([name, part]) => part > 0 && WHY.has(name))
    .sort((a, b) => strengthOf(b) - strengthOf(a))
    .slice(0, MAX_REASONS)
    .map(([name]) => WHY.get(name));
  const last = reasons.pop();
  return last && `It ${[reasons.join(", "), last].filter(Boolean).join(" and ")}.`;
}
