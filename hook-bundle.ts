// Builds dist/hook.cjs, which `recallkit hook` loads in place of the library. A process that lives for one prompt
// spends most of its time loading, so this is one file, in which nothing is made or loaded before it is used.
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
  "chrono-node",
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
    plugins: [sharedTables, textsApart(outDir), staticImports],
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
