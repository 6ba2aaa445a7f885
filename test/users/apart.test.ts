import { describe, expect, test } from "vitest";
import { exported, listed, STORES, setUp, user } from "../support/memory.js";

const policy = (days) => `The refund window is ${days} days.`;
const of = (product) => ({ metadata: { product } });

describe.each(STORES)("partitionBy $name", ({ open }) => {
  test("one product's policy neither replaces another's nor the general one, and does replace its own", async () => {
    const { ana } = setUp({ store: open(), partitionBy: ["product"] });
    await ana.remember(policy(7));
    // More products than a statement is compared with, so that the earliest must be found by their partition.
    for (let n = 0; n < 20; n++) expect((await ana.remember(policy(10 + (n % 3)), of(`p${n}`))).status).toBe("created");
    expect((await ana.remember(policy(60), of("p0"))).status).toBe("superseded");
    expect((await ana.remember(policy(11), of("p1"))).status).toBe("duplicate");
    expect((await ana.remember(policy(8))).status).toBe("superseded");
    expect(await listed(ana, "memory", of("p0"))).toEqual([policy(60)]);
    expect(await listed(ana, "memory")).toHaveLength(21);
  });

  test("tags keep apart in the same way, however many there are", async () => {
    const { ana } = setUp({ store: open() });
    for (let n = 0; n < 20; n++) await ana.remember(policy(10 + n), { tags: [`p${n}`, "important"] });
    expect((await ana.remember(policy(60), { tags: ["p0", "new"] })).status).toBe("superseded");
    expect(await listed(ana, "memory", { tags: ["p0"] })).toEqual([policy(60)]);
    expect(await listed(ana, "memory")).toHaveLength(20);
  });
});

test("facts from messages are kept apart too, within one call and after an export", async () => {
  const { memory, ana } = setUp({ partitionBy: ["product"] });
  await ana.observe({
    threadId: "t",
    messages: [user("I live in Ghent.", of("a")), user("I live in Porto.", of("b"))],
  });
  await ana.observe({ threadId: "u", messages: [user("I work at Acme.")], tags: ["day"] });
  const copy = memory.scope("copy");
  await copy.import(await exported(ana));
  await copy.observe({ threadId: "v", messages: [user("I work at Vestas.")], tags: ["night"] });
  await copy.observe({ threadId: "w", messages: [user("I live in Turku.")], ...of("a") });
  expect(await listed(copy, "memory")).toEqual([
    "I live in Porto.",
    "I work at Acme.",
    "I work at Vestas.",
    "I live in Turku.",
  ]);
});

test("a memory without tags meets any, and `replaces` reaches across tags", async () => {
  const { ana } = setUp();
  await ana.remember(policy(14));
  const { status, memory } = await ana.remember(policy(30), { tags: ["a"] });
  expect(status).toBe("superseded");
  expect((await ana.remember(policy(60), { tags: ["b"], replaces: memory.id })).status).toBe("superseded");
  expect((await ana.remember(policy(90))).status).toBe("superseded");
});

test("a repeat adds metadata, and with another value is a memory of its own", async () => {
  const { ana } = setUp();
  await ana.remember(policy(14), of("a"));
  expect(await ana.remember(policy(14), { metadata: { product: "a", page: 3 } })).toMatchObject({
    status: "duplicate",
    memory: { metadata: { product: "a", page: 3 } },
  });
  expect((await ana.remember(policy(14), of("b"))).status).toBe("created");
  expect((await ana.remember(policy(14), of("b"))).status).toBe("duplicate");
  await ana.addDocument({ source: "c.md", text: `- ${policy(14)}`, as: "notes", ...of("c") });
  for (const product of ["a", "b", "c"]) expect(await listed(ana, "memory", of(product))).toEqual([policy(14)]);
});

test("a fact that is said again keeps its values, and gains the new names and tags", async () => {
  const { ana } = setUp();
  const messages = [user("I'm allergic to walnuts.")];
  await ana.observe({ threadId: "t", messages, metadata: { request: 1 } });
  await ana.observe({ threadId: "u", messages, metadata: { request: 2, channel: "mail" }, tags: ["food"] });
  expect((await ana.list({ kinds: ["memory"], tags: ["food"] })).items).toMatchObject([
    { metadata: { request: 1, channel: "mail", sessionKey: "t" } },
  ]);
});
