import { runExtractors } from "../../src/extractors/facts.js";
import { termsOf } from "../../src/extractors/text/terms.js";
import type { Person } from "../support/examples.js";

/** A note keeps a fact if it has this share of the fact's terms. */
const KEPT = 0.8;

const share = (hits: readonly boolean[]): number => hits.filter(Boolean).length / hits.length;

/** How the whole extractor does on labelled conversations, turn by turn and with the turns before. */
export function evaluate(people: readonly Person[], onMiss: (kind: string, text: string) => void = () => {}) {
  const results = { kept: [], vital: [], precise: [], pretence: [] } as Record<string, boolean[]>;
  const note = (kind: string, isRight: boolean, text: string) => {
    results[kind].push(isRight);
    if (!isRight) onMiss(kind, text);
  };
  for (const turns of people.flatMap(({ conversations }) => conversations)) {
    for (const [index, { role, text, labels, isPretence }] of turns.entries()) {
      if (role !== "user") continue;
      const previous = turns.slice(0, index).map((turn) => ({ role: turn.role, text: turn.text }));
      const context = { role, at: new Date("2025-03-10T12:00:00Z"), timeZone: "UTC", previous };
      const facts = runExtractors(text, context, { onError: (error) => console.error(error) });
      if (isPretence) note("pretence", facts.length === 0, text);
      for (const { start, end, weight } of labels) {
        const terms = termsOf(text.slice(start, end));
        const isKept = facts.some((fact) => {
          const held = termsOf(`${fact.text} ${fact.quote}`);
          return terms.filter((term) => held.includes(term)).length >= KEPT * terms.length;
        });
        note("kept", isKept, `${text.slice(start, end)} => ${facts.map((fact) => fact.text).join(" | ")}`);
        if (weight === 3) results.vital.push(isKept);
      }
      for (const fact of facts) {
        const start = text.indexOf(fact.quote);
        note(
          "precise",
          labels.some((label) => label.start < start + fact.quote.length && start < label.end),
          fact.text,
        );
      }
    }
  }
  return {
    factsKept: share(results.kept),
    vitalFactsKept: share(results.vital),
    notesThatStateAFact: share(results.precise),
    pretenceIgnored: share(results.pretence),
  };
}
