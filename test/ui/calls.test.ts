import { appendFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createMemory, inMemoryStore } from "recallkit";
import { createHandler } from "recallkit/http";
import { receiptLog } from "recallkit/receipts";
import { ui } from "recallkit/ui";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../importers/support.js";
import { fillChats, fillDispute, fillSession } from "./sample.mjs";

function mounted(page = {}, options = {}) {
  const memory = createMemory({ store: inMemoryStore(), background: false });
  const handler = createHandler(memory, { keys: [{ key: "k", scopes: ["ana"] }], ui: ui(page), ...options });
  const send = (path, body, key = "k") =>
    handler(new Request(`http://localhost/ui/api/${path}`, { method: "POST", body, headers: { "x-api-key": key } }));
  async function ask(name, args = {}) {
    const { result, error } = await (await send(name, JSON.stringify(args))).json();
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }
  return { memory, ana: memory.scope("ana"), send, ask };
}

const KINDS = ["memory", "message", "summary", "passage", "action"];
const everything = async (scope) => (await scope.list({ kinds: KINDS, includeSuperseded: true, limit: 1000 })).items;

test.each(
  "revision profile subjects memories disputes settle origin preview explain receipts graph sessions work".split(" "),
)("%s wants a key that has the scope", async (name) => {
  const { send } = mounted();
  expect((await send(name, "{}", "other")).status).toBe(401);
  expect((await send(name, '{"scope":"ben"}')).status).toBe(403);
  expect((await send(name, '{"alsoRead":["ben"]}')).status).toBe(403);
  expect((await send(name, '{"unknown":1}')).status).toBe(400);
});

test("a session without a title is named by the user's first words", async () => {
  const { ana, ask } = mounted();
  const messages = [
    { role: "assistant", text: "Welcome back." },
    { role: "user", text: "Plan a picnic\nfor Sunday" },
  ];
  expect((await ask("sessions")).items).toEqual([]);
  await ana.observe({ threadId: "a", messages });
  await ana.observe({ threadId: "b", title: "Picnic", messages });
  const titles = (await ask("sessions")).items.map(({ title }) => title);
  expect(titles.sort()).toEqual(["Picnic", "Plan a picnic for Sunday"]);
});

test("without the option there is no page", async () => {
  const handler = createHandler(mounted().memory);
  expect((await handler(new Request("http://localhost/ui/"))).status).toBe(404);
});

test("a preview changes nothing, and names exactly what forgetting then changes", async () => {
  const { memory, ana, ask } = mounted();
  await fillChats(ana);
  await fillSession(ana);
  await ana.digest("chat-41");
  const long = Array.from({ length: 200 }, (_, id) => ({
    id,
    role: "user",
    text: `Line ${id}. I am allergic to bees.`,
  }));
  await ana.observe({ threadId: "long", messages: long });
  const heard = vi.fn();
  memory.on("forget", heard);
  const idOf = async (word, kind) =>
    (await everything(ana)).find((entry) => entry.kind === kind && entry.text.includes(word)).id;
  const targets = [
    { id: await idOf("walnuts", "memory") },
    { id: await idOf("Porto last week", "memory") },
    { id: await idOf("Biscuit", "message") },
    { id: await idOf("bees", "memory") },
    { threadId: "rounding" },
    { threadId: "long" },
  ];
  for (const target of targets) {
    const before = await everything(ana);
    heard.mockClear();
    const preview = await ask("preview", { target });
    expect(await everything(ana)).toEqual(before);
    expect(heard).not.toHaveBeenCalled();

    const { forgotten, trimmed } = await ana.forget(target);
    const after = new Map((await everything(ana)).map(({ id, text }) => [id, text]));
    const changed = before.filter(({ id, text }) => after.get(id) !== text).map(({ id }) => [id, !after.has(id)]);
    expect(preview).toMatchObject({ deleted: forgotten, trimmed });
    expect(preview.changes).toHaveLength(Math.min(30, changed.length));
    expect(changed).toEqual(expect.arrayContaining(preview.changes.map(({ entry, deleted }) => [entry.id, deleted])));
  }
});

test.each([
  ["earlier", [/Sousa/]],
  ["later", [/Lima/]],
  ["both", [/Lima/, /Sousa/]],
])("a dispute settled for %s stays so, and loses nothing", async (keep, current) => {
  const { memory, ana, ask } = mounted();
  await fillDispute(ana);
  const [{ earlier, later }] = await ask("disputes");
  for (const { id } of [earlier, later]) expect((await ask("origin", { id })).disputes).toHaveLength(1);
  const sides = { earlier: earlier.id, later: later.id };
  await ask("settle", { ...sides, keep });
  await memory.reindex({ extract: true });
  const copy = memory.scope("copy");
  await copy.import(ana.export());

  for (const scope of [ana, copy]) {
    expect((await scope.list()).items.map(({ text }) => text)).toEqual(
      current.map((text) => expect.stringMatching(text)),
    );
    const { text } = await scope.recall("Who is my dentist?", { timeoutMs: 60_000 });
    expect(text.match(/Lima|Sousa/g)).toHaveLength(current.length);
    expect(text).not.toMatch(/conflicts/);
    expect((await scope.list({ asOf: later.at })).items).toHaveLength(2);
  }
  await expect(ask("settle", { ...sides, keep })).rejects.toMatchObject({ code: "conflict" });
});

test("the log gives only the scope's recalls, past damage and rotation, and no forgotten memory", async () => {
  const log = join(scratch().folder, "receipts.jsonl");
  const { memory, ana, ask } = mounted({ receiptLog: log });
  expect(await ask("receipts")).toEqual({ isKept: true, recalls: [] });
  const { memory: bees } = await ana.remember("I keep bees.");
  memory.on("recall", receiptLog(log, { includeText: true }));
  await ana.bootstrap({ timeoutMs: 60_000 });
  await memory.scope("ben").recall('"scope":"ana"');
  appendFileSync(log, '{"scope":"ana"}\n{"scope":"ana","at');
  renameSync(log, `${log}.1`);
  await ana.recall("Hello");
  expect((await ask("receipts")).recalls).toMatchObject([{ query: "Hello" }, { entries: [{ id: bees.id }] }]);
  await ana.forget({ id: bees.id });
  expect(JSON.stringify(await ask("receipts"))).not.toContain("bees");
});

test("an upload is bounded, and leaves no file whether it ends, fails or is stopped", async () => {
  const { folder } = scratch();
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { ana, send } = mounted({}, { maxImportBytes: 2_000_000 });
  expect((await send("import?source=a.md&scope=ben", "- A note.")).status).toBe(403);
  expect((await send("import?source=a.md", "x".repeat(2_000_001))).status).toBe(413);
  expect(await (await send("import?source=a.md", "- I keep bees.")).text()).toContain("report");
  expect(await everything(ana)).toMatchObject([{ text: "I keep bees.", source: "a.md" }]);

  const lines = Array.from({ length: 20_000 }, (_, n) => JSON.stringify({ role: "user", content: `I own ${n} hats.` }));
  const reader = (await send("import?source=b.jsonl", lines.join("\n"))).body.getReader();
  expect(new TextDecoder().decode((await reader.read()).value)).toContain("progress");
  await reader.cancel();
  expect(readdirSync(folder)).toEqual([]);
  expect((await ana.threads.list()).items[0]?.messageCount ?? 0).toBeLessThan(lines.length);
});
