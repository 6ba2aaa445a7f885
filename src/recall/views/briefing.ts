import type { WorkingMemoryOptions } from "../../core/api/inputs.js";
import type { WorkingMemory } from "../../core/api/records.js";
import { dataOf, PATCHES_ID, type Patches } from "../../core/bookkeeping.js";
import { claimsIn } from "../../core/claims/reading.js";
import type { StoredEntry } from "../../core/entries.js";
import { isFeatured, key } from "../../core/keys.js";
import { findEntries, newestFirst, readerOf } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { toEpoch } from "../../core/time.js";
import { patchBriefing, sameHeading } from "../../core/write/patch.js";
import { entitiesOf } from "../../extractors/english/entities.js";
import { defuseTags } from "../../extractors/text/wrappers.js";
import { localDate } from "../../extractors/text/zones.js";
import { dayOf, inline } from "../block/render.js";
import { challengedBy } from "../changes/challenges.js";
import { labelled } from "../labelled.js";
import { nowOf } from "../search.js";
import { addDays } from "./timeline.js";

const SECTION_ITEMS = 8;
const ITEM_CHARS = 240;
const POOL = 100;
const FOCUS_DAYS = 14;
const ACTIVITY_DAYS = 7;
/** A plan without a date counts as open for this long after it was last said. */
const PLAN_DAYS = 60;

type Section = WorkingMemory["sections"][number];

/** The names that recur in recent memories. */
function recurringNames(memories: readonly StoredEntry[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of memories.flatMap(({ text }) => entitiesOf(text)))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  const recurring = [...counts].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  return recurring.slice(0, SECTION_ITEMS).map(([name]) => name);
}

/** Whether a memory only says that something is over: "Lisbon is off". */
function isEnding(memory: StoredEntry): boolean {
  const claims = claimsIn(memory);
  return (
    claims.some(({ denied, changed, attribute }) => denied && (changed || attribute === "plan")) &&
    !claims.some(({ denied, attribute }) => !denied && attribute === "plan")
  );
}

async function generate(context: ScopeContext, now: number): Promise<Section[]> {
  const { timeZone } = context;
  const today = localDate(now, timeZone);
  const end = toEpoch(today, timeZone, "end");
  const current = {
    kinds: ["memory"],
    currentAt: end,
    unexpiredAt: now,
    to: end,
    order: "newest",
    limit: POOL,
  } as const;
  const found = await findEntries(
    context,
    { ...current, keys: [[key.featured]] },
    { ...current, keys: [[key.type("plan")]] },
    { ...current, keys: [[key.challenger]] },
    current,
    { ...current, kinds: ["summary"], limit: SECTION_ITEMS },
  );
  const [featured = [], plans = [], challengers = [], memories = [], summaries = []] = found.map((entries) =>
    entries.sort(newestFirst),
  );
  const [challenged = []] = await findEntries(context, { ...current, ids: challengers.flatMap(challengedBy) });

  const within = (days: number) => (entry: StoredEntry) =>
    dayOf(entry, timeZone, entry.confirmedAt) > addDays(today, -days);
  const describe = (entry: StoredEntry): string => {
    const label = entry.speaker ?? entry.heading ?? entry.title;
    const due = entry.type === "plan" && entry.eventAt ? ` (for ${entry.eventAt})` : "";
    return `[${dayOf(entry, timeZone)}] ${label ? `${inline(label)}: ` : ""}${inline(entry.text, ITEM_CHARS)}${due}`;
  };
  const calledOff = new Set(challengers.filter(isEnding).flatMap(challengedBy));
  const isOpen = (plan: StoredEntry): boolean =>
    !isEnding(plan) &&
    !calledOff.has(plan.id) &&
    (plan.eventAt ? plan.eventAt >= today.slice(0, plan.eventAt.length) : within(PLAN_DAYS)(plan));

  const recent = memories.filter(within(FOCUS_DAYS));
  const names = recurringNames(recent);
  const focus = [
    ...featured.filter(isFeatured),
    ...recent.filter((memory) => memory.type === "context" && !isFeatured(memory)),
  ];
  const open = plans.filter(isOpen).sort((a, b) => (a.eventAt ?? "9999").localeCompare(b.eventAt ?? "9999", "en"));
  const disputes = challengers.flatMap((challenger) =>
    challenged
      .filter(({ id }) => challengedBy(challenger).includes(id))
      .map((other) => `${describe(challenger)}\n  against ${describe(other)}`),
  );
  const listed = new Set([...focus, ...open].map(({ id }) => id));
  const activity = [...memories, ...summaries].filter((entry) => within(ACTIVITY_DAYS)(entry) && !listed.has(entry.id));
  // A summary may still state what has been superseded since, so only its length is given.
  const describeActivity = (entry: StoredEntry): string =>
    describe(
      entry.kind === "summary" ? { ...entry, text: `A conversation of ${entry.metadata?.turnCount} turns` } : entry,
    );

  return Object.entries({
    Focus: [...(names.length > 0 ? [`Often mentioned: ${names.join(", ")}`] : []), ...focus.map(describe)],
    "Open plans": open.map(describe),
    "Unresolved challenges": disputes,
    "Recent activity": activity.sort(newestFirst).map(describeActivity),
  }).map(([heading, lines]) => {
    const content = lines.slice(0, SECTION_ITEMS).map((line) => `- ${line}`);
    return { heading, content: content.join("\n"), patched: false };
  });
}

export async function workingMemory(context: ScopeContext, options: WorkingMemoryOptions): Promise<WorkingMemory> {
  const now = nowOf(context, options);
  const date = localDate(now, context.timeZone);
  if (options.patch) await patchBriefing(context, options.patch);
  const [sections, [row]] = await Promise.all([
    generate(labelled(context, options), now),
    readerOf(context.runtime.store, context.name)({ ids: [PATCHES_ID] }),
  ]);
  for (const { heading, content, appended } of dataOf<Patches>(row)?.sections ?? []) {
    const generated = sections.find((section) => sameHeading(section.heading, heading));
    const patched = { content: [content ?? generated?.content, appended].filter(Boolean).join("\n"), patched: true };
    if (generated) Object.assign(generated, patched);
    else sections.push({ heading, ...patched });
  }
  const parts = sections.map(({ heading, content }) => `## ${heading}\n\n${content || "Nothing."}`);
  return { date, text: defuseTags([`# Working memory, ${date}`, ...parts].join("\n\n")), sections };
}
