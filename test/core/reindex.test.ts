import { inMemoryStore } from "recallkit";
import { describe, expect, test, vi } from "vitest";
import { toRow } from "../../src/core/entries.js";
import { ANALYSER_ID } from "../../src/extractors/text/terms.js";
import { assistant, listed, STORES, setUp, user } from "../support/memory.js";

const SAMPLES = [
  "I moved to Porto last week, and my sister Inés works at Acme Corp.",
  "We decided to use PostgreSQL for billing instead of MySQL.",
  "I'm allergic to walnuts and don't eat meat any more.",
  "sold the skoda!",
  "Do you still live in Leeds? No, Bristol now.",
  "The standup is at 9:30 on Mondays; staging runs on gw-07, port 5433.",
  "We're going to Lisbon on 3 April. My favourite colour is green.",
  "userId in src/tax.ts won't parse C++ or 1,200.50",
  "Asun Tampereella. Ich wohne in München. Я живу в Москве. اجتمعنا بالقاهرة أمس. 会議は金曜日です。",
];

// Stores are reindexed only when the id changes. After raising ANALYSER_ID, `vitest -u` writes the file for the new id.
test("terms and keys are those of the analyser id", async () => {
  const common = {
    id: "mem_1",
    scope: "s",
    seq: 1,
    at: "2025-01-01T00:00:00.000Z",
    recordedAt: "2025-01-01T00:00:00.000Z",
  };
  const filed = { type: "fact", tags: ["profile"], eventAt: "2025", pinned: true, metadata: { tenant: "north" } };
  const lines = SAMPLES.flatMap((text) =>
    [
      { kind: "memory", ...filed },
      { kind: "message", role: "user", threadId: "t" },
    ].map((fields) => {
      const { terms, keys } = toRow({ ...common, ...fields, text });
      return `${text}\n  ${terms}\n  ${keys.join(", ")}\n`;
    }),
  );
  await expect(lines.join("")).toMatchFileSnapshot(`analysers/${ANALYSER_ID}.txt`);
});

/** Makes a scope look as an earlier version left it: no claims, other topic keys and another analyser id. */
async function age(store, scope = "ana") {
  const { revision, results } = await store.read([{ scope, kinds: ["memory", "state"] }]);
  const put = results[0].map((row) => {
    const { claims: _claims, ...data } = JSON.parse(row.data);
    const keys = row.keys.filter((key) => !key.startsWith("topic:"));
    return { ...row, keys, data: JSON.stringify(row.kind === "state" ? { ...data, analyser: "terms-1" } : data) };
  });
  await store.commit(scope, { put }, revision);
}

describe.each(STORES)("a scope of an earlier version, $name", ({ open }) => {
  async function aged(options = {}) {
    const store = open();
    const { ana } = setUp({ store });
    const notes = Array.from({ length: 300 }, (_, index) => `- Crate ${index} holds bolts.`).join("\n");
    await ana.addDocument({ source: "crates.md", text: notes, as: "notes", at: "2024-01-01" });
    await ana.remember("I live in Ghent.", { at: "2025-01-01" });
    await age(store);
    return { store, ...setUp({ store, ...options }) };
  }

  test("takes a change before it is reindexed, and flush gives its memories claims", async () => {
    const { memory, ana } = await aged();
    expect((await ana.remember("I moved to Porto.")).status).toBe("superseded");
    expect(await memory.status()).toMatchObject({
      reindexing: { scopes: 1 },
      notes: expect.arrayContaining([expect.stringContaining("flush")]),
    });
    expect(await memory.flush()).toEqual({ pending: 0 });
    expect((await memory.status()).reindexing).toBeUndefined();
    expect((await ana.list({ limit: 1000 })).items.filter(({ claims }) => !claims)).toEqual([]);
  });

  test("is reindexed in the background, while writes go on", async () => {
    const { memory, ana } = await aged({ background: true });
    await ana.remember("I like oolong.");
    await vi.waitFor(async () => expect((await memory.status()).reindexing).toBeUndefined(), { timeout: 20_000 });
    expect((await ana.remember("I moved to Porto.")).status).toBe("superseded");
  });

  test("lets a write in between two steps, and another process go on from there", async () => {
    const { store, memory, ana } = await aged();
    const flushed = memory.flush({ timeoutMs: 0 });
    await ana.remember("I like oolong.");
    expect(await flushed).toEqual({ pending: 1 });
    const commit = vi.spyOn(store, "commit");
    await setUp({ store }).memory.flush();
    expect(commit.mock.calls.flatMap(([, { put }]) => put).length).toBeLessThan(300);
  });
});

describe("reindex({ extract: true })", () => {
  const lines = (pattern) => [(text) => text.split("\n").flatMap((line) => (pattern.test(line) ? { text: line } : []))];

  async function observed(text) {
    const store = inMemoryStore();
    const before = setUp({ store, extractors: lines(/Ghent|dragons|locker|bees/) });
    await before.ana.observe({ threadId: "t", tags: ["north"], messages: [assistant("Tell me."), user(text)] });
    const { items } = await before.ana.list({ kinds: ["memory"] });
    return { store, ana: before.ana, idOf: (word) => items.find((memory) => memory.text.includes(word)).id };
  }

  test("adds what is now drawn, drops what no longer is, and keeps the ids of the rest", async () => {
    const { store, idOf } = await observed("I live in Ghent.\nI'm allergic to dragons.\nI am deaf in one ear.");
    const { memory, ana } = setUp({ store, extractors: lines(/Ghent|deaf/) });
    expect(await memory.reindex({ extract: true })).toMatchObject({ added: 1, removed: 1 });
    expect(await listed(ana, "memory", { tags: ["north"] })).toEqual(["I live in Ghent.", "I am deaf in one ear."]);
    expect(await ana.get(idOf("Ghent"))).toBeDefined();
    expect(await memory.reindex({ extract: true })).toMatchObject({ added: 0, removed: 0 });
  });

  test("respects what was forgotten, edited, replaced or saved by hand", async () => {
    const { store, ana, idOf } = await observed(
      "I live in Ghent.\nMy locker is by the door.\nI keep bees at home.\nI fear dragons.",
    );
    await ana.forget({ id: idOf("locker") });
    await ana.update(idOf("bees"), { text: "I keep wasps at home." });
    await ana.update(idOf("dragons"), { metadata: { checked: true } });
    await ana.remember("Vivo en Oporto.", { replaces: idOf("Ghent") });
    const before = await listed(ana, "memory");
    const reworded = (text) =>
      text.split("\n").flatMap((quote) => (/dragons/.test(quote) ? [] : { text: `Note: ${quote}`, quote }));
    expect(await setUp({ store, extractors: [reworded] }).memory.reindex({ extract: true })).toMatchObject({
      added: 0,
      removed: 0,
    });
    expect(await listed(ana, "memory")).toEqual(before);
  });

  test("gives extractors the turns before", async () => {
    const { store } = await observed("Yep, sure.");
    const { memory, ana } = setUp({
      store,
      extractors: [(text, { previous }) => [{ text: `${previous[0].text} ${text}` }]],
    });
    await memory.reindex({ extract: true });
    expect(await listed(ana, "memory")).toEqual(["Tell me. Yep, sure."]);
  });

  test("stops when an extractor fails, and removes nothing", async () => {
    const { store } = await observed("I live in Ghent.");
    const { memory, ana } = setUp({ store, extractors: [() => JSON.parse("{")] });
    await expect(memory.reindex({ extract: true })).rejects.toMatchObject({ code: "extractor_failed" });
    expect(await listed(ana, "memory")).toEqual(["I live in Ghent."]);
  });
});
