import { MongoClient } from "mongodb";
import { mongoStore } from "recallkit/mongodb";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  commit,
  idsOf,
  match,
  put,
  range,
  read,
  row,
  seededRandom,
} from "../../src/adapters/stores/conformance/support.js";
import { mayStart, memoryOn, mongo } from "./backends.js";
import { startStandaloneMongo } from "./servers.mjs";
import { letterEmbedder, useEveryCall } from "./workload.js";

const server = mongo();

function databaseWith(settings, url = server.url) {
  const client = new MongoClient(url, settings);
  onTestFinished(() => client.close());
  return client.db(server.database);
}

/** The database with its writes intercepted. `intercept` gets whether one is in a transaction, and the means to send it. */
function interceptingWrites(db, intercept) {
  const collection = (...args) => {
    const real = db.collection(...args);
    const bulkWrite = (operations, options) => intercept(!!options?.session, () => real.bulkWrite(operations, options));
    return { aggregate: real.aggregate.bind(real), bulkWrite };
  };
  return { databaseName: db.databaseName, client: db.client, admin: () => db.admin(), collection };
}

const dyingAfterCommit = (db) =>
  interceptingWrites(db, (inTransaction, send) => (inTransaction ? send() : Promise.reject(new Error("It died"))));

test("a request that the driver never answers fails one write, and does not block the scope", async () => {
  const place = server.place();
  await server.open(place).migrate();
  let requests = 0;
  const db = interceptingWrites(server.db, (_, send) =>
    requests++ ? send() : send().then(() => new Promise(() => {})),
  );
  const ana = memoryOn(mongoStore(db, { ...place, timeoutMs: 5000 })).scope("ana");
  const [lost, next] = await Promise.allSettled([ana.remember("I prefer tea."), ana.remember("The kiln is new.")]);
  expect(lost.reason).toMatchObject({ code: "store_failed", message: expect.stringContaining("timeoutMs") });
  expect((await ana.list()).items).toEqual([next.value.memory]);
});

test("a large commit is found alike before and after its words and keys are indexed", async () => {
  const place = server.place();
  const store = server.open(place);
  await store.migrate();
  const random = seededRandom(3);
  const labels = (prefix, count) => [...new Set(range(count).map(() => `${prefix}${random(1000)}`))];
  const rows = range(200).map((seq) =>
    row(`r${seq}`, { seq, terms: labels("w", 110).join(" "), keys: labels("k", 10) }),
  );
  await put(mongoStore(dyingAfterCommit(server.db), place), rows);

  const unindexed = () => server.db.collection(`${place.prefix}rows`).countDocuments({ deferred: { $exists: true } });
  async function expectFound() {
    const having = idsOf(rows.filter(({ terms }) => terms.split(" ").includes("w7"))).sort();
    expect(await match(store, ["w7", "none"])).toMatchObject({ ids: having, frequencies: [having.length, 0] });
    expect((await match(store, ["w7"], { limit: 3 })).ids).toHaveLength(3);
    const keys = range(20).map((n) => `k${n}`);
    const expected = keys.map((key) => rows.filter((row) => row.keys.includes(key)));
    expect(await read(store, { keys: [["k1"]] })).toEqual(expected[1]);
    expect((await store.read(keys.map((key) => ({ scope: "ana", keys: [[key]], limit: 50 })))).results).toEqual(
      expected,
    );
  }
  expect(await unindexed()).toBe(200);
  await expectFound();

  rows[0] = { ...rows[0], terms: "w7", keys: ["k1"] };
  await commit(store, { put: [rows[0]] });
  expect(await unindexed()).toBe(0);
  await expectFound();
});

test("a row larger than a MongoDB document comes back whole, and leaves nothing when it shrinks", async () => {
  const place = server.place();
  const store = server.open(place);
  const large = row("a", {
    text: "杭".repeat(4e6),
    data: JSON.stringify("州".repeat(2e6)),
    terms: "kiln",
    keys: ["k"],
  });
  await put(store, [large]);
  const [found] = (await store.match("ana", { terms: ["kiln"], filter: { keys: [["k"]] }, limit: 5 })).rows;
  expect(found.text === large.text && found.data === large.data).toBe(true);
  await put(store, [row("a")]);
  expect(await server.db.collection(`${place.prefix}rows`).countDocuments({ type: "part" })).toBe(0);
});

test("the client's read preference, write concern and BSON options change nothing", async () => {
  const db = databaseWith({ readPreference: "secondaryPreferred", w: 0, promoteValues: false, promoteLongs: false });
  const memory = memoryOn(mongoStore(db, server.place()), { embedder: letterEmbedder() });
  await useEveryCall(memory.scope("ana"));
  await memory.scope("bo").remember("The kiln fires on Mondays.");
  await memory.flush();
  expect(await memory.status()).toMatchObject({ entries: { memory: 1 }, embedder: { embedded: 1 }, notes: [] });
});

test("a client that keeps strictly to the Stable API can search by vector", async () => {
  const place = server.place();
  await server.open(place).migrate();
  const db = databaseWith({ serverApi: { version: "1", strict: true } });
  const memory = memoryOn(mongoStore(db, place), { embedder: letterEmbedder() });
  await memory.scope("ana").remember("The kiln fires on Mondays.");
  await memory.flush();
  const { receipt } = await memory.scope("ana").recall("When does the kiln fire?", { timeoutMs: 60_000 });
  expect(receipt).toMatchObject({ reason: "injected", semantic: true, faults: [] });
});

test("while a stalled transaction holds a scope, reads go on, and a write waits for it", async () => {
  const place = server.place();
  const memory = memoryOn(server.open(place));
  const ana = memory.scope("ana");
  await ana.remember("The kiln fires on Mondays.");
  const session = server.client.startSession();
  const rows = server.db.collection(`${place.prefix}rows`);
  // A transaction on a collection that was only just made can be refused, and is then to be tried again.
  const stall = async () => {
    if (session.inTransaction()) await session.abortTransaction();
    session.startTransaction();
    await rows.updateOne({ scope: "ana", type: "head" }, { $set: { revision: "stalled" } }, { session });
  };
  await vi.waitFor(stall, { timeout: 20_000, interval: 200 });

  const waiting = ana.remember("I prefer tea.");
  expect(await memoryOn(server.open(place)).scope("ana").search("kiln")).toHaveLength(1);
  expect((await memory.scope("bo").remember("I prefer coffee.")).status).toBe("created");
  await session.endSession();
  expect((await waiting).status).toBe("created");
});

test.runIf(mayStart("mongodb"))("a standalone server is refused with the remedy", async () => {
  const standalone = await startStandaloneMongo();
  onTestFinished(() => standalone.stop());
  await expect(mongoStore(databaseWith({}, standalone.url)).scopes()).rejects.toThrow(/standalone.*--replSet/);
});

test("no pipeline has more than the 50 stages that Atlas Flex allows", async () => {
  const client = new MongoClient(server.url, { monitorCommands: true });
  onTestFinished(() => client.close());
  const lengths = [];
  client.on("commandStarted", ({ command }) => lengths.push(command.pipeline?.length ?? 0));
  const store = mongoStore(client.db(server.database), server.place());
  const ana = memoryOn(store).scope("ana");
  const { memory } = await ana.remember("The kiln is new.");
  const { results } = await store.read(range(130).map(() => ({ scope: "ana", ids: [memory.id] })));
  expect(results.map((rows) => rows.length)).toEqual(range(130).map(() => 1));
  expect(Math.max(...lengths)).toBe(50);
});

test("a client in place of a database is refused", () => {
  expect(() => mongoStore(server.client)).toThrow(/client\.db\(\)/);
});
