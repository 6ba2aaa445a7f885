// The snippets of the release's docs compile and run against today's package.
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { snippetsOf } from "../package/snippets.mjs";
import { postgres } from "../servers/backends.js";
import { root } from "../support/pack.mjs";
import { node, serve, workplace } from "./support.js";
import { packageIn, released } from "./versions.mjs";

const folder = packageIn(released);
const pages = ["README.md", ...readdirSync(join(folder, "docs")).map((name) => `docs/${name}`)]
  .map((page) => ({ page: basename(page), code: snippetsOf(join(folder, page)).join("\n") }))
  .filter(({ code }) => code !== "");
const pg = postgres();
const schema = pg.place();

test("they compile", async () => {
  const { cwd } = workplace();
  for (const { page, code } of pages) writeFileSync(join(cwd, `${page}.mts`), code);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: "ES2022",
    module: "NodeNext",
    types: ["node"],
  };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const errors = await node([join(root, "node_modules/typescript/bin/tsc"), "--project", cwd]).catch(
    ({ stdout }) => stdout,
  );
  expect([pages.length, errors]).toEqual([13, ""]);
});

/** What a page leaves to the reader, or what needs a server or a download: the text, and what runs in its place. */
const STAND_INS = {
  "embedders.md": () => [
    ["localEmbedder()", `{ id: "length", embed: async (texts) => texts.map(({ length }) => [length, 40]) }`],
  ],
  "http.md": async (env) => [
    ["http://127.0.0.1:7654", await serve(env)],
    ["declare const key: string", "const key = process.env.RECALLKIT_API_KEY"],
  ],
  "scaling.md": async () => [
    ["process.env.DATABASE_URL", JSON.stringify(pg.url)],
    ["postgresStore(pool)", `postgresStore(pool, ${JSON.stringify(schema)})`],
    ["{ autoMigrate: false }", JSON.stringify({ autoMigrate: false, ...schema })],
    ["mongodb://db.example.com/?replicaSet=main", process.env.RECALLKIT_MONGODB_URL],
    ["await memory.flush();", "await memory.flush(); await pool.end(); await client.close();"],
  ],
  "stores.md": () => [
    ["declare function openEmptyStore(): Promise<Store>", `const openEmptyStore = () => sqliteStore(":memory:")`],
  ],
};

test.each(pages)("$page runs", async ({ page, code }) => {
  const env = { RECALLKIT_API_KEY: "fake-key-0123456789-0123456789", OPENAI_API_KEY: "fake", VOYAGE_API_KEY: "fake" };
  const place = workplace(env);
  let program = code;
  for (const [text, standIn] of (await STAND_INS[page]?.(env)) ?? []) {
    expect(program).toContain(text);
    program = program.replaceAll(text, standIn);
  }
  writeFileSync(join(place.cwd, "conversations.json"), JSON.stringify([{ role: "user", content: "I keep bees." }]));
  writeFileSync(join(place.cwd, "page.mjs"), transformSync(`${program}\nconsole.log("ran");`, { loader: "ts" }).code);
  const output = await node(["page.mjs"], place);
  expect(output).toMatch(page === "README.md" ? /<recallkit-memory>.*walnuts.*injected\nran/s : /\bran\n/);
});
