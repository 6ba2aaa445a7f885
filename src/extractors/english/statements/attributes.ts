import type { Statement } from "../../types.js";
import { read } from "./reading.js";
import { keyOf } from "./wording.js";

/** The words by which people ask for an attribute. A statement of it often has none of them: "I joined Globex". */
const ASKED_AS: Record<string, string> = {
  home: "live home city",
  employer: "work employer company",
  job: "work job occupation",
  diet: "diet eat",
  car: "car drive",
};

const claimsIn = (statement: Statement) => read(statement).assertions.flatMap(({ claims }) => claims);

/** Words to find a statement by, beside its own. "" for most. */
export const attributeWords = (statement: Statement): string =>
  [...new Set(claimsIn(statement).flatMap(({ attribute }) => ASKED_AS[attribute] ?? []))].join(" ");

/** The words of a statement's value that its successor no longer has: "Ghent", "5433". "" if it has no such value. */
export function formerValue(statement: Statement, successor: Statement): string {
  const now = claimsIn(successor);
  const changed = claimsIn(statement).filter(({ attribute }) => now.some((claim) => claim.attribute === attribute));
  const { terms } = read(successor);
  const former = new Set(changed.flatMap(({ value }) => value).filter((term) => !terms.includes(term)));
  return read(statement)
    .words.filter((word) => former.has(keyOf(word)))
    .join(" ");
}
