import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { claudeEvent } from "../importers/samples.js";
import { jsonl } from "../importers/support.js";
import { builtCommand } from "./support.js";

const newUser = builtCommand();
const SESSION = claudeEvent("user", "").sessionId;
const [ASK, REPLY] = ["Round the prices in the cart", "The prices are rounded now."];

function inProject() {
  const user = newUser();
  const cwd = join(user.write("shop/.git/HEAD", ""), "../..");
  const hook = async (hook_event_name, fields = {}) => {
    const input = JSON.stringify({ hook_event_name, session_id: SESSION, cwd, ...fields });
    const { status, stdout, stderr } = await user.run(["hook", "claude-code"], { input });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  const log = jsonl([claudeEvent("user", ASK, { uuid: "1", cwd }), claudeEvent("assistant", REPLY, { uuid: "2" })]);
  return { ...user, cwd, hook, log, scope: `project:${cwd}` };
}

it("stores a turn from the events alone when there is no log, and an import does not repeat it", async () => {
  const { hook, cwd, write, json, run, log, scope } = inProject();
  const read = {
    session_id: "next",
    tool_name: "Read",
    tool_input: { file_path: `${cwd}/cart.go` },
    tool_response: "package cart",
  };
  await hook("UserPromptSubmit", { prompt: ASK });
  await hook("PostToolUse", {
    tool_name: "Write",
    tool_use_id: "1",
    tool_input: { file_path: `${cwd}/cart.go`, content: "x" },
  });
  await hook("Stop", { last_assistant_message: REPLY, cwd: "/" });
  expect(await hook("SessionStart", { session_id: "next", source: "startup" })).toContain("Files changed: cart.go");
  expect(await hook("PostToolUse", read)).toContain(ASK);
  expect(await hook("PostToolUse", read)).toBe("");
  expect(await json(["import", "--by-project", write("s.jsonl", log)])).toMatchObject({ messages: 0, unchanged: 2 });

  expect((await run(["bootstrap", "--also-read", "team", "--scope", scope])).stdout).toContain(`Goal: ${ASK}`);
  expect((await run(["enrich", "--args", '{"path":"cart.go"}', "--scope", scope])).stdout).toContain(
    "cart.go was last changed",
  );
  expect((await run(["digest", SESSION, "--scope", scope])).stdout).toContain("cart");
  expect((await run(["search", "prices", "--also-read", scope])).stdout).toContain(REPLY);
  expect(await run(["digest", "nope"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no thread "nope"'),
  });
});

it("gives the same blocks with a settings file as without, and from cached code as from fresh", async () => {
  const { hook, write, run, log } = inProject();
  await run(["import", "--by-project", write("s.jsonl", log)]);
  await run(["remember", "Prices in the cart are in Swiss francs, “CHF”"]);
  let sessions = 0;
  const blocks = async () => [
    await hook("SessionStart", { session_id: `s${sessions++}`, source: "startup" }),
    await hook("UserPromptSubmit", { session_id: `s${sessions++}`, prompt: "are the prices in the cart rounded?" }),
  ];
  const first = await blocks();
  expect(first).toEqual([expect.stringContaining("“CHF”"), expect.stringContaining(REPLY)]);
  expect(await blocks()).toEqual(first);
  write(".recallkit/config.json", '{"redact":true}');
  expect(await blocks()).toEqual(first);
});

it("keeps its cache of compiled code from one prompt to the next", async () => {
  const { hook, run, db } = inProject();
  await run(["remember", "Deploys go out on Thursdays"]);
  const cache = join(db, "../cache", `hook-${process.version}-${process.arch}`);
  await hook("UserPromptSubmit", { prompt: "rename the cart" });
  const { ino } = statSync(cache);
  await hook("UserPromptSubmit", { prompt: "rename the cart" });
  expect(statSync(cache).ino).toBe(ino);
});

it("stays within the hosts' limit whatever the settings allow", async () => {
  const { hook, write, library } = inProject();
  write(".recallkit/config.json", JSON.stringify({ bootstrap: { maxTokens: 50_000 } }));
  await library(async (scope) => {
    for (let n = 0; n < 40; n++) await scope.remember(`Regel ${n}: ${`größe${n} 価格 `.repeat(30)}`, { pinned: true });
  });
  const bytes = Buffer.byteLength(await hook("SessionStart", { source: "startup" }));
  expect(bytes).toBeGreaterThan(5000);
  expect(bytes).toBeLessThan(10_000);
});

it("exits with 0 on any fault, and status lists it", async () => {
  const { run, json } = inProject();
  await run(["remember", "Deploys go out on Thursdays"]);
  for (const [args, input] of [
    [["hook", "codex"], "{"],
    [["hook", "codex", "--what"], "[]"],
    [["--scope", "a", "hook", "vim"], "{}"],
  ]) {
    expect(await run(args, { input })).toMatchObject({ status: 0, stdout: "" });
  }
  expect((await json(["status"])).hookFaults.map(({ message }) => message)).toEqual([
    expect.stringContaining("not JSON"),
    expect.stringContaining("event"),
    expect.stringContaining("Name the host"),
  ]);
});

it("installs beside the user's own hooks, offers the history, and uninstalls to the byte", async () => {
  const { run, write, log, texts, scope, folder } = inProject();
  const before = `${JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] }, model: "x" }, null, "\t")}\n`;
  const settings = write(".claude/settings.json", before);
  write(".claude/projects/shop/s.jsonl", log);
  expect((await run(["install", "claude-code"])).stdout).toMatch(
    /settings.json: added hooks.*1 session log, run this again with --import/s,
  );
  expect((await run(["install", "claude-code", "--import"])).stdout).toMatch(/installed already.*Imported 2 messages/s);
  expect(await texts("message", scope)).toHaveLength(2);
  expect(JSON.parse(readFileSync(settings, "utf8")).hooks.Stop).toHaveLength(2);
  await run(["uninstall", "claude-code"]);
  expect(readFileSync(settings, "utf8")).toBe(before);
  expect(existsSync(join(folder, ".claude.json"))).toBe(false);
});

it("keeps the comments and servers in Codex's settings, and changes nothing if it cannot read them", async () => {
  const { run, write, folder } = inProject();
  const config = write(".codex/config.toml", "model = ");
  expect(await run(["install", "codex"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not valid TOML"),
  });
  expect(existsSync(join(folder, ".codex/hooks.json"))).toBe(false);
  const before = '# Mine\n[mcp_servers.docs]\ncommand = "docs"\n';
  write(".codex/config.toml", before);
  for (const flags of [[], ["--db", "my notes.db"]]) await run(["install", "codex", ...flags]);
  expect(readFileSync(config, "utf8")).toContain(`"--db", "${folder}/my notes.db"`);
  await run(["uninstall", "codex"]);
  expect(readFileSync(config, "utf8")).toBe(before);
});
