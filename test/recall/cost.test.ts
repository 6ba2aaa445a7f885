import { inMemoryStore } from "recallkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { STORES, setUp, textsOf, user } from "../support/memory.js";

/** A store that counts the calls which read it. */
function counted(store) {
  const calls = { count: 0 };
  const get = (_, name) =>
    store[name] &&
    ((...args) => {
      calls.count += Number(name === "read" || name === "match");
      return store[name](...args);
    });
  return { store: new Proxy({}, { get }), calls };
}

describe.each(STORES)("$name", ({ open }) => {
  test("the versions of a memory neither hide the current one nor add to the work", async () => {
    const { store, calls } = counted(open());
    const { ana, clock } = setUp({ store });
    const work = [];
    for (let port = 1; port <= 400; port++) {
      clock.now += 60_000;
      await ana.remember(`Staging port: ${8000 + port}`);
      if (port % 200 > 0) continue;
      calls.count = 0;
      const { items, receipt } = await ana.recall("what is the staging port?", { timeoutMs: 60_000 });
      expect(textsOf(items)).toEqual([`Staging port: ${8000 + port}`]);
      work.push([calls.count, receipt.cut.length]);
    }
    expect(work[1][0]).toBeLessThanOrEqual(work[0][0]);
    expect(work[1][0]).toBeLessThan(30);
    expect(work[1][1]).toBeLessThanOrEqual(12);
  }, 120_000);
});

test("only the matching stretches of a huge message are read", async () => {
  const read = [];
  const { ana } = setUp({ countTokens: (text) => read.push(text.length) && text.length / 4 });
  const filler = "The tide came in and the gulls went out. ".repeat(20_000);
  const text = `${filler}My Locker code is 4471. ${filler}`.trim();
  await ana.observe({ threadId: "t", messages: [user(text)], extract: false });
  expect((await ana.recall("what is my locker code?", { timeoutMs: 60_000 })).text).toContain("4471");
  expect(Math.max(...read)).toBeLessThan(2000);
  expect((await ana.search("locker code"))[0].text).toBe(text);
}, 120_000);

test("work stops at the deadline, though the store never lets a timer fire", async () => {
  const store = inMemoryStore();
  const now = performance.now.bind(performance);
  let lost = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + lost);
  onTestFinished(() => clock.mockRestore());
  const slow = counted({
    ...store,
    match(...args) {
      lost += 100_000;
      return store.match(...args);
    },
  });
  const { ana } = setUp({ store: slow.store });
  await ana.observe({ threadId: "t", messages: [user("Hello."), user("The kiln is hot.")], extract: false });
  const { text, receipt } = await ana.recall("is my kiln hot?", { timeoutMs: 60_000 });
  expect([text, receipt.reason, receipt.faults[0].code]).toEqual(["", "fault", "timeout"]);
});
