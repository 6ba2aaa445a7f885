import { inMemoryStore } from "recallkit";
import { describe, expect, test } from "vitest";
import { exported, listed, setUp, user } from "../support/memory.js";

const COUNT = 400;

/** A scope with many messages, on a store that fails from its nth commit on once it is told to. */
async function filled(count = COUNT) {
  const inner = inMemoryStore();
  const fault = { after: Number.POSITIVE_INFINITY };
  const commit = (...args) =>
    fault.after-- > 0 ? inner.commit(...args) : Promise.reject(new Error("The disk is gone"));
  const made = setUp({ store: { ...inner, commit } });
  const messages = Array.from({ length: count }, (_, id) =>
    user(`Zorvex batch ${id} left.`, { id, speaker: "Bo", at: "2020-01-01" }),
  );
  await made.ana.observe({ threadId: "t", messages, extract: false });
  return { ...made, inner, fault };
}

const TARGETS = [
  { query: "zorvex", confirm: true },
  { threadId: "t" },
  { speaker: "Bo" },
  { before: "2021-01-01" },
  { all: true },
  { all: true, purge: true },
];

describe.each(TARGETS)("forget(%j)", (target) => {
  test("that fails at once has changed nothing", async () => {
    const { ana, fault } = await filled();
    const before = await exported(ana);
    fault.after = 0;
    await expect(ana.forget(target)).rejects.toThrow(/^The call failed: The disk is gone/);
    expect(await exported(ana)).toBe(before);
  });

  test("that is interrupted says so, and another process finishes it without taking what came since", async () => {
    const { ana, fault, inner } = await filled();
    fault.after = 2;
    await expect(ana.forget(target)).rejects.toThrow(/only partly done/);
    const next = setUp({ store: inner });
    expect((await next.memory.status()).notes).toEqual([expect.stringContaining("interrupted")]);
    await next.ana.observe({ threadId: "t", messages: [user("A new parcel came.", { id: "new" })], extract: false });
    expect(await next.memory.flush()).toEqual({ pending: 0 });
    expect(await listed(next.ana, "message")).toEqual(["A new parcel came."]);
    expect((await next.ana.threads.list()).items).toMatchObject([{ id: "t", messageCount: 1 }]);
    expect((await next.memory.status()).notes).toEqual([]);
    expect(JSON.stringify(await inner.read([{ scope: "ana" }]))).not.toMatch(/zorvex/i);
  });

  test("that is interrupted is finished by its repeat", async () => {
    const { ana, fault } = await filled();
    fault.after = 1;
    await expect(ana.forget(target)).rejects.toThrow(/only partly done/);
    const left = (await listed(ana, "message")).length;
    fault.after = Number.POSITIVE_INFINITY;
    expect(await ana.forget(target)).toMatchObject({ status: "forgotten", forgotten: left });
    expect(await listed(ana, "message")).toEqual([]);
  });
});

test.each([49, 50, 51])(
  "a long forget that stops after %i commits is finished by two processes at once",
  async (commits) => {
    const { ana, fault, inner } = await filled(3300);
    fault.after = commits;
    await expect(ana.forget({ threadId: "t" })).rejects.toThrow(/only partly done/);
    const left = (await inner.status()).rows.message;
    const results = await Promise.all([1, 2].map(() => setUp({ store: inner }).ana.forget({ id: "none" })));
    expect([left, results[0].forgotten + results[1].forgotten]).toEqual([3300 - 60 * commits, left]);
    expect(Object.keys((await inner.status()).rows).sort()).toEqual(["state", "tombstone"]);
  },
);

test("close waits for a forget that has begun", async () => {
  const { ana, memory, inner } = await filled();
  const [result] = await Promise.all([ana.forget({ threadId: "t" }), memory.close()]);
  expect([result.forgotten, (await inner.status()).rows.message]).toEqual([COUNT, undefined]);
});

test("another scope is answered while one exports, imports or forgets", async () => {
  const inner = inMemoryStore();
  // An embedded store holds the event loop while it works.
  const read = (queries) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, queries[0]?.scope === "bo" ? 0 : 15);
    return inner.read(queries);
  };
  const { ana, memory } = setUp({ store: { ...inner, read } });
  const jsonl = await exported((await filled()).ana);
  for (const call of [() => ana.import(jsonl), () => exported(ana), () => ana.forget({ before: "2021-01-01" })]) {
    const other = new Promise((resolve) => setTimeout(resolve)).then(() => memory.scope("bo").list());
    const long = call();
    expect(await Promise.race([other.then(() => "other"), long.then(() => "long")])).toBe("other");
    await long;
  }
});
