import { actionKey, changedPaths } from "../../core/actions/action.js";
import type { StoredEntry } from "../../core/entries.js";
import { commandIn, isAbsolute, pathIn, withSlashes } from "../../extractors/coding/calls.js";
import { stepsOf } from "../../extractors/coding/shell.js";
import { withoutLeadIns } from "../../extractors/coding/talk.js";
import { sentencesOf } from "../../extractors/text/restating.js";
import type { Item } from "../item.js";
import { noteOn, quote, type Read, turnOf } from "./turns.js";

const POOL = 50;
const MAX_FILES = 3;
const MIN_REMARK_WORDS = 6;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const unquoted = (word: string): string => word.replace(/^[@"'`(]+|["'`),.?!:;]+$/g, "");
const isFile = (word: string): boolean => /^[^-].*\.[a-z]\w{0,9}$|(?:^|\/)[A-Z]\w*file$/i.test(word);

/** The files that a tool's arguments name. */
export function filesInArguments(args: unknown): string[] {
  const fields: Record<string, unknown> = typeof args === "string" ? { command: args } : Object(args);
  const path = pathIn(fields);
  if (path) return [withSlashes(path)];
  const words = stepsOf(commandIn(fields) ?? "").flatMap((step) => step.words);
  return words.map((word) => unquoted(word).replace(/\\(?=[()[\] ])/g, "")).filter(isFile);
}

export const filesInPrompt = (prompt: string): string[] =>
  prompt.slice(0, 1000).split(/\s+/).map(unquoted).filter(isFile);

/** Whether a path names a changed file, from the same folder or from another checkout of the project. */
function isSameFile(asked: string, changed: string, cwd = ""): boolean {
  const path = asked.replace(/^\.\//, "");
  if (!isAbsolute(path) && `/${changed}`.endsWith(`/${path}`)) return true;
  if (path !== changed && !path.endsWith(`/${changed}`)) return false;
  if (changed.includes("/")) return true;
  // A bare name is a file at the top of the project, which its namesakes further down are not.
  const root = `${withSlashes(cwd)}/`;
  return cwd === "" || path === root + changed || (isAbsolute(path) && !path.startsWith(root));
}

async function noteFor(read: Read, edit: StoredEntry, path: string): Promise<Item> {
  const { request, after } = await turnOf(read, edit);
  const remark = after
    .flatMap(({ text }) => sentencesOf(withoutLeadIns(text)))
    .findLast((sentence) => sentence.includes(nameOf(path)) && sentence.split(" ").length >= MIN_REMARK_WORDS);
  const lines = [
    `${path} was last changed on this day${request ? `, for the request: ${request}` : "."}`,
    remark && `The agent said: ${quote(remark)}`,
  ];
  return noteOn(edit, lines.filter(Boolean).join("\n"), 0.9);
}

/** For each of these files that an agent has changed, when and why it last did. */
export async function fileNotes(read: Read, files: readonly string[]): Promise<Item[]> {
  const asked = [...new Set(files)].slice(0, MAX_FILES);
  const edits = await read(
    ...asked.map((path) => ({
      kinds: ["action"],
      keys: [[actionKey.file(path)]],
      order: "newest" as const,
      limit: POOL,
    })),
  );
  const latest = asked.flatMap((file, index) =>
    (edits[index] ?? [])
      .flatMap((edit) => changedPaths(edit).map((path) => ({ edit, path })))
      .filter(({ edit, path }) => isSameFile(file, path, edit.action?.cwd))
      .slice(0, 1),
  );
  return Promise.all(latest.map(({ edit, path }) => noteFor(read, edit, path)));
}
