// Installs the library in each way that users do, in empty folders, and runs the README's first snippet there.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { nodeOf, pack, root, run } from "../support/pack.mjs";
import { checkRuntimes } from "./runtimes.mjs";
import { checkSnippets, snippetsOf } from "./snippets.mjs";

const scratch = mkdtempSync(join(tmpdir(), "recallkit-package-"));
const [snippet] = snippetsOf(join(root, "README.md"));
const subpaths = Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports)
  .filter((path) => path !== "./package.json")
  .map((path) => `recallkit${path.slice(1)}`);

const asCommonJs = (code) =>
  `(async () => {\n${code.replace(/^import (.*) from (".*");$/gm, "const $1 = require($2);")}\n})();`;
const onNode = (major) => ({ PATH: `${nodeOf(major)}${delimiter}${process.env.PATH}` });

function install(name, args, env) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--no-audit", "--no-fund", ...args], { cwd, env });
  return cwd;
}

function expectWorking(label, cwd, env) {
  const programs = {
    "first.mjs": `${subpaths.map((path) => `import "${path}";`).join("\n")}\n${snippet}`,
    "first.cjs": `${subpaths.map((path) => `require("${path}");`).join("\n")}\n${asCommonJs(snippet)}`,
  };
  for (const [file, code] of Object.entries(programs)) {
    rmSync(join(cwd, "memory.db"), { force: true });
    writeFileSync(join(cwd, file), code);
    assert.match(run("node", [file], { cwd, env, capture: true }), /<recallkit-memory>[^<]*allergic to walnuts/);
  }
  const command = ["--no-install", "recallkit", "search", "walnuts", "--db", "memory.db", "--scope", "ana"];
  assert.match(run("npx", command, { cwd, env, capture: true }), /allergic to walnuts/);
  console.log(`ok: ${label}`);
}

try {
  const tarball = pack();
  run("npx", ["publint", "--strict", tarball]);
  run("npx", ["attw", "--format", "ascii", tarball], { capture: true });
  console.log("ok: publint and attw");

  const withoutScripts = install("without-scripts", ["--ignore-scripts", tarball], onNode(24));
  for (const major of [24, 22]) expectWorking(`Node ${major} with scripts off`, withoutScripts, onNode(major));
  checkRuntimes(withoutScripts, snippet);
  checkSnippets(withoutScripts);
  console.log("ok: the snippets in the docs, and the examples, compile");

  expectWorking("the tarball", install("tarball", [tarball]));
  expectWorking("a git URL", install("git", [`git+${pathToFileURL(root)}`]));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
