import { expect, onTestFinished, test } from "vitest";
import { commit, idsOf, match, put, range, read, row } from "../../src/adapters/stores/conformance/support.js";
import { applyChanges } from "../../src/adapters/stores/sqlite/commit.js";
import { chooseDriver } from "../../src/adapters/stores/sqlite/driver.js";
import { matchRows } from "../../src/adapters/stores/sqlite/match.js";
import { IN_MEMORY, openDatabase } from "../../src/adapters/stores/sqlite/open.js";
import { findScope } from "../../src/adapters/stores/sqlite/records.js";
import { heaviest, weigh } from "../../src/adapters/stores/sqlite/weigh.js";
import { Lately } from "../../src/core/lately.js";
import { openStore, scratchPath } from "./support.js";

const notes = (store) => read(store, { kinds: ["note"], limit: 10 });

test.each(["the same connection", "another connection"])("no read is stale after a write by %s", async (who) => {
  const path = scratchPath();
  const reader = openStore(path);
  const writer = who === "another connection" ? openStore(path) : reader;
  const seen = async () => [
    (await notes(reader)).map(({ id, data, due }) => `${id} ${data} ${due}`),
    (await match(reader, ["kiln"])).ids,
  ];
  await put(writer, [row("a", { terms: "clay", due: 1 }), row("b", { terms: "kiln kiln" })]);
  expect(await seen()).toEqual([["a {} 1", "b {} undefined"], ["b"]]);
  await put(writer, [row("a", { terms: "kiln", data: "1", due: 1 })]);
  expect(await seen()).toEqual([
    ["a 1 1", "b {} undefined"],
    ["a", "b"],
  ]);
  await writer.lease({ kind: "due" }, { now: 2, until: 9, limit: 1 });
  // The new row takes the rowid of the deleted one.
  await commit(writer, { delete: ["b"], put: [row("c", { terms: "glaze" })], scrub: true });
  expect(await seen()).toEqual([["a 1 9", "c {} undefined"], ["a"]]);
  await put(writer, [row("d", { terms: "kiln kiln" })]);
  expect(await match(reader, ["kiln"])).toMatchObject({ ids: ["a", "d"], frequencies: [2] });
});

test("a commit that fails at its end leaves nothing in later reads", () => {
  const db = openDatabase(chooseDriver(), IN_MEMORY, "process-crash");
  onTestFinished(() => db.handle.close());
  const add = (id) => applyChanges(db, "ana", { put: [row(id, { terms: "kiln" })] }, findScope(db, "ana").revision);
  const frequencies = () => matchRows(db, "ana", { terms: ["kiln"], filter: {}, limit: 5 }).frequencies;
  db.transaction("IMMEDIATE", () => add("a"));
  expect(frequencies()).toEqual([1]);
  const failing = () => {
    add("b");
    throw new Error("the disk is full");
  };
  expect(() => db.transaction("IMMEDIATE", failing)).toThrow("full");
  expect(frequencies()).toEqual([1]);
});

test("a caller that changes a row changes no later read", async () => {
  const store = openStore(scratchPath());
  await put(store, [row("a", { keys: ["k"] })]);
  for (const _ of range(3)) {
    const [found] = await notes(store);
    expect(found).toMatchObject({ text: "text of a", keys: ["k"] });
    found.text = "";
    found.keys.pop();
  }
});

test("a page over many keys holds each row once, in order", async () => {
  const store = openStore(scratchPath());
  const keysOf = (seq) => [`k${seq % 20}`, `k${(seq + 9) % 20}`];
  await put(
    store,
    range(60).map((seq) => row(`r${seq}`, { seq, keys: keysOf(seq) })),
  );
  const query = { keys: [range(20).map((index) => `k${index}`)], limit: 3 };
  expect(idsOf(await read(store, { ...query, order: "newest" }))).toEqual(["r59", "r58", "r57"]);
  expect(idsOf(await read(store, { ...query, offset: 10 }))).toEqual(["r10", "r11", "r12"]);
});

test("a filter that refuses the best matches still finds its own", async () => {
  const store = openStore(scratchPath());
  const rows = range(300).map((at) => row(`r${at}`, { at, terms: at < 295 ? "kiln clay" : "kiln", until: at % 2 }));
  await put(store, rows);
  const filter = { kinds: ["note"], from: 295, currentAt: 0 };
  expect((await match(store, ["kiln", "clay"], { filter, limit: 5 })).ids).toEqual(["r295", "r297", "r299"]);
});

test("postings are weighed alike however far apart they lie", () => {
  const lists = [[1, 32, 2048, 2049, 2 ** 40], [32, 2049], [], [7]];
  const weighted = weigh(lists, 10);
  expect(weighted.rids).toEqual([1, 7, 32, 2048, 2049, 2 ** 40]);
  expect(heaviest(weighted, 4)).toEqual([2049, 32, 7, 2 ** 40]);
  expect(heaviest(weighted, 1, new Set([1, 2048]))).toEqual([2048]);
});

test("a cache keeps what is in use, and stays within its size", () => {
  const cache = new Lately(8);
  cache.set("used", {});
  for (const key of range(100)) {
    cache.set(key, {});
    expect(cache.get("used")).toBeDefined();
  }
  expect(range(100).filter((key) => cache.peek(key)).length).toBeLessThan(8);
});
