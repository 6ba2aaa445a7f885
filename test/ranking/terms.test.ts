import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { indexTermsOf, termsOf } from "../../src/extractors/text/terms.js";
import { analyseQuery } from "../../src/recall/query/query.js";
import { STORES } from "../support/memory.js";
import { found, recalled, withNotes } from "./support.js";

const analyse = (query, more = {}) =>
  analyseQuery({ query, speakers: ["Ana Lee", "(bo"], now: Date.UTC(2025, 2, 10), timeZone: "Europe/Lisbon", ...more });

test.each([
  ["running", "ran"],
  ["children", "child"],
  ["allergies", "allergy"],
  ["allergic", "allergy"],
  ["colours", "color"],
  ["organised", "organize"],
  ["Málaga", "MALAGA"],
  ["Straße", "strasse"],
  ["ｆｕｌｌ", "full"],
  ["Ana’s", "ana"],
  ["user_id", "userId"],
  ["1,200", "1200"],
  ["21st", "21"],
  ["красной машиной", "красная машина"],
])("%s and %s give the same terms", (a, b) => {
  expect(termsOf(a)).toEqual(termsOf(b));
  expect(termsOf(a)).not.toEqual([]);
});

test.each([
  ["C++", "C#"],
  ["2.4", "24"],
  ["3081", "3082"],
])("%s and %s share no term", (a, b) => {
  expect(termsOf(a).filter((term) => termsOf(b).includes(term))).toEqual([]);
});

test("function words give no terms, unless they are written as names", () => {
  expect(termsOf("Will you be there, or not? It isn't.")).toEqual([]);
  expect(termsOf("Will left the US in May")).toEqual(["will", "leav", "us", "may"]);
});

describe.each(STORES)("$name", ({ open }) => {
  test("each script finds its own note", async () => {
    const asked = {
      我们周五在杭州发布新版本: ["杭州", "我们什么时候在杭州发布？"],
      会議は金曜日です: ["会議", "会議はいつですか"],
      "Встреча в Казани": ["встреча", "Когда встреча?", "Казань"],
      "Café in Málaga": ["malaga", "cafe"],
      "서울에서 만나요": ["서울"],
      ฉันชอบกาแฟมาก: ["กาแฟ"],
      我家的猫很胖: ["猫"],
    };
    const scope = await withNotes(Object.keys(asked), { store: open() });
    for (const [note, queries] of Object.entries(asked)) {
      for (const query of queries) expect(await recalled(scope, query), query).toEqual([note]);
    }
    expect(await recalled(scope, "我们晚上吃什么？")).toEqual([]);
  });

  test("no query is read as syntax", async () => {
    const note = "Host gw-07 won't build C++.";
    const scope = await withNotes([note], { store: open() });
    for (const query of ["gw-07", "won't", "won’t", "C++"]) expect(await found(scope, query), query).toEqual([note]);
    for (const query of ["a:b", "NOT (", '"', "*", "^ OR", "__proto__ constructor"]) {
      expect(await found(scope, query), query).toEqual([]);
    }
  });
});

const PIECES = [
  ..."a I my Ana Ana's bo n't won't ? . , / \\ - _ ' 1 10.01.2024 31/02/0000 May last week ago you did".split(" "),
  ...[
    "src/tax.ts",
    "C++",
    "猫",
    "です",
    "é",
    "\u0301",
    "İ",
    "ﷺ",
    "😀",
    "\ud800",
    "\n",
    " ",
    "  ",
    "and her",
    "999 years ago",
  ],
];
const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 200 }),
  fc
    .array(fc.constantFrom(...PIECES), { maxLength: 40 })
    .chain((pieces) => fc.constantFrom(pieces.join(""), pieces.join(" "))),
);

describe("for any text", () => {
  const runs = { seed: 3, numRuns: 600 };

  test("every term is one that a store accepts", () => {
    const isStorable = (term) => /^(?:[a-z0-9_]|[^\0-\x7f]){1,64}$/.test(term) && term.isWellFormed();
    fc.assert(
      fc.property(anyText, (text) => indexTermsOf(text).every(isStorable)),
      runs,
    );
  });

  test("the analysis is bounded and refers only to its own terms", () => {
    fc.assert(
      fc.property(anyText, anyText, (text, turn) => {
        const { terms, clauses, periods } = analyse(text, { recentTurns: [turn], askedBy: "Ana Lee" });
        expect(new Set(terms.map(({ term }) => term)).size).toBe(terms.length);
        expect(clauses.flatMap((clause) => clause.terms).every((position) => terms[position])).toBe(true);
        expect(periods.every(({ from, to }) => Number.isSafeInteger(from) && from <= to)).toBe(true);
      }),
      runs,
    );
  });

  test("scores lie between 0 and 1, best first", async () => {
    const scope = await withNotes(fc.sample(anyText, { seed: 5, numRuns: 40 }).map((text) => `Note ${text}`));
    await fc.assert(
      fc.asyncProperty(anyText, async (text) => {
        const scores = (await scope.search(`${text} `)).map(({ score }) => score);
        expect(scores.every((score) => score > 0 && score <= 1)).toBe(true);
        expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      }),
      { ...runs, numRuns: 200 },
    );
  });
});

// Quadratic work on any of these would take hours, so the test would never end.
test.each(["a", "aB", "a-", "a/", "1.", "1,000", "'", "? ", "you ", "猫", "a\u0301", "\u0301", "Ana ", "last week "])(
  "half a million characters of %j are analysed to a bounded query",
  (piece) => {
    const text = piece.repeat(500_000 / piece.length);
    expect(termsOf(text).length).toBeLessThanOrEqual(2 * text.length);
    const { terms, clauses, embeddable } = analyse(text, { recentTurns: [text] });
    expect(terms.length).toBeLessThanOrEqual(120);
    expect(clauses.length).toBeLessThanOrEqual(48);
    expect(embeddable.join("").length).toBeLessThan(3000);
  },
);
