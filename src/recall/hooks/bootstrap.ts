import type { BlockOptions } from "../../core/api/inputs.js";
import type { Pack } from "../../core/api/records.js";
import { dataOf, type ThreadState, threadRowId } from "../../core/bookkeeping.js";
import { type StoredEntry, threadGroup } from "../../core/entries.js";
import { LIMITS, parse, withDefaults } from "../../core/fields.js";
import { isFeatured, isSuccessor, key } from "../../core/keys.js";
import { findEntries, newestFirst, readerOf } from "../../core/reading.js";
import { type ScopeContext, visitOf } from "../../core/runtime.js";
import { blockSchema } from "../../core/schemas.js";
import { stamp } from "../../core/time.js";
import type { MemoryType } from "../../extractors/types.js";
import { challengedBy } from "../changes/challenges.js";
import { findOutdated } from "../changes/outdated.js";
import { workAtStart } from "../coding/index.js";
import { type Item, identityOf } from "../item.js";
import { runHook, type Selection } from "./hook.js";

/** How many of each are shown, unless `maxItems` bounds the whole. */
const PLACES = { instructions: 10, core: 20, other: 5, decisions: 5 };
const POOL = 300;
const SUMMARIES = 3;

const SECTIONS = {
  pinned: { heading: "Pinned", position: 0 },
  profile: { heading: "Profile", position: 1 },
  decisions: { heading: "Recent decisions", position: 2 },
  summary: { heading: "Earlier in this thread", position: 3 },
};
const PROFILE_TYPES: MemoryType[] = ["fact", "preference", "procedure"];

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
      const { title, eventAt, supersededAt, supersededBy, ...lasting } = memory;
      return { ...lasting, pinned, tags, type, importance };
    });
}

const weightiestFirst = (a: StoredEntry, b: StoredEntry): number =>
  (b.importance ?? 0.5) - (a.importance ?? 0.5) || (b.confidence ?? 1) - (a.confidence ?? 1) || newestFirst(a, b);

/** An event that replaced a fact, such as a move, takes that fact's place. */
const isProfile = (memory: StoredEntry): boolean =>
  PROFILE_TYPES.includes(memory.type ?? "fact") ||
  Boolean(memory.tags?.includes("profile")) ||
  (memory.type === "event" && isSuccessor(memory));

const PARTS = ["instructions", "core", "other"] as const;

/** Each part of the profile has places of its own, so that passing tastes cannot crowd out an allergy. */
function partOf({ type, tags = [] }: StoredEntry): (typeof PARTS)[number] {
  if (type === "procedure" || tags.includes("instruction")) return "instructions";
  return tags.includes("profile") ? "core" : "other";
}

/** The first of each list, then the second of each, so that a small budget is shared. */
function inTurn(lists: readonly Item[][]): Item[] {
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, place) => lists.flatMap((list) => list[place] ?? [])).flat();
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
  const { threadId = "", maxItems } = options;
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
  const [featured = [], core = [], profile = [], decisions = [], summaries = []] = await findEntries(
    context,
    { ...common, keys: [[key.featured]] },
    { ...common, keys: [[key.tag("profile"), key.tag("instruction"), key.type("procedure")]] },
    { ...common, keys: [[...PROFILE_TYPES.map(key.type), key.successor, key.regraded]] },
    { ...common, keys: [[key.type("decision"), key.regraded]] },
    ...(compacted
      ? [{ ...common, kinds: ["summary"], spans: [{ group: threadGroup(threadId) }], limit: SUMMARIES }]
      : []),
  );

  const excluded = new Set(options.exclude);
  const toItems = (entries: StoredEntry[], section: Item["section"], limit: number): Item[] => {
    let places = limit;
    return entries.map((entry) => {
      const cut = excluded.has(entry.id) ? "excluded" : places-- > 0 ? undefined : "max-items";
      return { entry, text: entry.text, score: isFeatured(entry) ? 1 : (entry.importance ?? 0.5), section, cut };
    });
  };
  const unpinned = (memories: StoredEntry[]): StoredEntry[] =>
    asAt(memories, cutoff).filter((memory) => !isFeatured(memory));
  const candidates = new Map([...core, ...profile].map((memory) => [identityOf(memory), memory]));
  const about = unpinned([...candidates.values()])
    .filter(isProfile)
    .sort(weightiestFirst);
  const decided = unpinned(decisions).filter((memory) => memory.type === "decision" && !isProfile(memory));
  const own = summaries.filter(({ scope }) => scope === context.name);
  const items = [
    ...toItems(asAt(featured, cutoff).filter(isFeatured).sort(weightiestFirst), SECTIONS.pinned, POOL),
    ...(await workAtStart(context, options, { threadId: options.threadId, compacted, maxSeq: cutoff })),
    ...toItems(own.slice(0, 1), SECTIONS.summary, 1),
    ...inTurn([
      ...PARTS.map((part) =>
        toItems(
          about.filter((memory) => partOf(memory) === part),
          SECTIONS.profile,
          maxItems ?? PLACES[part],
        ),
      ),
      toItems(decided.sort(newestFirst), SECTIONS.decisions, maxItems ?? PLACES.decisions),
    ]),
    ...toItems(own.slice(1), SECTIONS.summary, SUMMARIES),
  ];
  markRivals(items);
  for (const { item, rest } of await findOutdated(items, { context, isStale: (memory) => wasStale(memory, cutoff) })) {
    Object.assign(item, { text: rest, cut: rest === "" ? "superseded" : item.cut });
  }
  return { items };
}

export function bootstrap(context: ScopeContext, given: unknown): Promise<Pack> {
  return runHook(context, "bootstrap", () => {
    const options = withDefaults<BlockOptions>(
      context.runtime.defaults.bootstrap,
      parse(blockSchema, given, "options"),
    );
    const maxItems = options.maxItems ?? LIMITS.results;
    return { options, maxItems, minScore: 0, query: "", select: () => select(context, options) };
  });
}
