import type { RecallOptions } from "../../core/api/inputs.js";
import { type Pack, USUAL_KINDS } from "../../core/api/records.js";
import type { StoredEntry } from "../../core/entries.js";
import { field, parse, withDefaults } from "../../core/fields.js";
import type { ScopeContext } from "../../core/runtime.js";
import { recallSchema } from "../../core/schemas.js";
import { cleanText } from "../../core/write/clean.js";
import { tersestFirst } from "../block/order.js";
import { keepsMatch } from "../block/repeats.js";
import { withRivals } from "../changes/challenges.js";
import { findOutdated } from "../changes/outdated.js";
import { isStale, type Revision, withSuccessors } from "../changes/successors.js";
import { withWork } from "../coding/index.js";
import { bestFirst, type CutReason, type Item } from "../item.js";
import { type Found, type Retrieval, readOverview, retrieve } from "../retrieve.js";
import { nowOf, revisionFilter } from "../search.js";
import { type Helpers, runHook, type Selection } from "./hook.js";
import { liveContext, liveQueries } from "./live.js";
import { asksAboutThePast, isGreeting } from "./prompts.js";

const FLOORS = { strict: 0.65, balanced: 0.35, loose: 0.2 };
const MAX_ITEMS = 5;
/** Documents are consulted when nothing else scores this much. */
const STRONG = 0.5;
const CONVERSATION_KINDS = USUAL_KINDS.filter((kind) => kind !== "passage");

type Settings = RecallOptions & { maxItems: number; minScore: number };

/** Adds passages of documents, unless the conversation already holds a strong answer. */
async function withFallback(
  context: ScopeContext,
  request: Retrieval,
  found: Found,
  floor: number,
): Promise<Found | undefined> {
  const strong = found.items.some(({ entry, score }) => score >= Math.max(STRONG, floor) && !request.isSpent?.(entry));
  if (strong) return undefined;
  const { items, semantic } = await retrieve(context, {
    ...request,
    filter: { ...request.filter, kinds: ["passage"] },
  });
  return { ...found, items: [...found.items, ...items].sort(bestFirst), semantic: semantic || found.semantic };
}

/** Takes what has been superseded out of the items, or only marks it, and brings in the other side of challenges. */
async function revise(items: Item[], revision: Revision, showOutdated: boolean): Promise<Item[]> {
  const open = items.filter(({ cut }) => !cut);
  const { context, asOf, weights } = revision;
  const staleness = { context, isStale: (entry: StoredEntry) => isStale(entry, asOf), found: items };
  const [found, all] = await Promise.all([findOutdated(open, staleness), withRivals(items, revision)]);
  for (const { item, outdated, rest } of found) {
    if (showOutdated) item.outdated = outdated;
    else Object.assign(item, { text: rest, cut: keepsMatch(rest, item.text, weights) ? undefined : "superseded" });
  }
  return all;
}

async function select(context: ScopeContext, query: string, settings: Settings, helpers: Helpers): Promise<Selection> {
  const { maxItems, minScore, kinds, askedBy } = settings;
  const [overview, rows] = await readOverview(context, liveQueries(settings));
  const { recentTurns, isLive } = await liveContext(context, query, settings, rows);
  const always = settings.documents === "always";
  const { filter, asOf } = revisionFilter(context, settings, always ? USUAL_KINDS : CONVERSATION_KINDS);
  const showOutdated = settings.includeSuperseded ?? (settings.asOf === undefined && asksAboutThePast(query));
  const excluded = new Set(settings.exclude);
  const spentAs = (entry: StoredEntry): CutReason | undefined => {
    if (!showOutdated && isStale(entry, asOf)) return "superseded";
    if (excluded.has(entry.id)) return "excluded";
    return isLive(entry) ? "live" : undefined;
  };

  const request: Retrieval = {
    ...helpers,
    query,
    speakers: overview.speakers,
    filter,
    // Many will turn out to repeat one another.
    limit: 2 * maxItems + 10,
    now: nowOf(context, settings),
    askedBy,
    recentTurns,
    isSpent: (entry) => spentAs(entry) !== undefined,
  };
  const first = await retrieve(context, request);
  const mayFallBack = overview.hasDocuments && !always && !kinds;
  const widened = mayFallBack ? await withFallback(context, request, first, minScore) : undefined;
  const { weights, semantic, items: ranked } = widened ?? first;

  const revision = { context, filter, weights, asOf };
  let items = overview.hasRevisions ? await withSuccessors(ranked, query, revision) : ranked;
  for (const item of items) item.cut = item.score < minScore ? "below-floor" : spentAs(item.entry);
  if (overview.hasRevisions) items = await revise(items, revision, showOutdated);
  for (const item of items) item.cut ??= spentAs(item.entry);

  const open = tersestFirst(
    items.filter(({ cut }) => !cut),
    weights,
  );
  const documents = widened !== undefined || (overview.hasDocuments && Boolean(filter.kinds?.includes("passage")));
  return { items: [...open, ...items.filter(({ cut }) => cut)], weights, semantic, documents };
}

export function recall(context: ScopeContext, prompt: unknown, given: unknown): Promise<Pack> {
  return runHook(context, "recall", () => {
    const { runtime } = context;
    const own = parse(recallSchema, given, "options");
    const options = withDefaults<RecallOptions>(runtime.defaults.recall, own);
    const query = cleanText(runtime, parse(field.text, prompt, "prompt"));
    // A sensitivity given for this call outranks a default minScore.
    const minScore = (own.sensitivity ? own : options).minScore ?? FLOORS[options.sensitivity ?? "balanced"];
    const settings = {
      ...options,
      maxItems: own.maxItems ?? own.limit ?? options.maxItems ?? options.limit ?? MAX_ITEMS,
      minScore,
    };
    return {
      options,
      query,
      minScore,
      maxItems: settings.maxItems,
      skip: isGreeting(query) ? "greeting" : undefined,
      select: (helpers) => withWork(context, query, settings, select(context, query, settings, helpers)),
    };
  });
}
