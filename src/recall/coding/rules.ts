// Which memories belong in a block about work on code.

import { categoryOf } from "../../core/categories.js";
import { fromRow, type StoredEntry } from "../../core/entries.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import type { Purpose } from "../../extractors/coding/shell.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { SELF } from "../query/prompt.js";
import { VAGUE_TERMS } from "../query/vocabulary.js";
import { purposesIn } from "./commands.js";

const POOL = 20;
const MAX_RULES = 3;
const MAX_PROMPT_CHARS = 500;
const OF_LIFE = new Set(["health", "diet", "home", "people"]);

const INSTALLERS =
  "npm pnpm yarn bun pip uv poetry conda pipenv cargo bundler gemfile composer nuget vcpkg conan gradle maven";
/** A rule names a tool, where a prompt names the job: "never npm" bears on "install lodash". */
const NAMES: Partial<Record<Purpose | "install", string>> = {
  install: `${INSTALLERS} dependency lockfile`,
  test: "pytest unittest jest vitest mocha playwright cypress rspec minitest junit xunit nunit testify gtest nextest phpunit",
  lint: "eslint biome oxlint ruff flake8 pylint rubocop clippy golangci checkstyle ktlint",
  format: "prettier biome ruff gofmt gofumpt rustfmt spotless",
  typecheck: "tsc mypy pyright sorbet",
  build: "gradle maven cmake bazel meson ninja vite webpack esbuild",
};
const INSTALLS = new RegExp(
  `\\b(?:(?:re|un)?install|upgrade|bump|dependenc\\w+|deps|${INSTALLERS.replaceAll(" ", "|")})\\b|\\b(?:add|remove|update|pull in)\\b.{1,40}\\b(?:package|library|crate|gem|module)\\b(?! ?\\w)`,
  "i",
);
const OF_CODE =
  /\b(?:tests?|specs?|build|compil\w+|lint\w*|bugs?|errors?|functions?|methods?|class(?:es)?|modules?|components?|endpoints?|refactor\w*|commits?|branch|repo\w*|code|scripts?|files?|install|deploy\w*|server|database|migrations?|api)\b|`|\w\.[a-z]{1,4}\b|\w_\w|[a-z][A-Z]/;

/** Words such as "test" and "build" are of life as well, so a fact is judged by its meaning as a whole. */
const SOFTWARE = "software programming code developer git terminal editor typescript python linux database";
const MIN_CLOSENESS = 0.15;
const isAboutSoftware = (text: string): boolean => similarity(meaningOf(SOFTWARE), meaningOf(text)) >= MIN_CLOSENESS;

/** The rules and decisions that name a tool for the job that a prompt sets. */
export async function rulesFor(context: ScopeContext, filter: RowFilter, prompt: string): Promise<Item[]> {
  if (prompt.length > MAX_PROMPT_CHARS) return [];
  const jobs = [...purposesIn(prompt), ...(INSTALLS.test(prompt) ? (["install"] as const) : [])];
  const terms = termsOf(jobs.map((job) => NAMES[job] ?? "").join(" "));
  if (terms.length === 0) return [];
  const current = narrow(filter, { kinds: ["memory"], currentAt: context.runtime.now() });
  const found = await Promise.all(
    context.readable.map(async (scope) => {
      const { rows } = await context.runtime.store.match(scope, { terms, filter: current, limit: POOL });
      return rows.map((row) => fromRow(scope, row));
    }),
  );
  return found
    .flat()
    .filter((rule) => rule.role !== "assistant" && !rule.supersededAt && isOfWork(rule, context.name))
    .slice(0, MAX_RULES)
    .map((entry) => ({ entry, text: entry.text, score: 0.8, brief: true }));
}

/** What was said in the project is about it, unless it plainly is not. Of the person's own facts, only some are. */
function isOfWork(memory: StoredEntry, scope: string): boolean {
  const category = categoryOf(memory);
  if (OF_LIFE.has(category)) return false;
  return memory.scope === scope || category === "instruction" || isAboutSoftware(memory.text);
}

/**
 * Cuts the facts of a person's life from a block about code, where "run the tests" is no matter of running or of school.
 * Beside a note, a rule stays only if it shares a word with the prompt or the note.
 */
export function dropUnrelated(items: readonly Item[], scope: string, prompt: string, notes: readonly Item[]): void {
  if (notes.length === 0 && (!OF_CODE.test(prompt) || SELF.test(prompt))) return;
  const told = notes.map(({ text }) => text).join("\n");
  const commands = told.match(/`[^`]+`/g) ?? [];
  const terms = new Set(
    termsOf([prompt.slice(0, MAX_PROMPT_CHARS), ...commands].join(" ")).filter((term) => !VAGUE_TERMS.has(term)),
  );
  for (const item of items.filter(({ cut, entry }) => !cut && entry.kind === "memory")) {
    const { entry, text } = item;
    const isAside = notes.length > 0 && !termsOf(text).some((term) => terms.has(term));
    if (told.includes(text)) item.cut = "duplicate";
    else if (isAside || !isOfWork(entry, scope)) item.cut = "below-floor";
  }
}
