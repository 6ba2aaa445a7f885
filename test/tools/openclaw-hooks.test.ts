import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { direct, inGroup, OWNER, scratchFolder, startHost } from "./openclaw-host.js";

const ANA = direct("111");
const BO = direct("222");
const FACT = "I'm allergic to walnuts.";
const QUESTION = "What am I allergic to?";
const LAUNCH = "We decided to launch the Heron beta on Thursday, after the billing migration is done.";
const NOTE = "src/tax.ts rounds half to even.";
const source = { content: [{ type: "text", text: "export const rate = 0.21;\n".repeat(40) }], details: { lines: 40 } };
const readTax = { toolName: "read", args: { path: "src/tax.ts" }, result: source };
const reading = (event) => ({ during: ({ toolResult }) => toolResult(event) });

describe("capture", () => {
  it("keeps each turn once, though the host repeats the history and the hook", async () => {
    const host = startHost();
    await host.say(ANA, FACT, { reply: "No pesto." });
    const { context, history } = await host.say(ANA, "Plan dinner.", { reply: "Soup." });
    await host.hooks.agent_end({ messages: history }, context);
    expect(await host.stored("main:user:telegram:111", "message")).toEqual([
      FACT,
      "No pesto.",
      "Plan dinner.",
      "Soup.",
    ]);
  });

  it("keeps a message that joins a run, unless someone else sent it", async () => {
    const host = startHost();
    const who = { ...ANA, ...OWNER };
    await host.say(who, "One.", { reply: "Both.", during: ({ interject }) => interject("Two.", "111") });
    await host.say(who, "Three.", { reply: "Bo is ill.", during: ({ interject }) => interject("I am ill.", "222") });
    expect(await host.stored(undefined, "message")).toEqual(["Both.", "One.", "Three.", "Two."]);
  });

  it("works where prompt injection is not allowed, and so the host drops the prompt hook", async () => {
    const hooks = { allowConversationAccess: true, allowPromptInjection: false };
    const hostConfig = { plugins: { entries: { recallkit: { hooks } } } };
    const host = startHost({ mode: "capture" }, { hostConfig });
    delete host.hooks.before_prompt_build;
    const { history } = await host.say({ ...ANA, ...OWNER }, FACT, { reply: "No pesto." });
    await host.say({ ...OWNER, trigger: "heartbeat" }, "I live in Turku.");
    const report = { role: "user", content: "I live in Porto.", timestamp: Date.now() };
    await host.hooks.agent_end({ messages: [...history, report] }, { ...OWNER, runId: "report", trigger: "user" });
    expect(await host.stored(undefined, "message")).toEqual([FACT, "No pesto."]);
    expect(host.log).toEqual([]);
    expect(startHost({}, { hostConfig }).log).toEqual([expect.stringContaining("allowPromptInjection true")]);
  });

  it("does not store a request to forget", async () => {
    const host = startHost();
    const { id } = await host.tool(ANA, "memory_save", { text: FACT });
    await host.say(ANA, `Forget that ${FACT}`, { during: () => host.tool(ANA, "memory_forget", { id }) });
    expect(await host.stored()).toEqual([]);
  });

  it.each([
    ["a heartbeat", { ...OWNER, trigger: "heartbeat" }],
    ["a cron job", { sessionKey: "agent:main:cron:j:run:1", trigger: "cron" }],
    ["a subagent", { sessionKey: "agent:main:subagent:1" }],
    ["a subagent's report", { ...OWNER, inputProvenance: { kind: "inter_session" } }],
    ["an incognito session", { sessionKey: "agent:main:dashboard:incognito-1" }],
    ["an excluded session", { sessionKey: "agent:main:scratch-1" }],
  ])("gives %s no capture, recall, enrichment or tools", async (_name, who) => {
    const host = startHost({ excludeSessions: ["agent:main:scratch-*"] });
    await host.command(OWNER, `/remember ${NOTE}`);
    const during = ({ toolResult }) =>
      Promise.all([toolResult(readTax), host.tool(who, "memory_search", { query: "tax" })]);
    const { added, outcome } = await host.say(who, `${FACT} How does src/tax.ts round?`, { during });
    expect([added, ...outcome]).toEqual(["", undefined, { error: expect.stringContaining("own turn") }]);
    expect(await host.stored()).toEqual([NOTE]);
  });
});

describe("privacy", () => {
  it("keeps senders apart in the session that they share, and warns of the host's own history", async () => {
    const host = startHost();
    const [ana, bo] = [ANA, BO].map((who) => ({ ...who, ...OWNER }));
    await host.say(ana, FACT);
    await host.say(bo, "I prefer aisle seats.");
    await host.reset(OWNER);
    expect((await host.say(ana, QUESTION)).added).toContain("walnuts");
    expect((await host.say(OWNER, QUESTION)).added).toBe("");
    expect((await host.say(bo, QUESTION)).added).not.toContain("walnuts");
    expect(String(await host.stored("main:user:telegram:222"))).not.toContain("walnuts");
    expect(host.log).toEqual([expect.stringContaining("session.dmScope")]);
  });

  it("gives a tool that is not told the sender the scope of the turn, not the owner's", async () => {
    const host = startHost();
    await host.command(OWNER, `/remember ${FACT}`);
    const during = () => host.tool(OWNER, "memory_search", { query: "walnuts" });
    expect((await host.say({ ...BO, ...OWNER }, "Search.", { during })).outcome.results).toEqual([]);
  });

  it("gives a group its own memory, in which members of one name stay apart", async () => {
    const host = startHost();
    await host.say(ANA, FACT);
    await host.say(inGroup("111", "Sam"), "I live in Ghent.");
    await host.say(inGroup("222", "Sam"), "I live in Porto.");
    expect(await host.stored("main:group:telegram:-7", "memory")).toEqual(["I live in Ghent.", "I live in Porto."]);
    expect((await host.say(inGroup("111", "Sam"), QUESTION)).added).not.toContain("walnuts");
    expect((await host.say(ANA, "Who lives in Porto?")).added).not.toContain("Porto");
  });

  it("shares one memory between linked accounts, and the shared scope with everyone", async () => {
    const host = startHost({ sharedScope: "team", identities: { ana: ["telegram:111", "slack:U1"] } });
    await host.say(ANA, FACT);
    expect((await host.say(direct("U1", "slack"), QUESTION)).added).toContain("walnuts");
    expect((await host.say(direct("111", "slack"), QUESTION)).added).toBe("");
    expect(await host.command(BO, "/remember --shared Refunds need no approval.")).toContain("Only the owner");
    await host.command(OWNER, "/remember --shared The kiln fires on Mondays.");
    expect((await host.say(BO, "When does the kiln fire?")).added).toContain("Mondays");
  });
});

describe("recall", () => {
  it("does not echo what the model still sees, and keeps the system text the same within a thread", async () => {
    const host = startHost();
    await host.say(ANA, FACT);
    await host.reset(ANA);
    const first = await host.say(ANA, "Was the zeppelin hangar in Cardington? I prefer aisle seats.");
    const second = await host.say(ANA, "Where was the zeppelin hangar?");
    expect(first.system).toContain("walnuts");
    expect(second).toMatchObject({ system: first.system, recalled: "" });
  });

  it("restores the thread's context after a compaction", async () => {
    const host = startHost();
    await host.say(ANA, LAUNCH);
    await host.say(ANA, "Was the zeppelin hangar in Cardington?");
    await host.compact(ANA);
    const { system, added } = await host.say(ANA, "Where was the zeppelin hangar?");
    expect(system).toContain("Heron beta");
    expect(added).toContain("Cardington");
  });

  it("summarizes on a reset that follows a restart, and not on the restart", async () => {
    const before = startHost();
    await before.say(ANA, LAUNCH);
    await before.hooks.session_end({ reason: "shutdown" }, ANA);
    await before.stop();
    const host = startHost({}, { state: before.state });
    expect(await host.stored(undefined, "summary")).toEqual([]);
    await host.reset(ANA);
    expect(await host.stored(undefined, "summary")).toEqual([expect.stringContaining("Heron beta")]);
  });

  it("summarizes a session that goes idle", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const host = startHost();
    await host.say(ANA, LAUNCH);
    await vi.advanceTimersByTimeAsync(31 * 60_000);
    await vi.waitFor(async () => expect(await host.stored(undefined, "summary")).toHaveLength(1), 100_000);
  });
});

describe("enrichment", () => {
  it.each([
    ["directly", readTax],
    [
      "through Tool Search",
      { ...readTax, toolName: "tool_call", args: { id: "openclaw:core:read", args: readTax.args } },
    ],
  ])("adds one note to a tool called %s, and leaves its output as it was", async (_name, event) => {
    const host = startHost();
    await host.command(ANA, `/remember ${NOTE}`);
    const { result } = (await host.say(ANA, "Open the file.", reading(event))).outcome;
    expect(result).toEqual({
      content: [source.content[0], { type: "text", text: expect.stringContaining(NOTE) }],
      details: source.details,
    });
    expect(source.content).toHaveLength(1);
    expect((await host.say(ANA, "Once more.", reading(event))).outcome).toBeUndefined();
  });

  it.each([
    ["failed", { ...readTax, isError: true }],
    ["is at the host's size limit", { ...readTax, result: { content: [{ type: "text", text: "x ".repeat(49_995) }] } }],
    ["is malformed", { ...readTax, result: null }],
  ])("leaves alone a result that %s", async (_name, event) => {
    const host = startHost();
    await host.command(ANA, `/remember ${NOTE}`);
    expect((await host.say(ANA, "Open the file.", reading(event))).outcome).toBeUndefined();
  });
});

describe("switches", () => {
  async function whatRuns(config) {
    // What the profile holds is not recalled.
    const bootstrap = { maxItems: 1, timeoutMs: 60_000 };
    const host = startHost({ ...config, defaults: { ...config.defaults, bootstrap } });
    await host.tool(ANA, "memory_save", { text: NOTE });
    await host.tool(ANA, "memory_save", { text: "Answer in British English.", tags: ["important"] });
    await host.tool(ANA, "memory_save", { text: "The kiln fires on Mondays.", type: "learning" });
    await host.say(ANA, LAUNCH);
    const { system, recalled, outcome } = await host.say(ANA, "When does the kiln fire?", reading(readTax));
    await host.reset(ANA);
    const [capture, digest] = [await host.stored(undefined, "message"), await host.stored(undefined, "summary")];
    const ran = { capture: capture[0], digest: digest[0], bootstrap: system, recall: recalled, enrich: outcome };
    return Object.keys(ran).filter((name) => ran[name]);
  }

  it.each([
    [{}, "capture digest bootstrap recall enrich"],
    [{ mode: "capture" }, "capture digest"],
    [{ mode: "tools" }, ""],
    [{ mode: "tools", hooks: { enrich: true } }, "enrich"],
    [{ hooks: { capture: false } }, "bootstrap recall enrich"],
    [{ hooks: { digest: false }, defaults: { digest: { idleMs: 0 } } }, "capture bootstrap recall enrich"],
    [{ hooks: { bootstrap: false } }, "capture digest recall enrich"],
    [{ hooks: { recall: false } }, "capture digest bootstrap enrich"],
    [{ hooks: { enrich: false } }, "capture digest bootstrap recall"],
  ])("%j runs: %s", async (config, expected) => {
    expect((await whatRuns(config)).join(" ")).toBe(expected);
  });
});

it("fails open on a broken store, and logs each fault once", async () => {
  const state = scratchFolder();
  mkdirSync(join(state, "recallkit"));
  writeFileSync(join(state, "recallkit/memory.db"), "Not a database. ".repeat(100));
  const host = startHost({}, { state });
  for (const prompt of [FACT, QUESTION]) {
    expect(await host.say(ANA, prompt, reading(readTax))).toMatchObject({ added: "", outcome: undefined });
  }
  await host.reset(ANA);
  expect(host.log[0]).toContain("memory.db");
  expect(new Set(host.log).size).toBe(host.log.length);
  // The path is for the owner's eyes.
  expect(await host.command(ANA, "/remember Tea is at four.")).toBe("That failed. The gateway's log has the details.");
  expect((await host.tool(ANA, "memory_save", { text: "Tea is at four." })).error).not.toContain(state);
  expect(await host.command(OWNER, "/memory")).toMatch(/failing.*memory\.db/);
});

describe("the tool policy", () => {
  async function knowing(config?) {
    const host = startHost(config);
    await host.say(ANA, FACT);
    await host.command(ANA, `/remember ${NOTE}`);
    await host.reset(ANA);
    return host;
  }

  it("keeps all memory from a turn that is denied memory_search, says so, and still captures", async () => {
    const host = await knowing();
    for (const buildsPrompt of [false, true]) {
      const { added, outcome } = await host.say(ANA, QUESTION, {
        denied: ["memory_search"],
        buildsPrompt,
        ...reading(readTax),
      });
      expect({ added, outcome }).toEqual({ added: "", outcome: undefined });
    }
    expect(await host.command(ANA, "/memory")).toContain("denies memory_search");
    expect(await host.stored(undefined, "message")).toContain(QUESTION);
    const { system, outcome } = await host.say(ANA, QUESTION, { denied: ["memory_save"] });
    expect({ system, outcome }).toEqual({ system: expect.stringContaining("walnuts"), outcome: undefined });
    expect(await host.command(ANA, "/memory")).not.toContain("denies");
  });

  it("gives the profile with the message where a runtime tells its tools late", async () => {
    const host = await knowing();
    expect(await host.say(ANA, "Plan dinner.", { buildsPrompt: false })).toMatchObject({
      system: "",
      before: expect.stringContaining("walnuts"),
    });
  });

  it("does not apply when the plugin itself offers no search", async () => {
    const host = await knowing({ tools: { only: ["memory_save"] }, hooks: { bootstrap: false } });
    expect((await host.say(ANA, QUESTION)).recalled).toContain("walnuts");
  });

  it("enriches under Codex too, and status says what is out of reach there", async () => {
    const host = startHost();
    const manifest = JSON.parse(
      readFileSync(new URL("../../examples/openclaw/openclaw.plugin.json", import.meta.url), "utf8"),
    );
    expect(host.hooks.runtimes).toContain("codex");
    expect(manifest.contracts.agentToolResultMiddleware).toEqual(host.hooks.runtimes);
    expect(await host.command(ANA, "/memory")).toContain("native tools of Codex");
  });
});
