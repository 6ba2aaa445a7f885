// Most changes in real talk match no claim: "tre paid up" after "tre is two weeks behind". Shared words find them.

import { termsOf } from "../../extractors/text/terms.js";
import type { StoredEntry } from "../entries.js";

/** What a shared term counts for, divided by the number of memories that have it; and what a shared category adds. */
const WORTH = { term: 1, category: 0.5 };
/** More than one rare term alone, which is often just a name. */
const ENOUGH = 1.25;

/** Whether its extractor took a memory for a change, an ending or a correction. */
export const tellsOfChange = ({ tags }: StoredEntry): boolean => tags?.includes("change") ?? false;

/** Of the memories that held when a change was told, the one that it most likely bears on, if any is likely. */
export function likeliestChanged(change: StoredEntry, known: readonly StoredEntry[]): StoredEntry | undefined {
  if (!tellsOfChange(change)) return undefined;
  const [source] = change.sources ?? [];
  const candidates = known
    .filter(
      ({ at, supersededAt, speaker, role = "user" }) =>
        at <= change.at && !supersededAt && speaker === change.speaker && role === (change.role ?? "user"),
    )
    .filter(({ sources = [] }) => !sources.some(({ id }) => id === source?.id))
    .map((memory) => ({ memory, terms: new Set(termsOf(memory.text)), worth: 0 }));
  for (const term of new Set(termsOf(change.text))) {
    const holders = candidates.filter(({ terms }) => terms.has(term));
    for (const holder of holders) holder.worth += WORTH.term / holders.length;
  }
  for (const candidate of candidates) {
    if (change.category && candidate.memory.category === change.category) candidate.worth += WORTH.category;
  }
  // The newest wins a tie.
  const [best] = candidates.reverse().sort((a, b) => b.worth - a.worth);
  return best && best.worth >= ENOUGH ? best.memory : undefined;
}
