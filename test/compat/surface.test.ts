// All that the release offered by name is still there. More may have been added.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../support/pack.mjs";
import { memoryOf, node } from "./support.js";
import { cliOf, load, manifestOf, packageIn, released, today } from "./versions.mjs";

const subpaths = Object.keys(manifestOf(released).exports).filter((path) => path !== "./package.json");
const typesOf = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, typeof value]));

test.each(subpaths)("%s exports the same values, to import and to require", async (subpath) => {
  const before = typesOf(await load(released, subpath));
  expect(typesOf(await load(today, subpath))).toMatchObject(before);
  const required = createRequire(join(today, "index.js"))(`recallkit${subpath.slice(1)}`);
  expect(typesOf(required)).toMatchObject(before);
});

test("every type is still exported, and what a program passed in still fits", async () => {
  const { entries } = await import(join(packageIn(released), "entries.mjs"));
  const pairs = Object.entries(entries).map(([name, source]) => [
    join(packageIn(released), source),
    join(packageIn(today), "dist", `${name}.d.ts`),
  ]);
  const given = `BlockOptions DigestOptions DocumentInput EnrichInput Filters ForgetTarget Message ObserveInput RecallOptions
    RememberOptions SearchOptions TimelineOptions MemoryOptions Embedder LanguageModel Extractor Fact Row Store`;
  const fits = join(today, "fits.ts");
  const lines = given.split(/\s+/).map((name) => `export const a${name} = (old: Old.${name}): New.${name} => old;`);
  const [old, now] = pairs[0].map((path) => JSON.stringify(path.replace(/(\.d)?\.ts$/, ".js")));
  writeFileSync(fits, [`import type * as Old from ${old};`, `import type * as New from ${now};`, ...lines].join("\n"));

  const options = { strict: true, target: "ES2022", module: "ESNext", moduleResolution: "Bundler", types: [] };
  const program = ts.createProgram([fits, ...pairs.flat()], ts.convertCompilerOptionsFromJson(options, today).options);
  const checker = program.getTypeChecker();
  const namesIn = (path) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))).map(({ name }) => name);
  for (const [before, after] of pairs) expect(namesIn(after), after).toEqual(expect.arrayContaining(namesIn(before)));
  const errors = program.getSemanticDiagnostics(program.getSourceFile(fits));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});

test("a memory, a scope and each tool have all their methods and arguments, and require no more", async () => {
  async function surfaceOf(project) {
    const memory = await memoryOf(project, (await load(project)).inMemoryStore());
    const scope = memory.scope("ana");
    const tools = (await load(project, "./tools")).memoryTools(scope).map(({ name, inputSchema }) => {
      const types = Object.entries(inputSchema.properties).map(([argument, { type }]) => [argument, type]);
      return [name, { required: inputSchema.required ?? [], types: Object.fromEntries(types) }];
    });
    return [typesOf(memory), typesOf(scope), typesOf(scope.threads), Object.fromEntries(tools)];
  }
  expect(await surfaceOf(today)).toMatchObject(await surfaceOf(released));
});

test("every command and flag is still there", async () => {
  const helpOf = (project, path) => node([cliOf(project), ...path, "--help"]);
  const namesIn = (help, heading) => {
    const section = new RegExp(`^${heading}:\n(.*?)(?:\n\n|$(?!\n))`, "ms").exec(help)?.[1] ?? "";
    return [...section.matchAll(/^ {2}([\w-]+)(?:, ([\w-]+))?/gm)].flatMap((match) => match.slice(1).filter(Boolean));
  };
  let flags = 0;
  async function compare(path) {
    const [before, after] = await Promise.all([helpOf(released, path), helpOf(today, path)]);
    for (const heading of ["Options", "Commands"]) {
      expect(namesIn(after, heading), path.join(" ")).toEqual(expect.arrayContaining(namesIn(before, heading)));
    }
    flags += namesIn(before, "Options").length;
    const commands = path.length === 0 ? namesIn(before, "Commands").filter((name) => name !== "help") : [];
    for (const command of commands) await compare([command]);
  }
  await compare([]);
  expect(flags).toBeGreaterThan(80);
});

test("the OpenClaw plugin takes every setting that it took", () => {
  const settingsOf = (folder) => {
    const names = ({ properties = {} }) =>
      Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, names(schema)]));
    return names(JSON.parse(readFileSync(join(folder, "examples/openclaw/openclaw.plugin.json"), "utf8")).configSchema);
  };
  expect(settingsOf(root)).toMatchObject(settingsOf(packageIn(released)));
});
