import { describe, expect, test } from "vitest";
import { builtCommand } from "./support.js";

const newUser = builtCommand();
const NORTH = "Refunds for bikes take 30 days.";
const SOUTH = "Refunds for helmets need a receipt.";
const WEST = "Refunds for locks go to the card.";
const sorted = (entries) => entries.map(({ text }) => text).sort();

async function withShops() {
  const user = newUser();
  await user.library(async (scope) => {
    await scope.remember(NORTH, { pinned: true, tags: ["bikes"], metadata: { shop: "north", floor: 2 } });
    await scope.remember(SOUTH, { pinned: true, tags: ["helmets"], metadata: { shop: "south", floor: "2" } });
    await scope.remember(WEST, { pinned: true, tags: ["locks"], metadata: { shop: "west", floor: "02" } });
    for (const threadId of ["a", "b"]) {
      await scope.observe({ threadId, messages: [{ role: "user", text: `Where is parcel ${threadId}7?` }] });
    }
  });
  return user;
}

describe("filters", () => {
  test.each([
    ["--metadata shop=north", [NORTH]],
    ["--metadata shop=north --metadata shop=west", [NORTH, WEST]],
    ["--metadata floor=2", [NORTH, SOUTH]],
    ["--metadata floor=02", [WEST]],
    ['--metadata {"floor":2}', [NORTH]],
    ["--metadata floor=2 --metadata shop=south", [SOUTH]],
    ["--metadata __proto__=x", []],
    ["--any-tag helmets,locks", [SOUTH, WEST]],
    ["--thread b", ["Where is parcel b7?"]],
  ])("list %s", async (flags, texts) => {
    const { json } = await withShops();
    expect(sorted((await json(["list", ...flags.split(" ")])).items)).toEqual(texts);
  });

  test.each(["search refunds", "recall refunds", "timeline", "bootstrap", "enrich refunds for bikes helmets locks"])(
    "bind %s",
    async (command) => {
      const { run } = await withShops();
      const { stdout } = await run([...command.split(" "), "--metadata", "floor=2", "--any-tag", "helmets,locks"]);
      expect([NORTH, SOUTH, WEST].filter((text) => stdout.includes(text))).toEqual([SOUTH]);
    },
  );

  test.each(["shop", "shop=", "=north", "{shop=north}", '{"shop":{"a":1}}', "{}"])(
    "forget refuses --metadata %s",
    async (value) => {
      const { run, texts } = await withShops();
      const refused = await run(["forget", "--metadata", value, "--yes"]);
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("metadata") });
      expect(await texts("memory")).toHaveLength(3);
    },
  );
});

test("forget takes what has the tags and the metadata, once confirmed", async () => {
  const { run, json, texts } = await withShops();
  const both = ["forget", "--tag", "bikes", "--metadata", "floor=2"];
  expect((await run(both)).stderr).toContain('Add --yes to forget all that has the tag "bikes" and floor=2');
  expect((await run([...both, "--thread", "a", "--yes"])).status).toBe(2);
  expect(await json([...both, "--yes"])).toMatchObject({ forgotten: 1 });
  expect(await json(["forget", "--metadata", "shop=west", "--yes"])).toMatchObject({ forgotten: 1 });
  expect(await texts("memory")).toEqual([SOUTH]);
  expect(await json(["forget", "--tag", "helmets", "--yes"])).toMatchObject({ forgotten: 1 });
});

test("remember takes metadata, an expiry and what it replaces", async () => {
  const { json, texts } = newUser();
  const { memory } = await json(["remember", NORTH, "--metadata", "zip=1000", "--metadata", '{"floor":2}']);
  expect(memory.metadata).toEqual({ zip: "1000", floor: 2 });
  await json(["remember", SOUTH, "--replaces", memory.id]);
  await json(["remember", WEST, "--at", "2020-01-01", "--expires-at", "2020-01-31"]);
  expect(await texts("memory")).toEqual([SOUTH]);
});

test("--partition-by and its setting keep memories apart", async () => {
  const { json } = newUser();
  const remember = async (city, shop, ...flags) =>
    (await json(["remember", `I live in ${city}.`, "--metadata", `shop=${shop}`, ...flags])).status;
  await remember("Ghent", "north");
  expect(await remember("Porto", "south")).toBe("superseded");
  expect(await remember("Graz", "west", "--partition-by", "shop")).toBe("created");
  await json(["config", "set", "partitionBy", "shop"]);
  expect(await remember("Turin", "east")).toBe("created");
});

describe("retention", () => {
  async function withOldEntries() {
    const user = newUser();
    await user.library(async (scope) => {
      await scope.remember(NORTH, { at: "2020-01-01" });
      await scope.observe({ threadId: "t", messages: [{ role: "user", text: "Hello?", at: "2020-01-01" }] });
    });
    return user;
  }

  test("from the settings is applied by a command that writes", async () => {
    const { json, texts } = await withOldEntries();
    await json(["config", "set", "retention.messageDays", "30"]);
    await json(["list"]);
    expect(await texts("message")).toEqual(["Hello?"]);
    await json(["remember", SOUTH]);
    expect([await texts("message"), await texts("memory")]).toEqual([[], [SOUTH, NORTH]]);
  });

  test("is applied by serve, from its flags and the settings together", async () => {
    const { json, run, start, texts } = await withOldEntries();
    expect((await run(["serve", "--retain-memories", "0"])).status).toBe(2);
    await json(["config", "set", "retention.messageDays", "30"]);
    await start(["serve", "--port", "0", "--retain-memories", "365"]).printed("stdout", /Listening/);
    const left = async () => [...(await texts("message")), ...(await texts("memory"))];
    await expect.poll(left, { timeout: 20_000 }).toEqual([]);
  });
});
