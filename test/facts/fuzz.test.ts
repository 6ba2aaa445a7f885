import fc from "fast-check";
import { expect, test } from "vitest";
import { runExtractors } from "../../src/extractors/facts.js";
import { MEMORY_TYPES } from "../../src/extractors/types.js";
import { RUNS, repeated } from "./runs.js";
import { textsOf } from "./support.js";

const PHRASES =
  `I|I'm|we|my|don't|never|always|live in|love|have a|decided to|sister|Oslo|cat|it|who|and|but|because|if|
  yesterday|on 3 May|remember that|noted:|by the way|About me:|what should I|constructor|__proto__|İ|ß|’`.split(
    /\|\s*/,
  );
const piece = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...PHRASES).map((phrase) => `${phrase} `) },
  { weight: 2, arbitrary: fc.constantFrom(...RUNS) },
  { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 6 }) },
);
const message = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));

function extract(text, role = "user") {
  const onError = (error) => {
    throw error;
  };
  return runExtractors(text, { role, at: new Date(0), timeZone: "UTC" }, { onError });
}

test("any message gives well-formed facts that quote it, and the same ones each time", () => {
  let found = 0;
  const property = fc.property(message, fc.constantFrom("user", "assistant"), (text, role) => {
    const facts = extract(text, role);
    found += facts.length;
    expect(facts.length).toBeLessThanOrEqual(5);
    expect(extract(text, role)).toEqual(facts);
    for (const fact of facts) {
      expect(text).toContain(fact.quote);
      expect(MEMORY_TYPES).toContain(fact.type);
      expect(fact.text.length).toBeGreaterThanOrEqual(8);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
  expect(found).toBeGreaterThan(25);
});

test("a negation is never lost, whatever surrounds the statement", () => {
  const statement = fc
    .tuple(
      fc.constantFrom("", "Well, ", "Remember that ", "By the way, ", "I have a dog and ", "noted: "),
      fc.constantFrom("I don't", "i dont", "We do not", "I never", "I no longer", "My son doesn't"),
      fc.constantFrom("eat pork", "like pork", "cook pork and drive a van", "buy pork on Fridays"),
      fc.constantFrom("", ".", " lol", ", what should I cook?", " because I keep kosher."),
    )
    .map(([lead, subject, claim, tail]) => `${lead}${subject} ${claim}${tail}`);
  const property = fc.property(statement, (text) => {
    for (const fact of textsOf(text).filter((fact) => /pork|van/.test(fact)))
      expect(fact).toMatch(/n't|not|never|no longer/);
  });
  fc.assert(property, { seed: 5, numRuns: 600 });
});

// A step that is quadratic in a megabyte would take hours, so these end only if every step is near linear.
test.each(RUNS)("a megabyte of %j neither stalls nor hides the fact before it", (unit) => {
  const facts = extract(`I'm allergic to walnuts.\n\n${repeated(unit, 1_000_000)}`);
  expect(facts[0].text).toBe("I'm allergic to walnuts.");
});

test("a fact at the end of a megabyte of prose is found", () => {
  expect(textsOf(`${repeated("The tide went out slowly. ", 1_000_000)}I live in Oslo.`)).toContain("I live in Oslo.");
});
