import type { BlockOptions } from "../../core/api/inputs.js";
import type { Pack } from "../../core/api/records.js";
import { dataOf, type ThreadState, threadRowId } from "../../core/bookkeeping.js";
import { type StoredEntry, threadGroup } from "../../core/entries.js";
import { LIMITS, parse, withDefaults } from "../../core/fields.js";
import { key } from "../../core/keys.js";
import { findEntries, readerOf } from "../../core/reading.js";
import { type ScopeContext, visitOf } from "../../core/runtime.js";
import { blockSchema } from "../../core/schemas.js";
import { stamp } from "../../core/time.js";
import { DEFAULT_PREFIX } from "../block/render.js";
import { challengedBy } from "../changes/challenges.js";
import { findOutdated } from "../changes/outdated.js";
import { workAtStart } from "../coding/index.js";
import { type Item, identityOf } from "../item.js";
import { labelled } from "../labelled.js";
import { byClaim } from "../profile/order.js";
import { PINNED, THREAD } from "../profile/sections.js";
import { DEFAULTS, type Policy, runHook, type Selection } from "./hook.js";

/** How many memories each query reads, newest first. */
const POOL = 200;
const SUMMARIES = 3;
/** No line takes fewer tokens than this, so items past the budget's share need not be counted. */
const LEAST_LINE_TOKENS = 5;

/** Each has a query of its own, so that a thousand tastes cannot crowd out an old allergy. */
const POOLS = [
  [key.featured],
  ["health", "diet"].map(key.category),
  [key.category("instruction"), key.tag("instruction"), key.type("procedure")],
  [...["identity", "home", "people", "work"].map(key.category), key.tag("profile"), key.successor],
  [key.type("decision"), key.regraded],
];

/** The stamp up to which a thread's block reads the scope. */
async function cutoffOf(context: ScopeContext, threadId?: string): Promise<{ cutoff: number; compacted: boolean }> {
  if (threadId === undefined) return { cutoff: Number.MAX_SAFE_INTEGER, compacted: false };
  const visit = visitOf(context, threadId);
  visit.bootstrappedAt ??= stamp();
  const [row] = await readerOf(context.runtime.store, context.name)({ ids: [threadRowId(threadId)] });
  const { epoch = visit.bootstrappedAt, compactedAt } = dataOf<ThreadState>(row) ?? {};
  const compacted = compactedAt !== undefined;
  return { cutoff: compacted ? epoch : Math.min(epoch, visit.bootstrappedAt), compacted };
}

const wasStale = ({ supersededAt, supersededStamp = 0 }: StoredEntry, cutoff: number): boolean =>
  supersededAt !== undefined && supersededStamp <= cutoff;

/** The memories that were current at the cutoff, as they stood then, and without what `update` could change since. */
function asAt(memories: readonly StoredEntry[], cutoff: number): StoredEntry[] {
  return memories
    .filter((memory) => !wasStale(memory, cutoff))
    .map((memory) => {
      const { pinned, tags, type, importance } = memory.earlier?.find(({ until }) => until > cutoff) ?? memory;
      const { title, eventAt, expiresAt, supersededAt, supersededBy, ...lasting } = memory;
      return { ...lasting, pinned, tags, type, importance };
    });
}

function markRivals(items: readonly Item[]): void {
  const byId = new Map(items.map((item) => [item.entry.id, item]));
  for (const item of items) {
    for (const other of challengedBy(item.entry).flatMap((id) => byId.get(id) ?? [])) {
      item.rival ??= other.entry;
      other.rival ??= item.entry;
    }
  }
}

async function select(context: ScopeContext, options: BlockOptions): Promise<Selection> {
  const { threadId = "", maxTokens = DEFAULTS.maxTokens } = options;
  const { cutoff, compacted } = await cutoffOf(context, options.threadId);
  const excludeGroups = options.excludeThreads?.map(threadGroup);
  const unexpiredAt = context.runtime.now();
  const common = {
    kinds: ["memory"],
    maxSeq: cutoff,
    excludeGroups,
    unexpiredAt,
    order: "newest",
    limit: POOL,
  } as const;
  const [summaries = [], ...pools] = await findEntries(
    context,
    { ...common, kinds: compacted ? ["summary"] : [], spans: [{ group: threadGroup(threadId) }], limit: SUMMARIES },
    ...POOLS.map((keys) => ({ ...common, keys: [keys] })),
    common,
  );

  const memories = asAt([...new Map(pools.flat().map((memory) => [identityOf(memory), memory])).values()], cutoff);
  const facts = byClaim(memories, context.name).map((item): Item => ({ ...item, brief: true }));
  const own = summaries
    .filter(({ scope }) => scope === context.name)
    .map((entry): Item => ({ entry, text: entry.text, score: 0.5, section: THREAD }));
  const pinned = facts.filter(({ section }) => section === PINNED);
  const work = await workAtStart(context, options, { threadId: options.threadId, compacted, maxSeq: cutoff });
  const items = [...pinned, ...work, ...own.slice(0, 1), ...facts.slice(pinned.length), ...own.slice(1)];
  const excluded = new Set(options.exclude);
  for (const [place, item] of items.entries()) {
    if (excluded.has(item.entry.id)) item.cut = "excluded";
    else if (place > excluded.size + maxTokens / LEAST_LINE_TOKENS) item.cut = "budget";
  }
  markRivals(items);
  for (const { item, rest } of await findOutdated(items, { context, isStale: (memory) => wasStale(memory, cutoff) })) {
    Object.assign(item, { text: rest, cut: rest === "" ? "superseded" : item.cut });
  }
  return { items };
}

/** For arguments that are known to be valid. */
export function bootstrapPolicy(context: ScopeContext, own: BlockOptions): Policy {
  const options = withDefaults<BlockOptions>(context.runtime.defaults.bootstrap, own);
  const maxItems = options.maxItems ?? LIMITS.results;
  const prefix = options.prefix ?? `${DEFAULT_PREFIX} "I" is the user, unless a name is given.`;
  return {
    options: { ...options, prefix },
    maxItems,
    minScore: 0,
    query: "",
    select: () => select(labelled(context, options), options),
  };
}

export function bootstrap(context: ScopeContext, given: unknown): Promise<Pack> {
  return runHook(context, "bootstrap", () => bootstrapPolicy(context, parse(blockSchema, given, "options")));
}
