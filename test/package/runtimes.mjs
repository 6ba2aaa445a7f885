// Runs the installed library outside Node: on Bun, and bundled in workerd, the runtime of Cloudflare Workers.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root, run } from "../support/pack.mjs";

const folder = join(root, "test", "package", "runtimes");
const program = (name) => join(folder, "node_modules", ".bin", name);
const MAX_CLIENT_BYTES = 300_000;

/** Without `nodejs_compat`, so that a Node built-in or global would fail. */
const CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "main", worker = (modules = [(name = "worker.js", esModule = embed "worker.js")], compatibilityDate = "2025-06-01")),
]);`;

function bundle(cwd, contents) {
  const options = { bundle: true, minify: true, format: "esm", conditions: ["workerd", "worker"], write: false };
  return buildSync({ ...options, stdin: { contents, resolveDir: cwd } }).outputFiles[0].contents;
}

function weigh(cwd, label, contents) {
  const code = bundle(cwd, contents);
  console.log(`${label}: ${Math.round(code.length / 1000)} KB, ${Math.round(gzipSync(code).length / 1000)} KB gzipped`);
  return code.length;
}

/** `cwd` has the library installed, and `snippet` is the README's first. */
export function checkRuntimes(cwd, snippet) {
  if (!existsSync(program("workerd"))) run("npm", ["ci", "--no-audit", "--no-fund"], { cwd: folder });

  rmSync(join(cwd, "memory.db"), { force: true });
  writeFileSync(join(cwd, "bun.ts"), snippet);
  assert.match(run(program("bun"), ["bun.ts"], { cwd, capture: true }), /<recallkit-memory>[^<]*allergic to walnuts/);
  console.log("ok: Bun");

  writeFileSync(join(cwd, "worker.js"), bundle(cwd, readFileSync(join(folder, "worker.mjs"), "utf8")));
  writeFileSync(join(cwd, "worker.capnp"), CONFIG);
  run(program("workerd"), ["test", "worker.capnp"], { cwd });
  console.log("ok: workerd");

  weigh(cwd, "the core", 'export { createMemory, inMemoryStore } from "recallkit";');
  const client = weigh(cwd, "the HTTP client", 'export { remoteScope } from "recallkit/http";');
  assert.ok(
    client < MAX_CLIENT_BYTES,
    'The client grew. Its modules must import zod as "* as z", and none of the write path.',
  );
}
