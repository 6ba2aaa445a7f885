import type { RecallOptions } from "../../core/api/inputs.js";
import { type Pack, USUAL_KINDS } from "../../core/api/records.js";
import type { StoredEntry } from "../../core/entries.js";
import { field, parse, withDefaults } from "../../core/fields.js";
import type { ScopeContext } from "../../core/runtime.js";
import { recallSchema } from "../../core/schemas.js";
import { cleanText } from "../../core/write/clean.js";
import { markGames } from "../block/games.js";
import { tersestFirst } from "../block/order.js";
import { attachQuestions } from "../block/questions.js";
import { resolveChanges } from "../changes/changes.js";
import { isStale, momentOf, nowOf } from "../changes/moment.js";
import { attachUpdates } from "../changes/updates.js";
import { withWork } from "../coding/index.js";
import { filterOf } from "../filter.js";
import { bestFirst, type CutReason, type Item, identityOf } from "../item.js";
import { factsNeeded } from "../needs/index.js";
import { asksAboutThePast } from "../query/cues.js";
import { type Found, type Retrieval, readOverview, retrieve } from "../retrieve.js";
import { type Helpers, type Policy, runHook, type Selection } from "./hook.js";
import { liveContext, liveQueries } from "./live.js";
import { isGreeting } from "./prompts.js";
import { lastOpenMatter } from "./resume.js";

const FLOORS = { strict: 0.65, balanced: 0.35, loose: 0.2 };
const MAX_ITEMS = 5;
/** Unless the caller sets the number of items, a short fact takes this much of a place. */
const FACT_PLACE = 1 / 3;
/** Documents are consulted when nothing else scores this much. */
const STRONG = 0.5;
const CONVERSATION_KINDS = USUAL_KINDS.filter((kind) => kind !== "passage");

type Settings = RecallOptions & { maxItems: number; minScore: number; factPlace?: number };

/** Adds passages of documents, unless the conversation already holds a strong answer. */
async function withFallback(
  context: ScopeContext,
  request: Retrieval,
  found: Found,
  floor: number,
): Promise<Found | undefined> {
  const strong = found.items.some(({ score, isExcluded }) => score >= Math.max(STRONG, floor) && !isExcluded);
  if (strong) return undefined;
  const { items, semantic } = await retrieve(context, {
    ...request,
    filter: { ...request.filter, kinds: ["passage"] },
  });
  return { ...found, items: [...found.items, ...items].sort(bestFirst), semantic: semantic || found.semantic };
}

/** Items from several sources, best first. An entry that more than one found keeps its best score. */
function merged(...lists: Item[][]): Item[] {
  const items = new Map<string, Item>();
  for (const item of lists.flat().sort(bestFirst)) {
    const best = items.get(identityOf(item.entry));
    if (best) best.brief ||= item.brief;
    else items.set(identityOf(item.entry), item);
  }
  return [...items.values()];
}

async function select(context: ScopeContext, query: string, settings: Settings, helpers: Helpers): Promise<Selection> {
  const { maxItems, minScore, kinds, askedBy } = settings;
  const [overview, rows] = await readOverview(context, liveQueries(settings));
  const { recentTurns, isLive } = await liveContext(context, query, settings, rows);
  const always = settings.documents === "always";
  const filter = filterOf(context, settings, always ? USUAL_KINDS : CONVERSATION_KINDS);
  const moment = momentOf(context, settings);
  const keepsOutdated = settings.includeSuperseded ?? (settings.asOf === undefined && asksAboutThePast(query));
  const excluded = new Set(settings.exclude);
  const hasSeen = excluded.size > 0 || settings.threadId !== undefined;
  const seenAs = (entry: StoredEntry): CutReason | undefined => {
    if (!keepsOutdated && isStale(entry, moment)) return "superseded";
    if (excluded.has(entry.id)) return "excluded";
    return isLive(entry) ? "live" : undefined;
  };

  const request: Retrieval = {
    ...helpers,
    query,
    mode: "prompt",
    speakers: overview.speakers,
    filter,
    // Many will turn out to repeat one another.
    limit: 2 * maxItems + 10,
    now: nowOf(context, settings),
    askedBy,
    recentTurns,
    isExcluded: (found) => (hasSeen || found.row.until !== undefined) && seenAs(found.entry) !== undefined,
  };
  const first = await retrieve(context, request);
  const mayFallBack = overview.hasDocuments && !always && !kinds;
  const widened = mayFallBack ? await withFallback(context, request, first, minScore) : undefined;
  const found = widened ?? first;
  const { weights, semantic, items: ranked } = found;
  const { intent } = found.query;
  const resumed = intent.resume >= STRONG ? await lastOpenMatter(context, filter, intent.resume, isLive) : [];

  const source = { store: context.runtime.store, scopes: context.readable };
  const needed = await factsNeeded({ ...request, ...source, filter: { ...filter, currentAt: moment.asOf } }, found);

  helpers.checkDeadline?.();
  const reading = { ...moment, context, filter, weights };
  const items = await resolveChanges(merged(resumed, needed, ranked), reading, {
    query,
    hasRevisions: overview.hasRevisions,
    keepsOutdated,
    verbatim: false,
    screen: ({ score, entry }) => (score < minScore ? "below-floor" : seenAs(entry)),
  });
  const open = tersestFirst(
    items.filter(({ cut }) => !cut),
    weights,
  );
  for (const item of open) if (item.brief) item.place = settings.factPlace;
  helpers.checkDeadline?.();
  await Promise.all([attachQuestions(open, reading), attachUpdates(open, reading), markGames(open, reading)]);
  const documents = widened !== undefined || (overview.hasDocuments && Boolean(filter.kinds?.includes("passage")));
  return { items: [...new Set([...open, ...items])], weights, semantic, documents };
}

/** For arguments that are known to be valid. */
export function recallPolicy(context: ScopeContext, prompt: string, own: RecallOptions): Policy {
  const { runtime } = context;
  const options = withDefaults<RecallOptions>(runtime.defaults.recall, own);
  const query = cleanText(runtime, prompt);
  // A sensitivity given for this call outranks a default minScore.
  const minScore = (own.sensitivity ? own : options).minScore ?? FLOORS[options.sensitivity ?? "balanced"];
  const maxItems = own.maxItems ?? own.limit ?? options.maxItems ?? options.limit;
  const factPlace = maxItems === undefined ? FACT_PLACE : undefined;
  const settings = { ...options, maxItems: maxItems ?? MAX_ITEMS, minScore, factPlace };
  return {
    options,
    query,
    minScore,
    maxItems: settings.maxItems,
    skip: isGreeting(query) ? "greeting" : undefined,
    select: (helpers) => withWork(context, query, settings, (some) => select(context, query, some, helpers)),
  };
}

export function recall(context: ScopeContext, prompt: unknown, given: unknown): Promise<Pack> {
  return runHook(context, "recall", () => {
    const own = parse(recallSchema, given, "options");
    return recallPolicy(context, parse(field.text, prompt, "prompt"), own);
  });
}
