import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig } from "tsup";
import { command, entries } from "./entries.js";
import { bundleBin, bundleHook } from "./hook-bundle.js";
import { sharedTables, writeSharedTables } from "./shared-tables.js";

const DECLARATIONS = ".cache/declarations";

/** Bundling declarations that tsc has written is many times faster than bundling them from the source. */
function emitDeclarations(): Record<string, string> {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", ".", "--outDir", DECLARATIONS];
  execFileSync(process.execPath, [tsc, ...flags], { stdio: "inherit" });
  return Object.fromEntries(
    Object.entries(entries).map(([name, path]) => [name, `${DECLARATIONS}/${path.replace(/\.ts$/, ".d.ts")}`]),
  );
}

const PAGE = "src/adapters/hosts/ui/page";

/** The browser's side of `recallkit/ui`: one script, with Preact in it, and one style sheet. */
const page = {
  entry: { "page/main": `${PAGE}/main.tsx` },
  tsconfig: `${PAGE}/tsconfig.json`,
  format: "esm" as const,
  platform: "browser" as const,
  target: "es2022",
  splitting: false,
  minify: true,
  dts: false,
  banner: { js: `/*! Includes Preact.\n${readFileSync("node_modules/preact/LICENSE", "utf8")}*/` },
};

export default defineConfig(({ format, dts, outDir = "dist" }) => {
  const shared = {
    target: "node20",
    // `node:sqlite` exists only under its prefixed name.
    removeNodeProtocol: false,
    splitting: true,
    esbuildPlugins: [sharedTables],
    dts: dts !== false && { entry: emitDeclarations() },
  };
  return [
    {
      ...shared,
      format: "esm" as const,
      entry: { ...entries, cli: command },
      onSuccess: async () => {
        await writeSharedTables(outDir);
        await Promise.all([bundleHook(outDir), bundleBin(outDir)]);
      },
    },
    { ...shared, format: "cjs" as const, entry: entries, shims: true },
    page,
  ].filter((one) => !format || format.includes(one.format));
});
