import fc from "fast-check";
import { expect, test } from "vitest";
import { relate } from "../../src/core/claims/relate.js";
import { topicKeys } from "../../src/core/claims/topics.js";
import { LIMITS } from "../../src/core/fields.js";
import { eventDateOf } from "../../src/extractors/english/dates.js";
import { entitiesOf } from "../../src/extractors/english/entities.js";
import { summarizeSession } from "../../src/extractors/english/summary.js";
import { BOTH_STAND, REPLACES, said } from "./phrasings.js";
import { chain, held, openScope, say, textsOf } from "./support.js";

const seeded = (numRuns: number) => ({ seed: 20240313, numRuns });

const STATEMENTS = [...new Set([...REPLACES, ...BOTH_STAND].flat())].map((line) => said(line).text);
const WORDS = [
  ...new Set(STATEMENTS.join(" ").split(" ")),
  "yesterday",
  "ago",
  "9999",
  "31st",
  "`",
  "\n",
  "constructor",
  "__proto__",
  "$1",
];
const wordSalad = fc.array(fc.constantFrom(...WORDS), { maxLength: 14 }).map((words) => words.join(" "));
const anyText = fc.oneof(wordSalad, fc.string({ unit: "grapheme" }), fc.constantFrom(...STATEMENTS));

const dayOf = (index: number) => `2025-01-${String(index + 1).padStart(2, "0")}`;

test("whatever the order of import, history and every past day follow the order said", async () => {
  const moves = fc.array(fc.constantFrom("Ghent", "Porto", "Turku"), { minLength: 1, maxLength: 8 });
  const imports = moves.chain((towns) =>
    fc.tuple(fc.constant(towns), fc.shuffledSubarray([...towns.keys()], { minLength: towns.length })),
  );
  await fc.assert(
    fc.asyncProperty(imports, async ([towns, order]) => {
      const ana = openScope();
      const texts = towns.map((town) => `I live in ${town}.`);
      for (const index of order) await say(ana, dayOf(index), texts[index]);
      expect(textsOf(await chain(ana))).toEqual(texts.filter((text, index) => text !== texts[index - 1]));
      for (const [index, text] of texts.entries()) expect(textsOf(await held(ana, dayOf(index)))).toEqual([text]);
    }),
    seeded(80),
  );
});

test("any statements in any order leave sound links, and none is lost", async () => {
  const related = fc.nat(REPLACES.length - 8).chain((start) => {
    const pool = REPLACES.slice(start, start + 8).flat();
    return fc.array(fc.tuple(fc.constantFrom(...pool), fc.nat(5)), { minLength: 2, maxLength: 10, size: "max" });
  });
  await fc.assert(
    fc.asyncProperty(related, async (statements) => {
      const ana = openScope();
      const ids = [];
      for (const [line, day] of statements)
        ids.push((await ana.remember(said(line).text, { at: dayOf(day) })).memory.id);
      const { items } = await ana.list({ kinds: ["memory"], includeSuperseded: true });
      const byId = new Map(items.map((memory) => [memory.id, memory]));
      for (const id of ids) expect(byId.has(id)).toBe(true);
      expect(await held(ana)).not.toEqual([]);
      for (const { id, at, links = [], supersededBy, supersededAt } of items) {
        for (const link of links) {
          expect(link.id).not.toBe(id);
          if (link.type === "replaces") expect(byId.get(link.id)?.supersededBy).toBe(id);
        }
        const successor = byId.get(supersededBy ?? "");
        expect(supersededAt).toBe(successor?.at);
        if (successor) expect(successor.links).toContainEqual({ type: "replaces", id });
        if (successor) expect(successor.at >= at).toBe(true);
      }
    }),
    seeded(120),
  );
});

test("any text repeats itself, and one person's words never replace another's about themselves", () => {
  fc.assert(
    fc.property(anyText, anyText, (first, second) => {
      expect(relate({ text: first }, { text: first })).toBe("duplicate");
      expect(topicKeys({ text: first }).length).toBeGreaterThan(0);
      const relation = relate(
        { text: `I ${second}`, speaker: "Kim" },
        { text: `I ${first}`.replace(/[.,;!-]|\b(?:and|but|so)\b/g, ""), speaker: "Lee" },
      );
      expect(relation).not.toBe("duplicate");
      expect(relation).not.toBe("replaces");
    }),
    seeded(600),
  );
});

test("a date is always a real one, and an entity always stands in the text", () => {
  const at = fc.date({ min: new Date("1970-01-02"), max: new Date("2200-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(anyText, at, fc.constantFrom("UTC", "Asia/Kathmandu", "America/St_Johns"), (text, at, timeZone) => {
      const date = eventDateOf(text, { at, timeZone }) ?? "2000";
      expect(date).toMatch(/^\d{4}(?:-\d\d){0,2}$/);
      expect(new Date(date).toISOString()).toContain(date);
      for (const { name } of entitiesOf(text))
        expect(text.replace(/\s+/g, " ").toLowerCase()).toContain(name.replace(/\s+/g, " ").toLowerCase());
    }),
    seeded(600),
  );
});

test("a summary keeps to its limit and is well-formed text", () => {
  const turn = fc.record({
    role: fc.constantFrom("user", "assistant"),
    text: anyText,
    speaker: fc.option(fc.string({ unit: "grapheme" }), { nil: undefined }),
  });
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 12 }), fc.nat(400), (turns, maxChars) => {
      const summary = summarizeSession(turns, { maxChars }) ?? "";
      expect(summary.length).toBeLessThanOrEqual(maxChars);
      expect(summary).not.toMatch(/\p{Surrogate}/u);
    }),
    seeded(400),
  );
});

// Quadratic work on a megabyte would outlast the test's time limit many times over.
test.each([
  "a",
  "A",
  "1",
  " ",
  "\n",
  ".",
  "a.",
  "a/",
  "`",
  "(",
  "no, ",
  "Aa ",
  "I live in Ghent and ",
  "on May 3 ",
  "é",
  "会",
])("a megabyte of %j is read", (unit) => {
  const text = `I ${unit.repeat(1_000_000 / unit.length)} x`;
  const memory = text.slice(0, LIMITS.memoryChars - 1);
  expect(relate({ text: `${memory}!` }, { text: memory })).toBe("duplicate");
  expect(topicKeys({ text: memory }).length).toBeLessThan(10);
  expect(entitiesOf(text).length).toBeLessThan(10);
  expect(eventDateOf(text, { at: new Date(0), timeZone: "UTC" })?.length ?? 0).toBeLessThanOrEqual(10);
  expect(
    summarizeSession([
      { role: "user", text },
      { role: "assistant", text: "OK" },
    ])?.length ?? 0,
  ).toBeLessThanOrEqual(2000);
});
