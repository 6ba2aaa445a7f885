import type { ForgetTarget } from "../core/api/inputs.js";
import type { Hit } from "../core/api/records.js";
import type { ForgetResult } from "../core/api/scope.js";
import { forgetResult } from "../core/forget/erasure.js";
import { forget } from "../core/forget/forget.js";
import { ownContext, type ScopeContext } from "../core/runtime.js";
import { coverage, gistOf } from "../extractors/text/restating.js";
import { termsOf } from "../extractors/text/terms.js";
import { search } from "./search.js";

const MIN_SCORE = 0.35;
const MAX_CANDIDATES = 1000;
/** The share of the query's terms that a text must hold itself: ranking also finds the turns around a match. */
const MIN_COVERAGE = 0.5;
/** A memory that holds less than that must score this much, by its meaning. */
const SURE = 0.65;
/** Words by which a query points at a memory, and which the memory need not hold: "my locker's location". */
const FRAMING = new Set(termsOf("forget fact memory note detail information info thing location preference said told"));

/** What a query would forget. Whatever only repeats a candidate memory goes with it, and is not listed. */
async function candidatesFor(context: ScopeContext, query: string): Promise<{ candidates: Hit[]; literal: boolean }> {
  const own = ownContext(context.runtime, context.name, context.timeZone);
  const hits = await search(own, query, { limit: MAX_CANDIDATES, includeSuperseded: true });
  const gist = gistOf(query);
  const telling = [...gist.terms].filter((term) => !FRAMING.has(term));
  const asked = telling.length > 0 ? { ...gist, terms: new Set(telling) } : gist;
  const shareOf = ({ text, title, heading, tags = [] }: Hit): number =>
    coverage(gistOf([title, heading, text, ...tags].join("\n")), asked);
  // "Allergic to wasps" holds half of "allergic to walnuts". Such a match is only offered, for lack of a whole one.
  const whole = hits.filter((hit) => shareOf(hit) === 1);
  const isPartial = (hit: Hit): boolean =>
    (shareOf(hit) >= MIN_COVERAGE && hit.score >= MIN_SCORE) || (hit.kind === "memory" && hit.score >= SURE);
  const matches = whole.length > 0 ? whole : hits.filter(isPartial);
  const sources = new Set(matches.flatMap((hit) => hit.sources ?? []).map(({ id }) => id));
  const originals = matches.filter(
    ({ id, kind, role }) => !sources.has(id) && kind !== "summary" && (kind === "memory" || role !== "assistant"),
  );
  const hasMemory = originals.some(({ kind }) => kind === "memory");
  return { candidates: hasMemory ? originals : matches, literal: whole.length > 0 };
}

/** Forgets the one thing that a query names, or what the caller confirms. Anything less certain is only listed. */
export async function forgetByQuery(
  context: ScopeContext,
  { query, confirm }: Extract<ForgetTarget, { query: string }>,
): Promise<ForgetResult> {
  const { candidates, literal } = await candidatesFor(context, query);
  const ids = candidates.map(({ id }) => id);
  if (Array.isArray(confirm)) return forget(context, { ids: ids.filter((id) => confirm.includes(id)) });
  const certain = confirm ?? (ids.length === 1 && literal);
  if (certain || ids.length === 0) return forget(context, { ids });
  return { ...forgetResult([]), status: "confirm", candidates };
}
