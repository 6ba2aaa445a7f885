import { expect, test } from "vitest";
import { NOW, setup } from "./support.js";

async function notesOf(name, ...lines) {
  const { load, entries } = setup();
  expect((await load(name, lines.join("\n"))).problems).toEqual([]);
  return (await entries("memory")).map(({ at, text }) => `${at === NOW ? "now" : at.slice(0, 10)} ${text}`).sort();
}

test("an item nested under a name keeps the name", async () => {
  const notes = await notesOf("pets.md", "- Rex", "  - Age: 3", "- Tom", "  - Age: 7");
  expect(notes).toEqual(["now Rex", "now Rex: Age: 3", "now Tom", "now Tom: Age: 7"]);
});

test("dates daily notes by their name, and reads relative dates from that day", async () => {
  const { load, entries } = setup();
  await load("memory/2024-03-05-kiln.md", "# Studio\n\n- Repaired the kiln yesterday");
  expect(await entries("memory")).toMatchObject([
    { at: "2024-03-05T00:00:00.000Z", eventAt: "2024-03-04", heading: "Studio" },
  ]);
});

test("dates the notes of a journal by their headings, unless the day is still to come", async () => {
  const lines = [
    "## 2024-03-01",
    "- Mixed the glaze",
    "## 2024-03-02 Sat",
    "Sold a vase.",
    "## 2031-01-01",
    "- Retire",
  ];
  expect(await notesOf("journal.md", ...lines)).toEqual([
    "2024-03-01 Mixed the glaze",
    "2024-03-02 Sold a vase.",
    "now Retire",
  ]);
});

test("takes a date from front matter, and none from a name that lies ahead", async () => {
  expect(await notesOf("kiln.md", "---", "date: '2023-11-02'", "---", "Lit the kiln.")).toEqual([
    "2023-11-02 Lit the kiln.",
  ]);
  expect(await notesOf("plan-2099-01-01.md", "Sell the studio.")).toEqual(["now Sell the studio."]);
});

test("follows the marks of a USER.md, and drops comments", async () => {
  const notes = await notesOf(
    "USER.md",
    "<!-- observed: 2024-05-10 | status: superseded -->",
    "",
    "- Write long answers.",
    "<!-- observed: 2024-07-27 | status: active -->",
    "- Use metric units. <!-- importance: 8 -->",
    "<!--",
    "- An idea that was dropped",
    "-->",
    "- Templates start with `<!-- page -->`",
  );
  expect(notes).toEqual(["2024-07-27 Use metric units.", "now Templates start with `<!-- page -->`"]);
});

test("keeps an item with its label, and drops the empty fields of a form", async () => {
  const notes = await notesOf(
    "USER.md",
    "- **Pronouns:**",
    "- Allergies:",
    "  - walnuts",
    "  - latex",
    "- Rows on Sundays",
  );
  expect(notes).toEqual(["now Allergies: latex", "now Allergies: walnuts", "now Rows on Sundays"]);
});

test("keeps the order of steps, and the same words under another heading", async () => {
  const lines = ["## Heron", "- Status: active", "## Kestrel", "- Status: active", "", "Release:", "1. Test", "2. Tag"];
  expect(await notesOf("a.md", ...lines)).toEqual([
    "now Kestrel: Status: active",
    "now Release: 1. Test",
    "now Release: 2. Tag",
    "now Status: active",
  ]);
});

test("takes a no-break space after a marker, as text from a web page has", async () => {
  const lines = ["#\u00a0Home", "-\u00a0Bo has the key", "-\u00a0The gate sticks"];
  expect(await notesOf("a.md", ...lines)).toEqual(["now Bo has the key", "now The gate sticks"]);
});

test("an edited file adds its new notes and keeps the old in the history", async () => {
  const { load, texts, scope } = setup();
  await load("MEMORY.md", "- Bins go out on Tuesdays\n- The gate sticks in winter");
  expect(await load("MEMORY.md", "- The gate sticks in winter\n- Bo has the spare key")).toMatchObject({ memories: 1 });
  expect(await texts("memory")).toHaveLength(2);
  expect((await scope.list({ includeSuperseded: true })).items).toHaveLength(3);
});
