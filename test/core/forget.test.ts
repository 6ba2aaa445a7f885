import { describe, expect, test } from "vitest";
import { everyClause } from "../privacy/locker.js";
import { assistant, exported, listed, STORES, setUp, textsOf, user } from "../support/memory.js";

const TRANSCRIPT = [
  user("My locker is by the Elm Street door. I swim on Tuesdays.", { id: "1" }),
  assistant("Got it, your locker is by the Elm Street door. The pool opens at seven.", { id: "2" }),
];

describe.each(STORES)("forget $name", ({ open }) => {
  test("a memory goes from everywhere, a replay does not restore it, and a new message does", async () => {
    const { ana, memory } = setUp({ store: open(), extractors: [everyClause] });
    const events = [];
    memory.on("forget", (event) => events.push(event));
    const { memories } = await ana.observe({ threadId: "t", messages: TRANSCRIPT });
    const { id } = memories.find(({ text }) => text.includes("locker"));
    await ana.digest("t");
    await ana.workingMemory({ patch: { section: "Focus", append: "Their locker is by the Elm Street door." } });

    expect(await ana.forget({ id })).toMatchObject({ status: "forgotten", forgotten: 1, byKind: { memory: 1 } });
    expect(events).toEqual([{ scope: "ana", ids: [id] }]);
    expect((await ana.observe({ threadId: "t", messages: TRANSCRIPT })).stored).toBe(0);
    expect(await listed(ana, "message")).toEqual(["I swim on Tuesdays.", "The pool opens at seven."]);
    expect([await ana.search("Elm Street locker"), await ana.history(id)]).toEqual([[], []]);
    expect((await exported(ana)) + (await ana.workingMemory()).text).not.toMatch(/elm|locker/i);
    expect((await ana.forget({ id })).status).toBe("not-found");

    await ana.observe({ threadId: "t", messages: [user("My locker is by the Elm Street door.", { id: "3" })] });
    expect(await listed(ana, "memory")).toContain("My locker is by the Elm Street door.");
  });

  test("clearing one scope leaves the others, and only a purge allows a replay", async () => {
    const { ana, memory } = setUp({ store: open() });
    const bo = memory.scope("bo", { alsoRead: ["ana"] });
    await bo.remember("Bo rides a tandem.");
    await ana.observe({ threadId: "t", messages: TRANSCRIPT });
    await ana.forget({ all: true });
    expect(textsOf((await bo.list()).items)).toEqual(["Bo rides a tandem."]);
    expect((await ana.observe({ threadId: "t", messages: TRANSCRIPT })).stored).toBe(0);
    await ana.forget({ all: true, purge: true });
    expect(await memory.scopes()).toEqual(["bo"]);
    expect((await ana.observe({ threadId: "t", messages: TRANSCRIPT })).stored).toBe(2);
  });

  test("a thread takes along the facts that only it states", async () => {
    const { ana } = setUp({ store: open() });
    await ana.observe({ threadId: "a", messages: [user("I'm vegan. I'm allergic to walnuts.")] });
    await ana.observe({ threadId: "b", messages: [user("I'm vegan.")] });
    expect((await ana.forget({ threadId: "a" })).byKind).toEqual({ memory: 1, message: 1, summary: 0, passage: 0 });
    expect((await ana.list({ kinds: ["memory"] })).items).toMatchObject([{ text: "I'm vegan.", threadId: "b" }]);
    expect((await ana.threads.list()).items).toMatchObject([{ id: "b" }]);
  });
});

test("it forgets by message, by speaker and by age", async () => {
  const { ana } = setUp();
  await ana.observe({
    threadId: "t",
    messages: [
      user("I play the oboe.", { id: "1", speaker: "Ana", at: "2023-01-01" }),
      user("I keep bees.", { id: "2", speaker: "Bo", at: "2024-01-01" }),
      user("I'm vegan.", { id: "3", speaker: "Ana", at: "2024-01-02" }),
      user("I prefer aisle seats.", { id: "4", speaker: "Ana", at: "2024-01-03" }),
    ],
  });
  await ana.forget({ before: "2023-06-01" });
  await ana.forget({ speaker: "Bo" });
  await ana.forget({ threadId: "t", messageIds: [3] });
  expect(new Set(textsOf((await ana.list()).items))).toEqual(new Set(["I prefer aisle seats."]));
  expect(await ana.threads.fetch("t")).toMatchObject({ total: 1, hasMore: false });
});

describe("forget by query", () => {
  test("one match is forgotten at once, though its message and the reply match too", async () => {
    const { ana } = setUp({ extractors: [everyClause] });
    await ana.observe({ threadId: "t", messages: TRANSCRIPT });
    expect((await ana.forget({ query: "where my locker is" })).status).toBe("forgotten");
    expect(await exported(ana)).not.toMatch(/locker/);
  });

  test("several matches are listed, and nothing goes until they are confirmed", async () => {
    const { ana } = setUp();
    for (const text of [
      "I'm allergic to walnuts.",
      "I'm allergic to wasps.",
      "I'm allergic to latex.",
      "I keep bees.",
    ]) {
      await ana.remember(text);
    }
    const { status, candidates, forgotten } = await ana.forget({ query: "allergic" });
    expect([status, candidates.length, forgotten]).toEqual(["confirm", 3, 0]);
    expect((await ana.forget({ query: "allergic", confirm: [candidates[0].id] })).forgotten).toBe(1);
    expect((await ana.forget({ query: "allergic", confirm: true })).forgotten).toBe(2);
    expect(await listed(ana, "memory")).toEqual(["I keep bees."]);
  });

  test.each([
    ["I am allergic to peanuts.", "I am allergic to shellfish", "confirm"],
    ["Bob's phone number is 555 0101.", "Carl's phone number", "confirm"],
    ["I live in Porto.", "I live in Paris", "confirm"],
    ["My locker is by the Elm Street door.", "my locker location", "forgotten"],
    ["I am allergic to peanuts.", "peanut allergy", "forgotten"],
  ])("for %j, the query %j ends in %s", async (text, query, status) => {
    const { ana } = setUp();
    await ana.remember(text);
    expect((await ana.forget({ query })).status).toBe(status);
    expect(await listed(ana, "memory")).toEqual(status === "confirm" ? [text] : []);
  });

  test("it spares the turns around a match, other numbers and shared scopes", async () => {
    const { memory } = setUp();
    await memory.scope("team").remember("Invoice 3082 is overdue.");
    const ana = memory.scope("ana", { alsoRead: ["team"] });
    const messages = [user("What about invoice 3082?"), assistant("Ask Marta."), user("And invoice 3081?")];
    await ana.observe({ threadId: "t", messages });
    await ana.forget({ query: "invoice 3082", confirm: true });
    expect(textsOf((await ana.list()).items).sort()).toEqual([
      "And invoice 3081?",
      "Ask Marta.",
      "Invoice 3082 is overdue.",
    ]);
    expect((await ana.forget({ query: "zeppelin", confirm: true })).status).toBe("not-found");
  });
});

test("what the assistant noted from a short answer is forgotten with it", async () => {
  const { ana } = setUp();
  const messages = [
    { role: "assistant", text: "Do you have any health conditions?" },
    { role: "user", text: "hiv positive" },
    { role: "assistant", text: "Thanks. I'll keep in mind that you are HIV positive." },
  ];
  await ana.observe({ threadId: "t", messages });
  const { items } = await ana.list({ kinds: ["memory"] });
  expect(items).toHaveLength(2);
  await ana.forget({ id: items.find(({ role }) => role === "user").id });
  expect(await exported(ana)).not.toMatch(/\bhiv\b/i);
});
