import { expect, it } from "vitest";
import { Classifier } from "../../src/extractors/meaning/classifier.js";
import type { Name } from "../../src/extractors/meaning/names.js";
import { EncodedWords, encodeWords } from "../../src/extractors/meaning/vocabulary.js";

it("finds each word's row, and no part of a word", () => {
  const words = Array.from({ length: 32_000 }, (_, row) => `w${row}x`);
  const encoded = new EncodedWords(encodeWords(words));
  expect(words.map((word) => encoded.get(word))).toEqual([...words.keys()]);
  expect(["", "w1", "1x", "w32000x", " w1x"].flatMap((word) => encoded.get(word) ?? [])).toEqual([]);
});

it("gives the same odds while it searches its weights as once it has parsed them", () => {
  const named = { a: [100], "b1],": [9], "b]": [-50], "c\\": [25], 'say="a': [700] };
  const model = new Classifier(JSON.stringify({ outputs: ["yes"], named, vectors: { v: [[200]] } }));
  const features = { names: ["a", "b]", "c\\", "v", "outputs", "constructor"], vectors: { v: Float32Array.of(1) } };
  expect(new Set(Array.from({ length: 1000 }, () => model.odds(features)[0]))).toEqual(new Set([2.75]));
});

it("weighs a name in parts as it does its text, and a repeated name once", () => {
  const named = { "pair=a": [1, 1], 'pair=a":[ é': [100, -1200], "size=2 true undefined": [-7, 0] };
  const model = new Classifier(JSON.stringify({ outputs: ["yes", "no"], named, vectors: {} }));
  const names: Name[] = [["pair", 'a":[', "é"], 'pair=a":[ é', ["size", 2, true, undefined], ["pair", "b"]];
  for (let run = 0; run < 2000; run++) expect(model.odds({ names })).toEqual([0.93, -12]);
});
