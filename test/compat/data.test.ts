// What the release stored opens whole, and a store that was written for its port still serves.
import { describe, expect, test } from "vitest";
import { mongo, postgres } from "../servers/backends.js";
import { exported, tempFile, textsOf } from "../support/memory.js";
import { contentsOf, fill, MANUAL, memoryOf, THREADS } from "./support.js";
import { load, released, today } from "./versions.mjs";

const [pg, mongodb] = [postgres(), mongo()];

/** Each makes a place, and gives a function that opens it with either version. */
const PLACES = {
  SQLite:
    (path = tempFile()) =>
    async (project) =>
      (await load(project, "./sqlite")).sqliteStore(path),
  PostgreSQL:
    (place = pg.place()) =>
    async (project) =>
      (await load(project, "./postgres")).postgresStore(pg.pool, place),
  MongoDB:
    (place = mongodb.place()) =>
    async (project) =>
      (await load(project, "./mongodb")).mongoStore(mongodb.db, place),
};

async function written(store) {
  const memory = await memoryOf(released, store);
  const gate = await fill(memory.scope("ana"));
  await memory.scope("team").remember("Lunch is at noon.");
  await memory.flush();
  const ana = memory.scope("ana");
  const before = {
    gate,
    contents: await contentsOf(ana),
    history: await ana.history(gate),
    jsonl: await exported(ana),
  };
  const status = await memory.status();
  await memory.close();
  return { ...before, status };
}

async function expectFindable(ana, { contents }) {
  for (const { id, kind, text } of Object.values(contents.entries).filter(({ text }) => text.length > 16)) {
    const hits = await ana.search(text, { kinds: [kind], includeSuperseded: true, limit: 100 });
    expect(
      hits.map((hit) => hit.id),
      text,
    ).toContain(id);
  }
}

/** Reads all of it, replays what made it, and writes on. */
async function expectWhole(memory, before) {
  const ana = memory.scope("ana");
  expect(await contentsOf(ana)).toMatchObject(before.contents);
  expect(await ana.history(before.gate)).toMatchObject(before.history);
  expect((await ana.workingMemory()).text).toContain("Glaze tests");
  expect((await ana.recall("When does the gate close?", { timeoutMs: 60_000 })).items.map(({ id }) => id)).toContain(
    before.gate,
  );
  await expectFindable(ana, before);

  for (const [threadId, messages] of Object.entries(THREADS)) await ana.observe({ threadId, messages });
  expect((await contentsOf(ana)).threads).toMatchObject(before.contents.threads);
  expect(await exported(ana)).not.toContain("Quillon");
  expect((await ana.addDocument(MANUAL)).status).toBe("unchanged");
  expect(await ana.import(before.jsonl)).toMatchObject({ imported: 0, problems: [] });

  await memory.reindex();
  expect(Object.keys((await contentsOf(ana)).entries)).toEqual(
    expect.arrayContaining(Object.keys(before.contents.entries)),
  );
  await expectFindable(ana, before);
  const porto = Object.values(before.contents.entries).find(
    ({ kind, text }) => kind === "memory" && /Porto/.test(text),
  );
  expect((await ana.remember("I live in Turku now.", { speaker: "Ana" })).status).toBe("superseded");
  expect(await ana.history(porto.id)).toHaveLength(3);
  await ana.forget({ id: porto.id });
  expect(await exported(ana)).not.toContain("Porto");

  const messages = Array.from({ length: 300 }, (_, n) => ({ role: "user", text: `Parcel ${n} came.` }));
  await ana.observe({ threadId: "winter", messages, extract: false });
  expect((await ana.forget({ threadId: "winter" })).byKind.message).toBe(303);
  expect((await memory.status()).notes.join()).not.toContain("forget");
}

test.each(Object.keys(PLACES))("what the release wrote to %s opens whole", async (name) => {
  const open = PLACES[name]();
  const before = await written(await open(released));
  const memory = await memoryOf(today, await open(today));
  const { entries, threads, embedder } = before.status;
  expect(await memory.status()).toMatchObject({ entries, threads, embedder });
  expect(textsOf((await memory.scope("team").list()).items)).toEqual(["Lunch is at noon."]);
  await expectWhole(memory, before);
});

test.each(Object.keys(PLACES))(
  "filters find what the release wrote to %s, before and after it is reindexed",
  async (name) => {
    const open = PLACES[name]();
    const old = await memoryOf(released, await open(released));
    for (const [tenant, dish] of Object.entries({ north: "walnuts", south: "shellfish" })) {
      const messages = [{ role: "user", text: `I'm allergic to ${dish}.`, metadata: { tenant } }];
      await old.scope("ana").observe({ threadId: tenant, messages });
    }
    await old.close();
    const memory = await memoryOf(today, await open(today));
    const ana = memory.scope("ana");
    const north = { metadata: { tenant: "north" } };
    const found = async (filter) =>
      (await ana.search("allergic", filter)).map(({ kind, text }) => `${kind}: ${text}`).sort();
    const [fact, message] = ["memory", "message"].map((kind) => `${kind}: I'm allergic to walnuts.`);
    for (const step of [async () => {}, () => memory.flush()]) {
      await step();
      expect(await found(north)).toEqual([message]);
      expect(await found({ threadId: "north" })).toEqual([fact, message]);
    }
    await memory.reindex({ extract: true });
    expect(await found(north)).toEqual([fact, message]);
  },
);

test("the release's export imports whole", async () => {
  const before = await written((await load(released)).inMemoryStore());
  const memory = await memoryOf(today, (await load(today)).inMemoryStore());
  expect(await memory.scope("ana").import(before.jsonl)).toMatchObject({ skipped: 0, problems: [] });
  // An import is a write, and redacts by today's rules.
  for (const entry of Object.values(before.contents.entries))
    if (/fakeOtter/.test(entry.text)) entry.text = expect.any(String);
  await expectWhole(memory, before);
});

describe("a store that implements the release's port", async () => {
  const [{ inMemoryStore }, { testStore }] = [await load(released), await load(today, "./testing")];
  describe("passes today's conformance suite", () => testStore(inMemoryStore, test));

  test("gives what today's store gives", async () => {
    async function outcomeOn(store) {
      const memory = await memoryOf(today, store);
      const ana = memory.scope("ana");
      await fill(ana);
      await memory.flush();
      const reads = [
        (await ana.list({ includeSuperseded: true, limit: 1000 })).items,
        await ana.search("kiln gate museum", { limit: 100 }),
        await ana.search("gate", { tags: ["home"] }),
        (await ana.recall("When does the gate close?", { timeoutMs: 60_000 })).items,
        (await ana.bootstrap({ timeoutMs: 60_000 })).items,
      ];
      const forgotten = [await ana.forget({ threadId: "winter" }), await ana.forget({ all: true, purge: true })];
      return { texts: reads.map((items) => textsOf(items).sort()), forgotten, scopes: await memory.scopes() };
    }
    const outcome = await outcomeOn(inMemoryStore());
    expect(outcome.texts.filter(({ length }) => length === 0)).toEqual([]);
    expect(outcome).toEqual(await outcomeOn((await load(today)).inMemoryStore()));
  });
});
