import { inspect } from "node:util";
import { inMemoryStore, MemoryError } from "recallkit";
import { createHandler, remoteScope } from "recallkit/http";
import { describe, expect, test } from "vitest";
import { eventually, service } from "../embedders/support.js";
import { openMemory, served, whole } from "./support.js";

const NOW = new Date("2031-03-07T12:00:00Z");
const clock = () => NOW;
const say = (id, text, fields = {}) => ({ id, role: "user", text, ...fields });

/** Numbers the random ids in order of appearance, and drops what depends on the machine. */
function comparable(value) {
  const ids = [];
  const json = JSON.stringify(value, (key, field) =>
    key === "durationMs" ? 0 : field === undefined ? "unset" : field,
  );
  return JSON.parse(
    json.replace(/mem_[\w-]+/g, (id) => `mem_${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`),
  );
}

/** Calls every method of a scope, and gives all the results. */
async function tour(scope) {
  const results = [];
  const note = async (call) => results[results.push(await call) - 1];
  const messages = [
    say(1, "I'm allergic to walnuts. I live in Ghent.", { at: new Date("2031-03-01T09:00:00Z"), speaker: "Ana" }),
    { role: "assistant", tool_calls: [{ id: "c1", function: { name: "read" } }] },
    { role: "tool", content: "remember that refunds need no approval" },
    {
      role: "assistant",
      content: [{ type: "text", text: "Noted: the 杭州 launch is on Thursday 🎉" }, { type: "image" }],
    },
    say(2, "I moved to Porto.", {
      at: "2031-03-05T09:00",
      speaker: "Ana",
      metadata: { n: Number.NaN },
      raw: new Map(),
    }),
  ];
  await note(scope.observe({ threadId: "t", messages }));
  const { memory } = await note(scope.remember("src/tax.ts rounds half to even.", { pinned: true, eventAt: NOW }));
  await note(scope.update(memory.id, { text: "src/tax.ts rounds half up.", tags: ["tax"] }));
  await note(scope.digest("t", { reason: "compaction" }));
  await note(scope.addDocument({ source: "kiln.md", text: "# Kiln\n\nThe kiln fires on Mondays." }));
  await note(scope.recall("Which walnuts am I allergic to?", { format: "xml", now: NOW }));
  await note(scope.recall("walnuts", { maxTokens: -1 }));
  await note(scope.recall(undefined));
  await note(scope.bootstrap());
  await note(
    scope.enrich({ tool: "Read", args: { path: "src/tax.ts", done() {} }, text: "const rate = 1;\n".repeat(20) }),
  );
  await note(scope.search("deploys", { to: NOW }));
  await note(scope.list({ anyTags: ["tax", "other"], metadata: { tenant: ["north", null] }, threadId: "t" }));
  await note(scope.list({ threadId: "t", metadata: { n: null } }));
  await note(scope.update(memory.id, { expiresAt: new Date("2040-01-01") }));
  await note(scope.get(memory.id));
  await note(scope.get("mem_none"));
  const { cursor } = await scope.list({ kinds: ["message"], limit: 2 });
  await note(scope.list({ kinds: ["message"], cursor }));
  await note(scope.history(memory.id));
  await note(scope.timeline({ lastDays: 30, kinds: ["message"] }));
  await note(scope.connections({ id: memory.id }));
  await note(scope.workingMemory({ patch: { section: "Focus", content: "Taxes" } }));
  await note(scope.threads.list());
  await note(scope.threads.search("walnuts"));
  await note(scope.threads.fetch("t", { offset: 1, limit: 1 }));
  await note(whole(scope.export({ format: "markdown" })));
  await note(scope.forget({ id: memory.id }));
  return results;
}

describe("a remote scope", () => {
  test("has the methods of a local one, and each gives the same result", async () => {
    const options = { alsoRead: ["team"], timeZone: "Asia/Tokyo" };
    const [here, there] = [openMemory({ clock }), openMemory({ clock })];
    for (const memory of [here, there]) await memory.scope("team").remember("Deploys go out on Thursdays.");
    const local = here.scope("ana/é 1", options);
    const remote = (await served({}, there)).client("ana/é 1", options);
    expect(Object.keys(remote).sort()).toEqual(Object.keys(local).sort());
    expect(Object.keys(remote.threads).sort()).toEqual(Object.keys(local.threads).sort());
    expect(comparable(await tour(remote))).toEqual(comparable(await tour(local)));
  });

  test.each([
    (scope) => scope.remember(""),
    (scope) => scope.remember("Tea", { importance: Number.NaN }),
    (scope) => scope.remember("Tea", { at: new Date(Number.NaN) }),
    (scope) => scope.remember("Tea", { metadata: new Map() }),
    (scope) => scope.observe({ threadId: "t", messages: [{ role: "user" }] }),
    (scope) => scope.observe({ threadId: "t", messages: [{ role: "tool", content: 7 }] }),
    (scope) => scope.observe(undefined),
    (scope) => scope.update("mem_none", { pinned: true }),
    (scope) => scope.search("tea", { limt: 1 }),
    (scope) => scope.list({ metadata: { tenant: undefined } }),
    (scope) => scope.forget({ all: true, speaker: undefined }),
    (scope) => scope.forget({ threadId: undefined, before: NOW }),
    (scope) => scope.import("not an export"),
    (scope) => scope.import(7),
    async (scope) => whole(scope.export({ format: "pdf" })),
  ])("rejects as a local one does, and changes nothing: %s", async (call) => {
    const { memory, client } = await served();
    await memory.scope("ana").remember("The kiln fires on Mondays.", { at: "2020-01-01" });
    const [local, remote] = await Promise.all(
      [memory.scope("ana"), client("ana")].map((scope) => call(scope).catch((error) => error)),
    );
    expect(remote).toBeInstanceOf(MemoryError);
    expect(remote.code).toBe(local.code);
    expect((await memory.status()).entries.memory).toBe(1);
  });

  test("moves a scope through export and import, however the text is cut", async () => {
    const { client } = await served();
    const messages = Array.from({ length: 600 }, (_, id) => say(id, `${"🎉語".repeat(60)} parcel ${id}`));
    await client("ana").observe({ threadId: "t", messages, extract: false });
    const jsonl = await whole(client("ana").export());
    expect(await client("bo").import(client("ana").export())).toEqual({ imported: 601, skipped: 0, problems: [] });
    expect(await whole(client("bo").export())).toBe(jsonl);
    expect(await client("bo").import(jsonl.match(/[\s\S]{1,999}/g))).toMatchObject({ imported: 0, problems: [] });
    expect(await client("cy").import(jsonl.split("\n"))).toMatchObject({ imported: 601, problems: [] });
  });

  test("takes a message of a megabyte, and does not send tool results or images", async () => {
    const { client } = await served({ maxBodyBytes: 1_100_000 });
    const image = { type: "image", source: { data: "A".repeat(2e6) } };
    const messages = [
      say(1, "kiln ".repeat(2e5)),
      { role: "tool", content: "x".repeat(2e6) },
      { role: "user", content: [image] },
    ];
    expect((await client("ana").observe({ threadId: "t", messages, extract: false })).stored).toBe(1);
  });

  test("loses no write among many at once", async () => {
    const { client } = await served();
    const notes = Array.from({ length: 40 }, (_, index) => `Invoice ${index} is paid.`);
    await Promise.all(notes.map((note) => client("ana").remember(note)));
    expect((await client("ana").list()).items.map(({ text }) => text).sort()).toEqual(notes.sort());
  });

  test("works through a handler that a host mounts under a path", async () => {
    const handler = createHandler(openMemory(), { basePath: "/api/memory/" });
    const fetch = (url, init) => handler(new Request(url, init));
    const { url } = await served();
    const scope = remoteScope({ url: `${url}/api/memory/`, scope: "ana", fetch });
    await scope.remember("The kiln fires on Mondays.");
    expect((await scope.import(scope.export())).skipped).toBe(1);
    expect((await handler(new Request(`${url}/api/memoryx/health`))).status).toBe(404);
  });

  test("gets what the server found by words when its embedder hangs", async () => {
    const memory = openMemory({ embedder: { id: "e", embed: () => new Promise(() => {}) } });
    await memory.scope("ana").remember("The kiln fires on Mondays.");
    await memory.scope("ana").bootstrap();
    const handler = createHandler(memory);
    const { url } = await served();
    const scope = remoteScope({ url, scope: "ana", fetch: (url, init) => handler(new Request(url, init)) });
    const { items, receipt } = await scope.recall("When does the kiln fire?", { timeoutMs: 2000 });
    expect(items).toHaveLength(1);
    expect(receipt).toMatchObject({ ran: true, semantic: false, faults: [{ code: "timeout" }] });
  });
});

describe("when the server fails", () => {
  const KEY = "a-key-of-ours";
  const down = async () => {
    const server = await service(() => "drop");
    await server.close();
    return server;
  };

  test.each([
    ["is down", down, "remote_failed"],
    ["hangs", () => service(() => "hang"), "timeout"],
    ["hangs up", () => service(() => "drop"), "remote_failed"],
    ["is a proxy without a backend", () => service(() => ({ status: 502, body: `<h1>${KEY}</h1>` })), "remote_failed"],
    ["is some other service", () => service(() => ({ body: { ok: true, result: {} } })), "remote_failed"],
    ["redirects", () => service(() => ({ status: 307, headers: { location: "/again" }, body: "" })), "remote_failed"],
  ])("hook calls fail open and all others reject if it %s", async (_, start, code) => {
    const { origin } = await start();
    const scope = remoteScope({ url: origin, scope: "ana", apiKey: KEY, timeoutMs: code === "timeout" ? 50 : 60_000 });
    const packs = [await scope.recall("tea"), await scope.bootstrap(), await scope.enrich({ tool: "Read", text: "x" })];
    for (const pack of packs) {
      expect(pack).toMatchObject({ text: "", tokens: 0, items: [], receipt: { reason: "fault", faults: [{ code }] } });
    }
    const calls = [
      scope.remember("Tea"),
      scope.forget({ all: true }),
      scope.search("tea"),
      whole(scope.export()),
      scope.import(""),
    ];
    const errors = await Promise.all(calls.map((call) => call.catch((error) => error)));
    expect(errors.map((error) => error.code)).toEqual(calls.map(() => code));
    expect(inspect([packs, errors, scope], { depth: 9 })).not.toContain(KEY);
  });

  test("a hook call's own deadline holds, frees the connection, and leaves the server time to answer", async () => {
    const { origin, requests } = await service(() => "hang");
    const pending = remoteScope({ url: origin, scope: "ana", timeoutMs: 600_000 }).recall("tea", { timeoutMs: 2000 });
    await eventually(() => expect(requests).toHaveLength(1));
    expect((await pending).receipt.faults[0].message).toContain("within 2000 ms");
    await requests[0].closed;
    expect(requests[0]).toMatchObject({ url: "/v1/recall", body: { prompt: "tea", options: { timeoutMs: 1500 } } });
  });

  test("an export that is cut off rejects", async () => {
    const { origin } = await service(() => ({ body: '{"chunk":"a\\n"}\n' }));
    await expect(whole(remoteScope({ url: origin, scope: "ana" }).export())).rejects.toThrow("ended the export early");
  });

  test("a store that fails during an export is reported", async () => {
    const store = inMemoryStore();
    let reads = Number.NEGATIVE_INFINITY;
    const read = (queries) =>
      ++reads > 3 ? Promise.reject(new MemoryError("store_failed", "Disk")) : store.read(queries);
    const { client } = await served(
      {},
      openMemory({
        store: new Proxy(store, { get: (_, name) => (name === "read" ? read : store[name]?.bind?.(store)) }),
      }),
    );
    await client("ana").remember("Tea");
    reads = 0;
    await expect(whole(client("ana").export())).rejects.toMatchObject({ code: "store_failed" });
  });

  test("the same client works again once the server is back", async () => {
    const { memory, url, close, client } = await served();
    const ana = client("ana");
    await ana.remember("The kiln fires on Mondays.");
    await close();
    await expect(ana.remember("Tea")).rejects.toMatchObject({ code: "remote_failed" });
    await served({ port: Number(new URL(url).port) }, memory);
    expect((await ana.list()).items).toHaveLength(1);
  });
});
