import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { serve } from "../../src/adapters/hosts/http/serve.js";
import { configSchema } from "../../src/adapters/hosts/openclaw/config.js";
import { partyOf } from "../../src/adapters/hosts/openclaw/party.js";
import { TOOL_NAMES } from "../../src/adapters/hosts/tools/catalog.js";
import { direct, OWNER, startHost } from "./openclaw-host.js";
import { openMemory, textsIn } from "./support.js";

const ANA = direct("111");
const KILN = "The kiln fires on Mondays.";
const QUESTION = "When does the kiln fire?";
const NO_PROFILE = { hooks: { bootstrap: false } };

describe("the manifest", () => {
  it("declares every tool and the whole config schema (`vitest -u` rewrites it)", async () => {
    const path = "../../examples/openclaw/openclaw.plugin.json";
    const { contracts, ...manifest } = JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
    // What JSON Schema cannot say, such as a metadata filter, the plugin checks when it loads.
    const { $schema, ...schema } = z.toJSONSchema(configSchema, {
      io: "input",
      target: "draft-7",
      unrepresentable: "any",
    });
    const current = { ...manifest, contracts: { ...contracts, tools: TOOL_NAMES }, configSchema: schema };
    const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
    const input = JSON.stringify(current, null, 2);
    const formatted = execFileSync(process.execPath, [biome, "format", "--stdin-file-path=a.json"], { input });
    await expect(String(formatted)).toMatchFileSnapshot(path);
  });
});

describe("the config", () => {
  it("names a misspelt option", () => {
    expect(() => startHost({ defaults: { recall: { maxToken: 5 } } })).toThrow(/config\.defaults\.recall.*maxToken/);
  });

  it("passes the library's options on", async () => {
    const host = startHost({ ...NO_PROFILE, defaults: { recall: { prefix: "From the archive:", timeoutMs: 60_000 } } });
    await host.command(ANA, `/remember ${KILN}`);
    expect((await host.say(ANA, QUESTION)).recalled).toContain("From the archive:");
  });

  it("says how to grant a missing permission, and does not tell the model that context is injected", async () => {
    const host = startHost({}, { hostConfig: {} });
    const remedy = "openclaw config set plugins.entries.recallkit.hooks.allowConversationAccess true";
    expect(host.log).toEqual([expect.stringContaining(remedy)]);
    expect(await host.command(ANA, "/memory")).toContain(remedy);
    expect(host.guidance()).not.toContain("already");
    expect(startHost().guidance()).toContain("already");
    expect(startHost({ mode: "tools" }, { hostConfig: {} }).log).toEqual([]);
  });
});

it.each([
  [{ sessionKey: "agent:main:main" }, "main:owner"],
  [{ sessionKey: "agent:main:main", channel: "webchat", senderId: "control-ui" }, "main:owner"],
  [{ sessionKey: "agent:work:main", channel: "signal", senderId: "+31" }, "work:user:signal:+31"],
  [{ sessionKey: "agent:main:main", channel: "telegram", senderId: "1" }, "main:owner"],
  [{ sessionKey: "agent:main:main", channel: "discord", senderId: "9" }, "main:person:bo"],
  [
    { sessionKey: "agent:main:telegram:group:-7:topic:3", channel: "telegram", senderId: "1" },
    "main:group:telegram:-7",
  ],
  [{ sessionKey: "agent:main:slack:channel:c1:thread:17.2", channel: "slack" }, "main:group:slack:c1"],
  [{ sessionKey: "agent:main:matrix:channel:!a:b.org", channel: "matrix" }, "main:group:matrix:!a:b.org"],
  [{ sessionKey: "agent:main:openai-user:kim" }, "main:session:openai-user:kim"],
  [{ sessionKey: "agent:main:main", channel: "telegram", chatId: "222" }, "main:owner"],
  [{ sessionKey: "global", channel: "telegram", senderId: "1", chatId: "-7" }, "main:group:telegram:-7"],
  [{ sessionKey: "agent:main:hook:mail-1" }, undefined],
  [{}, undefined],
])("gives %j the scope %s", (context, scope) => {
  const config = configSchema.parse({ identities: { owner: ["telegram:1"] } });
  expect(partyOf(context, config, { session: { identityLinks: { bo: ["discord:9"] } } })?.scope).toBe(scope);
});

it("keeps a private memory out of a group that the host routes into the main session", () => {
  const context = { ...OWNER, channel: "telegram", senderId: "111" };
  const scopeIn = (chatId) =>
    partyOf({ ...context, chatId }, configSchema.parse({}), { session: { groupScope: "main" } })?.scope;
  expect(["111", "-7", undefined].map(scopeIn)).toEqual([
    "main:user:telegram:111",
    "main:group:telegram:-7",
    undefined,
  ]);
});

describe("commands", () => {
  it("save, find and delete, and ask before deleting one of several", async () => {
    const host = startHost();
    expect(await host.command(ANA, "/remember")).toMatch(/^Usage/);
    const [, id] = /\((\w+)\)$/.exec(await host.command(ANA, "/remember Invoice 3081 is paid."));
    await host.command(ANA, "/remember Invoice 3082 is paid.");
    expect(await host.command(ANA, "/recall invoice 3081")).toMatch(/^- Invoice 3081 is paid\./);
    expect(await host.command(direct("222"), `/forget ${id}`)).toMatch(/^Nothing matched/);
    expect(await host.command(ANA, "/forget invoice")).toMatch(/^Nothing is deleted yet/);
    expect(await host.command(ANA, `/forget ${id}`)).toBe("Forgotten.");
    expect(await host.stored()).toEqual(["Invoice 3082 is paid."]);
  });

  it("turn memory off for one person, across a restart, and do not catch up afterwards", async () => {
    const before = startHost();
    await before.command(ANA, `/remember ${KILN}`);
    await before.command(ANA, "/memory off");
    await before.stop();
    const host = startHost({}, { state: before.state });
    expect((await host.say(ANA, QUESTION)).added).toBe("");
    expect((await host.tool(ANA, "memory_search", { query: "kiln" })).error).toContain("/memory on");
    expect(await host.command(direct("222"), "/memory status")).toMatch(/^Memory is on/);
    await host.command(ANA, "/memory on");
    await host.say(ANA, "Back again.", { reply: "Welcome." });
    expect(await host.stored()).toEqual(["Back again.", KILN, "Welcome."]);
  });

  it("set the floor and explain the last recall, without showing what was forgotten since", async () => {
    const host = startHost(NO_PROFILE);
    await host.command(ANA, `/remember ${KILN}`);
    for (const [word, floor] of Object.entries({ strict: 0.65, balanced: 0.35, loose: 0.2 })) {
      await host.command(ANA, `/memory ${word}`);
      await host.say(ANA, QUESTION);
      expect(await host.command(ANA, "/memory why")).toContain(`Floor ${floor},`);
    }
    expect(await host.command(ANA, "/memory why")).toContain(`used: ${KILN}`);
    expect(await host.command(direct("222"), "/memory why")).toMatch(/^Nothing has been recalled/);
    await host.command(ANA, `/forget ${/\w+(?=\)$)/.exec(await host.command(ANA, `/remember ${KILN}`))}`);
    expect(await host.command(ANA, "/memory why")).not.toContain("Mondays");
  });
});

describe("with apiUrl", () => {
  const key = "a-key-for-this-test-0123456789";

  async function startServer() {
    const memory = openMemory({ clock: undefined });
    const server = await serve(memory, { port: 0, keys: [{ key, scopes: ["main:user:telegram:111"] }] });
    onTestFinished(() => server.close());
    return { ...server, ana: memory.scope("main:user:telegram:111") };
  }

  it("captures, summarizes, recalls and runs tools on the server", async () => {
    const { url, ana } = await startServer();
    const host = startHost({ apiUrl: url, apiKey: key });
    await host.say(ANA, "We decided to launch the Heron beta on Thursday, after the billing migration is done.");
    await host.tool(ANA, "memory_save", { text: KILN });
    await host.reset(ANA);
    expect((await host.say(ANA, QUESTION)).added).toContain(KILN);
    expect(await textsIn(ana, "summary")).toHaveLength(1);
    expect(host.log).toEqual([]);
  });

  it("fails open with a wrong key or no server, and never logs the key", async () => {
    const server = await startServer();
    await server.ana.remember(KILN);
    const host = startHost({ apiUrl: server.url, apiKey: `not-${key}` });
    expect((await host.say(ANA, QUESTION)).added).toBe("");
    await server.close();
    expect((await host.say(ANA, QUESTION)).added).toBe("");
    expect(await host.command(ANA, "/remember Tea is at four.")).toMatch(/^That failed/);
    expect(host.log.length).toBeGreaterThan(1);
    expect(host.log.join()).not.toContain(key);
  });
});
