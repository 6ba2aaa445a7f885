import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build, type Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { command, entries, hook } from "./entries.js";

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

/** Stand-ins that load the tagger when it is first used, which most hooks never do. */
const ON_FIRST_USE: Record<string, string> = {
  "wink-nlp": 'export default (...args) => require("wink-nlp")(...args)',
  "wink-eng-lite-web-model": `const model = () => require("wink-eng-lite-web-model");
    export default new Proxy({}, {
      get: (_, key) => model()[key],
      ownKeys: () => Reflect.ownKeys(model()),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(model(), key),
    })`,
};

const lazyTagger: Plugin = {
  name: "lazy-tagger",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^wink-/ }, ({ path, namespace }) =>
      namespace === "lazy" ? { path, external: true } : { path, namespace: "lazy" },
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({ contents: ON_FIRST_USE[path] }));
  },
};

/** Packages that have native code, are optional, or that a hook does not use. */
const NOT_IN_HOOK = ["@huggingface/transformers", "gpt-tokenizer"];

/** One file with its small dependencies inside, since a process that lives for one prompt spends its time loading. */
async function bundleHook(outDir: string): Promise<void> {
  await build({
    entryPoints: [hook],
    outfile: `${outDir}/hook.cjs`,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: NOT_IN_HOOK,
    plugins: [lazyTagger],
    minifyWhitespace: true,
    define: { "import.meta.url": "__filename" },
    // A script that is run from cached code cannot use import().
    supported: { "dynamic-import": false },
  });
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
    dts: dts !== false && { entry: emitDeclarations() },
  };
  return [
    { ...shared, format: "esm" as const, entry: { ...entries, cli: command }, onSuccess: () => bundleHook(outDir) },
    { ...shared, format: "cjs" as const, entry: entries, shims: true },
    page,
  ].filter((one) => !format || format.includes(one.format));
});
