import type { ForgetTarget } from "../core/api/inputs.js";
import { ENTRY_KINDS, type Hit } from "../core/api/records.js";
import type { ForgetResult } from "../core/api/scope.js";
import { pacer } from "../core/async.js";
import { dataOf, type ThreadState } from "../core/bookkeeping.js";
import { fromRow, type StoredEntry, toEntry } from "../core/entries.js";
import { hasTerm, withMentions } from "../core/forget/mentions.js";
import { patchSentences, readPatches } from "../core/forget/patches.js";
import { hasWords, holds, type Phrase, phraseOf, sentencesWith } from "../core/forget/phrase.js";
import { Plan } from "../core/forget/plan.js";
import { carryOut, exclusively } from "../core/forget/run.js";
import { nothingFound } from "../core/forget/tally.js";
import { planIds, planStated } from "../core/forget/targets.js";
import type { Task } from "../core/forget/tasks.js";
import { scan, scanIds } from "../core/pace.js";
import type { ScopeContext } from "../core/runtime.js";
import type { Row } from "../core/store.js";
import { PROVENANCE } from "../core/write/apart.js";
import { Draft } from "../core/write/draft.js";
import { tellingTerms } from "../extractors/meaning/telling.js";
import { coverage, gistOf } from "../extractors/text/restating.js";
import { termsOf } from "../extractors/text/terms.js";
import { search } from "./search.js";

const MAX_CANDIDATES = 1000;
const MAX_PARTIAL = 100;
/** So many replies and summaries may go with one memory unlisted. More are a subject of their own. */
const MAX_UNLISTED = 10;
const MIN_SCORE = 0.35;
/** The share of the query's terms that a partial match must hold itself: ranking also finds the turns around a match. */
const MIN_COVERAGE = 0.5;
/** A memory that holds less than that must score this much, by its meaning. */
const SURE = 0.65;
/** Words by which a query points at a memory, and which the memory need not hold: "my locker's location". */
const FRAMING = new Set(termsOf("forget fact memory note detail information info thing location preference said told"));
const OWN_METADATA = new Set([...PROVENANCE, "turnCount", "startedAt", "endedAt"]);
/** An index may leave out terms of a text that is longer than this. */
const INDEXED_CHARS = 50_000;

interface Found {
  /** Entries with a sentence that holds the whole query. */
  matches: StoredEntry[];
  /** Entries that have its words only in separate sentences, or in their metadata. */
  scattered: StoredEntry[];
  inPatches: boolean;
  /** The rows of the threads whose titles hold it. */
  titled: Row[];
}

/** What the caller gave beside the text, without the provenance that the library adds. */
function ownMetadata({ metadata = {}, kind, tags, callerTags, ownClaims, claims }: StoredEntry): string {
  const given = Object.entries(metadata).flatMap(([name, value]) => (OWN_METADATA.has(name) ? [] : [value]));
  const labels = kind === "message" || kind === "action" ? tags : callerTags;
  return JSON.stringify([given, labels ?? [], ownClaims ? (claims ?? []).map(({ value }) => value ?? "") : []]);
}

function sort(found: Pick<Found, "matches" | "scattered">, phrase: Phrase, entry: StoredEntry, mayMatch = true): void {
  if (mayMatch && sentencesWith(phrase, entry).size > 0) found.matches.push(entry);
  else if ((mayMatch && holds(phrase, entry.text)) || holds(phrase, ownMetadata(entry))) found.scattered.push(entry);
}

/** Reads the whole scope, since ranking stops at the best matches and does not index metadata. */
async function find(context: ScopeContext, phrase: Phrase): Promise<Found> {
  const reader = new Draft(context);
  const patches = await readPatches(reader);
  const inPatches =
    patches !== undefined && sentencesWith(phrase, { text: patchSentences(patches).join("\n") }).size > 0;
  const found: Found = { matches: [], scattered: [], inPatches, titled: [] };
  for await (const row of scan(context, { kinds: ["thread"] })) {
    if (holds(phrase, dataOf<ThreadState>(row)?.title ?? "")) found.titled.push(row);
  }
  for await (const row of scan(context, { kinds: ENTRY_KINDS })) {
    const isIndexed = !reader.isOutdated && row.text.length <= INDEXED_CHARS;
    const mayMatch = !isIndexed || hasWords(phrase, (term) => hasTerm(row, term));
    if (mayMatch || /"(?:metadata|tags|ownClaims)"/.test(row.data))
      sort(found, phrase, fromRow(context.name, row), mayMatch);
  }
  return found;
}

/** The matches to choose from. What only states or repeats a matching memory goes with it. */
function originalsOf(matches: StoredEntry[]): StoredEntry[] {
  const sources = new Set(matches.flatMap(({ sources = [] }) => sources.map(({ id }) => id)));
  const others = matches.filter(({ id }) => !sources.has(id));
  const originals = others.filter(
    ({ kind, role }) => kind === "memory" || (kind !== "summary" && role !== "assistant"),
  );
  if (!originals.some(({ kind }) => kind === "memory")) return matches;
  return others.length - originals.length > MAX_UNLISTED ? others : originals;
}

/** "Allergic to wasps" holds half of "allergic to walnuts". Such a match is only offered, for lack of a whole one. */
async function partialMatches(context: ScopeContext, query: string, phrase: Phrase): Promise<Hit[]> {
  const asked = { terms: new Set(phrase.words.flatMap((ways) => ways.at(-1) ?? [])), negated: phrase.negated };
  const hits = await search(context, query, { limit: MAX_PARTIAL, includeSuperseded: true });
  const telling = tellingTerms(query).filter(({ term }) => asked.terms.has(term));
  const partial = hits.filter(({ kind, score, text, title, heading, tags = [] }) => {
    const gist = gistOf([title, heading, text, ...tags].join("\n"));
    // "Take care" holds half of "I take warfarin", but not the half that matters.
    const isTelling = telling.length === 0 || telling.some(({ term }) => gist.terms.has(term));
    return (
      (isTelling && coverage(gist, asked) >= MIN_COVERAGE && score >= MIN_SCORE) || (kind === "memory" && score >= SURE)
    );
  });
  const sources = new Set(partial.flatMap(({ sources = [] }) => sources.map(({ id }) => id)));
  return partial.filter(({ id }) => !sources.has(id));
}

function listing(result: ForgetResult, entries: readonly StoredEntry[], score: number): ForgetResult {
  const candidates = entries.slice(0, MAX_CANDIDATES).map((entry) => ({ ...toEntry(entry), score }));
  return {
    ...result,
    candidates,
    ...(entries.length > MAX_CANDIDATES && { omitted: entries.length - MAX_CANDIDATES }),
  };
}

function asking({ matches, inPatches, titled }: Found, originals: StoredEntry[]): ForgetResult {
  const unlisted = matches.length - originals.length;
  const notes = [
    ...(unlisted > 0
      ? [`Confirming all of these also cuts the words from entries that repeat them: ${unlisted}.`]
      : []),
    ...(inPatches ? ["The patches of the working memory hold the words, and would lose them."] : []),
    ...(titled.length > 0 ? [`Threads whose titles hold the words would lose their titles: ${titled.length}.`] : []),
  ];
  return listing({ ...nothingFound(), status: "confirm", ...(notes.length > 0 && { notes }) }, originals, 1);
}

/** Deletes the memories, and cuts the sentences out of the other entries. */
async function planMatches(context: ScopeContext, entries: StoredEntry[], cut: Task): Promise<Plan> {
  const plan = new Plan();
  const pause = pacer();
  for (const entry of entries) if (entry.kind === "memory") await planStated(context, plan, entry).then(pause);
  for (const entry of entries) if (entry.kind !== "memory") plan.include(cut, entry);
  return plan;
}

async function offerPartial(context: ScopeContext, hits: Hit[], confirm?: boolean | string[]): Promise<ForgetResult> {
  const chosen = Array.isArray(confirm) ? hits.map(({ id }) => id).filter((id) => confirm.includes(id)) : [];
  const plan = new Plan();
  const memories = await planIds(context, plan, chosen);
  const result = await withMentions(context, await carryOut(context, plan), memories);
  if (chosen.length > 0 || hits.length === 0) return result;
  return { ...result, status: confirm ? "not-found" : "confirm", candidates: hits, partial: true };
}

/** Forgets the one thing that a query names, or what the caller confirms. A partial match goes only by its id. */
export function forgetByQuery(
  outer: ScopeContext,
  { query, confirm }: Extract<ForgetTarget, { query: string }>,
): Promise<ForgetResult> {
  return exclusively(outer, async (context) => {
    const phrase = phraseOf(query, FRAMING);
    const found = await find(context, phrase);
    const { matches, scattered, inPatches, titled } = found;
    if (matches.length + titled.length === 0 && !inPatches) {
      const hits = [...listing(nothingFound(), scattered, MIN_COVERAGE).candidates];
      for (const hit of await partialMatches(context, query, phrase)) {
        if (!hits.some(({ id }) => id === hit.id)) hits.push(hit);
      }
      return offerPartial(context, hits, confirm);
    }
    const originals = originalsOf(matches);
    if (!(confirm ?? originals.length <= 1)) return asking(found, originals);

    const ids = Array.isArray(confirm) ? new Set(confirm) : undefined;
    const takesAll = !ids || (originals.length > 0 && originals.every(({ id }) => ids.has(id)));
    const chosen = takesAll ? matches : matches.filter(({ id }) => ids.has(id));
    const cut: Task = { do: "phrase", ids: [], phrase, query };
    const plan = await planMatches(context, chosen, cut);
    if (takesAll && inPatches) plan.add({ ...cut, patches: true });
    const untitle: Task = { do: "untitle", ids: [] };
    for (const row of takesAll ? titled : []) plan.include(untitle, row);
    const result = await carryOut(context, plan);
    const left: Pick<Found, "matches" | "scattered"> = { matches: [], scattered: [] };
    const before = [...matches, ...scattered].map(({ id }) => id);
    for await (const entry of scanIds(context, before)) sort(left, phrase, entry);
    if (!takesAll) return listing(result, originalsOf(left.matches), 1);
    const memories = matches.filter(({ kind }) => kind === "memory");
    return withMentions(context, listing(result, left.scattered, MIN_COVERAGE), memories);
  });
}
