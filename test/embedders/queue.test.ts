import { join } from "node:path";
import { createMemory, inMemoryStore } from "recallkit";
import { openAIEmbedder } from "recallkit/embedders";
import { sqliteStore } from "recallkit/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { embeddings, eventually, refusal, scratchFolder, service } from "./support.js";

const WALNUTS = "I'm allergic to walnuts.";
const KILN = "The kiln fires on Mondays.";
/** No word leads from this to a memory, so only a vector can. */
const FOOD_QUESTION = "Which Haselnuss is verboten?";

/** A space in which texts about food lie on one axis, and all others on the next. */
const space =
  (size, axis = 0) =>
  (text) =>
    Array.from({ length: size }, (_, index) => Number(index === axis + (/walnut|Haselnuss/.test(text) ? 0 : 1)));

function open(store, options) {
  const memory = createMemory({ store, ...options });
  const errors = [];
  memory.on("error", (error) => errors.push(error));
  onTestFinished(() => memory.close());
  return { memory, ana: memory.scope("ana"), errors };
}

const file = () => join(scratchFolder(), "memory.db");
const through = ({ baseURL }, model = "m") => openAIEmbedder({ baseURL, model, maxRetries: 0 });
const sentTo = ({ requests }) => requests.flatMap(({ body }) => body.input);
const found = async (scope, query) => (await scope.search(query)).map(({ text }) => text);
const working = (vectorOf = space(4)) => service((request) => embeddings(request, vectorOf));

test("a write gets its vector in the background, and is then found by meaning", async () => {
  const { memory, ana } = open(inMemoryStore(), { embedder: through(await working()) });
  await ana.remember(WALNUTS);
  await ana.remember(KILN);
  await eventually(async () => expect((await memory.status()).embedder).toMatchObject({ embedded: 2, pending: 0 }));
  expect((await found(ana, FOOD_QUESTION))[0]).toBe(WALNUTS);
  const pack = await ana.recall(FOOD_QUESTION, { timeoutMs: 60_000 });
  expect(pack.items.map(({ text }) => text)).toEqual([WALNUTS]);
  expect(pack.receipt.semantic).toBe(true);
});

test("writes and close do not wait for an embedder that hangs, and the next start finishes its work", async () => {
  const path = file();
  const hung = await service(() => "hang");
  const first = open(sqliteStore(path), { embedder: through(hung) });
  await first.ana.remember(WALNUTS);
  await eventually(() => expect(hung.requests).toHaveLength(1));
  await first.ana.remember(KILN);
  await first.memory.close();
  await hung.requests[0].closed;
  expect(first.errors).toEqual([]);

  const server = await working();
  const { ana } = open(sqliteStore(path), { embedder: through(server) });
  await ana.list();
  await eventually(() => expect(sentTo(server).sort()).toEqual([WALNUTS, KILN]));
});

test("work claimed by a process that died is taken over when its lease ends", async () => {
  const path = file();
  const hung = await service(() => "hang");
  await open(sqliteStore(path), { embedder: through(hung) }).ana.remember(WALNUTS);
  await eventually(() => expect(hung.requests).toHaveLength(1));

  let ahead = 0;
  const server = await working();
  const clock = () => Date.now() + ahead;
  const { memory } = open(sqliteStore(path), { embedder: through(server), background: false, clock });
  expect(await memory.flush()).toEqual({ pending: 1 });
  expect(server.requests).toEqual([]);
  ahead = 10 * 60_000;
  expect(await memory.flush()).toEqual({ pending: 0 });
});

test("two memories on one file embed each entry once", async () => {
  const path = file();
  const server = await working();
  const [one, two] = [1, 2].map(() => open(sqliteStore(path), { embedder: through(server), background: false }));
  const messages = Array.from({ length: 200 }, (_, id) => ({ id, role: "user", text: `Parcel ${id}` }));
  await one.ana.observe({ threadId: "t", messages, extract: false });
  expect(server.requests).toEqual([]);
  await Promise.all([one.memory.flush(), two.memory.flush()]);
  expect(sentTo(server).sort()).toEqual(messages.map(({ text }) => text).sort());
});

test("a failing embedder is tried less and less often, however much is written, until it recovers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const tries = [];
  let down = true;
  const embed = async (texts) => {
    if (texts.includes(WALNUTS)) tries.push(Date.now());
    if (down) throw new Error("down");
    return texts.map(space(4));
  };
  const { memory, ana, errors } = open(inMemoryStore(), { embedder: { id: "e", embed } });
  await ana.remember(WALNUTS);
  for (let minute = 0; minute < 20; minute++) {
    await ana.remember(`Parcel ${minute} came.`);
    await vi.advanceTimersByTimeAsync(60_000);
  }
  const gaps = tries.slice(1).map((at, index) => Math.round((at - tries[index]) / 1000));
  expect(gaps).toEqual([1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]);
  expect(errors.map(({ code }) => code)).toEqual(tries.map(() => "embedder_failed"));
  down = false;
  await vi.advanceTimersByTimeAsync(301_000);
  expect((await memory.status()).embedder).toMatchObject({ embedded: 21, pending: 0 });
});

test("a text that the service refuses does not hold up the others", async () => {
  const server = await service((request) =>
    request.body.input.includes(KILN) ? refusal(400, "Refused") : embeddings(request, space(4)),
  );
  const { memory, ana, errors } = open(inMemoryStore(), { embedder: through(server), background: false });
  await ana.remember(KILN);
  await ana.remember(WALNUTS);
  expect(await memory.flush()).toEqual({ pending: 1 });
  expect(errors).toMatchObject([{ code: "embedder_failed" }]);
  expect(await found(ana, FOOD_QUESTION)).toEqual([WALNUTS]);
});

test("after each change of model, words still serve, old vectors are never compared, and flush backfills", async () => {
  const path = file();
  const failing = open(sqliteStore(path), { embedder: through(await service(() => refusal(500, "Down"))) });
  await failing.ana.remember(WALNUTS);
  await failing.ana.remember(KILN);
  expect(await failing.memory.flush()).toEqual({ pending: 2 });
  expect(await found(failing.ana, "kiln")).toEqual([KILN]);
  await failing.memory.close();

  // In the last space the question lies where the one before put the kiln.
  const models = { small: space(4), large: space(8), other: space(8, 1) };
  let previous = "";
  for (const [name, vectorOf] of Object.entries(models)) {
    const embedder = through(await working(vectorOf), name);
    const { memory, ana } = open(sqliteStore(path), { embedder, background: false });
    const status = await memory.status();
    expect(status.embedder).toEqual({ id: embedder.id, embedded: 0, pending: 2 });
    expect(status.notes.join()).toContain(previous);
    expect(await found(ana, "kiln")).toEqual([KILN]);
    expect(await found(ana, FOOD_QUESTION)).toEqual([]);
    expect(await memory.flush()).toEqual({ pending: 0 });
    expect((await found(ana, FOOD_QUESTION))[0]).toBe(WALNUTS);
    expect((await memory.status()).notes.join()).not.toContain("embedder");
    await memory.close();
    previous = embedder.id;
  }
});

test("recall answers from words when the embedder never does, aborts it and says so", async () => {
  const signals = [];
  const embed = (_, { signal }) => new Promise(() => signals.push(signal));
  const { ana } = open(inMemoryStore(), { embedder: { id: "e", embed }, background: false });
  await ana.remember(KILN);
  // The first call also loads the tokeniser.
  await ana.bootstrap({ timeoutMs: 60_000 });
  const { items, receipt } = await ana.recall("When does the kiln fire?", { timeoutMs: 3000 });
  expect(items.map(({ text }) => text)).toEqual([KILN]);
  expect(receipt).toMatchObject({ semantic: false, faults: [{ code: "timeout" }] });
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test("flush keeps its deadline and leaves the work for the next one", async () => {
  let answering = false;
  const server = await service((request) => (answering ? embeddings(request, space(4)) : "hang"));
  const { memory, ana } = open(inMemoryStore(), { embedder: through(server), background: false });
  await ana.remember(KILN);
  expect(await memory.flush({ timeoutMs: 50 })).toEqual({ pending: 1 });
  answering = true;
  expect(await memory.flush()).toEqual({ pending: 0 });
});

test("an entry that is edited or forgotten while it is embedded gets no stale vector", async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const server = await service((request) => held.then(() => embeddings(request, space(4))));
  const { memory, ana } = open(inMemoryStore(), { embedder: through(server), background: false });
  const say = (text) => ana.observe({ threadId: "t", messages: [{ id: 1, role: "user", text }], extract: false });
  await say("Pass the walnuts");
  const { memory: note } = await ana.remember(WALNUTS);
  const flushed = memory.flush();
  await eventually(() => expect(server.requests).toHaveLength(1));
  await say("Pass the salt");
  await ana.forget({ id: note.id });
  release();
  await flushed;
  expect(await memory.flush()).toEqual({ pending: 0 });
  expect(await ana.search(FOOD_QUESTION, { minScore: 0.1 })).toEqual([]);
});
