// One gateway serves every test, because it takes long to start. The tests run in order and build on each other.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { installPlugin } from "./install.mjs";
import { ANA, BO, openScene } from "./scene.mjs";
import { until } from "./servers.mjs";

const GROUP = -1007;
const SOURCE = "export const rate = 0.21;\n".repeat(40);
const LAUNCH = "We decided to launch the Heron beta on Thursday, after the billing migration is done.";
const readTax = { tool: "read", args: { path: "tax.ts" } };
const search = (query) => ({ tool: "memory_search", args: { query } });
const permission = (id) => ["config", "set", `plugins.entries.${id}.hooks.allowConversationAccess`, "true"];

const scene = await openScene();
const { host, model, turn, command, stored, untilStored } = scene;
const reconfigure = (settings) => host.reloading(() => host.configurePlugin(settings));

before(async () => {
  writeFileSync(join(host.workspace, "tax.ts"), SOURCE);
  await installPlugin(host, join(scene.clone, "examples/openclaw"));
  host.configurePlugin({});
  await host.start();
});
after(() => scene.close());

let failed = false;

/** After a failure the later tests would only wait for what never comes, so they are skipped. */
function it(name, body) {
  test(name, async (context) => {
    if (failed) return context.skip();
    const from = host.log.length;
    await body(context).catch((error) => {
      failed = true;
      console.error(host.log.slice(from));
      throw error;
    });
  });
}

it("takes the memory slot, and says that the permission is missing until it is given", async () => {
  assert.equal(host.config().plugins.slots.memory, "recallkit");
  await until("the warning", () => host.log.includes("AUTOMATIC MEMORY IS OFF"));
  assert.ok((await command(ANA, "/memory")).includes(permission("recallkit").join(" ")));
  await host.reloading(() => host.run(...permission("recallkit")));
  assert.doesNotMatch(await command(ANA, "/memory"), /IS OFF/);
});

it("brings a fact told before /new back after it", async () => {
  await turn(ANA, "I'm allergic to walnuts.");
  await turn(ANA, "Was the zeppelin hangar in Cardington?");
  await untilStored("message", /Cardington/);
  await command(ANA, "/new");
  await untilStored("summary", /walnuts/);
  const { system, asked } = await turn(ANA, "Where was the zeppelin hangar?");
  assert.match(system, /already added to the conversation.*<recallkit-memory>.*allergic to walnuts/s);
  assert.match(asked, /zeppelin hangar\?.*<recallkit-memory>.*Cardington/s);
  assert.match(await command(ANA, "/memory why"), /used: .*Cardington/);
});

it("adds no memory while the tool policy denies memory_search", async () => {
  const deny = (names) => host.reloading(() => host.writeConfig({ ...host.config(), tools: { deny: names } }));
  await deny(["memory_search"]);
  assert.doesNotMatch((await turn(ANA, "Which nuts must I avoid?")).system, /walnuts/);
  assert.doesNotMatch((await turn(ANA, "And who built that zeppelin hangar?")).all, /<recallkit-memory>/);
  assert.match(await command(ANA, "/memory"), /denies memory_search/);
  await deny([]);
});

it("shows a second sender and a group nothing of the first", async () => {
  const steps = [search("allergic walnuts zeppelin"), "No idea."];
  for (const [person, group] of [[BO], [ANA, GROUP]]) {
    const { all, results } = await turn(person, "Any allergies, and which town had that hangar?", { steps, group });
    assert.deepEqual(JSON.parse(results[0]), { results: [], relatedThreads: [] });
    assert.doesNotMatch(all, /walnuts|Cardington/);
  }
  assert.equal(await command(BO, "/recall walnuts"), "Nothing found.");
  await turn(BO, "I live in Ghent.", { group: GROUP });
  await untilStored("memory", /main:group:telegram:-1007: I live in Ghent/);
  assert.match(await command(ANA, "/recall Ghent", GROUP), /Bo: I live in Ghent/);
});

it("enriches a file read in the same turn, and runs its own tools, the deferred ones too", async () => {
  assert.match(await command(ANA, "/remember tax.ts rounds half to even."), /^Saved/);
  const save = { tool: "memory_save", args: { text: "The kiln fires on Mondays." } };
  const timeline = { tool: "tool_call", args: { id: "memory_timeline", args: {} } };
  const { results } = await turn(ANA, "Open the file.", { steps: [readTax, save, search("kiln"), timeline, "Done."] });
  assert.ok(results[0].startsWith(SOURCE));
  assert.match(results[0].slice(SOURCE.length), /^\s*<recallkit-memory>.*half to even.*<\/recallkit-memory>$/s);
  assert.equal(JSON.parse(results[2]).results[0].id, JSON.parse(results[1]).id);
  assert.match(results[3], /kiln fires on Mondays/);
  await untilStored("message", /Done\./);
  assert.doesNotMatch(await stored("message"), /recallkit-memory|export const|openclaw:ctx|Runtime:/);
});

it("forgets, and goes off and on, by command", async () => {
  assert.equal(await command(ANA, "/forget kiln fires on Mondays"), "Forgotten.");
  assert.doesNotMatch(await stored("memory"), /kiln/);
  await command(ANA, "/memory off");
  assert.doesNotMatch((await turn(ANA, "I collect theremins.")).system, /walnuts/);
  await command(ANA, "/memory on");
  assert.match((await turn(ANA, LAUNCH)).system, /walnuts/);
  await untilStored("message", /Heron/);
  assert.doesNotMatch(await stored("message"), /theremins/);
});

it("restores context after a compaction", async () => {
  await turn(ANA, "Anything else?");
  assert.match(await command(ANA, "/compact"), /Compacted/);
  await untilStored("summary", /Heron/);
  assert.match((await turn(ANA, "Where were we?")).system, /Earlier in this thread.*Heron beta/s);
});

it("neither captures nor recalls for a heartbeat, a cron job or a subagent", async () => {
  await command(ANA, "/new");
  await host.run("agent", "--agent", "main", "--message", "I prefer aisle seats.");
  await untilStored("memory", /main:owner: I prefer aisle seats/);
  const job = ["--at", "1s", "--name", "job", "--session", "isolated", "--no-deliver", "--message"];
  const spawning = (task) => [{ tool: "tool_call", args: { id: "sessions_spawn", args: { task } } }, "Started."];
  for (const [town, start] of Object.entries({
    Turku: (text) => host.run("system", "event", "--mode", "now", "--text", text),
    Porto: (text) => host.run("cron", "add", ...job, text),
    Split: (text) => turn(ANA, "Delegate it.", { steps: spawning(text) }),
  })) {
    const text = `I live in ${town}. Which seats do I prefer?`;
    // A heartbeat's text reaches the model apart from its prompt.
    const exchange = model.expect(town === "Turku" ? "Follow the heartbeat" : text, [
      search("seats"),
      "Nothing to report.",
    ]);
    await start(text);
    const { all, results } = await exchange();
    assert.doesNotMatch(all, /<recallkit-memory>/, town);
    assert.doesNotMatch(results.join(), /aisle/, town);
  }
  // In the group, because a direct message could join the run in which the subagent reports.
  await turn(ANA, "That is all for today.", { group: GROUP });
  await untilStored("message", /all for today/);
  assert.doesNotMatch(await stored("message"), /Turku|Porto|Split|Nothing to report/);
});

it("searches and reports from the command line", async () => {
  assert.match(await host.run("recallkit", "search", "aisle", "seats"), /I prefer aisle seats/);
  const { scopes, problems } = JSON.parse(await host.run("recallkit", "status", "--json"));
  assert.deepEqual(problems, []);
  assert.ok(scopes.includes("main:user:telegram:111"));
});

it("brings the fact back after a restart", async () => {
  await host.stop();
  host.configurePlugin({ distill: true });
  await host.start();
  await command(ANA, "/new");
  assert.match((await turn(ANA, "What am I allergic to?")).system, /allergic to walnuts/);
});

it("lets the host's model write the summary, once that is opted into", async () => {
  await turn(ANA, "The ferry to Gotland leaves from Nynashamn at nine, and the cabins are on deck six.");
  await untilStored("message", /Gotland/);
  const summary = "Ana takes the morning boat to Gotland and has a cabin on the sixth deck.";
  model.expect("Gotland", [JSON.stringify({ summary, memories: [] })]);
  await command(ANA, "/new");
  await untilStored("summary", /the morning boat/);
});

it("uses a server in place of the file, with apiUrl and apiKey", async (context) => {
  const apiKey = "a-key-for-this-test-0123456789";
  const args = [join(scene.clone, "dist/cli.js"), "serve", "--json", "--port", "0", "--db", "server.db"];
  const env = { HOME: scene.root, RECALLKIT_API_KEY: apiKey };
  const server = spawn(process.execPath, args, { cwd: host.state, env, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  await reconfigure({ apiUrl: url, apiKey });
  await turn(BO, "I'm allergic to kiwi.");
  await untilStored("memory", /telegram:222: I'm allergic to kiwi/, "server.db");
  await command(BO, "/new");
  assert.match((await turn(BO, "What am I allergic to?")).system, /allergic to kiwi/);
  assert.doesNotMatch(await stored("message"), /kiwi/);
  assert.ok(!host.log.includes(apiKey));
});

it("leaves replies and tool output intact when the store is broken", async () => {
  const dbPath = join(host.state, "broken.db");
  writeFileSync(dbPath, "Not a database. ".repeat(100));
  await reconfigure({ dbPath });
  const { reply, results } = await turn(ANA, "Open it again.", { steps: [readTax, search("tax"), "Still here."] });
  assert.equal(reply, "Still here.");
  assert.equal(results[0], SOURCE);
  assert.match(results[1], /"error"/);
  await until("the fault in the log", () => /recallkit: .*broken\.db/.test(host.log));
});

it("works as the example wires it by hand", async () => {
  await host.stop();
  const config = host.config();
  config.plugins.entries.recallkit.enabled = false;
  config.plugins.slots.memory = "none";
  host.writeConfig(config);
  await installPlugin(host, join(scene.clone, "examples/openclaw/by-hand"));
  await host.run(...permission("recallkit-by-hand"));
  await host.start();
  await turn(ANA, "I'm allergic to quince. Remember that tax.ts rounds half up.");
  await untilStored("memory", /quince/, "by-hand.db");
  await command(ANA, "/new");
  await untilStored("summary", /quince/, "by-hand.db");
  const { system, results } = await turn(ANA, "Open that file.", { steps: [readTax, "Done."] });
  assert.match(system, /allergic to quince/);
  assert.match(results[0], /half up/);
});
