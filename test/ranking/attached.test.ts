import { describe, expect, test } from "vitest";
import { STORES } from "../support/memory.js";
import { found, recalled, withNotes } from "./support.js";

const ASKED = {
  "اجتمعنا بالقاهرة أمس": ["القاهرة", "قاهرة", "والقاهرة"],
  "المدرسة مغلقة": ["للمدرسة"],
  "נפגשנו בירושלים אתמול": ["ירושלים", "לירושלים"],
  "Asun Tampereella": ["Tampere", "tampere", "Tampereelle"],
  "Kokous on Helsingissä": ["Helsinki"],
  "Oulu on kaukana": ["Oulussa"],
  "Kardeşim Ankarada okuyor": ["Ankara"],
  "Budapesten lakom": ["Budapest"],
};

describe.each(STORES)("$name", ({ open }) => {
  test("a word is found with or without what is attached to it", async () => {
    const scope = await withNotes(Object.keys(ASKED), { store: open() });
    for (const [note, queries] of Object.entries(ASKED)) {
      for (const query of queries) {
        expect(await found(scope, query), query).toEqual([note]);
        expect((await recalled(scope, query))[0], query).toBe(note);
      }
    }
  });
});

test.each([
  ["The portrait hangs upstairs.", "port"],
  ["We run Portainer.", "port"],
  ["Staging port: 81", "Portainer"],
  ["Asun Tampereella", "Tampico"],
])("%j is not found by %j", async (note, query) => {
  expect(await found(await withNotes([note]), query)).toEqual([]);
});

test("the word itself leads its other forms", async () => {
  const notes = ["Tampere on kaunis", "Asun Tampereella"];
  expect(await found(await withNotes(notes), "Tampere")).toEqual(notes);
});
