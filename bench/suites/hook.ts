// What a coding agent's hooks cost as new processes, against a Node that does nothing. Needs `npm run build`.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { sharedTables } from "../../shared-tables.js";
import { folder, optionOf } from "../support/options.js";
import { markdownTable } from "../support/table.js";

const RUNS = Number(optionOf("runs") ?? 15);
const home = mkdtempSync(join(tmpdir(), "recallkit-bench-"));
const [cli, env] = [resolve("dist/cli.cjs"), { PATH: process.env.PATH, HOME: home }];
const logs = ["claude-code/claude-code-log-sample", "codex", "pi"].map((name) => join(folder, "coding", name));
execFileSync(process.execPath, [cli, "import", "--project", ...logs], { env, cwd: home, stdio: "ignore" });

let sessions = 0;
const hook = (hook_event_name: string, fields: object) => () => ({
  args: [cli, "hook", "claude-code"],
  input: JSON.stringify({ hook_event_name, session_id: `s${sessions++}`, cwd: home, ...fields }),
});
const prompt = "why does the timeline filter hide the wrong groups after the cache refactoring?";
const CASES: Record<string, () => { args: string[]; input?: string }> = {
  "`node -e 0`": () => ({ args: ["-e", "0"] }),
  "Prompt hook, nothing to add": hook("UserPromptSubmit", { prompt }),
  "Prompt hook, a command": hook("UserPromptSubmit", { prompt: "how do I run the tests?" }),
  "Prompt hook, earlier messages": hook("UserPromptSubmit", {
    prompt: "what did we decide about the timeline filter?",
  }),
  'Prompt hook, "yes"': hook("UserPromptSubmit", { prompt: "yes" }),
  "Session start hook": hook("SessionStart", { source: "startup" }),
  "Tool hook": hook("PostToolUse", {
    tool_name: "Read",
    tool_input: { file_path: "renderer.py" },
    tool_response: "import os",
  }),
  "`recallkit recall`": () => ({ args: [cli, "recall", "--project", prompt] }),
};

/** The shell's `times` gives the processor time of its children, which other work on the machine hardly changes. */
function measure({ args, input }: ReturnType<(typeof CASES)[string]>): { cpu: number; wall: number } {
  const started = performance.now();
  const { stdout } = spawnSync("bash", ["-c", '"$@" >/dev/null; times', "-", process.execPath, ...args], {
    env,
    cwd: home,
    input,
  });
  const seconds = [...String(stdout).matchAll(/m([\d.]+)s/g)].slice(2).map(([, value]) => Number(value));
  return { cpu: 1000 * seconds.reduce((sum, value) => sum + value, 0), wall: performance.now() - started };
}

// The first run of each kind fills the cache of compiled code.
for (const make of Object.values(CASES)) measure(make());
const rounds = Array.from({ length: RUNS }, () => Object.values(CASES).map((make) => measure(make())));
const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
const median = (index: number, kind: "cpu" | "wall"): number =>
  middle(rounds.map((round) => round[index]?.[kind] ?? 0));
const cell = (index: number, kind: "cpu" | "wall") =>
  `${median(index, kind).toFixed(0)} ms, ${(median(index, kind) / median(0, kind)).toFixed(1)}x`;
console.log(
  markdownTable([
    ["Cold start", "Processor time", "Wall time"],
    ...Object.keys(CASES).map((name, index) => [name, cell(index, "cpu"), cell(index, "wall")]),
  ]),
);

/** Runs in a process of its own, and prints the processor time and memory that the table's first use takes. */
const FIRST_USE = `
  const used = () => [process.cpuUsage().user + process.cpuUsage().system, process.memoryUsage.rss()];
  const { meaningOf, needOf } = require("./meaning.cjs");
  const before = used();
  needOf(meaningOf(${JSON.stringify(prompt)}));
  console.log(JSON.stringify(used().map((value, at) => value - before[at])));`;
cpSync("dist/tables", join(home, "tables"), { recursive: true });
await build({
  entryPoints: ["src/extractors/meaning/index.ts"],
  outfile: join(home, "meaning.cjs"),
  bundle: true,
  platform: "node",
  plugins: [sharedTables],
});
const uses = Array.from({ length: RUNS }, (): number[] =>
  JSON.parse(String(execFileSync(process.execPath, ["-e", FIRST_USE], { env, cwd: home }))),
);
const [micros = 0, bytes = 0] = [0, 1].map((at) => middle(uses.map((use) => use[at] ?? 0)));
console.log(
  `\nThe word table adds ${(micros / 1e3).toFixed(0)} ms and ${(bytes / 1e6).toFixed(1)} MB to a cold process.`,
);
rmSync(home, { recursive: true, force: true });
