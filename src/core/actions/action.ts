// An action's words are all in its text, where `forget` and redaction reach them, and its keys are derived from that.

import { type Deed, type Outcome, PATH_SEPARATOR } from "../../extractors/coding/calls.js";
import { onlyLooks, type Purpose, purposeOf, type Step, stepsOf } from "../../extractors/coding/shell.js";
import type { Action } from "../api/records.js";
import type { StoredEntry } from "../entries.js";
import { hash } from "../ids.js";

export interface StoredAction extends Action {
  /** How many positions its thread's messages had taken by then. It orders an action among messages of one time. */
  position: number;
  /** The folder that its paths are relative to. */
  cwd?: string;
}

export const actionId = (threadId: string, callId: string): string => `act_${hash(threadId, callId)}`;

/** Ends the id of a message that the user typed into a tool's result. */
export const REPLY_MARK = ":reply";

const endingOf = (outcome: Outcome): string => (outcome === "ok" || outcome === "unknown" ? "" : ` (${outcome})`);

/** "Bash: make test (failed)", and then a line for each detail. */
export const actionText = ({ tool, outcome }: Action, subject: string, details: readonly string[]): string =>
  [`${tool}:${subject && ` ${subject}`}${endingOf(outcome)}`, ...details].join("\n");

/** What `actionText` was given. The subject is "" once `forget` has cut it. */
export function deedIn({ text, action }: StoredEntry): Required<Deed> {
  const { tool = "", type = "other", outcome = "unknown" } = action ?? {};
  const [first = "", ...details] = text.split("\n");
  const ending = endingOf(outcome);
  const isWhole = first.startsWith(`${tool}:`) && first.endsWith(ending);
  return { type, subject: isWhole ? first.slice(tool.length + 2, first.length - ending.length) : "", details };
}

/** The files that an action changed. */
export function changedPaths(entry: StoredEntry): string[] {
  const { type, subject } = deedIn(entry);
  return type === "edit" && entry.action?.outcome === "ok" && subject ? subject.split(PATH_SEPARATOR) : [];
}

/** The steps of a command that do more than look. */
export function workSteps(entry: StoredEntry): Step[] {
  const { type, subject } = deedIn(entry);
  return type === "command" ? stepsOf(subject).filter((step) => !onlyLooks(step)) : [];
}

export const actionKey = {
  /** On every edit, command and change of plan: what a handover is made of. */
  work: "work",
  changed: "changed",
  failed: "failed",
  file: (path: string): string => `file:${hash(path.slice(path.lastIndexOf("/") + 1).toLowerCase())}`,
  does: (purpose: Purpose): string => `does:${purpose}`,
};

export function actionKeys(entry: StoredEntry): string[] {
  const { type, outcome } = entry.action ?? {};
  const [paths, steps] = [changedPaths(entry), workSteps(entry)];
  const isWork = paths.length + steps.length > 0 || type === "plan" || type === "task";
  return [
    ...new Set([
      ...(isWork ? [actionKey.work] : []),
      ...(paths.length > 0 ? [actionKey.changed, ...paths.map(actionKey.file)] : []),
      ...(steps.length > 0 && outcome === "failed" ? [actionKey.failed] : []),
      ...steps.flatMap((step) => purposeOf(step) ?? []).map(actionKey.does),
    ]),
  ];
}
