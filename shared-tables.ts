// The two large generated tables are written to dist once, for every build to share, and are read on first use.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Plugin, transform } from "esbuild";

/** Each exports one function of this name, which gives its data. */
const TABLES = {
  wordTableData: "src/extractors/meaning/table.generated.ts",
  factWeights: "src/extractors/english/facts/weights.generated.ts",
};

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

/** CommonJS is the one kind of module that can load a file when a synchronous function first needs it. */
export async function writeSharedTables(outDir: string): Promise<void> {
  await mkdir(join(outDir, "tables"), { recursive: true });
  const lines: string[] = [];
  for (const [name, path] of Object.entries(TABLES)) {
    const source = await readFile(path, "utf8");
    const module = { exports: {} as Record<string, () => unknown> };
    new Function("module", (await transform(source, { loader: "ts", format: "cjs" })).code)(module);
    await writeFile(join(outDir, "tables", `${name}.json`), JSON.stringify(module.exports[name]()));
    const credit = source.slice(0, source.indexOf("\nexport"));
    lines.push(`${credit}\nexports.${name} = () => require("./${name}.json");\n`);
  }
  await writeFile(join(outDir, "tables", "index.cjs"), lines.join("\n"));
}
