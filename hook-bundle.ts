// Builds dist/hook.cjs, which `recallkit hook` loads in place of the library.
import { readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { serialize } from "node:v8";
import { build, type Plugin, transform } from "esbuild";
import { hook } from "./entries.js";
import { sharedTables } from "./shared-tables.js";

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

/** Generated tables are read on first use, in V8's own serialization, which loads many times faster than source. */
const tablesApart = (outDir: string): Plugin => ({
  name: "tables-apart",
  setup({ onResolve, onLoad }) {
    // Outside the package's own files, a module may be CommonJS, whose exports can be getters.
    onResolve({ filter: /\.generated\.js$/ }, ({ path, resolveDir }) => ({
      path: relative("src", join(resolveDir, path)).replace(/\.generated\.js$/, ""),
      namespace: "table",
    }));
    onLoad({ filter: /./, namespace: "table" }, async ({ path }) => {
      const { code } = await transform(await readFile(`src/${path}.generated.ts`, "utf8"), {
        loader: "ts",
        format: "cjs",
      });
      const module = { exports: {} };
      new Function("module", code)(module);
      const name = `hook-${path.replace(/\W/g, "-")}.bin`;
      await writeFile(join(outDir, name), serialize({ ...module.exports }));
      const read = `require("node:fs").readFileSync(require("node:path").join(__filename, "..", "${name}"))`;
      const getters = Object.keys(module.exports).map((key) => `get ${key}() { return tables().${key}; }`);
      const tables = `let loaded; const tables = () => (loaded ??= require("node:v8").deserialize(${read}));`;
      return { contents: `${tables} module.exports = { ${getters} };` };
    });
  },
});

/** An optional peer, and the tokenizer, which a hook does not use. */
const NOT_IN_HOOK = ["@huggingface/transformers", "gpt-tokenizer"];

/** One file with its small dependencies inside, since a process that lives for one prompt spends its time loading. */
export async function bundleHook(outDir: string): Promise<void> {
  await build({
    entryPoints: [hook],
    outfile: `${outDir}/hook.cjs`,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: NOT_IN_HOOK,
    plugins: [lazyTagger, sharedTables, tablesApart(outDir)],
    minifyWhitespace: true,
    logOverride: { "import-is-undefined": "error" },
    define: { "import.meta.url": "__filename" },
    // A script that is run from cached code cannot use import().
    supported: { "dynamic-import": false },
  });
}
