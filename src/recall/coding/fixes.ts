import { actionKey, changedPaths, deedIn, workSteps } from "../../core/actions/action.js";
import { fromRow, type StoredEntry } from "../../core/entries.js";
import { newestFirst } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { essenceOf, mentionsError, namedErrors, tellingLines } from "../../extractors/coding/errors.js";
import { operandsOf, programOf, purposeOf, type Step } from "../../extractors/coding/shell.js";
import { isSteering } from "../../extractors/coding/talk.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { commandOf } from "./lines.js";
import { causeIn, inThreadOf, listed, noteOn, type Read, turnOf, workReader } from "./turns.js";

const POOL = 30;
const TRIES = 4;
/** How many actions after a failure its end is looked for. */
const REACH = 40;
const MAX_TERMS = 60;
const MIN_ERROR_TERMS = 3;
/** The share of an error's terms that a text must hold to be that error again. */
const SAME_ERROR = 0.9;

const QUOTED_NAME = /(?<!\w)["'`‘][\w.:@/-]+["'`’]/g;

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

const worked = ({ action }: StoredEntry): boolean => action?.outcome === "ok";

/**
 * The retry that passed; or one that met another error once the set-up was mended. After an edit, another error may
 * only hide the first.
 */
function endOf(failed: StoredEntry, later: readonly StoredEntry[]): StoredEntry | undefined {
  const errors = deedIn(failed).details.map(essenceOf);
  return later.find((retry, at) => {
    if (!isRetryOf(failed, retry)) return false;
    if (retry.action?.outcome !== "failed") return worked(retry);
    const between = later.slice(0, at).filter(worked);
    if (between.some((entry) => changedPaths(entry).length > 0)) return false;
    const setsUp = between.flatMap(workSteps).some((step) => !purposeOf(step));
    return setsUp && !deedIn(retry).details.some((line) => errors.includes(essenceOf(line)));
  });
}

const precedes = ({ at, seq }: StoredEntry, action?: StoredEntry): boolean =>
  !action || at < action.at || (at === action.at && seq < (action.action?.position ?? 0));

/** The agent's word on a failure, from before the retry passed or, if edits ended the turn's last failure, from its report. */
async function causeOf(read: Read, failed: StoredEntry, later: StoredEntry[], passed?: StoredEntry) {
  const { after } = await turnOf(read, failed);
  const next = later.find(
    (entry) => entry.action?.outcome === "failed" && deedIn(entry).details[0] !== deedIn(failed).details[0],
  );
  const early = causeIn(after.filter((message) => precedes(message, next) && precedes(message, passed)));
  if (!passed) return early;
  const [before, since] = [later.slice(0, later.indexOf(passed)), later.slice(later.indexOf(passed))];
  if (early || !before.some((entry) => changedPaths(entry).length > 0)) return early;
  const failedAgain = since.find(({ action }) => action?.outcome === "failed");
  return causeIn((await turnOf(read, passed)).after.filter((message) => precedes(message, failedAgain)));
}

function endingOf(failed: StoredEntry, between: StoredEntry[], passed: StoredEntry): string {
  const files = [...new Set(between.flatMap(changedPaths))];
  const commands = between.filter((entry) =>
    workSteps(entry).some((step) => !purposeOf(step) && !/…$/.test(step.text)),
  );
  const remedies = [
    files.length > 0 && `changes to ${listed(files, 4)}`,
    commands.length > 0 && listed([...new Set(commands.map(commandOf))].slice(-2), 2),
  ].filter(Boolean);
  const isSame = commandOf(passed) === commandOf(failed);
  const verb = passed.action?.outcome === "ok" ? (isSame ? "passed" : "worked") : "got past this";
  const how = remedies.length > 0 ? `after ${remedies.join(" and ")}` : isSame ? "when run again" : "instead";
  return `${isSame ? "It" : commandOf(passed)} ${verb} ${how}.`;
}

async function fixOfRun(read: Read, failed: StoredEntry, error: string): Promise<Item | undefined> {
  const after = { id: failed.id, seq: failed.seq, at: Date.parse(failed.at) };
  const query = { kinds: ["action"], keys: [[actionKey.work]], ...inThreadOf(failed), after, limit: REACH };
  const [later = []] = await read(query);
  const passed = endOf(failed, later);
  const cause = await causeOf(read, failed, later, passed);
  if (!passed && !cause) return undefined;
  const ending = passed
    ? endingOf(failed, later.slice(0, later.indexOf(passed)).filter(worked), passed)
    : "No later run of it passed.";
  const lines = [`${commandOf(failed)} has failed with this before: ${error}`, ending, cause];
  return noteOn(failed, lines.filter(Boolean).join("\n"), 1);
}

/** What the agent said and changed in answer to an error that the user pasted. */
async function fixOfPaste(read: Read, paste: StoredEntry, error: string): Promise<Item | undefined> {
  const since = { ...inThreadOf(paste), from: Date.parse(paste.at), limit: REACH };
  const [messages = [], edits = []] = await read(
    { ...since, kinds: ["message"] },
    { ...since, kinds: ["action"], keys: [[actionKey.changed]] },
  );
  const following = messages.filter(({ seq }) => seq > paste.seq);
  const next = following.find(({ role, text }) => role === "user" && !isSteering(text));
  const isInTurn = (position = 0): boolean => position > paste.seq && position <= (next?.seq ?? Infinity);
  const cause = causeIn(following.filter(({ seq }) => isInTurn(seq)));
  const files = [...new Set(edits.filter(({ action }) => isInTurn(action?.position)).flatMap(changedPaths))];
  if (!cause && files.length === 0) return undefined;
  const lines = [
    `The user has pasted this before: ${error}`,
    files.length > 0 && `The agent then changed ${listed(files, 4)}.`,
    cause,
  ];
  return noteOn({ ...paste, role: undefined, speaker: undefined }, lines.filter(Boolean).join("\n"), 1);
}

/** What ended the error in a prompt or a tool's result, the last time that something did. */
export async function fixesFor(context: ScopeContext, filter: RowFilter, text: string): Promise<Item[]> {
  if (!mentionsError(text)) return [];
  const lines = tellingLines(text, (same) => same);
  const held = new Set(termsOf(essenceOf([...lines, text.slice(0, 4000)].join("\n"))));
  const isHeld = (line: string): boolean => {
    // The same fault in another file is still that fault.
    const terms = [...new Set(termsOf(essenceOf(line.replace(/^\S+\.\w+[:(][\d:,)]+/, ""))))];
    // Another module, type or symbol is another fault, however alike the rest is.
    const names = termsOf(essenceOf(line.match(QUOTED_NAME)?.join(" ") ?? ""));
    if (terms.length < MIN_ERROR_TERMS || names.some((term) => !held.has(term))) return false;
    return terms.filter((term) => held.has(term)).length >= SAME_ERROR * terms.length;
  };
  const sources = [
    {
      query: { kinds: ["action"], keys: [[actionKey.failed]] },
      errorsIn: (entry: StoredEntry) => deedIn(entry).details,
      fixOf: fixOfRun,
    },
    {
      query: { kinds: ["message"] },
      errorsIn: ({ role, text: said }: StoredEntry) => (role === "user" ? namedErrors(said) : []),
      fixOf: fixOfPaste,
    },
  ];
  for (const { query, errorsIn, fixOf } of namedErrors(text).length > 0 ? sources : sources.slice(0, 1)) {
    const request = { terms: [...held].slice(0, MAX_TERMS), filter: narrow(filter, query), limit: POOL };
    const { rows } = await context.runtime.store.match(context.name, request);
    const known = rows
      .map((row) => fromRow(context.name, row))
      .sort(newestFirst)
      .flatMap((entry) =>
        errorsIn(entry)
          .filter(isHeld)
          .slice(0, 1)
          .map((error) => ({ entry, error })),
      );
    for (const { entry, error } of known.slice(0, TRIES)) {
      const fix = await fixOf(workReader(context, filter), entry, error);
      if (fix) return [fix];
    }
  }
  return [];
}
