// Installs the last release, from git history, and today's package in two projects, and starts the database servers.
// Both find their dependencies in the checkout's node_modules.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { startPostgres, startReplicaSet } from "../servers/servers.mjs";
import { pack, run } from "../support/pack.mjs";
import { packageIn, RELEASE, released, today } from "./versions.mjs";

function project(folder, archive, ...flags) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(packageIn(folder), { recursive: true });
  // Without a manifest of its own, "recallkit" would name the checkout.
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("tar", ["-xf", archive, "-C", packageIn(folder), ...flags]);
}

async function installRelease() {
  const archive = `${released}.tar`;
  mkdirSync(released, { recursive: true });
  const paths = ["package.json", "entries.ts", "README.md", "src", "docs", "examples"];
  run("git", ["archive", "--output", archive, RELEASE, ...paths]);
  project(released, archive);
  const folder = packageIn(released);
  cpSync(join(folder, "entries.ts"), join(folder, "entries.mjs"));
  const { entries, command } = await import(join(folder, "entries.mjs"));
  await build({
    absWorkingDir: folder,
    entryPoints: { ...entries, cli: command },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
  });
}

export default async function setup() {
  await installRelease();
  project(today, pack(), "--strip-components=1");
  const started = [];
  for (const [variable, start] of [
    ["RECALLKIT_POSTGRES_URL", startPostgres],
    ["RECALLKIT_MONGODB_URL", () => startReplicaSet(1)],
  ]) {
    if (process.env[variable]) continue;
    started.push(await start());
    process.env[variable] = started.at(-1).url;
  }
  return () => Promise.all(started.map((server) => server.stop()));
}
