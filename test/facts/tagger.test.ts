import fc from "fast-check";
import { expect, test, vi } from "vitest";
import model from "wink-eng-lite-web-model";
import { tag } from "../../src/extractors/english/tagger.js";

/** The real tagger's word list, which grows by every word that it has not seen, and its last count of tokens. */
const wink = vi.hoisted(() => ({ words: [], tokens: 0 }));

vi.mock("wink-nlp", async (original) => {
  const { default: create } = await original();
  const watched = (model, pipe) => {
    const nlp = create(model, pipe);
    wink.words = model.core().features.lexeme.list;
    const readDoc = (text) => {
      const document = nlp.readDoc(text);
      wink.tokens = document.tokens().length();
      return document;
    };
    return { ...nlp, readDoc };
  };
  return { default: watched };
});

test("contractions are spelled out, and paths and versions stay whole", () => {
  const words = tag("I don't push src/a.ts to release/2.4, im sure").map(({ word }) => word);
  expect(words).toEqual(["i", "do", "not", "push", "src/a.ts", "to", "release/2.4", ",", "i", "am", "sure"]);
});

test("the tagger's word list does not grow with the words that it is given", () => {
  tag("I use it");
  const before = wink.words.length;
  expect(before).toBeGreaterThan(10_000);
  for (let serial = 0; serial < 10_000; serial++) {
    const unique = serial.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
    tag(`I use xq${unique} and Xq${unique}ing at ${serial}.${serial} on host-${serial}.example.com é${unique}`);
  }
  expect(wink.words.length - before).toBeLessThan(20);
});

test("every word of the lexicon gets one tag, so that tags never shift", () => {
  const words = model.core().features.lexeme.list.filter((word) => /^[a-z]+(?:-[a-z]+)?$/i.test(word));
  const shifted = [];
  for (let start = 0; start < words.length; start += 200) {
    const batch = words.slice(start, start + 200);
    if (tag(batch.join(" ")).length !== wink.tokens)
      shifted.push(...batch.filter((word) => tag(word).length !== wink.tokens));
  }
  expect(shifted).toEqual([]);
});

test("any text gets one tag a token, and tokens are slices of it", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme-ascii", minLength: 1 }),
    fc.string({ unit: "binary" }),
    (a, b) => {
      const text = `I ${a} ${b}`;
      const tokens = tag(text);
      expect(wink.tokens).toBe(tokens.length);
      for (const token of tokens) expect(text.slice(token.start, token.end)).toBe(token.text);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
