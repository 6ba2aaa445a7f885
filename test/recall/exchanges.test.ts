import { describe, expect, test } from "vitest";
import { assistant, STORES, setUp, user } from "../support/memory.js";

const DAY = 86_400_000;

/** The fact names the matter, and the turn after it, which gave no fact, holds the answer. */
async function withLoan(options = {}, answer = user("310 a month, 3 yrs")) {
  const extractors = [(text) => (text.includes("motorbike") ? [{ text: "I bought a motorbike on finance." }] : [])];
  const made = setUp({ extractors, ...options });
  const opening = [user("bought a motorbike on finance today"), assistant("Nice. On what terms?")];
  await made.ana.observe({ threadId: "bike", messages: opening });
  made.clock.now += DAY;
  await made.ana.observe({ threadId: "bike", messages: [answer] });
  return made;
}

const QUESTION = "how much is my scooter loan?";

describe("a question that shares no word with its answer", () => {
  test.each(STORES)("gets the turn beside the nearest fact, dated and with its question, $name", async ({ open }) => {
    const { text, receipt } = await (await withLoan({ store: open() })).ana.recall(QUESTION);
    expect(text).toContain('[2025-03-11] User: 310 a month, 3 yrs (in reply to "On what terms?")');
    expect(receipt.chosen.find(({ kind }) => kind === "message").why).toMatch(/^It .+\.$/);
  });

  test.each([[{ kinds: ["memory"] }], [{ to: "2025-03-10" }], [{ asOf: "2025-03-10T23:00:00Z" }]])(
    "does not get it past the filter %j",
    async (filter) => {
      const { text } = await (await withLoan()).ana.recall(QUESTION, filter);
      expect(text).toContain("motorbike");
      expect(text).not.toContain("310");
    },
  );

  test("does not get someone else's turn", async () => {
    const { ana } = await withLoan({}, user("310 a month, 3 yrs", { speaker: "Bo" }));
    await ana.observe({ threadId: "other", messages: [user("hello", { speaker: "Cy" })] });
    expect((await ana.recall(QUESTION, { askedBy: "Cy" })).text).not.toContain("310");
  });
});

test("a task gets facts, and no turns", async () => {
  const { items } = await (await withLoan()).ana.recall("what gear should i get for riding in winter");
  expect(items.map(({ kind }) => kind)).toEqual(["memory"]);
});

test("the questions in a text that is to be worked on are not the asker's", async () => {
  const { ana } = setUp();
  await ana.remember("I'm allergic to shellfish.");
  const letter = `Dear all, ${"the quarterly figures were filed on time and the auditors have signed them. ".repeat(7)}`;
  const prompt = `Classify the tone of the following message.\n\n${letter}What should I cook for my birthday? Regards, Accounts`;
  expect((await ana.recall(prompt)).text).toBe("");
});
