import { describe, expect, test } from "vitest";
import { meaningOf, similarity } from "../../src/extractors/meaning/index.js";
import { wordTableData } from "../../src/extractors/meaning/table.generated.js";
import { STORES, setUp, textsOf, user } from "../support/memory.js";

const FACTS = [
  "I'm allergic to walnuts.",
  "I take warfarin.",
  "I don't drive.",
  "My nephew Kofi is mad about dinosaurs.",
  "We use pnpm in this repo.",
  "I play the bassoon.",
  "My laptop is a ThinkPad.",
];

async function known(options = {}) {
  const setup = setUp(options);
  await setup.ana.observe({ threadId: "earlier", messages: FACTS.map((text) => user(text)) });
  return setup;
}

describe.each(STORES)("a task $name", ({ open }) => {
  test.each([
    ["give me a brownie recipe", "walnuts"],
    ["gimme a brwonie recipe pls", "walnuts"],
    ["what can i take for a headache", "warfarin"],
    ["how do i get to the airport on sunday", "don't drive"],
    ["birthday present ideas for kofi", "dinosaurs"],
  ])("%j brings the fact about %s first, and few others", async (prompt, word) => {
    const { items } = await (await known({ store: open() })).ana.recall(prompt);
    expect(items[0].text).toContain(word);
    expect(items.length).toBeLessThan(4);
  });

  test("finds an old fact among many newer ones without reading them all", async () => {
    const store = open();
    const read = store.read.bind(store);
    let rows = 0;
    store.read = async (queries) => {
      const answer = await read(queries);
      rows += answer.results.flat().length;
      return answer;
    };
    const { ana, clock } = await known({ store });
    clock.now += 1000;
    const text = Array.from({ length: 1000 }, (_, n) => `- Shelf ${n} holds crate ${n * 7}.`).join("\n");
    await ana.addDocument({ source: "stock.md", text, as: "notes" });
    rows = 0;
    expect((await ana.recall("how do i get to the airport on sunday")).text).toContain("I don't drive.");
    expect(rows).toBeLessThan(400);
  });
});

test.each(["who invented the brownie", "what is 17 times 23", "how do aeroplanes stay up", "write a haiku about rain"])(
  "%j is the same for everyone, and gets nothing",
  async (prompt) => expect((await (await known()).ana.recall(prompt)).text).toBe(""),
);

test("an allergy comes along, although tastes lie nearer to the task", async () => {
  const { ana } = setUp();
  for (const text of ["I'm allergic to walnuts.", "I'm vegetarian.", "I love cooking Korean food."])
    await ana.remember(text);
  for (const prompt of ["What should I cook tonight?", "plan my meals for the week"]) {
    expect((await ana.recall(prompt)).text).toContain("walnuts");
  }
});

test("a prompt that sounds impersonal but uses one of the person's own names gets that one's facts", async () => {
  expect(textsOf((await (await known()).ana.recall("what did kofi like again")).items)).toEqual([FACTS[3]]);
});

test("a task that nothing bears on gets nothing", async () => {
  const { ana } = setUp();
  await ana.remember("My laptop is a ThinkPad.");
  expect((await ana.recall("give me a brownie recipe")).text).toBe("");
});

test("a needed fact is one short line, and the receipt says why it is there", async () => {
  const { text, receipt } = await (await known()).ana.recall("give me a brownie recipe");
  expect(text).toContain("\n- User: I'm allergic to walnuts.\n");
  expect(receipt.chosen[0].why).toContain("the kind of fact that such a request needs");
});

test("short facts share places, unless the caller sets the number of items", async () => {
  const { ana } = setUp();
  const foods = ["walnuts", "eggs", "sesame", "soy", "peanuts", "hazelnuts", "almonds"];
  for (const food of foods) await ana.remember(`I'm allergic to ${food}.`);
  expect((await ana.recall("give me a cookie recipe")).items.length).toBeGreaterThan(5);
  expect((await ana.recall("give me a cookie recipe", { maxItems: 2 })).items).toHaveLength(2);
});

test("a filter binds needed facts, and a replaced one is not needed", async () => {
  const { ana } = setUp();
  const { memory } = await ana.remember("I'm allergic to walnuts.", { tags: ["private"] });
  expect((await ana.recall("give me a brownie recipe", { tags: ["public"] })).text).toBe("");
  await ana.remember("I'm allergic to pecans.", { replaces: memory.id });
  expect(textsOf((await ana.recall("give me a brownie recipe")).items)).toEqual(["I'm allergic to pecans."]);
});

test("in a group, a task gets the facts of who asks and of whom it names", async () => {
  const { ana } = setUp();
  await ana.remember("I'm allergic to walnuts.", { speaker: "Mei" });
  await ana.remember("I'm allergic to eggs.", { speaker: "Bo" });
  const needed = async (prompt) => textsOf((await ana.recall(prompt, { askedBy: "Mei" })).items).sort();
  expect(await needed("give me a brownie recipe")).toEqual(["I'm allergic to walnuts."]);
  expect(await needed("give me a brownie recipe for Bo")).toContain("I'm allergic to eggs.");
});

describe("the word table", () => {
  const closeness = (a, b) => similarity(meaningOf(a), meaningOf(b));

  test("takes at most 4 MB", () => expect(JSON.stringify(wordTableData()).length).toBeLessThan(4_000_000));

  test("knows related words, and reads a typo as the word that was meant", () => {
    expect(closeness("puppy", "dog")).toBeGreaterThan(closeness("puppy", "mortgage") + 0.3);
    expect(closeness("vegeterian", "vegetarian")).toBeGreaterThan(0.9);
  });

  test.each(["", "12345", "杭州", "x".repeat(100_000)])("gives no meaning to a text without words (%#)", (text) => {
    expect(closeness(text, "dog")).toBe(0);
  });
});

test.each([
  ["give me a satay recipe", "Lily"],
  ["give me a dinner recipe for the whole family", "Mum"],
])("in a group, %j from %s gets what another said of an allergy", async (prompt, askedBy) => {
  const { ana } = setUp();
  const said = { Dad: "Lily is allergic to peanuts.", Mum: "hello", Lily: "hi" };
  await ana.observe({
    threadId: "t",
    messages: Object.entries(said).map(([speaker, text]) => user(text, { speaker })),
  });
  expect((await ana.recall(prompt, { askedBy })).text).toContain("Dad: Lily is allergic to peanuts.");
});
