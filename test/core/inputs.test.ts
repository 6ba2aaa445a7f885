import { createMemory, inMemoryStore, MemoryError } from "recallkit";
import { expect, test } from "vitest";
import { setUp, user } from "../support/memory.js";

const circular = {};
circular.self = circular;
const observing = (message) => (ana) => ana.observe({ threadId: "t", messages: [user("I'm vegan."), message] });

test.each([
  ["input.threadId", (ana) => ana.observe({ messages: [user("Hello")] })],
  ["input.messages[1].role", observing({ role: "narrator", text: "Hello" })],
  ["input.messages[1].text", observing({ role: "user" })],
  ["input.messages[1].text", observing(user("x".repeat(4_000_001)))],
  ["input.messages[1].at", observing(user("Hello", { at: "2024-02-30" }))],
  ["input.messages[1].at", observing(user("Hello", { at: new Date(Number.NaN) }))],
  ["input.messages[1].timeZone", observing(user("Hello", { timeZone: "Mars/Olympus" }))],
  ["input.messages[1].metadata", observing(user("Hello", { metadata: circular }))],
  ["input.messages", (ana) => ana.observe({ threadId: "t", messages: Array(10_001).fill(user("Hello")) })],
  ["text", (ana) => ana.remember("   ")],
  ["options.importance", (ana) => ana.remember("Lunch is at noon.", { importance: 2 })],
  ["pined", (ana) => ana.remember("Lunch is at noon.", { pined: true })],
  ["query", (ana) => ana.search(undefined)],
  ["options.limit", (ana) => ana.search("lunch", { limit: -1 })],
  ["options.cursor", (ana) => ana.list({ cursor: "page 2" })],
  ["target", (ana) => ana.forget({})],
  ["target.id", (ana) => ana.forget({ id: undefined })],
  ["target.all", (ana) => ana.forget({ all: false })],
  ["threadId", (ana) => ana.digest("")],
  ["input.source", (ana) => ana.addDocument({ text: "Hello" })],
  ["options.format", (ana) => ana.export({ format: "csv" })[Symbol.asyncIterator]().next()],
  ["jsonl", (ana) => ana.import('{"role":"user"}')],
])("a bad %s is named, and nothing is written", async (name, call) => {
  const { ana, memory } = setUp();
  const error = await call(ana).catch((reason) => reason);
  expect(error).toBeInstanceOf(MemoryError);
  expect(error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(name) });
  expect(await memory.scopes()).toEqual([]);
});

test.each([undefined, null, "", 7, "a\0b", "x".repeat(257)])("the scope name %j throws", (name) => {
  expect(() => setUp().memory.scope(name)).toThrow(/^scope: /);
});

test("createMemory names a bad option", () => {
  expect(() => createMemory({})).toThrow(/options\.store/);
  expect(() => createMemory({ store: inMemoryStore(), timeZone: "CEST+1" })).toThrow(/options\.timeZone/);
  expect(() => createMemory({ store: inMemoryStore(), embedder: { embed() {} } })).toThrow(/options\.embedder/);
  expect(() => setUp().memory.on("recal", () => {})).toThrow(/event/);
});

test("close waits for a write in flight, is idempotent, and fails later calls", async () => {
  const { ana, memory } = setUp();
  const write = ana.remember("Lunch is at noon.");
  await Promise.all([memory.close(), memory.close()]);
  expect((await write).status).toBe("created");
  await expect(ana.search("lunch")).rejects.toMatchObject({ code: "closed" });
  expect((await ana.recall("when is lunch?")).receipt.faults).toMatchObject([{ code: "closed" }]);
});

test("a store that throws plain errors still gives a MemoryError with the cause", async () => {
  const cause = new Error("disk on fire");
  const { ana } = setUp({ store: { ...bound(inMemoryStore()), commit: () => Promise.reject(cause) } });
  await expect(ana.remember("Lunch is at noon.")).rejects.toMatchObject({ code: "store_failed", cause });
  expect((await ana.list()).items).toEqual([]);
});

function bound(store) {
  return Object.fromEntries(["read", "match", "close"].map((name) => [name, (...args) => store[name](...args)]));
}

test.each(["America/Los_Angeles", "UTC", "Asia/Tokyo"])(
  "the first and the last day are times in %s",
  async (timeZone) => {
    const { ana } = setUp({ timeZone });
    const { memory } = await ana.remember("The kiln fires on Mondays.", { at: "0001-01-01", expiresAt: "9999-12-31" });
    expect([memory.at.slice(0, 10), memory.expiresAt.slice(0, 10)]).toEqual(["0001-01-01", "9999-12-31"]);
    expect((await ana.list({ from: "0001-01-01", asOf: "9999-12-30" })).items).toHaveLength(1);
  },
);

test.each([
  "2024-13-01",
  "2024-00-10T10:00Z",
  "2024-02-00T10:00+01",
  "2023-02-29T10:00Z",
  "2024-04-31",
  "2024-03-01T25:00",
])("%s is no time", async (at) => {
  await expect(setUp().ana.remember("The kiln fires.", { at })).rejects.toThrow(/options\.at: must be a Date/);
});
