import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { createMemory, inMemoryStore } from "recallkit";
import { sqliteStore } from "recallkit/sqlite";
import { describe, expect, test } from "vitest";
import { chooseDriver } from "../../src/adapters/stores/sqlite/driver.js";
import { assistant, exported, listed, STORES, setUp, tempFile, textsOf, user } from "../support/memory.js";
import { onDisk } from "./support.js";

const ALLERGIES = ["I'm allergic to walnuts.", "I'm allergic to penicillin.", "I'm allergic to wasps."];

describe("a query takes nothing that it does not name", () => {
  test("a repeat finds nothing, and a partial match goes only by its id", async () => {
    const { ana } = setUp();
    for (const text of ALLERGIES) await ana.remember(text);
    const query = "allergic to walnuts";
    expect(await ana.forget({ query, confirm: true })).toMatchObject({ forgotten: 1, candidates: [] });
    expect(await ana.forget({ query, confirm: true })).toMatchObject({ status: "not-found", forgotten: 0 });
    expect(await listed(ana, "memory")).toEqual(ALLERGIES.slice(1));

    const { status, partial, candidates } = await ana.forget({ query: "allergic to wasps badly" });
    expect([status, partial, candidates[0].text]).toEqual(["confirm", true, ALLERGIES[2]]);
    await ana.forget({ query: "allergic to wasps badly", confirm: [candidates[0].id] });
    expect(await listed(ana, "memory")).toEqual([ALLERGIES[1]]);
  });

  test.each([
    ["vitamin A", "I take vitamin A daily.", "I take vitamin D with a meal."],
    ["hepatitis a", "She had hepatitis A.", "She had hepatitis B as a child."],
    ["not allergic to latex", "Bo is not allergic to latex.", "Kim is allergic to latex."],
    ["iPhone", "The iphone is in the drawer.", "The phone is in the hall."],
    ["example.org", "Write to kim@mail.example.org soon.", "That is a good example."],
    ["summary", "The summary is late.", "I keep bees on the roof."],
    ["room 12", "We met in room 12.", "We met in room 120."],
    ["杭州", "我住在杭州。", "我住在苏州。"],
  ])("%j", async (query, named, other) => {
    const { ana } = setUp();
    await ana.observe({ threadId: "t", messages: [user(`${other}\n${named}`)], extract: false });
    await ana.forget({ query, confirm: true });
    await ana.forget({ query, confirm: true });
    expect(await listed(ana, "message")).toEqual([other]);
  });

  test("words in separate sentences or in metadata stay, and are reported", async () => {
    const { ana } = setUp();
    const apart = "Bo is allergic to dust. The walnuts are in the shed.";
    const messages = [
      user(apart),
      user("Kim is allergic to walnuts."),
      user("Noted.", { metadata: { why: "walnut allergy" } }),
    ];
    await ana.observe({ threadId: "t", messages, extract: false });
    const { forgotten, candidates } = await ana.forget({ query: "allergic to walnuts", confirm: true });
    expect([forgotten, textsOf(candidates)]).toEqual([1, [apart, "Noted."]]);
  });

  test.each([
    [["I take warfarin, so I have to be careful."], "I take warfarin"],
    [["I take warfarin for my heart."], "I take warfarin"],
    [["I take warfarin.", "Takes warfarin at night."], "warfarin"],
    [["Medication? Taking warfarin."], "take warfarin"],
  ])("an everyday word of %j makes no candidate", async (facts, query) => {
    const { ana } = setUp();
    for (const fact of facts) await ana.remember(fact);
    const messages = [assistant("Take care."), user("Follow your heart."), user("Take it.")];
    await ana.observe({ threadId: "t", messages, extract: false });
    await ana.remember("I take sugar.");
    expect(await ana.forget({ query, confirm: true })).toMatchObject({ status: "forgotten", candidates: [] });
    expect(await ana.forget({ query })).toMatchObject({ status: "not-found", candidates: [] });
  });

  test("a subject that the assistant often spoke of is not taken unasked", async () => {
    const { ana } = setUp();
    await ana.remember("I like Python.");
    const messages = Array.from({ length: 12 }, (_, n) => assistant(`Python hint ${n}.`));
    await ana.observe({ threadId: "t", messages, extract: false });
    expect(await ana.forget({ query: "Python" })).toMatchObject({ status: "confirm", candidates: { length: 13 } });
  });
});

describe("all that was named goes", () => {
  async function diagnosed() {
    const disk = onDisk();
    const said = [user("I was diagnosed with lupus."), assistant("I am sorry about your lupus. Rest is important.")];
    await disk.ana.observe({ threadId: "a", messages: said });
    const later = [user("Plan my week."), assistant("Given your lupus, avoid the sun. Swim on Monday.")];
    await disk.ana.observe({ threadId: "b", messages: later });
    return disk;
  }

  test.each([true, undefined])("by query with confirm %s, no sentence with the word is left", async (confirm) => {
    const { ana, expectGone } = await diagnosed();
    await ana.digest("a", { summary: "They spoke of living with lupus. They agreed that rest is important." });
    expect(await ana.forget({ query: "lupus", confirm })).toMatchObject({ status: "forgotten", candidates: [] });
    await expectGone("lupus");
    expect(await listed(ana, "message")).toEqual(["Rest is important.", "Plan my week.", "Swim on Monday."]);
  });

  test("by id, the reply's sentence is cut and the others are returned", async () => {
    const { ana } = await diagnosed();
    const { items } = await ana.list({ kinds: ["memory"] });
    const { status, candidates } = await ana.forget({ id: items.find(({ text }) => /diagnosed/.test(text)).id });
    expect([status, textsOf(candidates)]).toEqual(["forgotten", ["Given your lupus, avoid the sun. Swim on Monday."]]);
    expect((await ana.threads.fetch("a")).messages).toMatchObject([{ text: "Rest is important." }]);
  });

  test.each([
    [
      "a query of two sentences",
      "I owe Bo money. It is a lot.",
      "Hello. I owe Bo money. It is a lot. Bye.",
      "Hello. Bye.",
    ],
    [
      "a wrapped line",
      "allergic to walnuts",
      "Hello.\nAs the nurse wrote down last week, Kim is allergic to\nwalnuts.",
      "Hello.",
    ],
  ])("%s", async (_, query, text, rest) => {
    const { ana } = setUp();
    await ana.observe({ threadId: "t", messages: [user(text)], extract: false });
    await ana.forget({ query, confirm: true });
    expect(await listed(ana, "message")).toEqual([rest]);
  });

  test.each(STORES)("1,300 messages $name, with a true count", async ({ open }) => {
    const { ana } = setUp({ store: open() });
    const messages = Array.from({ length: 1300 }, (_, n) => user(`Zorvex batch ${n} left.${n % 2 ? " Fine." : ""}`));
    await ana.observe({ threadId: "t", messages, extract: false });
    expect(await ana.forget({ query: "zorvex" })).toMatchObject({ candidates: { length: 1000 }, omitted: 300 });
    expect(await ana.forget({ query: "zorvex", confirm: true })).toMatchObject({ forgotten: 650, trimmed: 650 });
    expect(await exported(ana)).not.toMatch(/zorvex/i);
    expect((await ana.threads.fetch("t")).total).toBe(650);
  });

  test("2,500 repeats of a memory that is forgotten by id", async () => {
    const { ana } = setUp();
    const messages = Array.from({ length: 2500 }, (_, id) => assistant("The vault is behind the mirror.", { id }));
    await ana.observe({ threadId: "t", messages, extract: false });
    const { memory } = await ana.remember("The vault is behind the mirror.");
    expect((await ana.forget({ id: memory.id })).forgotten).toBe(2501);
  });

  test("by id, the question that a memory quotes", async () => {
    const extractors = [
      (text, { previous }) =>
        text === "Yes." ? [{ text: "Do you have lupus? Yes.", quote: text, restsOn: [previous.length - 1] }] : [],
    ];
    const { ana } = setUp({ extractors });
    const { memories } = await ana.observe({
      threadId: "t",
      messages: [assistant("Hello. Do you have lupus?"), user("Yes.")],
    });
    await ana.forget({ id: memories[0].id });
    expect(await listed(ana, "message")).toEqual(["Hello."]);
  });

  test("words that only a thread's title holds, but not a conversation with such a tag", async () => {
    const { ana } = setUp();
    await ana.observe({ threadId: "t", title: "Lupus diet", tags: ["lupus"], messages: [user("What should I cook?")] });
    const { trimmed, forgotten, candidates } = await ana.forget({ query: "lupus" });
    expect([trimmed, forgotten, textsOf(candidates)]).toEqual([1, 0, ["What should I cook?"]]);
    expect((await ana.threads.list()).items[0].title).toBeFalsy();
  });

  test("words that only a patch holds", async () => {
    const { ana, expectGone } = onDisk();
    await ana.workingMemory({ patch: { section: "Focus", content: "Call the Zorvex clinic. Buy clay." } });
    expect(await ana.forget({ query: "zorvex", confirm: false })).toMatchObject({
      status: "confirm",
      notes: [/patches/],
    });
    expect(await ana.forget({ query: "zorvex", confirm: true })).toMatchObject({ status: "forgotten", trimmed: 1 });
    await expectGone("zorvex");
    expect((await ana.workingMemory()).text).toContain("Buy clay.");
  });

  test("a log that a reader holds is reported, and another connection's next write wipes it", async () => {
    const path = tempFile();
    const open = () => setUp({ store: sqliteStore(path, { lockTimeoutMs: 20 }) });
    const first = open();
    const { memory } = await first.ana.remember("The Zorvex clinic opens at nine.");
    const reader = chooseDriver().open(path);
    reader.exec("BEGIN; SELECT count(*) FROM rows");
    expect((await first.ana.forget({ id: memory.id })).notes).toEqual([expect.stringContaining("write-ahead log")]);
    await first.memory.close();
    reader.exec("COMMIT");

    const second = open();
    expect((await second.memory.status()).notes).toEqual([expect.stringContaining("write-ahead log")]);
    expect(readFileSync(`${path}-wal`, "latin1")).toContain("Zorvex");
    await second.ana.remember("The kiln fires on Mondays.");
    expect(readFileSync(`${path}-wal`, "latin1") + readFileSync(path, "latin1")).not.toMatch(/zorvex/i);
    expect([(await second.memory.status()).notes, existsSync(`${path}-wipe`)]).toEqual([[], false]);
    reader.close();
  });
});

test("for any history: the words are gone, a repeat changes nothing, and every other sentence is intact", async () => {
  const things = ["walnuts", "penicillin", "lupus", "Zorvex", "kayaks"];
  const frames = [
    "I'm allergic to #.",
    "My sister Marta studies #.",
    "Is there a book on #?",
    "We talked about # on Friday.",
  ];
  const sentence = fc
    .tuple(fc.constantFrom(...frames), fc.constantFrom(...things))
    .map(([frame, thing]) => frame.replace("#", thing));
  const text = fc.uniqueArray(sentence, { minLength: 1, maxLength: 3 }).map((sentences) => sentences.join(" "));
  const place = fc.constantFrom("user", "user", "assistant", "memory", "document", "patch", "summary");
  const history = fc.array(fc.tuple(place, fc.constantFrom("a", "b"), text, sentence), { minLength: 1, maxLength: 12 });
  const queries = [...things.map((thing) => [thing]), ...things.map((thing) => ["allergic", thing])];

  const property = fc.asyncProperty(history, fc.constantFrom(...queries), async (steps, words) => {
    const memory = createMemory({ store: inMemoryStore(), background: false });
    const ana = memory.scope("ana");
    for (const [id, [place, threadId, text, single]] of steps.entries()) {
      if (place === "memory") await ana.remember(single);
      else if (place === "document") await ana.addDocument({ source: `${id}.md`, text });
      else if (place === "patch") await ana.workingMemory({ patch: { section: "Focus", append: text } });
      else if (place === "summary") await ana.digest(threadId, { summary: text, minChars: 0 });
      else await ana.observe({ threadId, messages: [{ id, role: place, text }] });
    }
    const isNamed = (text) => words.every((word) => text.toLowerCase().includes(word.toLowerCase()));
    const split = (text) => text.split(/(?<=[.?])\s+|\n/);
    const sentences = async () => {
      const kinds = ["message", "passage", "summary", "memory"];
      const { items } = await ana.list({ kinds, includeSuperseded: true, limit: 1000 });
      const patched = (await ana.workingMemory()).sections.find(({ heading }) => heading === "Focus")?.content ?? "";
      // A memory that quotes several sentences goes whole.
      const entries = items.flatMap(({ id, kind, text }) =>
        (kind === "memory" ? [text] : split(text)).map((part) => `${id} ${part}`),
      );
      return [
        ...entries,
        ...split(patched).filter((part) =>
          steps.some(([place, , text]) => place === "patch" && part && text.includes(part)),
        ),
      ].sort();
    };
    const before = await sentences();
    const query = words.join(" to ");
    await ana.forget({ query, confirm: true });
    const after = await exported(ana);

    expect(await sentences()).toEqual(before.filter((part) => !isNamed(part)));
    const blocks = [await ana.recall(query), await ana.bootstrap(), await ana.workingMemory()].map(({ text }) => text);
    expect([after, ...blocks].flatMap((text) => text.split(/[.?\n]/)).filter(isNamed)).toEqual([]);
    expect((await ana.forget({ query, confirm: true })).status).toBe("not-found");
    expect(await exported(ana)).toBe(after);
    await memory.close();
  });
  await fc.assert(property, { seed: 48, numRuns: 150 });
});
