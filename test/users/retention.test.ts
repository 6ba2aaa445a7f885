import { existsSync, readFileSync } from "node:fs";
import { inMemoryStore } from "recallkit";
import { sqliteStore } from "recallkit/sqlite";
import { describe, expect, test, vi } from "vitest";
import { served } from "../http/support.js";
import { assistant, exported, listed, STORES, setUp, tempFile, user } from "../support/memory.js";

const DAY = 86_400_000;
const FACT = "I'm allergic to walnuts.";
const CHAT = [
  user(`${FACT} Can you track the parcel with the number ZEBRA4471 for me?`),
  assistant("Parcel ZEBRA4471 left the Ghent depot on Monday and arrives on Thursday."),
];
const retention = { messageDays: 30, memoryDays: 365 };

describe.each(STORES)("$name", ({ open }) => {
  test("retention deletes messages and later memories, in every scope, and spares what is pinned", async () => {
    const { memory, clock, errors } = setUp({ store: open(), retention });
    const scopes = ["ana", "bo"].map((name) => memory.scope(name));
    for (const scope of scopes) {
      await scope.observe({ threadId: "t", messages: CHAT });
      await scope.digest("t");
      await scope.remember("The account is on the Pro plan.", { pinned: true });
      await scope.addDocument({ source: "faq.md", text: "Parcels ship on weekdays." });
    }
    const after = async (days) => {
      clock.now += days * DAY;
      expect(await memory.flush()).toEqual({ pending: 0 });
      return (await memory.status()).entries;
    };
    expect(await after(30)).toMatchObject({ message: 4, summary: 2, memory: 4 });
    expect(await after(1)).toMatchObject({ message: 0, summary: 0, memory: 4, passage: 2 });
    for (const scope of scopes) {
      expect((await scope.recall("what am I allergic to?")).text).toContain("walnuts");
      expect((await scope.threads.list()).items).toEqual([]);
      expect(await scope.observe({ threadId: "t", messages: CHAT })).toMatchObject({ stored: 0 });
    }
    expect(await after(335)).toMatchObject({ memory: 2, passage: 2 });
    expect(await listed(scopes[1], "memory")).toEqual(["The account is on the Pro plan."]);
    expect(errors).toEqual([]);
  });

  test("forget takes what has these tags or this metadata, and nothing else", async () => {
    const { ana } = setUp({ store: open(), partitionBy: ["product"] });
    const document = (product) => ({ source: `${product}.md`, text: "Refunds take 14 days.", metadata: { product } });
    for (const product of ["a", "b"]) {
      await ana.observe({ threadId: product, messages: CHAT, metadata: { product }, tags: ["chat", product] });
      await ana.digest(product);
      await ana.addDocument(document(product));
    }
    const before = await ana.list({ metadata: { product: "b" } });
    const { byKind } = await ana.forget({ metadata: { product: "a" } });
    expect(byKind).toMatchObject({ message: 2, memory: 1, summary: 1, passage: 1 });
    expect(await ana.list()).toEqual(before);
    expect((await ana.forget({ tags: ["chat", "a"] })).status).toBe("not-found");
    expect((await ana.forget({ tags: ["chat"], metadata: { product: ["b"] } })).forgotten).toBe(4);
    expect(await ana.addDocument(document("a"))).toMatchObject({ status: "created", passages: 1 });
  });
});

test("what retention deleted leaves the files", async () => {
  const path = tempFile();
  const { memory, ana, clock } = setUp({ store: sqliteStore(path), retention });
  const onDisk = () =>
    [path, `${path}-wal`].some((file) => existsSync(file) && /zebra4471/i.test(readFileSync(file, "latin1")));
  await ana.observe({ threadId: "t", messages: CHAT });
  await ana.digest("t");
  expect(onDisk()).toBe(true);
  clock.now += 31 * DAY;
  await memory.flush();
  expect(onDisk()).toBe(false);
});

test("a fact that outlived its message still goes with its thread, and survives a new extraction", async () => {
  const { memory, ana, clock } = setUp({ retention });
  await ana.observe({ threadId: "t", messages: CHAT });
  clock.now += 31 * DAY;
  await memory.flush();
  await memory.reindex({ extract: true });
  expect(await listed(ana, "memory")).toEqual([FACT]);
  await ana.forget({ threadId: "t" });
  expect(await exported(ana)).not.toContain("walnuts");
});

test("a memory's age runs from when it was last said", async () => {
  const { memory, ana, clock } = setUp({ retention: { memoryDays: 100 } });
  await ana.remember(FACT);
  clock.now += 90 * DAY;
  await ana.remember(FACT);
  clock.now += 90 * DAY;
  await memory.flush();
  expect(await listed(ana, "memory")).toEqual([FACT]);
});

test("it runs by itself, in scopes that this process never opened, and at once for old messages that arrive", async () => {
  const store = inMemoryStore();
  const old = [user("An old line.", { at: "2020-01-01" })];
  await setUp({ store }).memory.scope("bo").observe({ threadId: "t", messages: old });
  const { memory, ana } = setUp({ store, retention, background: true });
  await ana.list();
  await vi.waitFor(async () => expect((await memory.status()).entries.message).toBe(0), { timeout: 20_000 });
  await ana.observe({ threadId: "t", messages: old });
  await memory.flush();
  expect(await listed(ana, "message")).toEqual([]);
});

test("a scope that fails is reported, holds up no other, and is tried again", async () => {
  const store = inMemoryStore();
  const { memory, errors } = setUp({ store, retention });
  for (const name of ["ana", "bo"]) await memory.scope(name).remember(FACT, { at: "2020-01-01" });
  const { commit } = store;
  store.commit = (scope, ...rest) =>
    scope === "ana" ? Promise.reject(new Error("disk full")) : commit(scope, ...rest);
  expect(await memory.flush()).toEqual({ pending: 1 });
  expect(errors).toMatchObject([{ message: expect.stringContaining("disk full") }]);
  store.commit = commit;
  await memory.flush();
  expect((await memory.status()).entries.memory).toBe(0);
});

test.each([
  { tags: [] },
  { metadata: {} },
  { metadata: { product: undefined } },
  { tags: undefined },
  { tags: ["a"], metadata: undefined },
])("forget(%o) is refused, here and over HTTP", async (target) => {
  const { memory, client } = await served();
  await memory.scope("ana").remember(FACT, { tags: ["a"] });
  for (const scope of [memory.scope("ana"), client("ana")]) {
    await expect(scope.forget(target)).rejects.toMatchObject({ code: "invalid_input" });
  }
  expect((await client("ana").forget({ tags: ["a"] })).forgotten).toBe(1);
});

test.each([{ messageDays: 0 }, { memoryDays: -1 }, { days: 30 }])("the retention %o is refused", (given) => {
  expect(() => setUp({ retention: given })).toThrow(/options.retention/);
});
