import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/pack.mjs";

/** The commit of the last release. */
export const RELEASE = "14317fe";

/** Two projects, each with one version installed. */
export const released = join(root, ".cache", "compat", "released");
export const today = join(root, ".cache", "compat", "today");

export const packageIn = (project) => join(project, "node_modules", "recallkit");
export const manifestOf = (project) => JSON.parse(readFileSync(join(packageIn(project), "package.json"), "utf8"));
export const cliOf = (project) => join(packageIn(project), manifestOf(project).bin.recallkit);

/** A subpath of the project's version, such as "." or "./sqlite". */
export const load = (project, subpath = ".") =>
  import(join(packageIn(project), manifestOf(project).exports[subpath].import.default));
