import { MemoryError } from "recallkit";
import * as published from "recallkit/extractors";
import { expect, test } from "vitest";
import { setUp, user } from "../support/memory.js";
import { factsOf, textsOf } from "./support.js";

const { defaultExtractors, extractFacts, redactSecrets, summarizeSession } = published;

function errorOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(MemoryError);
    return error;
  }
  throw new Error("The call did not throw.");
}

test("the subpath exports few names", () => {
  expect(Object.keys(published).sort()).toEqual([
    "defaultExtractors",
    "extractFacts",
    "messageText",
    "redactSecrets",
    "stripWrappers",
    "summarizeSession",
  ]);
  expect(Object.isFrozen(defaultExtractors)).toBe(true);
});

test("a fact has its text, type, tags, category and weights, and a date if it names one", () => {
  const weights = { confidence: expect.any(Number), importance: expect.any(Number) };
  expect(factsOf("I prefer aisle seats. I ran a marathon yesterday.")).toMatchObject([
    { text: "I prefer aisle seats.", type: "preference", tags: ["auto-extracted", "preference"], category: "taste" },
    { text: "I ran a marathon yesterday.", type: "event", eventAt: "2025-03-09", ...weights },
  ]);
});

test("a host's header is not read as the speaker's words", () => {
  expect(textsOf('{"room":"r-41","from":"u-7"}\nI prefer aisle seats.')).toEqual(["I prefer aisle seats."]);
});

test.each([
  ["text", () => extractFacts(42)],
  ["text", () => extractFacts("a".repeat(50_000_000))],
  ["role", () => extractFacts("Hi", { role: "robot" })],
  ["at", () => extractFacts("Hi", { at: "last week" })],
  ["timeZone", () => extractFacts("Hi", { timeZone: "Mars/Olympus" })],
  ["extractors", () => extractFacts("Hi", { extractors: ["regex"] })],
  ["maxFactsPerMessage", () => extractFacts("Hi", { maxFactsPerMessage: -1 })],
  ["previous", () => extractFacts("Hi", { previous: ["Hello"] })],
  ["roll", () => extractFacts("Hi", { roll: "user" })],
  ["messages", () => summarizeSession("Hi")],
  ["maxChars", () => summarizeSession([], { maxChars: "many" })],
  ["text", () => redactSecrets(null)],
])("bad input is refused, naming %s", (name, call) => {
  expect(errorOf(call)).toMatchObject({ code: "invalid_input", message: expect.stringContaining(name) });
});

const shouts = (text) => (text.match(/[A-Z][A-Z ]{10,}[A-Z]/g) ?? []).map((words) => ({ text: words }));

test("extractors replace the defaults, and facts from several come in the order said", () => {
  const said = "I live in Oslo. MIND THE WET PAINT. I have two cats.";
  expect(factsOf(said, { extractors: [shouts] })).toMatchObject([
    { text: "MIND THE WET PAINT", type: "fact", tags: ["auto-extracted"], confidence: 0.8 },
  ]);
  expect(textsOf(said, { extractors: [...defaultExtractors, shouts] })).toEqual([
    "I live in Oslo.",
    "MIND THE WET PAINT",
    "I have two cats.",
  ]);
});

test("an extractor is told who spoke and when, and cannot change that for the next", () => {
  const seen = [];
  const meddles = (_, context) => {
    seen.push(structuredClone(context));
    context.at.setFullYear(1990);
    return [];
  };
  factsOf("Hello", { speaker: "Ana", timeZone: "Europe/Oslo", extractors: [meddles, meddles] });
  const context = { role: "user", speaker: "Ana", timeZone: "Europe/Oslo", at: new Date("2025-03-10T12:00:00Z") };
  expect(seen).toEqual([context, context]);
});

test.each([
  ["must be synchronous", async () => Promise.reject(new Error("late"))],
  ["must return an array", () => undefined],
  ["[0].confidence", () => [{ text: "A fact of some length", confidence: 7 }]],
  ["[0].eventAt", () => [{ text: "A fact of some length", eventAt: "2024-02-31" }]],
  ["[0].expiresAt", () => [{ text: "A fact of some length", expiresAt: "soon" }]],
  ["[0].type", () => [{ text: "A fact of some length", type: "rumour" }]],
])("a faulty extractor is reported: %s", (problem, extractor) => {
  expect(errorOf(() => factsOf("Hello", { extractors: [extractor] }))).toMatchObject({
    code: "extractor_failed",
    message: expect.stringContaining(problem),
  });
});

test("in observe, an extractor that throws costs its own facts only", async () => {
  const broken = () => {
    throw new Error("no luck");
  };
  const { ana, errors } = setUp({ extractors: [broken, ...defaultExtractors] });
  const result = await ana.observe({ threadId: "t", messages: [user("I live in Oslo.")] });
  expect(result).toMatchObject({ stored: 1, memories: [{ text: "I live in Oslo." }] });
  expect(errors).toMatchObject([{ code: "extractor_failed" }]);
});

test("forgetting a restated fact cuts the sentence that it came from", async () => {
  const { ana } = setUp();
  const said = user("Good morning. Find a gift for my sister Anna. It is urgent.");
  const { memories } = await ana.observe({ threadId: "t", messages: [said] });
  await ana.forget({ id: memories[0].id });
  expect((await ana.list()).items.map(({ text }) => text)).toEqual(["Good morning. It is urgent."]);
});
