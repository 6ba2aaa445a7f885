import { statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { commit, idsOf, match, put, range, row } from "../../src/adapters/stores/conformance/support.js";
import { bytesOnDisk, openStore, scratchPath } from "./support.js";

const threads = vi.hoisted(() => ({ refused: false, exits: [], onStart() {} }));
vi.mock("node:worker_threads", async (original) => {
  const { Worker, ...rest } = await original();
  class Watched extends Worker {
    constructor(...args) {
      if (threads.refused) throw new Error("Access to this API has been restricted");
      super(...args);
      this.on("exit", (status) => threads.exits.push(status));
      threads.onStart();
    }
  }
  return { ...rest, Worker: Watched };
});

/** A file of 8 MB, of which half is free. */
async function halfEmptied(settings) {
  Object.assign(threads, { refused: false, exits: [], onStart() {} }, settings);
  const path = scratchPath();
  const store = openStore(path, { lockTimeoutMs: 1000 });
  const rows = range(1400).map((index) => row(`r${index}`, { text: "filler ".repeat(800), terms: "common" }));
  await put(store, rows);
  await commit(store, { delete: idsOf(rows.slice(700)), scrub: true });
  return { path, store, size: statSync(path).size };
}

test.each([
  ["on another thread", false, [0]],
  ["on this thread if no other may be started", true, []],
])("a large file is compacted %s", async (_, refused, exits) => {
  const { path, store, size } = await halfEmptied({ refused });
  await store.rebuild();
  expect(threads.exits).toEqual(exits);
  expect(bytesOnDisk(path).length).toBeLessThan(0.6 * size);
  expect((await match(store, ["common"])).frequencies).toEqual([700]);
});

test("what is written while another thread compacts the file is kept, and close waits for that thread", async () => {
  const { path, store } = await halfEmptied();
  const started = new Promise((resolve) => Object.assign(threads, { onStart: resolve }));
  const rebuilt = store.rebuild();
  await started;
  await put(store, [row("new", { text: "new", terms: "common" })]);
  await store.close();
  expect(threads.exits).toEqual([0]);
  await rebuilt;
  expect((await match(openStore(path), ["common"])).frequencies).toEqual([701]);
});
