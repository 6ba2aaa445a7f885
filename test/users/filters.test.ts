import { inMemoryStore } from "recallkit";
import { memoryTools } from "recallkit/tools";
import { describe, expect, test } from "vitest";
import { assistant, listed, STORES, setUp, textsOf, user } from "../support/memory.js";

const NORTH = { metadata: { tenant: "north" } };
const SOUTH = { metadata: { tenant: "south" } };

async function twoTenants(options) {
  const made = setUp(options);
  for (const [tenant, dish] of [
    ["north", "walnuts"],
    ["south", "shellfish"],
  ]) {
    const messages = [
      user(`I'm allergic to ${dish}. Which of your lunch boxes can I order for the team on Friday?`),
      assistant(`The Garden box has no ${dish}, and we can deliver twelve of them by noon on Friday.`),
    ];
    await made.ana.observe({ threadId: tenant, messages, metadata: { tenant }, tags: [`${tenant}-desk`] });
    await made.ana.digest(tenant);
    await made.ana.remember(`The allergy list in menu.ts names ${dish}.`, {
      metadata: { tenant },
      tags: [`${tenant}-desk`],
      pinned: true,
    });
  }
  return made;
}

const READS = {
  recall: async (ana, filter) => (await ana.recall("what am I allergic to?", filter)).items,
  bootstrap: async (ana, filter) => (await ana.bootstrap(filter)).items,
  enrich: async (ana, filter) =>
    (await ana.enrich({ ...filter, tool: "read", args: { path: "menu.ts" }, text: "x = 1;\n".repeat(30) })).items,
  search: (ana, filter) => ana.search("allergic", filter),
  list: (ana, filter) => ana.list(filter),
  timeline: (ana, filter) => ana.timeline(filter),
  connections: (ana, filter) => ana.connections({ topic: "allergy list" }, filter),
  workingMemory: (ana, filter) => ana.workingMemory(filter),
  "threads.search": (ana, filter) => ana.threads.search("allergic", filter),
};

describe.each(STORES)("filters $name", ({ open }) => {
  test("every read gives what passes, and nothing else", async () => {
    const { ana } = await twoTenants({ store: open() });
    for (const [name, read] of Object.entries(READS)) {
      for (const filter of [NORTH, { anyTags: ["north-desk", "other"] }, { tags: ["north-desk"] }]) {
        const found = JSON.stringify(await read(ana, filter));
        expect([name, filter, found.includes("walnuts"), found.includes("shellfish")]).toEqual([
          name,
          filter,
          true,
          false,
        ]);
      }
    }
  });

  test("a thread has its messages, its summary and the memories that it states", async () => {
    const { ana } = await twoTenants({ store: open() });
    await ana.observe({ threadId: "later", messages: [user("I'm allergic to walnuts.")] });
    const kinds = async (threadId) => new Set((await ana.list({ threadId })).items.map(({ kind }) => kind));
    expect(await kinds("north")).toEqual(new Set(["message", "memory", "summary"]));
    expect(await listed(ana, "memory", { threadId: "later" })).toEqual(["I'm allergic to walnuts."]);
    expect(textsOf(await ana.search("allergic", { threadId: "south" })).join()).not.toContain("walnuts");
    expect(JSON.stringify(await ana.timeline({ threadId: "south" }))).not.toContain("walnuts");
    // To recall, it is the thread that asks.
    expect((await ana.recall("what am I allergic to?", { threadId: "new" })).text).toContain("walnuts");
  });

  test("scopes are listed by prefix", async () => {
    const { memory } = setUp({ store: open() });
    for (const name of ["north/bo", "north/ana", "northern/cy", "south/di"])
      await memory.scope(name).remember("A note.");
    expect(await memory.scopes({ prefix: "north/" })).toEqual(["north/ana", "north/bo"]);
    expect(await memory.scopes()).toHaveLength(4);
    await expect(memory.scopes({ prefix: 7 })).rejects.toThrow(/options.prefix/);
  });
});

test("facts and summaries inherit what their messages were labelled with", async () => {
  const { ana } = await twoTenants();
  const { items } = await ana.list({ threadId: "north" });
  for (const entry of items) expect(entry).toMatchObject({ ...NORTH, tags: expect.arrayContaining(["north-desk"]) });
  expect(await ana.search("desk", { kinds: ["message"] })).toEqual([]);
});

test("a summary of messages from two tenants belongs to neither", async () => {
  const { ana } = setUp();
  const messages = [
    user("The north depot ships the Heron order on Friday.", NORTH),
    user("The south depot holds the Egret order until May.", SOUTH),
  ];
  await ana.observe({ threadId: "t", messages });
  expect((await ana.digest("t")).status).toBe("created");
  expect(await listed(ana, "summary", NORTH)).toEqual([]);
});

test("the call's metadata overrides a message's, which may come from a browser", async () => {
  const { ana } = setUp();
  await ana.observe({ ...NORTH, threadId: "t", messages: [user("Hello", { metadata: { tenant: "south", page: 2 } })] });
  expect((await ana.list({ kinds: ["message"] })).items[0].metadata).toEqual({ tenant: "north", page: 2 });
});

test("the store itself binds the filter", async () => {
  const store = inMemoryStore();
  const { ana } = await twoTenants({ store });
  const { read, match } = store;
  const rows = [];
  store.read = (queries) => read(queries).then((found) => rows.push(found.results) && found);
  store.match = (...args) => match(...args).then((found) => rows.push(found.rows) && found);
  await ana.list(NORTH);
  await ana.search("allergic", NORTH);
  expect(JSON.stringify(rows)).toContain("walnuts");
  expect(JSON.stringify(rows)).not.toContain("shellfish");
});

test.each([{ tenant: undefined }, { tenant: { in: ["north"] } }, { tenant: [["north"]] }, { tenant: Number.NaN }])(
  "the filter %o is refused, and never ignored",
  async (metadata) => {
    const { ana } = await twoTenants();
    await expect(ana.list({ metadata })).rejects.toThrow(/options.metadata.tenant: must be a string/);
    expect(await ana.recall("what am I allergic to?", { metadata })).toMatchObject({
      text: "",
      receipt: { reason: "fault" },
    });
  },
);

test("tools that are given metadata find only that, and save with it", async () => {
  const { ana } = await twoTenants();
  const tools = Object.fromEntries(memoryTools(ana, NORTH).map((tool) => [tool.name, tool.execute]));
  for (const name of ["search", "timeline", "connections", "context", "thread_search"]) {
    const { text } = await tools[`memory_${name}`]({ query: "allergic", target: "allergy list" });
    expect([name, text.includes("walnuts"), text.includes("shellfish")]).toEqual([name, true, false]);
  }
  const { id } = JSON.parse(
    (await tools.memory_save({ text: "The gate code is 4417.", expiresAt: "2025-03-14" })).text,
  );
  expect(await ana.get(id)).toMatchObject({ ...NORTH, expiresAt: "2025-03-15T00:00:00.000Z" });
  expect((await tools.memory_search({ query: "allergic", threadId: "south" })).text).not.toContain("walnuts");
});
