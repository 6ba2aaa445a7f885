import { actionKey, changedPaths, deedIn, workSteps } from "../../core/actions/action.js";
import { fromRow, type StoredEntry } from "../../core/entries.js";
import { newestFirst } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { essenceOf, mentionsError, tellingLines } from "../../extractors/coding/errors.js";
import { operandsOf, programOf, purposeOf, type Step } from "../../extractors/coding/shell.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { causeIn, inThreadOf, listed, noteOn, quote, type Read, turnOf, workReader } from "./turns.js";

const POOL = 30;
const TRIES = 4;
/** How many actions after a failure its end is looked for. */
const REACH = 40;
const MAX_TERMS = 60;
const MIN_ERROR_TERMS = 3;
/** The share of an error's terms that a text must hold to be that error again. */
const SAME_ERROR = 0.9;

const verbOf = (step: Step): string => `${programOf(step)} ${operandsOf(step).slice(0, 2).join(" ")}`;

/** Whether a later command does what a failed one set out to, perhaps by another tool or with other options. */
export function isRetryOf(failed: StoredEntry, later: StoredEntry): boolean {
  const again = workSteps(later);
  const steps = workSteps(failed);
  const purposeful = steps.filter(purposeOf);
  const isRedone = (step: Step): boolean =>
    again.some((other) => {
      if (!purposeOf(step)) return verbOf(other) === verbOf(step) && !step.text.endsWith("…");
      // A tool that could not be started is often replaced by another. One that found faults must pass itself.
      const wasMissing = /not found|not recognized|no such file|missing script/i.test(failed.text);
      return purposeOf(other) === purposeOf(step) && (wasMissing || programOf(other) === programOf(step));
    });
  return steps.length > 0 && (purposeful.length > 0 ? purposeful : steps).every(isRedone);
}

const commandOf = (entry: StoredEntry): string => `\`${quote(deedIn(entry).subject, 140)}\``;

async function fixOf(read: Read, failed: StoredEntry, error: string): Promise<Item | undefined> {
  const after = { id: failed.id, seq: failed.seq, at: Date.parse(failed.at) };
  const query = { kinds: ["action"], keys: [[actionKey.work]], ...inThreadOf(failed), after, limit: REACH };
  const [later = []] = await read(query);
  const worked = later.filter(({ action }) => action?.outcome === "ok");
  const passed = worked.find((entry) => isRetryOf(failed, entry));
  if (!passed) return undefined;
  const between = worked.slice(0, worked.indexOf(passed));
  const files = [...new Set(between.flatMap(changedPaths))];
  const commands = between.filter((entry) =>
    workSteps(entry).some((step) => !purposeOf(step) && !/…$/.test(step.text)),
  );
  const remedies = [
    files.length > 0 && `changes to ${listed(files, 4)}`,
    commands.length > 0 && listed([...new Set(commands.map(commandOf))].slice(-2), 2),
  ].filter(Boolean);
  const isSame = deedIn(passed).subject === deedIn(failed).subject;
  const ending = `${isSame ? "It passed" : `${commandOf(passed)} worked`}`;
  const how = remedies.length > 0 ? `after ${remedies.join(" and ")}` : isSame ? "when run again" : "instead";
  const cause = causeIn((await turnOf(read, failed)).after.filter(({ at }) => at <= passed.at));
  const lines = [`${commandOf(failed)} has failed with this before: ${error}`, `${ending} ${how}.`, cause];
  return noteOn(failed, lines.filter(Boolean).join("\n"), 1);
}

/** What ended the error in a prompt or a tool's result, the last time that something did. */
export async function fixesFor(context: ScopeContext, filter: RowFilter, text: string): Promise<Item[]> {
  if (!mentionsError(text)) return [];
  const lines = tellingLines(text, (same) => same);
  const held = new Set(termsOf(essenceOf([...lines, text.slice(0, 4000)].join("\n"))));
  const { rows } = await context.runtime.store.match(context.name, {
    terms: [...held].slice(0, MAX_TERMS),
    filter: narrow(filter, { kinds: ["action"], keys: [[actionKey.failed]] }),
    limit: POOL,
  });
  const isHeld = (line: string): boolean => {
    // The same fault in another file is still that fault.
    const terms = [...new Set(termsOf(essenceOf(line.replace(/^\S+\.\w+[:(][\d:,)]+/, ""))))];
    return (
      terms.length >= MIN_ERROR_TERMS && terms.filter((term) => held.has(term)).length >= SAME_ERROR * terms.length
    );
  };
  const known = rows
    .map((row) => fromRow(context.name, row))
    .sort(newestFirst)
    .flatMap((failed) =>
      deedIn(failed)
        .details.filter(isHeld)
        .slice(0, 1)
        .map((error) => ({ failed, error })),
    );
  for (const { failed, error } of known.slice(0, TRIES)) {
    const fix = await fixOf(workReader(context, filter), failed, error);
    if (fix) return [fix];
  }
  return [];
}
