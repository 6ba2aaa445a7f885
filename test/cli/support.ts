import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createMemory } from "recallkit";
import { sqliteStore } from "recallkit/sqlite";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { scratch } from "../importers/support.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const preload = (code) => ["--import", `data:text/javascript,${encodeURIComponent(code)}`];

/** Node options that make the command take its streams for a terminal's. */
export const AS_TERMINAL = preload(
  "for (const s of [process.stdin, process.stdout, process.stderr]) Object.assign(s, { isTTY: true, columns: 80 })",
);

/** Node options under which a package seems not to be installed. */
export function without(name) {
  const hook = `export const resolve = (name, context, next) => next(name === "${name}" ? "./none" : name, context)`;
  const url = JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`);
  return preload(`import { register } from "node:module"; register(${url})`);
}

/** Builds the command for one test file, and gives the function that makes a new user of it. */
export function builtCommand() {
  let out = "";
  beforeAll(async () => {
    // Inside the project, so that the build finds its dependencies.
    mkdirSync(join(root, ".cache"), { recursive: true });
    out = mkdtempSync(join(root, ".cache", "cli-"));
    const tsup = join(root, "node_modules/tsup/dist/cli-default.js");
    await promisify(execFile)(process.execPath, [tsup, "--no-dts", "--format", "esm", "--out-dir", out], { cwd: root });
  });
  afterAll(() => rmSync(out, { recursive: true, force: true }));
  return () => newUser(join(out, "cli.cjs"));
}

/** An empty home folder, which is also the working folder. */
function newUser(command) {
  const { folder, write } = scratch();
  const db = join(folder, ".recallkit", "memory.db");
  const { PATH, SystemRoot } = process.env;
  const baseEnv = { PATH, SystemRoot, HOME: folder, USERPROFILE: folder, TZ: "UTC" };

  function start(args, { env = {}, node = [] } = {}) {
    const child = spawn(process.execPath, [...node, command, ...args], { cwd: folder, env: { ...baseEnv, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...output }));
    /** Resolves with the match once the command has printed it. */
    async function printed(name, pattern) {
      const failed = ended.then(({ stderr }) => Promise.reject(new Error(`It ended without ${pattern}: ${stderr}`)));
      failed.catch(() => {});
      while (!pattern.test(output[name])) await Promise.race([once(child[name], "data"), failed]);
      return pattern.exec(output[name]);
    }
    return { child, ended, printed };
  }

  function run(args, { input = "", ...options } = {}) {
    const { child, ended } = start(args, options);
    child.stdin.on("error", () => {}).end(input);
    return ended;
  }

  /** The result under `--json` of a command that must succeed. */
  async function json(args, options = {}) {
    const { status, stdout, stderr } = await run([...args, "--json"], options);
    if (status !== 0) throw new Error(`Exit code ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Opens the command's default database through the library. */
  async function library(use, scope = "default") {
    const memory = createMemory({ store: sqliteStore(db), background: false });
    try {
      return await use(memory.scope(scope), memory);
    } finally {
      await memory.close();
    }
  }

  const texts = (kind, scope = "default") =>
    library(async (own) => (await own.list({ kinds: [kind], limit: 10_000 })).items.map(({ text }) => text), scope);

  return { folder, write, db, command, env: baseEnv, start, run, json, library, texts };
}
