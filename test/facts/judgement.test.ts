// What is worth keeping is fitted, so it is held to floors on text that the weights never saw, not to single sentences.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../train/facts/evaluate.js";
import { setTasks } from "../../train/facts/own-life.js";
import { people } from "../../train/support/examples.js";
import { lines, textsOf } from "./support.js";

const everyone = people();

test("there are at least 10,000 labelled turns to train on", () => {
  const turns = everyone.filter(({ isHeldOut }) => !isHeldOut).flatMap(({ conversations }) => conversations.flat());
  expect(turns.filter(({ role }) => role === "user").length).toBeGreaterThanOrEqual(10_000);
});

test("the people who are never trained on are understood", () => {
  const result = evaluate(everyone.filter(({ isHeldOut }) => isHeldOut));
  expect(result.factsKept).toBeGreaterThan(0.82);
  expect(result.vitalFactsKept).toBeGreaterThan(0.78);
  expect(result.notesThatStateAFact).toBeGreaterThan(0.8);
  expect(result.pretenceIgnored).toBeGreaterThan(0.6);
});

test("few of the set tasks that are never trained on give a fact", () => {
  const tasks = setTasks(true);
  expect(tasks.filter((task) => textsOf(task).length > 0).length / tasks.length).toBeLessThan(0.08);
});

function shareThatYields(file) {
  const messages = lines(readFileSync(new URL(`phrasings/${file}`, import.meta.url), "utf8"));
  return messages.filter((message) => textsOf(message).length > 0).length / messages.length;
}

// These are trained on, so they guard what has worked and measure nothing.
test("most plain statements and asides give a fact, and few of their look-alikes do", () => {
  expect(shareThatYields("kept.txt")).toBeGreaterThan(0.93);
  expect(shareThatYields("not-kept.txt")).toBeLessThan(0.1);
});
