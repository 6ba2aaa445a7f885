// The real `claude` and `codex` programs, with recallkit installed by its own command.
import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { AGENTS, machineWith } from "./machine.mjs";

const DECISION = "We decided to store prices as integer cents.";
const TEST_SCRIPT = 'test -f prices.txt || { echo "error: the price table is missing from the ledger" >&2; exit 1; }\n';

const blocksIn = (request) => (request.match(/<recallkit-memory>\\n.*?<\/recallkit-memory>/g) ?? []).join("\n");

for (const [host, agent] of Object.entries(AGENTS)) {
  describe(host, () => {
    let machine;
    let shop;
    const json = async (args, cwd = shop) => JSON.parse(await machine.recallkit([...args, "--json"], cwd));
    const importHistory = () => json(["import", "--by-project", join(machine.home, agent.history)]);

    before(async () => {
      machine = await machineWith(agent);
      shop = join(machine.home, "shop");
      for (const project of ["shop", "blog"]) {
        machine.write(`${project}/run-tests.sh`, TEST_SCRIPT);
        for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]])
          machine.git(join(machine.home, project), ...args);
      }
    });
    after(() => machine.close());

    it("installs once", async () => {
      assert.equal((await json(["install", host])).changes.length, 2);
      assert.deepEqual((await json(["install", host])).changes, []);
    });

    it("offers the tools, and stores a session's words and work", async () => {
      const { printed, requests } = await machine.session(shop, `${DECISION} Please add the price table.`, [
        { say: "Now let's run the tests:", ...agent.shell("sh run-tests.sh") },
        agent.write(join(shop, "prices.txt"), "tea 250"),
        agent.shell("sh run-tests.sh"),
        { say: "The price table is in place and the tests pass." },
      ]);
      assert.match(printed, /price table is in place/);
      assert.match(requests.join(), /mcp__recallkit/);
      const { items } = await json(["list", "--project", "--kind", "action"]);
      assert.deepEqual(items.map(({ action }) => `${action.type} ${action.outcome}`).reverse(), [
        "command failed",
        "edit ok",
        "command ok",
      ]);
      assert.doesNotMatch(await machine.recallkit(["export", "--project"], shop), /tea 250/);
    });

    it("gives the next session the decision, the command and the handover, in another worktree too", async () => {
      machine.git(shop, "worktree", "add", "../shop-next");
      await machine.recallkit(["remember", "I prefer short commit messages.", "--pin"]);
      const { requests } = await machine.session(join(machine.home, "shop-next"), "What shall we do today?");
      const blocks = blocksIn(requests[0]);
      assert.match(blocks, /integer cents/);
      assert.match(blocks, /To test: `sh run-tests.sh`/);
      assert.match(blocks, /Files changed: prices.txt/);
      assert.match(blocks, /short commit messages/);
      assert.doesNotMatch(blocks, /Now let's/);
    });

    it("gives another project only what is personal", async () => {
      const { requests } = await machine.session(
        join(machine.home, "blog"),
        "How do we store prices, and where did we leave off?",
      );
      assert.match(blocksIn(requests[0]), /short commit messages/);
      assert.doesNotMatch(requests[0], /integer cents|prices\.txt|sh run-tests/);
    });

    it("tells what ended an error when a tool hits it again", async () => {
      rmSync(join(shop, "prices.txt"));
      const { requests } = await machine.session(shop, "Have a look around.", [agent.shell("sh run-tests.sh")]);
      assert.match(blocksIn(requests[1]), /has failed with this before.*after changes to prices.txt/);
    });

    it("leaves an import nothing to add", async () => {
      const { messages, actions, unchanged, problems } = await importHistory();
      assert.deepEqual({ messages, actions, problems }, { messages: 0, actions: 0, problems: [] });
      assert.ok(unchanged >= 8);
    });

    it("stores a forked session's turns once, and keeps a compaction's summary", {
      skip: host !== "claude-code",
    }, async () => {
      await machine.session(shop, "Call the new branch wombat.", [], ["-c", "--fork-session"]);
      await machine.session(
        shop,
        "/compact",
        [{ say: "<summary>The branch for the ledger work is called wombat.</summary>" }],
        ["-c"],
      );
      await machine.session(shop, "Carry on with the ledger.", [], ["-c"]);
      assert.equal((await importHistory()).messages, 0);
      const texts = async (kind) => (await json(["list", "--project", "--kind", kind])).items.map(({ text }) => text);
      assert.equal((await texts("message")).filter((text) => text === "Have a look around.").length, 1);
      assert.ok((await texts("summary")).includes("The branch for the ledger work is called wombat."));
      assert.equal((await json(["status"])).hookFaults, undefined);
    });

    it("works on with a broken store, and status says so", async () => {
      const db = join(machine.home, ".recallkit/memory.db");
      writeFileSync(`${db}.new`, "This is no database. ".repeat(500));
      renameSync(`${db}.new`, db);
      for (const suffix of ["-wal", "-shm"]) rmSync(db + suffix, { force: true });
      const { printed, requests } = await machine.session(shop, "How do we store prices?", [
        agent.shell("echo alive"),
        { say: "Still here." },
      ]);
      assert.match(printed, /Still here/);
      assert.equal(blocksIn(requests.join()), "");
      await assert.rejects(machine.recallkit(["status"]), ({ stderr }) => stderr.includes(`${host} Stop:`));
    });

    it("uninstalls, and leaves the user's settings as they were", async () => {
      assert.equal((await json(["uninstall", host])).changes.length, 2);
      for (const [path, text] of Object.entries(machine.settings))
        assert.ok(machine.read(path).startsWith(text), machine.read(path));
      assert.equal(existsSync(join(machine.home, ".codex/hooks.json")), false);
      assert.doesNotMatch(
        (await machine.session(shop, "Anything there?")).requests.join(),
        /mcp__recallkit|recallkit-memory/,
      );
    });
  });
}
