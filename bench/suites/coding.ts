// Real logs of coding agents: what a new session is told after each. `--show` prints the blocks, `--only=NAME` picks one project.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { importPath } from "../../src/adapters/importers/index.js";
import { createMemory, inMemoryStore } from "../../src/index.js";
import { folder, hasFlag, optionOf } from "../support/options.js";
import { Tally } from "../support/tally.js";
import { type Truth, truthOf } from "./coding/truth.js";

/** The projects whose logs were read while the rules were written. */
const DEVELOPED_ON = ["claude-code-log-sample", "JSSoundRecorder", "codex"];
const TWO_HOURS = 2 * 3600_000;
const STEERING = [
  "yes",
  "commit this",
  "try again",
  "continue",
  "ok go ahead",
  "looks good, push it",
  "undo that",
  "do the second one",
  "hmm, that's not right",
  "nice, ship it",
];
const ASKS: Record<keyof Truth["commands"], string[]> = {
  test: ["how do I run the tests?", "run the tests", "can you check that the test suite passes"],
  lint: ["run the linter", "what's the lint command here?"],
  types: ["run the type checker", "typecheck it"],
  build: ["how do I build this?", "build the project"],
};

const root = join(folder, "coding");
const projects = readdirSync(root).flatMap((host) =>
  host === "claude-code" ? readdirSync(join(root, host)).map((name) => join(root, host, name)) : join(root, host),
);
const tally = new Tally();

for (const project of projects.filter((path) => basename(path) === (optionOf("only") ?? basename(path)))) {
  const name = basename(project);
  const logs = readdirSync(project, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".gz"))
    .map((file) => ({
      path: join(project, file),
      ...truthOf(gunzipSync(readFileSync(join(project, file))).toString()),
    }))
    .sort((a, b) => a.lastAt - b.lastAt);
  let now = 0;
  const memory = createMemory({ store: inMemoryStore(), background: false, clock: () => now });
  const scope = memory.scope(name);
  const add = (measure: string, passed: boolean, asked: string, block: string): void => {
    tally.add(DEVELOPED_ON.includes(name) ? "Developed on" : "Unseen", measure, passed);
    if (hasFlag("show") || (hasFlag("misses") && !passed))
      console.log(`${passed ? "ok" : "MISS"} ${name}: ${asked}\n${block}\n`);
  };

  for (const { path, lastAt, edited } of logs) {
    now = Math.max(now, lastAt);
    await importPath(scope, path);
    now += TWO_HOURS;
    await memory.flush();
    if (edited.length === 0) continue;
    const namesOne = (block: string) => edited.some((file) => block.includes(basename(file)));
    const [start, asked] = [await scope.bootstrap(), await scope.recall("where did we leave off?")];
    add("Handover, at the start", namesOne(start.text), `bootstrap after ${basename(path)}`, start.text);
    add(
      "Handover, when asked",
      namesOne(asked.text),
      "where did we leave off?",
      namesOne(asked.text) ? "" : asked.text,
    );
  }
  for (const file of new Set(logs.flatMap(({ edited }) => edited))) {
    const { text } = await scope.enrich({ tool: "Read", args: { file_path: file }, text: "…".repeat(200) });
    add("File notes", text.includes(basename(file)), file, text);
  }
  for (const [purpose, prompts] of Object.entries(ASKS)) {
    const worked = logs.flatMap(({ commands }) => commands[purpose as keyof typeof ASKS]);
    for (const prompt of worked.length > 0 ? prompts : []) {
      const { text } = await scope.recall(prompt);
      add(
        "Commands",
        worked.some((command) => text.includes(command)),
        `${prompt} (${worked[0]})`,
        text,
      );
    }
  }
  for (const prompt of STEERING) {
    const { text } = await scope.recall(prompt);
    add("Silence", text === "", prompt, text);
  }
  await memory.close();
}
console.log(tally.table("Coding logs"));
