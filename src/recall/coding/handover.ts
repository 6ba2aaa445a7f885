import { actionKey, changedPaths, deedIn, workSteps } from "../../core/actions/action.js";
import { type StoredEntry, threadGroup } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import type { Query } from "../../core/reading.js";
import { isAbsolute, isClosed } from "../../extractors/coding/calls.js";
import { isRule } from "../../extractors/coding/facts.js";
import { purposeOf } from "../../extractors/coding/shell.js";
import { withoutDumps, withoutLeadIns } from "../../extractors/coding/talk.js";
import type { Item } from "../item.js";
import { isRetryOf } from "./fixes.js";
import { commandOf } from "./lines.js";
import { causeIn, inThreadOf, listed, noteOn, quote, type Read, requestIn } from "./turns.js";

const POOL = { actions: 400, opening: 20, closing: 120, memories: 30 };
const SHOWN = { files: 10, decisions: 4, failures: 2, todos: 6 };

const LONG_LIST_CHARS = 400;

const LEFT_OFF =
  /\b(?:(?:leave|left) (?:it |things )?off|where (?:were|was|are) (?:we|i|you)(?: at)?\W*$|where did (?:we|i|you) (?:stop|get to|end)|(?:last|previous) session|catch me up|hand-?over\b|what (?:were|was|did|have) (?:we|i|you) (?:been |last |just )?(?:do(?:ing|ne)?|work(?:ing)? on|up to)(?: last(?: time)?| yesterday| before| so far)?\W*$|what(?:'s| is) (?:left|next|remaining|still open)(?: to do)?\W*$)/i;

export const asksForHandover = (prompt: string): boolean => prompt.length < 300 && LEFT_OFF.test(prompt);

/** What is open on the last to-do list, or among the tasks that were made one by one. `actions` are oldest first. */
function todosIn(actions: readonly StoredEntry[]): string[] {
  const deeds = actions.filter(({ action }) => action?.outcome !== "failed").map(deedIn);
  const tasks = new Map<string, string>();
  for (const { subject } of deeds.filter(({ type }) => type === "task")) {
    const [, number = subject, rest = subject] = /^#(\S+) (.*)/.exec(subject) ?? [];
    if (isClosed(rest)) tasks.delete(number);
    else if (!/^(?:pending|in_progress)$/.test(rest)) tasks.set(number, rest);
  }
  return [...(deeds.findLast(({ type }) => type === "plan")?.details ?? []), ...tasks.values()];
}

/** The tests, builds and checks whose last run failed. */
function failuresIn(actions: readonly StoredEntry[]): string[] {
  const runs = actions.filter((entry) => workSteps(entry).some(purposeOf));
  return runs
    .filter(({ action }) => action?.outcome === "ok" || action?.outcome === "failed")
    .filter(
      (run, at, ended) =>
        run.action?.outcome === "failed" && !ended.slice(at + 1).some((later) => isRetryOf(run, later)),
    )
    .map((run) =>
      [
        commandOf(run),
        ...deedIn(run)
          .details.slice(0, 1)
          .map((error) => `(${quote(error, 140)})`),
      ].join(" "),
    );
}

async function describe(read: Read, last: StoredEntry, maxSeq?: number): Promise<Item> {
  const thread = inThreadOf(last);
  const settled = [[key.from(last.threadId ?? "")], [key.type("decision"), key.type("procedure")]];
  const [actions = [], opening = [], closing = [], memories = []] = await read(
    { kinds: ["action"], keys: [[actionKey.work]], ...thread, maxSeq, order: "newest", limit: POOL.actions },
    { kinds: ["message"], ...thread, order: "position", limit: POOL.opening },
    { kinds: ["message"], ...thread, order: "newest", limit: POOL.closing },
    { kinds: ["memory"], keys: settled, maxSeq, order: "newest", limit: POOL.memories },
  );
  // The latest first, but scratch files outside the project last.
  const files = [...new Set(actions.flatMap(changedPaths))].sort(
    (a, b) => Number(isAbsolute(a)) - Number(isAbsolute(b)),
  );
  const latest = closing.map(requestIn).find(Boolean);
  const requests = opening.map(requestIn).filter(Boolean);
  const goal = requests.find((request) => !isRule(request)) ?? requests[0];
  const [final] = closing;
  const report = final?.role === "assistant" ? quote(withoutLeadIns(withoutDumps(final.text)), 300) : "";
  const [done, said] = [actions.toReversed(), closing.toReversed()];
  const cause = causeIn(said);
  const current = memories.filter(({ supersededAt }) => !supersededAt).reverse();
  const parts = {
    Goal: goal,
    "Files changed": listed(
      files,
      files.slice(0, SHOWN.files).join().length > LONG_LIST_CHARS ? SHOWN.files / 2 : SHOWN.files,
    ),
    "Left to do": todosIn(done).slice(0, SHOWN.todos).join("; "),
    "Still failing": failuresIn(done).slice(-SHOWN.failures).join("; "),
    Decided: current
      .slice(-SHOWN.decisions)
      .map(({ text }) => quote(text, 200))
      .join(" | "),
    "Cause found": cause && report.includes(cause) ? undefined : cause,
    "Last request": latest === goal ? undefined : latest,
    "Last report": report.includes(" ") ? report : undefined,
  };
  const lines = Object.entries(parts).flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
  return noteOn(last, ["Where this session left off.", ...lines].join("\n"), 1);
}

export interface HandoverRequest {
  /** The thread that asks. Its own work is handed over only once it has been compacted out of sight. */
  threadId?: string;
  compacted?: boolean;
  /** The stamp up to which the scope is read. */
  maxSeq?: number;
}

/** The handover of the last session that did any work and, if that changed no file, of the last one that did. */
export async function handovers(read: Read, { threadId, compacted, maxSeq }: HandoverRequest): Promise<Item[]> {
  const own = threadId === undefined ? [] : [threadGroup(threadId)];
  const newest = (label: string, where: Query): Query => ({
    kinds: ["action"],
    keys: [[label]],
    maxSeq,
    order: "newest",
    limit: 1,
    ...where,
  });
  const [[worked] = [], [changed] = [], [resumed] = []] = await read(
    newest(actionKey.work, { excludeGroups: own }),
    newest(actionKey.changed, { excludeGroups: own }),
    ...(compacted ? [newest(actionKey.work, { spans: own.map((group) => ({ group })) })] : []),
  );
  const lasts = resumed ? [resumed] : [worked, changed?.threadId === worked?.threadId ? undefined : changed];
  return Promise.all(lasts.flatMap((last) => (last ? describe(read, last, maxSeq) : [])));
}
