import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { STORES, setUp, textsOf } from "../support/memory.js";

describe.each(STORES)("a filter $name", ({ open }) => {
  test("binds the other side of a challenge", async () => {
    const { ana } = setUp({ store: open() });
    await ana.remember("Invoice 3082 is paid.", { tags: ["public"] });
    await ana.remember("Invoice 3082 is not paid.", { tags: ["private"] });
    expect((await ana.recall("is invoice 3082 paid?")).items).toHaveLength(2);
    const { items, text, receipt } = await ana.recall("is invoice 3082 paid?", { tags: ["public"] });
    expect(textsOf(items)).toEqual(["Invoice 3082 is paid."]);
    expect([text.includes("conflicts"), receipt.cut]).toEqual([false, []]);
  });

  test("binds a successor", async () => {
    const { ana } = setUp({ store: open() });
    await ana.remember("I live in Ghent.", { tags: ["home", "public"], at: "2025-01-01" });
    await ana.remember("I moved to Porto.", { tags: ["home"], at: "2025-02-01" });
    expect((await ana.recall("where do I live?", { tags: ["public"] })).text).toBe("");
    expect(await ana.search("where do I live?", { tags: ["public"] })).toEqual([]);
  });
});

const TEXTS = [
  ...["Invoice 3082 is paid.", "Invoice 3082 is not paid.", "I live in Ghent.", "I moved to Porto."],
  ...["I live in Turku now.", "Staging port: 81", "Staging port: 82", "Is the invoice paid?", "Yep."],
  ...["I prefer short answers.", "Actually the invoice was cancelled."],
];
const PROMPTS = [
  ...["is invoice 3082 paid?", "where do I live?", "where did I live before?", "staging port", "tell me about Bo"],
  ...["what did I say on 3 March 2025?", "where were we?", "write a reminder about the invoice"],
];
const maybe = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
const days = [1, 2, 3, 4, 5].map((day) => `2025-03-0${day}T12:00:00.000Z`);

const writes = fc.array(
  fc.record({
    text: fc.constantFrom(...TEXTS),
    at: fc.constantFrom(...days),
    threadId: maybe("a", "b"),
    speaker: maybe("Ana", "Bo"),
    tags: fc.subarray(["public", "private"]),
    type: maybe("fact", "decision"),
  }),
  { minLength: 6, maxLength: 14 },
);
const filters = fc
  .record({
    kinds: maybe(["memory"], ["message"]),
    types: maybe(["fact"], ["decision"]),
    tags: maybe(["public"], ["private"]),
    speaker: maybe("Ana", "Bo"),
    from: maybe(...days),
    to: maybe(...days),
    asOf: maybe(...days),
    includeSuperseded: maybe(true),
  })
  .chain((all) => fc.subarray(Object.entries(all), { minLength: 1, maxLength: 3 }).map(Object.fromEntries));

const passes = (item, { kinds, types, tags = [], speaker, from, to, asOf }) =>
  (kinds?.includes(item.kind) ?? true) &&
  (types?.includes(item.type) ?? true) &&
  tags.every((tag) => item.tags?.includes(tag)) &&
  (speaker === undefined || item.speaker === speaker) &&
  item.at >= (from ?? item.at) &&
  item.at <= (to ?? item.at) &&
  item.at <= (asOf ?? item.at);

test("whatever is stored and asked, every item of search and recall passes the filter", async () => {
  let checked = 0;
  const property = fc.asyncProperty(writes, filters, maybe(["a"]), async (stored, filter, excludeThreads) => {
    const { ana } = setUp();
    for (const { text, at, threadId, speaker, tags, type } of stored) {
      if (threadId) await ana.observe({ threadId, tags, messages: [{ role: "user", text, at, speaker }] });
      else await ana.remember(text, { at, speaker, tags, type });
    }
    for (const prompt of PROMPTS) {
      const pack = await ana.recall(prompt, { ...filter, excludeThreads, minScore: 0, limit: 20, timeoutMs: 60_000 });
      const items = [...pack.items, ...(await ana.search(prompt, filter))];
      expect(pack.receipt.faults).toEqual([]);
      expect(items.filter((item) => !passes(item, filter))).toEqual([]);
      expect(pack.items.filter(({ threadId }) => excludeThreads?.includes(threadId))).toEqual([]);
      checked += items.length;
    }
  });
  await fc.assert(property, { seed: 52, numRuns: 80 });
  expect(checked).toBeGreaterThan(500);
}, 120_000);

test("limit is another name for maxItems, and outranks a default", async () => {
  const { ana } = setUp({ defaults: { recall: { maxItems: 3 } } });
  for (const colour of ["red", "green", "blue", "white"]) await ana.remember(`The ${colour} kiln is booked.`);
  const counts = [{}, { limit: 2 }, { limit: 2, maxItems: 1 }].map((options) => ana.recall("kiln", options));
  expect((await Promise.all(counts)).map(({ items }) => items.length)).toEqual([3, 2, 1]);
});
