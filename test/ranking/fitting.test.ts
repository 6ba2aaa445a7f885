import { expect, test } from "vitest";
import { FEATURES } from "../../src/recall/features/index.js";
import { RANKING } from "../../src/recall/weights.generated.js";
import { fitRanking } from "../../train/ranker/ranking.js";
import { seeded } from "../../train/support/random.js";
import { assistant, setUp, user } from "../support/memory.js";
import { found, withThreads } from "./support.js";

test("every feature has a weight that was fitted or set", () => {
  const fitted = FEATURES.filter(({ weight }) => weight === undefined).map(({ name }) => name);
  expect(Object.keys(RANKING)).toEqual(fitted);
});

test("the fitter finds the feature that marks the evidence, and finds it again", () => {
  const random = seeded(4);
  const examples = Array.from({ length: 200 }, () => {
    const vectors = Float32Array.from({ length: 10 * FEATURES.length }, random);
    vectors[1] += 0.6;
    return { set: "made up", scope: "one", vectors, relevant: [0], wanted: 1 };
  });
  const weights = fitRanking(examples, () => undefined);
  const others = weights.filter((_, at) => at !== 1 && FEATURES[at].weight === undefined);
  expect(weights[1]).toBeGreaterThan(3 * Math.max(...others));
  expect(fitRanking(examples, () => undefined)).toEqual(weights);
});

test("a search for a task finds a standing instruction that shares no word with it", async () => {
  const { ana } = setUp();
  const rule = "Always give oven temperatures in Celsius when I ask about cooking.";
  await ana.observe({ threadId: "a", messages: [user("My bike has a puncture."), assistant("Patch it."), user(rule)] });
  await ana.observe({ threadId: "b", messages: [user("Never use semicolons in my JavaScript code.")] });
  expect((await found(ana, "How should I roast a chicken for dinner?", { kinds: ["message"] }))[0]).toBe(rule);
});

test("a request for how something developed finds the user's turns on it, and not the words that frame it", async () => {
  const steps = ["I sketched the greenhouse.", "I poured the greenhouse base.", "I glazed the greenhouse."];
  const scope = await withThreads([
    ...steps.map((step) => [
      `user: ${step}`,
      "assistant: A greenhouse is a fine project. List each aspect of the greenhouse.",
    ]),
    ["user: I brought up the order with the shop, and they listed different aspects of it."],
  ]);
  const prompt =
    "Can you list the order in which I brought up different aspects of the greenhouse throughout our conversations?";
  expect((await found(scope, prompt, { limit: 3 })).sort()).toEqual(steps.sort());
});
