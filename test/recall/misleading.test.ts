import { describe, expect, test } from "vitest";
import { assistant, occurrences, STORES, setUp, textsOf, user } from "../support/memory.js";

const DAY = 86_400_000;

/** A scope with these threads, a day apart, from which no facts are drawn. */
async function withTalk(threads, options = {}) {
  const made = setUp(options);
  for (const [index, turns] of threads.entries()) {
    const messages = turns.map((turn) => (typeof turn === "string" ? user(turn) : turn));
    await made.ana.observe({ threadId: `t${index}`, messages, extract: false });
    made.clock.now += DAY;
  }
  return made;
}

describe("a short answer", () => {
  const talk = [assistant("One more thing. Is the kiln insured?"), "Yep"];

  test.each(STORES)("comes with its question $name", async ({ open }) => {
    const { ana } = await withTalk([talk], { store: open() });
    expect((await ana.recall("is my kiln insured?")).text).toContain('User: Yep (in reply to "Is the kiln insured?";');
  });

  test("has it as an attribute in XML", async () => {
    const { ana } = await withTalk([[assistant('Is the "big" kiln <insured>?'), "Yep"]]);
    const { text } = await ana.recall("is my kiln insured?", { format: "xml" });
    expect(text).toContain('question="Is the &quot;big&quot; kiln &lt;insured&gt;?"');
  });

  test("is left out if nothing was asked", async () => {
    const { ana } = await withTalk([["The kiln is insured with Harlow.", assistant("Understood."), "Yep"]]);
    const { items } = await ana.recall("is my kiln insured?", { minScore: 0 });
    expect(textsOf(items)).toEqual(["The kiln is insured with Harlow."]);
  });

  test("does not carry a question past the filter", async () => {
    const { ana } = await withTalk([
      [user("Which glaze is the secret one?", { speaker: "Bo" }), user("The celadon.", { speaker: "Ana" })],
    ]);
    expect((await ana.recall("celadon", { speaker: "Ana" })).text).toMatch(/Ana: The celadon\. \(thread t0\)/);
    expect((await ana.recall("celadon", { maxItems: 1 })).text).toContain("secret one");
  });
});

describe("a value", () => {
  test.each([
    [
      "I pull pints at the Drovers on Fridays.",
      "packed in the Drovers, not working there any more",
      "where do I pull pints?",
    ],
    ["Our retreat is at Glenmore on 12 May.", "Glenmore has been moved to the 26th", "when is our retreat?"],
    ["My commute is on the Brompton.", "sold the Brompton, I take the tram now", "how do I commute?"],
  ])("such as %j comes with its update", async (value, update, prompt) => {
    const { ana } = await withTalk([[value], ["What rhymes with orange?"], [update]]);
    const { text } = await ana.recall(prompt, { maxItems: 1 });
    expect(text).toContain(`${value} (said later: 2025-03-12 "${update}";`);
    expect((await ana.recall(prompt, { asOf: "2025-03-11" })).text).not.toContain(update);
  });

  test("comes with a correction that shares no word with it", async () => {
    const { ana } = await withTalk([
      ["The recital is on 14 June.", assistant("Noted."), "no wait sorry, it's the 16th"],
    ]);
    expect((await ana.recall("when is my recital?", { maxItems: 1 })).text).toContain("16th");
  });

  test("that was saved comes with it too, and it is said once", async () => {
    const { ana, clock } = setUp();
    await ana.remember("My commute is on the Brompton.");
    clock.now += DAY;
    await ana.observe({ threadId: "t", messages: [user("sold the Brompton, I take the tram now")], extract: false });
    for (const prompt of ["how do I commute?", "is my commute still on the Brompton?"]) {
      expect(occurrences((await ana.recall(prompt)).text, "tram")).toBe(1);
    }
  });

  test("is not followed by a mere mention, an earlier change, or another speaker's", async () => {
    const { ana } = await withTalk([
      ["switched to the Brompton, no more driving"],
      ["My commute is on the Brompton."],
      ["what tyre pressure for a Brompton?", user("sold the Brompton, I take the tram now", { speaker: "Bo" })],
    ]);
    expect((await ana.recall("how do I commute?", { maxItems: 1 })).text).toContain("on the Brompton. (thread t1)");
  });

  test("is not followed by a change to something else in the project", async () => {
    const { ana, clock } = setUp();
    for (const text of ["The staging API runs on port 8081.", "Deploys moved to Tuesdays."]) {
      await ana.observe({ threadId: text, messages: [user(text)] });
      clock.now += DAY;
    }
    expect((await ana.recall("what port does the staging API run on?")).text).not.toContain("said later");
  });

  test("names who said the update, if that was someone else", async () => {
    const { ana } = await withTalk([
      [assistant("The rehearsal is on 14 June.")],
      [user("the rehearsal moved to 21 June", { speaker: "Bo" })],
    ]);
    const { text } = await ana.recall("what did you say about the rehearsal?", { maxItems: 1 });
    expect(text).toContain('said later: 2025-03-11 Bo: "the rehearsal moved to 21 June"');
  });

  test("is not followed by a line of a game", async () => {
    const { ana } = await withTalk([
      ["My commute is on the Brompton."],
      ["Let us rehearse. I shall play a millionaire.", assistant("Go on."), "sold the Brompton, I take the tram now"],
    ]);
    expect((await ana.recall("how do I commute?", { maxItems: 1 })).text).not.toContain("said later");
  });

  test("does not bring an update from an excluded thread", async () => {
    const { ana } = await withTalk([["My commute is on the Brompton."], ["sold the Brompton, I take the tram now"]]);
    expect((await ana.recall("how do I commute?", { excludeThreads: ["t1"] })).text).not.toContain("tram");
  });
});

test("a message whose fact has expired is left out, or marked", async () => {
  const text = "I'm on crutches this week.";
  const extractors = [(said) => (said === text ? [{ text, quote: text, expiresAt: "2025-03-17T00:00:00Z" }] : [])];
  const { ana, clock } = setUp({ extractors });
  await ana.observe({ threadId: "t", messages: [user(text)] });
  expect((await ana.recall("am I on crutches?")).text).toContain("crutches");
  clock.now += 30 * DAY;
  expect((await ana.recall("am I on crutches?")).text).toBe("");
  expect((await ana.recall("am I on crutches?", { asOf: "2025-03-12" })).text).toContain("crutches");
  expect((await ana.recall("am I on crutches?", { includeSuperseded: true })).text).toMatch(
    /outdated since 2025-03-1\d/,
  );
  expect(await ana.search("crutches")).toMatchObject([{ kind: "message", expiresAt: expect.any(String) }]);
});

test("a long message is cut to what matters", async () => {
  const filler = Array.from({ length: 14 }, (_, day) => `Day ${day} of the walk went over moor and bog in the rain.`);
  const { ana } = await withTalk([[[...filler, "My locker code is 4471.", ...filler].join(" ")]]);
  const { text, tokens } = await ana.recall("what is my locker code?");
  expect([text.includes("4471"), tokens < 120]).toEqual([true, true]);
});

describe.each(["any update?", "where were we?"])("%j", (prompt) => {
  const matter = [
    "My parcel 88213 never arrived.",
    assistant("I have asked the depot, and will chase them on Friday."),
    "thanks",
  ];
  const trivia = ["What is the capital of Peru?", assistant("Lima.")];

  test("brings the last open matter, and not a closed question after it", async () => {
    const { ana } = await withTalk([["My boiler is leaking again."], matter, trivia]);
    const { text, receipt } = await ana.recall(prompt, { threadId: "new" });
    expect(["88213", "depot", "boiler", "Lima"].filter((word) => text.includes(word))).toEqual(["88213", "depot"]);
    expect(receipt.chosen[0].why).toBe("It belongs to the last open matter.");
  });

  test("brings nothing while that matter is in sight, or if there is none", async () => {
    const { ana, memory } = await withTalk([["My boiler is leaking again."], matter]);
    expect((await ana.recall(prompt, { threadId: "t1" })).text).toBe("");
    expect((await memory.scope("new").recall(prompt)).text).toBe("");
  });

  test("passes over a thread that is excluded", async () => {
    const { ana } = await withTalk([["My boiler is leaking again."], matter]);
    expect(textsOf((await ana.recall(prompt, { excludeThreads: ["t1"] })).items)).toEqual([
      "My boiler is leaking again.",
    ]);
  });
});

test("an earlier request that resembles this one is not an answer to it", async () => {
  const { ana } = await withTalk([
    ["Write a short poem about the sea.", assistant("The sea rolls in, a short grey poem on the sand.")],
    ["Give me a recipe for leek soup.", assistant("Sweat the leeks, add stock, and blend. The recipe serves four.")],
  ]);
  for (const prompt of ["Write a short poem about autumn.", "Give me a recipe for pancakes."]) {
    expect((await ana.recall(prompt)).text, prompt).toBe("");
  }
});

test("a receipt says why in words, and holds neither text nor prompt", async () => {
  const { ana } = await withTalk([[assistant("Which glaze cracked?"), "The celadon."]]);
  const { receipt, items } = await ana.recall("which glaze of mine cracked?");
  const { id } = items.find(({ text }) => text === "The celadon.");
  expect(receipt.chosen.find((item) => item.id === id).why).toMatch(/^It .*answers a question that matches.*\.$/);
  expect(JSON.stringify(receipt)).not.toMatch(/glaze|celadon/);
});

test("an amount comes with another that was given for it just after", async () => {
  const { ana } = setUp();
  const messages = [
    user("The van takes 55 litres of diesel."),
    user("Hang on, I found the manual. It says 70 litres."),
  ];
  await ana.observe({ threadId: "t", messages, extract: false });
  expect((await ana.recall("How much diesel does the van take?")).text).toMatch(
    /55 litres[^\n]*said later[^\n]*70 litres|55 litres.*70 litres/s,
  );
});

test("a value comes with a change that shares no word with it", async () => {
  const { ana, clock } = setUp();
  await ana.observe({ threadId: "a", messages: [user("my car is a 2011 Corolla")] });
  clock.now += 30 * DAY;
  await ana.observe({ threadId: "b", messages: [user("finally traded the old banger in, we drive a Kia now")] });
  expect((await ana.recall("which tyres fit a 2011 Corolla like mine?")).text).toContain("Kia");
});

test("a slip that was corrected is replaced, and stays in the history", async () => {
  const { ana } = setUp();
  const messages = [user("Our till number is 552190."), assistant("Noted."), user("sorry, 552910")];
  await ana.observe({ threadId: "a", messages });
  const current = textsOf((await ana.list({ kinds: ["memory"] })).items);
  expect(current).toEqual(["Our till number is 552910."]);
  expect((await ana.list({ kinds: ["memory"], includeSuperseded: true })).items).toHaveLength(2);
});

test("a question about one's own life gets none of the assistant's old answers that share its words", async () => {
  const { ana } = setUp();
  const reply = "Town size (d4): 1 hamlet, 2 village, 3 town. Roll again for the town's trade.";
  await ana.observe({
    threadId: "a",
    messages: [user("Make a table for inventing a fantasy town."), assistant(reply)],
  });
  await ana.observe({ threadId: "b", messages: [user("I grew up in Braga.")] });
  const { text } = await ana.recall("which town am I from?");
  expect([text.includes("Braga"), text.includes("hamlet")]).toEqual([true, false]);
});
