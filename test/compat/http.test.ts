import { expect, test } from "vitest";
import { exported } from "../support/memory.js";
import { contentsOf, fill, serve } from "./support.js";
import { load, released } from "./versions.mjs";

const apiKey = "fake-key-0123456789-0123456789";

test("the release's client makes every call to today's server", async () => {
  const { remoteScope } = await load(released, "./http");
  const url = await serve({ RECALLKIT_API_KEY: apiKey });
  const called = new Set();
  const noting = (address, init) => {
    called.add(new URL(address).pathname);
    return fetch(address, init);
  };
  const [ana, copy] = ["ana", "copy"].map((scope) =>
    remoteScope({ url, scope, apiKey, timeoutMs: 60_000, fetch: noting }),
  );
  const id = await fill(ana);
  const gate = expect.objectContaining({ id, kind: "memory", text: "The gate closes at nine.", tags: ["home"] });
  const pack = { text: expect.any(String), tokens: expect.any(Number), receipt: { faults: [] } };

  expect(await ana.get(id)).toEqual(gate);
  expect(await ana.search("gate")).toContainEqual(gate);
  expect(await ana.history(id)).toMatchObject([{ text: "The gate closes at six." }, { id }]);
  expect(await ana.recall("When does the gate close?")).toMatchObject({
    ...pack,
    items: expect.arrayContaining([gate]),
  });
  expect(await ana.bootstrap()).toMatchObject({ ...pack, items: expect.arrayContaining([gate]) });
  expect(await ana.enrich({ tool: "Read", args: { file_path: "gate.md" }, text: "gate ".repeat(30) })).toMatchObject(
    pack,
  );
  expect((await ana.timeline()).flatMap(({ entries }) => entries)).toContainEqual(gate);
  expect((await ana.connections(id)).memory).toEqual(gate);
  expect(await ana.threads.search("canal museum")).toMatchObject([{ id: "winter" }]);
  expect(await ana.threads.fetch("winter")).toMatchObject({ total: 3, hasMore: false });
  expect(await copy.import(await exported(ana))).toMatchObject({ skipped: 0, problems: [] });
  expect((await contentsOf(copy)).count).toBe((await contentsOf(ana)).count);
  expect(called.size).toBe(21);

  await expect(ana.update("mem_0", { pinned: true })).rejects.toMatchObject({ code: "not_found" });
  await expect(remoteScope({ url, scope: "ana" }).list()).rejects.toMatchObject({ code: "unauthorized" });
});

test("the short routes answer as they did", async () => {
  const url = await serve();
  const ask = async (path, init) => (await fetch(url + path, init)).json();
  const body = JSON.stringify({ agentId: "ana", text: "The kiln fires on Mondays.", tags: ["clay"] });
  for (const path of ["/health", "/v1/health"]) expect(await ask(path)).toMatchObject({ status: "ok" });
  const saved = await ask("/remember", { method: "POST", headers: { "content-type": "application/json" }, body });
  expect(saved).toMatchObject({ success: true, status: "created", tags: ["clay"] });
  const results = [{ id: saved.id, text: saved.text, score: expect.any(Number), createdAt: expect.any(String) }];
  expect(await ask("/recall?agentId=ana&query=kiln&tags=clay,glaze")).toMatchObject({
    success: true,
    count: 1,
    results,
  });
});
