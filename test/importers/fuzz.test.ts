import fc from "fast-check";
import { importPath } from "recallkit/importers";
import { expect, test } from "vitest";
import { Splitter } from "../../src/adapters/importers/json/splitter.js";
import { splitNotes } from "../../src/extractors/text/notes.js";
import { chatgptExport, chatMessages, claudeCodeLog, NOTES, openclawLog } from "./samples.js";
import { jsonl, setup } from "./support.js";

const seeded = (numRuns) => ({ seed: 20240301, numRuns });
const LOGS = [chatMessages(), chatgptExport(), claudeCodeLog(), openclawLog()];
const FILES = [
  ...LOGS.flatMap((log) => [
    ["a.jsonl", jsonl(log)],
    ["a.json", JSON.stringify(log, null, 1)],
  ]),
  ["a.json", JSON.stringify({ id: "c", messages: chatMessages() })],
  ["a.md", NOTES],
];

/** The import resolves, accounts for the file, and adds nothing when it is repeated. */
function checker() {
  const { memory, write } = setup();
  let runs = 0;
  return async (name, content) => {
    const [scope, path] = [memory.scope(`s${runs++}`), write(name, content)];
    const first = await importPath(scope, path, { extract: false });
    expect(first.files.length + first.problems.length).toBeGreaterThan(0);
    const nothing = { messages: 0, memories: 0, documents: 0, problems: first.problems };
    expect(await importPath(scope, path, { extract: false })).toMatchObject(nothing);
  };
}

test("survives damaged bytes", async () => {
  const check = checker();
  const syntax = fc.constantFrom(...'{}[]",:\\\n\r\0').map((char) => Buffer.from(char));
  const edit = fc.tuple(fc.nat(), fc.nat(40), fc.oneof(syntax, fc.uint8Array({ maxLength: 4 })));
  const property = fc.asyncProperty(
    fc.constantFrom(...FILES),
    fc.array(edit, { maxLength: 5 }),
    ([name, text], edits) => {
      let bytes = Buffer.from(text);
      for (const [place, cut, added] of edits) {
        const at = place % (bytes.length + 1);
        bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]);
      }
      return check(name, bytes);
    },
  );
  await fc.assert(property, seeded(150));
});

test("survives any value in any field", async () => {
  const check = checker();
  const odd = fc.constantFrom("__proto__", "constructor", "\0", "\ud800", "x".repeat(600), 1e308, { toString: 1 });
  const value = fc.oneof(odd, fc.jsonValue({ maxDepth: 2 }));
  const property = fc.asyncProperty(fc.constantFrom(...LOGS), fc.nat(), value, (log, place, replacement) => {
    let count = 0;
    JSON.stringify(log, (_, inner) => ++count && inner);
    let left = place % count;
    return check(
      "a.json",
      JSON.stringify(log, (_, inner) => (left-- === 0 ? replacement : inner)),
    );
  });
  await fc.assert(property, seeded(250));
});

test("cuts a JSON list into the items that JSON.parse finds, wherever the chunks end", () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'a"\\{}[],:\n') }));
  const property = fc.property(
    list,
    fc.nat(2),
    fc.integer({ min: 1, max: 30 }),
    fc.boolean(),
    (items, indent, size, wrap) => {
      const text = JSON.stringify(wrap ? { tags: [1], messages: items, id: "c" } : items, null, indent);
      const splitter = new Splitter();
      const pieces = [];
      for (let at = 0; at < text.length; at += size) pieces.push(...splitter.write(text.slice(at, at + size)));
      pieces.push(...splitter.end());
      expect(pieces.map(({ kind }) => kind)).toEqual([...items.map(() => "item"), "top"]);
      const values = pieces.map((piece) => JSON.parse(piece.text));
      expect(JSON.stringify(values)).toBe(JSON.stringify([...items, wrap ? { tags: [1], messages: [], id: "c" } : []]));
    },
  );
  fc.assert(property, seeded(1000));
});

// At this size, work that grew with the square of the input would run for hours.
const SIZE = 1_000_000;
const repeated = (unit) => unit.repeat(Math.floor(SIZE / unit.length));
const line = (fields) => JSON.stringify({ role: "system", text: "x", ...fields });

test.each(
  Object.entries({
    "open lists": () => repeated("["),
    "open objects": () => repeated('{"messages":'),
    "nested lists": () => `${repeated("[")}${repeated("]")}`,
    "nested content": () => `{"role":"user","content":${repeated("[")}${repeated("]")}}`,
    "nested metadata": () => `{"role":"user","text":"x","metadata":{"a":${repeated("[")}${repeated("]")}}}`,
    "an open string": () => `[{"text":"${repeated("\\\\")}`,
    "commas and quotes": () => `{"a":NaN${repeated('"\\", ')}`,
    "white space": () => `${repeated(" ")}[${repeated(" ")}x\n${repeated(" ")}y`,
    "blank lines": () => `${line({})}${repeated("\n")}x`,
    "lists in one object": () => `{${repeated('"data":[],')}"a":1}`,
    "objects with lists": () => repeated(`{"messages":[${line({})}]}`),
    "a long time": () => line({ role: "user", at: repeated("1") }),
    "a long key": () => line({ [repeated(" ")]: 1 }),
    "citation marks": () => JSON.stringify(chatgptExport()).replace("Noted", repeated("\ue200【").slice(0, SIZE / 10)),
  }),
)("ends on a megabyte of %s", async (_, content) => {
  const { files, problems } = await setup().load("a.json", content(), { extract: false });
  expect(files.length + problems.length).toBeGreaterThan(0);
});

test.each(["<!--", "<!-- a\n", "`", " ", "#", "```\n", "<!-- status: x -->\n", "*_"])(
  "splits a megabyte of %j into notes",
  (unit) => {
    const notes = splitNotes(`- Bo has the key\n\n${repeated(unit)}`);
    expect(notes[0].text).toBe("Bo has the key");
  },
);
