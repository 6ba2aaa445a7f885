import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "../../src/extractors/text/sentences.js";
import { lines } from "./support.js";

test.each(
  lines(`
    Push to release/2.4 now.| Then rest.
    Ask Dr. Patel, e.g. on Monday.| She is in.
    It costs $3.50 at example.com.| Really?| Yes!
    J. R. Hale lives at No. 5.| I don't.
    I take vitamin D.| It helps.
    We sell pens, ink, etc. and paper.
    He said "Stop."| We did.
    well... maybe not
    1. Mix|⏎2. Bake
    我住在杭州。|你呢？
  `),
)("splits %j at the bars", (marked) => {
  const expected = marked.split("|").map((sentence) => sentence.trim());
  expect(splitSentences(marked.replaceAll("|", "")).map(({ text }) => text)).toEqual(expected);
});

test("sentences are slices of the text that lose nothing but white space", () => {
  const piece = fc.oneof(fc.constantFrom(". ", "?", "\n", " ", "Dr", "…", '"', "。"), fc.string({ unit: "binary" }));
  const property = fc.property(fc.array(piece), (pieces) => {
    const source = pieces.join("");
    const sentences = splitSentences(source);
    for (const { text, start, end } of sentences) expect(source.slice(start, end)).toBe(text);
    const kept = sentences.map(({ text }) => text).join("");
    expect(kept.replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});
