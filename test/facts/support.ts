import { extractFacts } from "recallkit/extractors";

export const factsOf = (text, options = {}) => extractFacts(text, { at: "2025-03-10T12:00:00Z", ...options });
export const textsOf = (text, options = {}) => factsOf(text, options).map((fact) => fact.text);

/** The lines of a table, in which ⏎ stands for a line break. */
export const lines = (table: string) =>
  table
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll("⏎", "\n"));

/** Each line is "message => fact | fact". */
export const cases = (table: string) =>
  lines(table).map((line) => {
    const [message, facts] = line.split(" => ");
    return [message, facts.split(" | ")] as [string, string[]];
  });
