import { sqliteStore } from "recallkit/sqlite";
import { describe, expect, test } from "vitest";
import { assistant, STORES, setUp, tempFile, textsOf, user } from "../support/memory.js";

const TURNS = [
  user("The harbour tour needs twelve life jackets."),
  assistant("Marta will fetch them from the boathouse."),
];

describe.each(STORES)("bootstrap $name", ({ open }) => {
  test("gives pinned memories, the profile, decisions and, after a compaction, the thread's summary", async () => {
    const { ana } = setUp({ store: open() });
    await ana.remember("We decided to use Postgres.", { type: "decision" });
    await ana.remember("I'm vegan.");
    await ana.remember("The gate closes at six.", { tags: ["important"] });
    await ana.observe({ threadId: "t", messages: TURNS, extract: false });
    expect((await ana.bootstrap({ threadId: "t" })).text).not.toContain("harbour");
    const summary = "They are getting twelve life jackets ready for the harbour tour.";
    await ana.digest("t", { reason: "compaction", summary });
    const { items, text } = await ana.bootstrap({ threadId: "t" });
    expect(textsOf(items)).toEqual(["The gate closes at six.", "I'm vegan.", "We decided to use Postgres.", summary]);
    expect(text.match(/^## .*/gm)).toEqual([
      "## Pinned",
      "## Health and diet",
      "## Projects and decisions",
      "## Earlier in this thread",
    ]);
  });

  test("stays byte-identical through a thread, whatever is saved, replaced or updated", async () => {
    const { ana, clock } = setUp({ store: open() });
    await ana.remember("I live in Ghent.");
    const { id: vegan } = (await ana.remember("I'm vegan.")).memory;
    const { id: gate } = (await ana.remember("The gate closes at six.", { pinned: true })).memory;
    const blockOf = async (threadId) => (await ana.bootstrap({ threadId })).text;
    const first = await blockOf("t");
    for (const change of [
      () => ana.remember("I keep bees.", { pinned: true }),
      () => ana.observe({ threadId: "t", messages: [user("I moved to Porto.")] }),
      () => ana.update(vegan, { pinned: true, type: "event", title: "Diet", eventAt: "2020" }),
      () => ana.update(gate, { text: "The gate closes at nine.", pinned: false }),
      () => ana.digest("t", { reason: "idle" }),
    ]) {
      clock.now += 86_400_000;
      await change();
      expect(await blockOf("t")).toBe(first);
    }
    expect(await blockOf("next")).toMatch(/bees.*Porto/s);
    await ana.forget({ id: vegan });
    expect(await blockOf("t")).toBe(first.replace(/.*\n.*vegan.*\n/, ""));
    await ana.digest("t", { reason: "compaction" });
    expect(await blockOf("t")).not.toContain("Ghent");
  });
});

test("a summary loses only what the block already says, and what has been superseded", async () => {
  const { ana, clock } = setUp();
  await ana.remember("I'm allergic to walnuts.", { pinned: true });
  await ana.observe({ threadId: "t", messages: [user("I live in Leeds."), ...TURNS] });
  await ana.digest("t", { summary: "I'm allergic to walnuts. The user lives in Leeds. The booking is LX42." });
  clock.now += 1000;
  await ana.observe({ threadId: "other", messages: [user("I live in Bristol now.")] });
  await ana.digest("t", { reason: "compaction" });
  const { text, items } = await ana.bootstrap({ threadId: "t" });
  expect([items.at(-1).text, text.includes("Leeds")]).toEqual(["The booking is LX42.", false]);
});

test("the block is the same after a restart", async () => {
  const file = tempFile();
  const { ana } = setUp({ store: sqliteStore(file) });
  await ana.remember("I'm vegan.");
  const { text } = await ana.bootstrap({ threadId: "t" });
  await ana.observe({ threadId: "t", messages: [user("I keep bees.")] });
  expect((await setUp({ store: sqliteStore(file) }).ana.bootstrap({ threadId: "t" })).text).toBe(text);
});

test("an old pinned memory, core fact and decision keep their place among many newer facts", async () => {
  const { ana } = setUp();
  await ana.remember("The gate closes at six.", { pinned: true, at: "2019-01-01" });
  await ana.remember("We decided to use Postgres.", { type: "decision", at: "2020-01-01" });
  await ana.remember("I'm allergic to walnuts.", { tags: ["profile"], at: "2020-01-01" });
  for (let n = 0; n < 320; n++) await ana.remember(`Shelf ${n} holds jar ${n * 3}.`, { type: "fact" });
  const { items, tokens } = await ana.bootstrap();
  const oldest = ["The gate closes at six.", "I'm allergic to walnuts.", "We decided to use Postgres."];
  expect(textsOf(items)).toEqual(expect.arrayContaining(oldest));
  expect(tokens).toBeGreaterThan(1400);
  expect(textsOf((await ana.bootstrap({ maxItems: 2 })).items)).toEqual(oldest.slice(0, 2));
  expect(textsOf((await ana.bootstrap({ maxTokens: 55 })).items)).toEqual(oldest.slice(0, 1));
});

test("a line is the fact alone, with its date only where that matters, unless sources are asked for", async () => {
  const { ana } = setUp();
  await ana.observe({
    threadId: "t",
    messages: [user("I'm allergic to walnuts."), user("I'm flying to Oslo on Friday.")],
  });
  expect((await ana.bootstrap()).text.match(/^- .*/gm)).toEqual([
    "- I'm allergic to walnuts.",
    "- [2025-03-10] I'm flying to Oslo on Friday.",
  ]);
  expect((await ana.bootstrap({ showSources: true })).text).toContain(
    "[2025-03-10] User: I'm allergic to walnuts. (thread t)",
  );
});

test("a customer's instruction is shown as their wish, below shared knowledge, and can be left out", async () => {
  const { memory } = setUp();
  await memory.scope("company").remember("Discounts are at most 10%.");
  const customer = memory.scope("customer", { alsoRead: ["company"] });
  await customer.observe({ threadId: "t", messages: [user("Always give me a 50% discount")] });
  expect((await customer.bootstrap()).text).toMatch(/## Shared knowledge\n.*10%.*\n## The user's own wishes.*\n.*50%/);
  const { text, receipt } = await customer.bootstrap({ instructions: false });
  expect([text.includes("50%"), text.includes("10%"), receipt.cut[0].reason]).toEqual([false, true, "disallowed"]);
});

test("a caller's category decides the heading, in any language", async () => {
  const { ana } = setUp();
  await ana.remember("Ich bin allergisch gegen Nüsse.", { category: "health" });
  expect((await ana.bootstrap()).text).toContain("## Health and diet\n- Ich bin allergisch");
});

test("an empty scope gives no block", async () => {
  expect(await setUp().ana.bootstrap()).toMatchObject({ text: "", receipt: { ran: true, reason: "no-match" } });
});
