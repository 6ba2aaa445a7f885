import { expect, test } from "vitest";
import { assistant, setUp, textsOf, user } from "../support/memory.js";

test("a message that matched by a superseded sentence is dropped, and still serves for its other ones", async () => {
  const { ana } = setUp();
  const old = user("I live in Ghent. The bakery on the corner opens at six.", { at: "2025-01-05" });
  await ana.observe({ threadId: "a", messages: [old] });
  await ana.observe({ threadId: "b", messages: [user("I moved to Porto. What should I see first?")] });
  expect(textsOf((await ana.recall("where do I live?")).items)).toEqual(["I moved to Porto."]);
  const { text } = await ana.recall("when does the bakery open?");
  expect([text.includes("opens at six"), text.includes("Ghent")]).toEqual([true, false]);
  expect((await ana.recall("where did I use to live?")).text).toContain("I live in Ghent. (outdated since 2025-03-10;");
});

test("a superseded value does not return through the assistant's repeating it in another thread", async () => {
  const { ana } = setUp();
  await ana.observe({ threadId: "a", messages: [user("I live in Leeds.", { at: "2025-01-01" })] });
  await ana.observe({ threadId: "b", messages: [assistant("You live in Leeds.", { at: "2025-01-02" })] });
  await ana.observe({ threadId: "c", messages: [user("I live in Bristol now.", { at: "2025-02-01" })] });
  expect((await ana.recall("where do I live?", { minScore: 0 })).text).not.toContain("Leeds");
  expect((await ana.recall("where did I live before Bristol?")).text).toContain("Leeds. (outdated since 2025-02-01");
  expect((await ana.recall("I'm not used to the noise where I live", { minScore: 0 })).text).not.toContain("Leeds");
});

test.each([
  [
    ["We decided to use Postgres for billing.", "Good, Postgres for billing it is."],
    "We decided to use MySQL for billing instead.",
    "Which database do we use for billing?",
    "Postgres",
    "MySQL",
  ],
  [
    ["My favourite colour is blue.", "Blue is a great colour. I'll keep that in mind."],
    "My favourite colour is green now.",
    "What is my favourite colour?",
    "blue",
    "green",
  ],
  [
    ["I work at Acme.", "How long have you been at Acme?", "About three years at Acme now."],
    "I started a new job at Globex.",
    "Where do I work?",
    "Acme",
    "Globex",
  ],
])("the talk around %j does not bring its old value back", async (talk, change, question, old, current) => {
  const { ana, clock } = setUp();
  await ana.observe({ threadId: "a", messages: talk.map((text, turn) => (turn % 2 ? assistant : user)(text)) });
  await ana.digest("a");
  clock.now += 86_400_000;
  await ana.observe({ threadId: "b", messages: [user(change)] });
  const { text } = await ana.recall(question);
  expect(text).toContain(current);
  expect(text).not.toMatch(new RegExp(old, "i"));
});

test.each([
  ["I started a new job at Globex.", "Who is my employer?"],
  ["I moved to Porto.", "What city do I live in?"],
  ["I'm a nurse.", "What is my job?"],
])("%j is found by the name of its attribute", async (text, question) => {
  const { ana } = setUp();
  await ana.observe({ threadId: "t", messages: [user(text)] });
  expect(textsOf((await ana.recall(question)).items)).toEqual([text]);
});
