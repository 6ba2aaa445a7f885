import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import {
  commit,
  direction,
  idsOf,
  match,
  nearestIds,
  put,
  range,
  row,
  SCOPE,
  seededRandom,
} from "../../src/adapters/stores/conformance/support.js";
import { chooseDriver } from "../../src/adapters/stores/sqlite/driver.js";
import { termToken } from "../../src/adapters/stores/sqlite/hashes.js";
import { bytesOnDisk, openStore, saveIndex, scratchPath, until } from "./support.js";

const marked = (id, mark, length = 0) =>
  row(id, {
    text: `${mark} ${"filler ".repeat(length)}${mark}`,
    terms: `${mark} common`,
    keys: [mark],
    speaker: mark,
    data: JSON.stringify({ mark }),
  });

const marksOnDisk = (path) =>
  [
    ...new Set(
      bytesOnDisk(path)
        .toString("latin1")
        .match(/zq\d+qz/g),
    ),
  ].sort();

test("after any mix of writes, a scrub leaves on disk only the text of the rows that remain", async () => {
  const path = scratchPath();
  const store = openStore(path);
  const random = seededRandom(11);
  const live = new Map();
  let marks = 0;
  for (const step of range(120)) {
    const ids = [...new Set(range(25).map(() => `r${random(600)}`))];
    const deleted = ids.splice(0, 6);
    for (const id of deleted) live.delete(id);
    for (const id of ids) live.set(id, `zq${marks++}qz`);
    const rows = ids.map((id) => marked(id, live.get(id), random(10) === 0 ? random(2000) : random(40)));
    const scrub = step % 20 === 19;
    await commit(store, { put: rows, delete: deleted, scrub });
    if (scrub) expect(marksOnDisk(path)).toEqual([...live.values()].sort());
  }
  await commit(store, { clear: true, scrub: true });
  expect(marksOnDisk(path)).toEqual([]);
});

test.each([
  [5, 1, "small"],
  [500, 1, "small"],
  [500, 20, "small"],
  [500, 20, "large"],
])(
  "the index keeps not even the hashes of the terms of %i rows scrubbed in %i commits from a %s file",
  async (count, commits, size) => {
    const path = scratchPath();
    const store = openStore(path);
    const rows = range(1000).map((index) => marked(`r${index}`, `zq${index}qz`, size === "large" ? 800 : 0));
    for (const start of range(10)) await put(store, rows.slice(100 * start, 100 * start + 100));
    // The index stores a token without the start that it shares with the one before.
    const indexed = () => {
      const bytes = bytesOnDisk(path);
      return rows.filter(({ speaker }) => bytes.includes(termToken(1, speaker).slice(-7)));
    };
    expect(indexed()).toEqual(rows);
    for (const at of range(commits)) {
      const series = commits > 1 ? { rows: count, last: at === commits - 1 } : undefined;
      const doomed = rows.slice((at * count) / commits, ((at + 1) * count) / commits);
      await commit(store, { delete: idsOf(doomed), scrub: true, series });
    }
    await commit(store, { delete: idsOf(rows.slice(count, count + 5)), scrub: true });
    expect(indexed()).toEqual(rows.slice(count + 5));
    expect((await match(store, ["common"])).frequencies).toEqual([rows.length - count - 5]);
  },
);

test("fields that change while the text stays leave the disk too", async () => {
  const path = scratchPath();
  const store = openStore(path);
  await put(store, [
    { ...marked("same size", "zq1qz"), text: "a" },
    { ...marked("grows", "zq2qz"), text: "b" },
  ]);
  const rows = [{ ...marked("same size", "zq3qz"), text: "a" }, row("grows", { text: "b", data: "1".repeat(900) })];
  await commit(store, { put: rows, scrub: true });
  expect(marksOnDisk(path)).toEqual(["zq3qz"]);
});

test("a reader that holds the log open is reported, and the next write finishes the scrub", async () => {
  const path = scratchPath();
  const store = openStore(path, { lockTimeoutMs: 20 });
  await put(store, [marked("a", "zq1qz"), row("b")]);
  const reader = chooseDriver().open(path);
  reader.exec("BEGIN; SELECT count(*) FROM rows");
  await commit(store, { delete: ["a"], scrub: true });
  expect((await store.status()).notes).toEqual([expect.stringContaining("Forgotten text may remain")]);
  reader.close();
  await put(store, [row("c")]);
  expect([marksOnDisk(path), (await store.status()).notes]).toEqual([[], []]);
});

test("a scrubbed row's vector leaves the database and the saved index", async () => {
  const path = scratchPath();
  const store = openStore(path, { hnswFrom: 10 });
  const random = seededRandom(3);
  const items = range(60).map((index) => ({
    ...row(`r${index}`),
    vector: direction(...range(8).map(() => random(999))),
  }));
  await put(store, items);
  await store.putVectors(SCOPE, "e1", items);
  const copiesOf = ({ vector }) =>
    bytesOnDisk(path).toString("latin1").split(Buffer.from(vector.buffer).toString("latin1")).length - 1;

  await saveIndex(store, items[1].vector);
  expect(copiesOf(items[0])).toBe(2);
  await nearestIds(store, items[1].vector);
  await commit(store, { delete: ["r0"], scrub: true });
  expect(copiesOf(items[0])).toBe(0);
  await until(() => readdirSync(`${path}-vectors`).some((name) => !name.endsWith(".tmp")));
  await saveIndex(store, items[1].vector);
  expect([copiesOf(items[0]), copiesOf(items[1])]).toEqual([0, 2]);
});

test("the space of deleted rows is used again", async () => {
  const path = scratchPath();
  const store = openStore(path);
  const sizes = [];
  for (const round of range(6)) {
    const rows = range(300).map((index) => marked(`r${index}`, `zq${round}qz`, index));
    await commit(store, { clear: true, put: rows, scrub: true });
    sizes.push(bytesOnDisk(path).length);
  }
  expect(sizes.at(-1)).toBeLessThan(sizes[0] * 1.2);
});
