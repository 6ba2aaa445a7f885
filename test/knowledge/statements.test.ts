import { describe, expect, test } from "vitest";
import { attributeWords, formerValue } from "../../src/core/claims/reading.js";
import { relate } from "../../src/core/claims/relate.js";
import { BOTH_STAND, CHALLENGES, CONFIRMS, DUPLICATES, ENRICHES, REPLACES, said } from "./phrasings.js";
import { openScope } from "./support.js";

describe.each([
  ["replaces", REPLACES],
  ["challenges", CHALLENGES],
  ["enriches", ENRICHES],
  ["confirms", CONFIRMS],
  ["duplicate", DUPLICATES],
])("%s", (relation, pairs) => {
  test.each(pairs)("%s > %s", (first, second) => {
    const [earlier, later] = [said(first), said(second)];
    expect(relate(later, earlier)).toBe(relation);
  });

  test.each([
    ["in the order said", [0, 1]],
    ["the later first", [1, 0]],
  ])("each pair is found in the store, %s", async (_order, order) => {
    const missed = [];
    for (const pair of pairs.filter((lines) => !lines.join().includes("[assistant]"))) {
      const ana = openScope();
      for (const index of order) {
        const { text, speaker } = said(pair[index]);
        await ana.remember(text, { speaker, type: "fact", at: `2025-0${index + 1}-10` });
      }
      const { items } = await ana.list({ includeSuperseded: true });
      if ((items.length === 1 ? "duplicate" : items[0].links?.[0].type) !== relation) missed.push(pair.join(" > "));
    }
    expect(missed).toEqual([]);
  });
});

describe("both stand", () => {
  test.each(BOTH_STAND)("%s > %s", (first, second) => {
    expect(["replaces", "challenges", "duplicate"]).not.toContain(relate(said(second), said(first)));
  });
});

test("the same words about another day are another event", () => {
  const run = (eventAt: string) => ({ text: "I ran 5 km today.", eventAt });
  expect(relate(run("2025-03-02"), run("2025-03-01"))).toBeUndefined();
  expect(relate(run("2025-03-01"), run("2025-03-01"))).toBe("duplicate");
});

test("a move dated years before the known home was stated only challenges it", () => {
  const home = { text: "I live in Ghent.", at: "2025-01-10T12:00:00.000Z" };
  expect(relate({ text: "I moved to Porto in 2009.", eventAt: "2009" }, home)).toBe("challenges");
  expect(relate({ text: "I moved to Porto last year.", eventAt: "2024" }, home)).toBe("replaces");
});

test("a statement is not replaced while a part of it still holds", () => {
  const both = { text: "I live in Ghent and work at Acme." };
  expect(relate({ text: "I moved to Porto." }, both)).toBe("challenges");
  expect(relate({ text: "I moved to Porto and started a new job at Globex." }, both)).toBe("replaces");
});

test("a statement whose text was changed is read afresh", () => {
  const [earlier, later] = [{ text: "I live in Ghent." }, { text: "I moved to Porto." }];
  expect(relate(later, earlier)).toBe("replaces");
  later.text = "I visited Porto.";
  expect(relate(later, earlier)).toBeUndefined();
});

test("a statement is found by the name of its attribute", () => {
  expect(attributeWords({ text: "I started a new job at Globex." })).toContain("employer");
  expect(attributeWords({ text: "I like oolong." })).toBe("");
});

test.each([
  ["I live in Ghent with my wife.", "I moved to Porto.", "Ghent"],
  ["We decided to use Postgres for billing.", "We decided to use MySQL for billing.", "Postgres"],
  ["The staging port is 5433.", "The staging port is now 6543.", "5433"],
  ["I enjoy jazz.", "I don't enjoy jazz any more.", ""],
])("what %j loses to %j is %j", (earlier, later, value) => {
  expect(formerValue({ text: earlier }, { text: later })).toBe(value);
});

test("a decision replaces another speaker's", () => {
  const decision = (speaker: string, name: string) => ({
    text: `We decided to use ${name}.`,
    speaker,
    type: "decision" as const,
  });
  expect(relate(decision("Bo", "MySQL"), decision("Ana", "Postgres"))).toBe("replaces");
});
