// What a shell command is for, from the names that build tools share rather than from any one language.

export const PURPOSES = ["test", "lint", "typecheck", "format", "build", "run"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** One program of a command line, without what only redirects or filters its output. */
export interface Step {
  text: string;
  /** The program and its arguments, after variables and launchers. */
  words: string[];
  /** Where the `cd`s before it went. */
  folder?: string;
  /** What set up its environment on the same line, such as `export A=1` or `source env.sh`. */
  setUp: string[];
  /** Its exit code is hidden by a pipe or by what follows it. */
  masked: boolean;
}

const names = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);

/** Programs that look at things or move them about, whatever their arguments are called. */
const PLAIN = names(`ls ll cat bat head tail less more wc nl grep egrep rg ag find fd tree pwd echo printf which where
  whereis type file stat du df diff sed awk cut sort uniq tr jq yq xargs tee test \\[ true false sleep date env printenv
  ps lsof cd pushd popd export source \\. set for do done if then else fi while exit read dir get-\\w+ select-\\w+`);
const CHORES = names(`git gh hg svn jj mkdir rm rmdir mv cp ln touch chmod chown kill pkill killall open code vim nano
  curl wget tar zip unzip apply_patch tmux ssh scp rsync`);
const LAUNCHER =
  /^(?:\w+=(?:"[^"]*"|'[^']*'|\$\([^)]*\)|[^\s"'])* |(?:docker|podman)(?:[ -]compose(?: -[fp] \S+)*)? (?:exec|run)(?: (?:-[evwup]|--(?:env|volume|workdir|user|name)) \S+| -\S+)* \S+ (?=[^-])|nix (?:develop|shell)(?: \S+)*? (?:-c|--command) |direnv exec \S+ |(?:sudo|time|nice|env|command|exec|nohup|xvfb-run|npx|bunx|pnpx|uvx)(?: -\S+)* |g?timeout \S+ |(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|conda|pipx) run(?: --(?:with|extra|group|python|project|directory) \S+| -\S+)* |(?:bundle|pnpm|yarn|npm|composer|mise) (?:exec|dlx)(?: --)? |\S*python[\d.]* -m |(?:ba|z)?sh (?=[^-]))/;

const TOOLS: Record<Purpose, RegExp> = {
  test: names(`pytest py\\.test unittest nose2? tox nox jest vitest mocha ava karma cypress rspec cucumber phpunit pest
    ctest gotestsum minitest ginkgo bats busted prove`),
  lint: names(`eslint oxlint stylelint biome ruff flake8 pylint rubocop standardrb golangci-lint staticcheck phpcs
    swiftlint ktlint detekt shellcheck hadolint clang-tidy cppcheck hlint luacheck pre-commit \\w+lint`),
  typecheck: names("tsc tsgo vue-tsc svelte-check mypy pyright basedpyright ty pyrefly phpstan psalm srb flow"),
  format: names("prettier black isort yapf gofmt gofumpt goimports rustfmt clang-format dprint shfmt stylua pint"),
  build: names("gcc g\\+\\+ cc clang clang\\+\\+ javac rustc ninja msbuild xcodebuild webpack rollup tsup esbuild"),
  run: names("uvicorn gunicorn nodemon http\\.server http-server"),
};

/** Subcommands, scripts and targets. A name such as "test:unit" or "run_tests.sh" counts by its parts. */
const TASKS: [Purpose, RegExp][] = [
  ["typecheck", /\b(?:type ?check|check ?types|tsc|dialyzer)\b/],
  ["test", /\b(?:(?:unit|nex)?tests?|specs?|e2e|coverage|verify|^ci$)\b/],
  ["lint", /\b(?:lint|clippy|vet|check|analy[sz]e|credo|checkstyle)\b/],
  ["format", /\b(?:fmt|format|spotless)\b/],
  ["build", /\b(?:build|compile|assemble|package)\b/],
  ["run", /\b(?:dev|start|serve|server|runserver|up|preview|boot run)\b/],
];
const NOT_A_TASK = names(`install i ci add remove uninstall init new create view show info list ls search why update
  upgrade get mod config help version publish logs g generate restore tree (?:\\S*:)?(?:dependenc\\w+|tasks)(?::\\S*)? db:\\S+`);
const INTERPRETER = names("python[\\d.]* node tsx ts-node ruby php perl java lua rscript julia");
const BUILDS_BY_DEFAULT = names("make gmake cmake meson scons");
const TAKES_VALUE =
  /^(?:--(?:filter|prefix|workspace|cwd|dir|package|project|manifest-path|file|configuration|exclude-task|test-dir|bin)|-[wCFpfx]|-pl)$/;
const ONLY_ASKS = /^--(?:help|version|collect-only|co|list\S*|markers|dry-run|init)$|^-h$/;

const SETS_UP = /^(?:export \w+=|(?:source|\.) \S+$)/;
const TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|\$\([^()\n]*\)|\\\n|\d?>&\d|&>|&&|\|\||[;|&\n]/gs;
const REDIRECT = /\s*(?:\d?>&\d|(?:\d|&)?>>?\s*[^\s"']+|<\s*\/dev\/null)(?=\s|$)/g;
const MAX_CHARS = 4000;

export const programOf = ({ words }: Step): string =>
  (words[0] ?? "").replace(/^.*[\\/]|\.(?:exe|cmd|bat)$/g, "").toLowerCase();

function wordsOf(text: string): string[] {
  let rest = text;
  while (LAUNCHER.test(rest)) rest = rest.replace(LAUNCHER, "");
  return rest.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
}

/** Where `cd` leads from a folder. */
export function folderAfter(from: string | undefined, to: string): string | undefined {
  const parts: string[] = [];
  for (const part of (from && !/^(?:["'/~$]|[a-z]:)/i.test(to) ? `${from}/${to}` : to).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/").replace(/(?<=.)\/$/, "") || undefined;
}

/** The programs of a command line, up to any here-document. */
export function stepsOf(command: string): Step[] {
  const line = `${command.slice(0, MAX_CHARS).replace(/(<<-?\s*['"]?\w+['"]?).*/s, "$1")}\n`;
  const steps: Step[] = [];
  let [from, piped] = [0, false];
  let [folder, outside]: (string | undefined)[] = [];
  let setUp: string[] = [];
  for (const { 0: sign, index } of line.matchAll(TOKEN)) {
    if (!/^(?:&&?|\|\|?|;|\n)$/.test(sign)) continue;
    const whole = line.slice(from, index);
    if (/^\s*\(/.test(whole)) outside = folder;
    const text = whole
      .replace(/(?:\\\n|\s)+/g, " ")
      .replace(REDIRECT, "")
      .replace(/^[ (]+/, "")
      .replace(/^([^(]*)\)\s*$/, "$1")
      .trim();
    from = index + sign.length;
    const words = wordsOf(text);
    const masked = sign !== "&&" && line.slice(from).trim() !== "";
    if (words[0] === "cd" || words[0] === "pushd") folder = folderAfter(folder, words[1] ?? "~");
    else if (SETS_UP.test(text)) setUp = [...setUp, text];
    else if (words.length > 0 && !piped && !text.startsWith("#")) steps.push({ text, words, folder, setUp, masked });
    if (/^[^(]*\)\s*$/.test(whole)) folder = outside;
    piped = sign === "|";
  }
  return steps;
}

/** Whether a step only looks at things. That such a step fails, as a search without a match does, is no news. */
export const onlyLooks = (step: Step): boolean =>
  PLAIN.test(programOf(step)) || /^git (?:status|diff|log|show|branch|blame|grep|ls-\w+)\b/.test(step.text);

/** The arguments that are not options or their values. */
export const operandsOf = ({ words }: Step): string[] =>
  words.filter((word, at) => at > 0 && !word.startsWith("-") && !TAKES_VALUE.test(words[at - 1] ?? ""));

export function taskOf(name: string): Purpose | undefined {
  const parts = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
  return TASKS.find(([, pattern]) => pattern.test(parts))?.[0];
}

export const toolOf = (name: string): Purpose | undefined => PURPOSES.find((purpose) => TOOLS[purpose].test(name));

export function purposeOf(step: Step): Purpose | undefined {
  const { words, text } = step;
  const program = programOf(step);
  if (PLAIN.test(program) || CHORES.test(program) || text.includes("<<")) return undefined;
  if (words.some((word) => ONLY_ASKS.test(word))) return undefined;
  const operands = operandsOf(step);
  const [first = ""] = operands;
  const known = toolOf(program);
  if (known === "lint" && /^(?:format|fmt)$/.test(first)) return "format";
  if (/^ts(?:c|go)$/.test(program) && words.some((word) => /^(?:-b|--build)$/.test(word))) return "build";
  if (known) return known;
  if (program === "cargo" && first === "check") return "typecheck";
  if (program === "rails" && first === "s") return "run";
  // One service of several is a thing that the project needs, such as its database.
  if (/^(?:docker|podman)/.test(program) && operands.slice(0, -1).includes("up")) return undefined;
  if (words.includes("--test")) return "test";
  if (words.includes("--build")) return "build";
  if (INTERPRETER.test(program)) {
    if (/^-[cerp]?$/.test(words[1] ?? "") || first === "" || /^\/tmp\//.test(first)) return undefined;
    const script = first.replace(/^.*[\\/]/, "");
    const task = taskOf(script) ?? taskOf(/^\w+$/.exec(operands[1] ?? "")?.[0] ?? "");
    return task ?? (/^(?:main|app|index|cli)\./.test(script) ? "run" : undefined);
  }
  if (/^mvnw?$/.test(program) && operands.includes("install")) return "build";
  if (NOT_A_TASK.test(first) && !(first === "ci" && program !== "npm")) return undefined;
  // Paths and quoted text are what a task works on, and say nothing of the task.
  const tasks = operands.slice(0, 3).filter((word) => /^[\w:-]+$/.test(word));
  const named = [...tasks, program].map((word) => toolOf(word) ?? taskOf(word)).find(Boolean);
  if (named) return named;
  if (first === "run" && !/^(?:npm|pnpm|yarn|bun|docker)$/.test(program)) return "run";
  return BUILDS_BY_DEFAULT.test(program) && (first === "" || first === "all") ? "build" : undefined;
}
