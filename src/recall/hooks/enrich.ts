import type { EnrichInput } from "../../core/api/inputs.js";
import type { Pack, Receipt } from "../../core/api/records.js";
import { dataOf, type ThreadState, threadRowId } from "../../core/bookkeeping.js";
import { fromRow, threadGroup } from "../../core/entries.js";
import { parse, withDefaults } from "../../core/fields.js";
import { key } from "../../core/keys.js";
import { findEntries, toFilter } from "../../core/reading.js";
import { type ScopeContext, visitOf } from "../../core/runtime.js";
import { enrichSchema } from "../../core/schemas.js";
import type { RowFilter } from "../../core/store.js";
import { END_OF_TIME } from "../../core/time.js";
import { cleanText } from "../../core/write/clean.js";
import { showsFailure } from "../../extractors/coding/errors.js";
import { withRivals } from "../changes/challenges.js";
import { workOnResult } from "../coding/index.js";
import { bestFirst, type Item, identityOf } from "../item.js";
import { labelled } from "../labelled.js";
import { readOverview, retrieve } from "../retrieve.js";
import { type Helpers, type Policy, runHook, type Selection } from "./hook.js";
import { argumentText, mentionScore, mentionTerms, type Name, namesIn, remarksOn } from "./mentions.js";

const DEFAULTS = { maxItems: 3, minScore: 0.5, minChars: 100 };
/** How much of a result is read for names, and how much of that as a query. */
const RESULT_CHARS = { names: 20_000, query: 1000 };
const MENTION_POOL = 100;
/** A name in the result, or in a message that gave no fact, counts for less. */
const INDIRECT_SHARE = 0.7;
const MAX_SHOWN = 2000;

const USUAL_TOOLS = `read read_file read_files read_text_file read_many_files read_multiple_files file_read get_file
get_file_contents open_file view view_file cat notebook_read str_replace_editor str_replace_based_edit_tool
grep rg ripgrep grep_search grep_files search search_files search_file_content file_search search_code code_search
codebase_search glob find find_files ls list list_dir list_directory list_files directory_tree
bash sh shell exec exec_command execute execute_command execute_bash run_command run_shell_command run_terminal_cmd
run_terminal_command run_in_terminal local_shell shell_command terminal powershell`.split(/\s/);

const canonical = (tool: string): string => tool.toLowerCase().replace(/[\s_-]/g, "");

/** Hosts put a server's name before its tools, as in "mcp__files__read_file" or "functions.shell". */
function isListed(tool: string, tools: readonly string[]): boolean {
  const names = [tool, tool.split(/__|[.:/]/).at(-1) ?? ""].map(canonical);
  return tools.includes("*") || tools.some((listed) => names.includes(canonical(listed)));
}

/** The memories that name one of these paths or identifiers. */
async function mentioning(context: ScopeContext, filter: RowFilter, names: Name[], share: number): Promise<Item[]> {
  const terms = mentionTerms(names);
  const inScope = async (scope: string): Promise<Item[]> => {
    const { rows } = await context.runtime.store.match(scope, { terms, filter, limit: MENTION_POOL });
    return rows
      .sort((a, b) => b.at - a.at || b.seq - a.seq)
      .flatMap((row) => {
        const score = share * mentionScore(row.text, names);
        return score > 0 ? { entry: fromRow(scope, row), text: row.text, score, signals: { mention: score } } : [];
      });
  };
  return terms.length > 0 ? (await Promise.all(context.readable.map(inScope))).flat() : [];
}

/** What the user said of these names in other threads, in case no fact was drawn from it. */
async function remarked(context: ScopeContext, filter: RowFilter, names: Name[], threadId?: string): Promise<Item[]> {
  const excludeGroups = [...(filter.excludeGroups ?? []), ...(threadId === undefined ? [] : [threadGroup(threadId)])];
  const found = await mentioning(context, { kinds: ["message"], excludeGroups }, names, INDIRECT_SHARE);
  const remarks = found
    .filter(({ entry }) => entry.role === "user")
    .map((item) => ({ ...item, text: remarksOn(item.text, names) }))
    .filter(({ text }) => text !== "");
  const [drawn = []] = await findEntries(context, {
    kinds: ["memory"],
    keys: [remarks.map(({ entry }) => key.source(entry.id))],
  });
  const covered = drawn.filter(({ text }) => mentionScore(text, names) > 0).flatMap(({ sources = [] }) => sources);
  return remarks.filter(({ entry }) => !covered.some(({ id }) => id === entry.id));
}

type Settings = EnrichInput & typeof DEFAULTS;
type Subject = { args: string; result: string };

async function select(
  context: ScopeContext,
  subject: Subject,
  settings: Settings,
  helpers: Helpers,
): Promise<Selection & { compaction: number }> {
  const { threadId, maxItems, minScore } = settings;
  const [overview, [rows]] = await readOverview(
    context,
    threadId === undefined ? [] : [{ ids: [threadRowId(threadId)] }],
  );
  const filter = {
    ...toFilter({}, context.timeZone, ["memory"]),
    excludeGroups: settings.excludeThreads?.map(threadGroup),
  };
  const [args, result] = [namesIn(subject.args), namesIn(subject.result)];
  const request = {
    ...helpers,
    filter,
    speakers: overview.speakers,
    limit: 2 * maxItems + 10,
    now: context.runtime.now(),
  };
  const queries = [args.rest, result.rest.slice(0, RESULT_CHARS.query)].filter((query) => /\p{L}/u.test(query));
  const [work, named, met, remarks, ...ranked] = await Promise.all([
    workOnResult(context, settings, settings.text),
    mentioning(context, filter, args.names, 1),
    mentioning(context, filter, result.names, INDIRECT_SHARE),
    args.names.length > 0 ? remarked(context, filter, args.names, threadId) : [],
    ...queries.map((query) => retrieve(context, { ...request, query })),
  ]);

  const all = [...work, ...named, ...met, ...remarks, ...ranked.flatMap(({ items }) => items)].sort(bestFirst);
  const best = new Map<string, Item>();
  for (const item of all) if (!best.has(identityOf(item.entry))) best.set(identityOf(item.entry), item);
  let items = [...best.values()];
  for (const item of items) if (item.score < minScore) item.cut = "below-floor";
  const weights = new Map([
    ...ranked.flatMap((found) => [...found.weights]),
    ...mentionTerms(args.names).map((term) => [term, 10] as const),
  ]);
  if (overview.hasRevisions) items = await withRivals(items, { context, filter, weights, asOf: END_OF_TIME });
  for (const item of items) if (settings.exclude?.includes(item.entry.id)) item.cut ??= "excluded";

  const thread = dataOf<ThreadState>(rows?.[0]);
  const compaction = thread?.compactedAt === undefined ? 0 : thread.epoch;
  return { items, weights, semantic: ranked.some(({ semantic }) => semantic), compaction };
}

/** The memories that a thread has been shown since a compaction. */
function shownIn(context: ScopeContext, threadId: string | undefined, compaction: number): Set<string> {
  if (threadId === undefined) return new Set();
  const visit = visitOf(context, threadId);
  if (visit.enriched?.since !== compaction || visit.enriched.ids.size > MAX_SHOWN) {
    visit.enriched = { since: compaction, ids: new Set() };
  }
  return visit.enriched.ids;
}

function skipReason({ tool, tools = USUAL_TOOLS, text, minChars }: Settings): Receipt["reason"] | undefined {
  if (!isListed(tool.slice(0, 500), tools)) return "tool-not-listed";
  return text.trim().length < minChars && !showsFailure(text) ? "trivial-result" : undefined;
}

/** For arguments that are known to be valid. */
export function enrichPolicy(context: ScopeContext, own: EnrichInput): Policy {
  const { runtime } = context;
  const input = withDefaults<EnrichInput>(runtime.defaults.enrich, own);
  const settings = withDefaults<Settings>(DEFAULTS, input as Settings);
  const skip = skipReason(settings);
  const clean = (text: string): string => (skip ? "" : cleanText(runtime, text));
  const subject = { args: clean(argumentText(input.args)), result: clean(input.text.slice(0, RESULT_CHARS.names)) };
  // An updated memory keeps its id, and is news again.
  const versionOf = ({ entry }: Item): string => `${entry.id} ${entry.seq}`;
  let shown = new Set<string>();
  return {
    options: settings,
    maxItems: settings.maxItems,
    minScore: settings.minScore,
    query: subject.args,
    skip,
    async select(helpers) {
      const selection = await select(labelled(context, settings), subject, settings, helpers);
      shown = shownIn(context, settings.threadId, selection.compaction);
      return selection;
    },
    screen(items) {
      for (const item of items) if (shown.has(versionOf(item))) item.cut ??= "already-shown";
    },
    shown(items) {
      for (const item of items) shown.add(versionOf(item));
    },
  };
}

export function enrich(context: ScopeContext, given: unknown): Promise<Pack> {
  return runHook(context, "enrich", () => enrichPolicy(context, parse(enrichSchema, given, "input")));
}
