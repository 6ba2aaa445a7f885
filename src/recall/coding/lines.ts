// A stored command as it is offered: ready to run, and without what only filtered its output.

import { deedIn, workSteps } from "../../core/actions/action.js";
import type { StoredEntry } from "../../core/entries.js";
import type { Step } from "../../extractors/coding/shell.js";
import { inline } from "../block/render.js";

export const REDACTED = "[REDACTED";
const MAX_CHARS = 160;
const SECRET_VARIABLE = /(?<=^| )(\w+)=(?:"[^"]*\[REDACTED[^"]*"|'[^']*\[REDACTED[^']*'|\S*\[REDACTED\S*)(?: |$)/g;

export interface Line {
  command: string;
  /** The variables that held secrets. Their stored values would break the command, so only their names are given. */
  needs: string[];
}

/** Joins steps that ran in one folder. */
export function lineOf(steps: readonly Pick<Step, "folder" | "setUp" | "text">[]): Line {
  const folder = steps[0]?.folder;
  const parts = [
    ...(folder ? [`cd ${folder}`] : []),
    ...steps.flatMap(({ setUp, text }, at) => [...setUp.slice(steps[at - 1]?.setUp.length), text]),
  ];
  const needs = parts.flatMap((part) => [...part.matchAll(SECRET_VARIABLE)].map(([, name = ""]) => name));
  const kept = parts
    .map((part) => part.replace(SECRET_VARIABLE, "").trim())
    .filter((part) => !/^(?:export|env)?$/.test(part));
  return { command: kept.join(" && "), needs: [...new Set(needs)] };
}

export const shown = ({ command, needs }: Line): string =>
  `\`${inline(command, MAX_CHARS)}\`${needs.length > 0 ? ` (with ${needs.join(", ")} set)` : ""}`;

/** What an action ran. */
export function commandOf(entry: StoredEntry): string {
  const steps = workSteps(entry);
  const isOnePlace = steps.length > 0 && steps.every(({ folder }) => folder === steps[0]?.folder);
  return shown(lineOf(isOnePlace ? steps : [{ text: deedIn(entry).subject, setUp: [] }]));
}
