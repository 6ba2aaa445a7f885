// The two large generated tables are written to dist once, for every build to share, and are read on first use.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Plugin, transform } from "esbuild";

/** Each exports one function of this name, which gives its data. */
const TABLES = {
  wordTableData: "src/extractors/meaning/table.generated.ts",
  factWeights: "src/extractors/english/facts/weights.generated.ts",
};

async function exportsOf(source: string): Promise<Record<string, unknown>> {
  const module = { exports: {} };
  new Function("module", (await transform(source, { loader: "ts", format: "cjs" })).code)(module);
  return module.exports;
}

export const sharedTables: Plugin = {
  name: "shared-tables",
  setup({ onResolve }) {
    onResolve({ filter: /\.generated\.js$/ }, ({ path, resolveDir }) => {
      const file = join(resolveDir, path.replace(/js$/, "ts"));
      const isShared = Object.values(TABLES).some((table) => file === join(process.cwd(), table));
      return isShared ? { path: "./tables/index.cjs", external: true } : undefined;
    });
  },
};

/**
 * Under Node a text is read from where it lies in the JSON file, several times faster than the file is parsed. A
 * bundler or another runtime sees no import of Node's, and takes the whole file.
 */
const TEXT_IN = `function textIn(name, position, length, isJson) {
  const fs = module.path && globalThis.process?.getBuiltinModule?.("node:fs");
  const path = module.path + "/" + name + ".json";
  if (!fs || !fs.existsSync(path)) return undefined;
  const [bytes, file] = [globalThis.Buffer.allocUnsafe(length), fs.openSync(path)];
  fs.readSync(file, bytes, { position });
  fs.closeSync(file);
  return isJson ? JSON.parse(bytes.toString()) : bytes.toString("latin1");
}
`;

function getterOf(name: string, json: Buffer, key: string, text: string): string {
  const isJson = /[^ !#-[\]-~]/.test(text);
  const stored = isJson ? JSON.stringify(text) : text;
  const place = JSON.stringify([name, json.indexOf(stored), Buffer.byteLength(stored), isJson]).slice(1, -1);
  return `  get ${key}() { return (this._${key} ??= textIn(${place}) ?? require("./${name}.json").${key}); },`;
}

/** CommonJS is the one kind of module that can load a file when a synchronous function first needs it. */
export async function writeSharedTables(outDir: string): Promise<void> {
  await mkdir(join(outDir, "tables"), { recursive: true });
  const lines = [TEXT_IN];
  for (const [name, path] of Object.entries(TABLES)) {
    const source = await readFile(path, "utf8");
    const texts = ((await exportsOf(source))[name] as () => Record<string, string>)();
    const json = Buffer.from(JSON.stringify(texts));
    await writeFile(join(outDir, "tables", `${name}.json`), json);
    const getters = Object.entries(texts).map(([key, text]) => getterOf(name, json, key, text));
    const credit = source.slice(0, source.indexOf("\nexport"));
    lines.push(credit, `const ${name} = {`, ...getters, "};", `exports.${name} = () => ${name};\n`);
  }
  await writeFile(join(outDir, "tables", "index.cjs"), lines.join("\n"));
}

/** For the hook: the smaller generated texts go to files too, since a script is read whole on every start. */
export const textsApart = (outDir: string): Plugin => ({
  name: "texts-apart",
  setup({ onLoad }) {
    onLoad({ filter: /\.generated\.ts$/ }, async ({ path }) => {
      const lines = ['import { readFileSync } from "node:fs";'];
      for (const [name, value] of Object.entries(await exportsOf(await readFile(path, "utf8")))) {
        if (typeof value === "string") await writeFile(join(outDir, "tables", `${name}.json`), value);
        const read = `readFileSync(require("node:path").join(__filename, "../tables/${name}.json")).toString()`;
        lines.push(`export const ${name} = ${typeof value === "string" ? read : JSON.stringify(value)};`);
      }
      return { contents: lines.join("\n") };
    });
  },
});
