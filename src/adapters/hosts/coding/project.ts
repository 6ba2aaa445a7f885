import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { hash } from "../../../core/ids.js";

const MAX_PATH_CHARS = 220;

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A linked worktree's `.git` is a file that leads to its repository's. A submodule's leads to one of its own. */
function mainTreeOf(tree: string): string {
  const text = (path: string) => attempt(() => readFileSync(path, "utf8").trim());
  const gitDir = resolve(tree, text(join(tree, ".git"))?.replace(/^gitdir: */, "") ?? ".git");
  const common = text(join(gitDir, "commondir"));
  if (common === undefined) return tree;
  const repository = resolve(gitDir, common);
  return basename(repository) === ".git" ? dirname(repository) : repository;
}

const real = (path: string): string => attempt(() => realpathSync(path)) ?? path;

/** The root of the git repository that a folder is in, the same for all its worktrees; else the folder itself. */
export function projectRoot(folder: string): string {
  // A log from another system names a folder that this one cannot have.
  if (!isAbsolute(folder)) return folder;
  const start = real(resolve(folder));
  for (let tree = start; ; tree = dirname(tree)) {
    if (attempt(() => statSync(join(tree, ".git")))) return real(mainTreeOf(tree));
    if (dirname(tree) === tree) return start;
  }
}

export function projectScope(folder: string): string {
  const root = projectRoot(folder).replaceAll("\\", "/");
  return `project:${root.length > MAX_PATH_CHARS ? `${hash(root)}/${basename(root).slice(0, 100)}` : root}`;
}
