// "Rex died" also bears on what was said of "my dog", and "my dog died" on what was said of Rex.

import { companionsIn, rolesIn, synonymsOf } from "../../extractors/claims.js";
import { includesAll, keysIn } from "../../extractors/text/words.js";
import type { StoredEntry } from "../entries.js";
import { heldBefore } from "./likeliest.js";
import { claimsIn } from "./reading.js";

/** The people and things whose end a statement tells of. */
export const endedBy = (statement: StoredEntry): string[] =>
  claimsIn(statement).flatMap(({ attribute, value }) => (attribute === "*" && value ? value.toLowerCase() : []));

/** The companions that an ending is about. A role that two of them share tells neither. */
function companionsEnded(ending: StoredEntry, earlier: readonly StoredEntry[]) {
  const ended = endedBy(ending);
  const companions = [ending, ...earlier].flatMap(({ text }) => companionsIn(text.slice(0, 1000)));
  return companions.filter(
    ({ role, name }) =>
      (ended.includes(name) || ended.includes(role)) &&
      !companions.some((other) => other.role === role && other.name !== name),
  );
}

/** The other words for whom an ending is about, as far as these memories give them. */
export function aliasesOf(ending: StoredEntry, known: readonly StoredEntry[]): string[] {
  const ended = endedBy(ending);
  if (ended.length === 0) return [];
  const naming = heldBefore(ending, known).filter(({ text }) =>
    ended.some((word) => text.toLowerCase().includes(word)),
  );
  return [...new Set(companionsEnded(ending, naming).flatMap(({ role, name }) => [name, ...synonymsOf(role)]))];
}

/** The speaker's memories that tell of the same companion as an ending, by name or by role. */
export function aboutTheSame(ending: StoredEntry, known: readonly StoredEntry[]): StoredEntry[] {
  const earlier = heldBefore(ending, known);
  const companions = companionsEnded(ending, earlier);
  return earlier.filter(
    (memory) =>
      endedBy(memory).length === 0 &&
      companions.some(
        ({ role, name }) => rolesIn(memory.text).includes(role) || includesAll(keysIn(memory.text), keysIn(name)),
      ),
  );
}
