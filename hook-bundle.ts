// Builds dist/hook.cjs, which `recallkit hook` loads in place of the library. A process that lives for one prompt
// spends most of its time loading, so this is one file, in which nothing is made or loaded before it is used.
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { build, type Plugin, transform } from "esbuild";
import { bin, hook } from "./entries.js";
import { withLazyConstants } from "./lazy-constants.js";
import { sharedTables, textsApart } from "./shared-tables.js";

/** Large, and used by few hooks or by none. */
const NOT_IN_HOOK = [
  "@huggingface/transformers",
  "gpt-tokenizer",
  "wink-nlp",
  "wink-eng-lite-web-model",
  "bindings",
  "yauzl",
  "fzstd",
];

/**
 * Makes our own modules' imports static, since esbuild would hide the constants of a module that is imported late in a
 * function. Zod's `z` is an object with every locale in it, where of a namespace only what is used stays.
 */
const staticImports: Plugin = {
  name: "static-imports",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const imports: string[] = [];
      const source = (await readFile(path, "utf8"))
        .replace('import { z } from "zod"', 'import * as z from "zod"')
        .replace(/(?<!typeof )\bimport\(("\.[^"]+")\)/g, (_, name) => {
          const namespace = `imported${imports.length}`;
          imports.push(`import * as ${namespace} from ${name};`);
          return `Promise.resolve(${namespace})`;
        });
      return { contents: source + imports.join("\n"), loader: "ts" };
    });
  },
};

/**
 * Node 20 needs better-sqlite3, whose dozen small files take longer to load than the database takes to answer. The
 * bundle holds them, and uses them if that very version is installed with its addon in the usual place.
 */
const bundledDriver: Plugin = {
  name: "bundled-driver",
  setup({ onResolve, onLoad }) {
    const manifest = "node_modules/better-sqlite3/package.json";
    if (!existsSync(manifest)) return;
    onResolve({ filter: /^node:module$/ }, ({ importer }) =>
      importer.endsWith("driver.ts") ? { path: "loader", namespace: "driver" } : undefined,
    );
    onLoad({ filter: /./, namespace: "driver" }, async () => ({
      resolveDir: ".",
      contents: `
        import { existsSync, readFileSync } from "node:fs";
        import { join } from "node:path";
        const isBundled = (main) =>
          existsSync(join(main, "../../build/Release/better_sqlite3.node")) &&
          JSON.parse(readFileSync(join(main, "../../package.json"), "utf8")).version ===
            "${JSON.parse(await readFile(manifest, "utf8")).version}";
        const load = (name) => (name.includes("better-sqlite3") && isBundled(name) ? require("better-sqlite3") : require(name));
        export const createRequire = () => Object.assign(load, { resolve: require.resolve });`,
    }));
  },
};

/** ASCII is read without decoding. Once templates are plain strings, esbuild escapes all but regular expressions. */
async function asAscii(source: string): Promise<string> {
  const { code } = await transform(source, { minifyWhitespace: true, supported: { "template-literal": false } });
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export async function bundleHook(outDir: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [hook],
    write: false,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: NOT_IN_HOOK,
    plugins: [sharedTables, textsApart(outDir), staticImports, bundledDriver],
    logOverride: { "import-is-undefined": "error" },
    // The global `performance` loads a dozen of Node's modules.
    define: { "import.meta.url": "__filename", "performance.now": "uptimeMs" },
    footer: { js: "function uptimeMs() { return 1000 * process.uptime(); }" },
    // A script that is run from cached code cannot use import().
    supported: { "dynamic-import": false },
  });
  await writeFile(`${outDir}/hook.cjs`, await asAscii(withLazyConstants(outputFiles[0]?.text ?? "")));
}

export async function bundleBin(outDir: string): Promise<void> {
  const builtCommand: Plugin = {
    name: "built-command",
    setup: ({ onResolve }) => onResolve({ filter: /^\.\/main\.js$/ }, () => ({ path: "./cli.js", external: true })),
  };
  await build({
    entryPoints: [bin],
    outfile: `${outDir}/cli.cjs`,
    bundle: true,
    platform: "node",
    target: "node20",
    plugins: [builtCommand],
    define: { "import.meta.url": "ownUrl" },
    banner: { js: 'const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
}
