import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AS_TERMINAL, builtCommand } from "./support.js";

const newUser = builtCommand();

async function withHistory() {
  const user = newUser();
  const ids = await user.library(async (scope) => {
    const ghent = await scope.remember("I live in Ghent.", { at: "2024-01-10T10:00Z" });
    const porto = await scope.remember("I live in Porto now.", { at: "2024-04-10T23:30Z" });
    const kiln = await scope.remember("The kiln fires on Mondays.", { at: "2024-04-12T10:00Z", tags: ["studio"] });
    return { ghent: ghent.memory.id, porto: porto.memory.id, kiln: kiln.memory.id };
  });
  return { ...user, ids };
}

describe("usage", () => {
  test("--help lists the commands", async () => {
    const { status, stdout } = await newUser().run(["--help"]);
    expect(status).toBe(0);
    const names =
      "remember search recall list get history threads timeline forget import export status reindex config serve mcp";
    for (const name of names.split(" ")) expect(stdout).toMatch(new RegExp(`^  ${name} `, "m"));
  });

  test.each([
    [[], /Usage: recallkit/],
    [["serch", "kiln"], /Did you mean search/],
    [["list", "--limit", "ten"], /whole number/],
    [["list", "--scope", ""], /must not be blank/],
    [["remember", "- buy clay"], /put -- before it/],
    [["forget"], /exactly one of/],
    [["remember", "Fired", "--event-at", "soon"], /^error: --event-at: must be a date/],
    [["list", "--db", "."], /is a folder/],
  ])("%j exits with 2", async (args, message) => {
    expect(await newUser().run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });

  test("a read does not create a missing database, and --json has the error", async () => {
    const { run, db } = newUser();
    const { status, stdout } = await run(["search", "kiln", "--json"]);
    expect([status, existsSync(db)]).toEqual([1, false]);
    expect(JSON.parse(stdout).error).toEqual({ code: "not_found", message: expect.stringContaining(db) });
  });

  test("a file that is no database exits with 1", async () => {
    const { run, write } = newUser();
    const result = await run(["status", "--db", write("notes.txt", "Not a database. ".repeat(100))]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*notes\.txt.*\n$/) });
  });
});

test("remember stores in the database and scope that are named before or after it", async () => {
  const { run, json, db } = newUser();
  const fields = ["--tag", "a,b", "--pin", "--type", "decision"];
  const stored = await json([
    "remember",
    "Deploys",
    "go out on Thursdays",
    ...fields,
    "--db",
    "a/m.db",
    "--scope",
    "bo",
  ]);
  expect(stored.memory).toMatchObject({ scope: "bo", tags: ["a", "b"], pinned: true, type: "decision" });
  const options = { input: "Deploys go out on Thursdays\n", env: { RECALLKIT_SCOPE: "bo" } };
  const again = await run(["--db=~/a/m.db", "remember", "-"], options);
  expect(again).toEqual({
    status: 0,
    stdout: expect.stringContaining(`Already known: ${stored.memory.id}`),
    stderr: "",
  });
  expect(existsSync(db)).toBe(false);
});

test("search prints hits, and says when the scope is misspelt", async () => {
  const { run, json, ids } = await withHistory();
  expect((await run(["search", "kiln"])).stdout).toMatch(/^[01]\.\d\d {2}mem_\w+ {2}2024-04-12 10:00 .*Mondays\.\n$/);
  expect(await json(["search", "live", "--as-of", "2024-02-01"])).toMatchObject([{ id: ids.ghent }]);
  expect(await run(["search", "kiln", "--scope", "defualt"])).toEqual({
    status: 0,
    stdout: "",
    stderr: expect.stringMatching(/"defualt" is empty.*default/),
  });
});

test("recall prints the block, and --explain the receipt", async () => {
  const { run, ids, library } = await withHistory();
  const { text } = await library((scope) => scope.recall("When does the kiln fire?", { timeoutMs: 100_000 }));
  expect(text).toContain("Mondays");
  expect((await run(["recall", "When does the kiln fire?"])).stdout).toBe(`${text}\n`);
  const { stdout } = await run(["recall", "When does the kiln fire?", "--explain", "--max-tokens", "5"]);
  expect(stdout).toMatch(/^OUTCOME +SCORE/m);
  expect(stdout).toMatch(new RegExp(`^cut: budget .*${ids.kiln}.*The kiln fires`, "m"));
});

test("list pages with the cursor that it prints", async () => {
  const { run, json, ids } = await withHistory();
  const { stdout, stderr } = await run(["list", "-n", "1"]);
  expect(stdout).toContain(ids.kiln);
  const [, cursor] = /--cursor='(.*)'/.exec(stderr);
  expect((await json(["list", `--cursor=${cursor}`])).items).toMatchObject([{ id: ids.porto }]);
});

test("get and history show an entry and its versions", async () => {
  const { run, ids } = await withHistory();
  expect((await run(["get", ids.kiln])).stdout).toMatch(/^tags +studio$.*\n\nThe kiln fires on Mondays\.\n$/ms);
  expect((await run(["history", ids.porto])).stdout).toMatch(/superseded.*Ghent\.\n.*Porto now\.\n$/);
  expect(await run(["history", ids.porto, "--scope", "bo"])).toMatchObject({ status: 1, stdout: "" });
});

test("threads lists the conversations and shows one, and search shows the part that matches", async () => {
  const { run, library } = newUser();
  const text = `${"Nothing much happened in the studio. ".repeat(30)}The kiln cracked.`;
  await library((scope) => scope.observe({ threadId: "t1", messages: [{ role: "user", text }], extract: false }));
  expect((await run(["threads"])).stdout).toMatch(/ {2}1 message {2}t1\n$/);
  expect((await run(["threads", "t1"])).stdout).toContain(`\n    ${text}\n`);
  const { stdout } = await run(["search", "kiln"], { node: AS_TERMINAL });
  expect(stdout).toMatch(/kiln\s+cracked/);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
});

test("timeline groups by the local day", async () => {
  const { run } = await withHistory();
  const { stdout } = await run(["timeline", "--from", "2024-04-01", "--time-zone", "Asia/Tokyo"]);
  expect(stdout).toMatch(/^2024-04-12\n.*19:00.*Mondays\.\n\n2024-04-11\n.*08:30.*Porto now\.\n$/);
});

describe("forget", () => {
  test("an id needs no confirmation, and is not found a second time", async () => {
    const { run, ids, texts } = await withHistory();
    expect(await run(["forget", ids.kiln])).toMatchObject({ status: 0, stdout: "Forgot 1 memory.\n" });
    expect(await texts("memory")).toEqual(["I live in Porto now."]);
    expect((await run(["forget", ids.kiln])).status).toBe(1);
  });

  test("a query shows its matches and forgets nothing without --yes", async () => {
    const { run, json, texts } = await withHistory();
    const refused = await run(["forget", "--query", "kiln"]);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/Mondays.*--yes/s) });
    expect(await json(["forget", "--query", "kiln", "--yes"])).toMatchObject({ forgotten: 1 });
    expect(await texts("memory")).toEqual(["I live in Porto now."]);
  });

  test("a query that is repeated with --yes takes no partial match", async () => {
    const { run, texts, library } = newUser();
    await library(async (scope) => {
      for (const thing of ["walnuts", "wasps"]) await scope.remember(`I'm allergic to ${thing}.`);
    });
    const args = ["forget", "--query", "allergic to walnuts", "--yes"];
    expect([(await run(args)).status, (await run(args)).status]).toEqual([0, 1]);
    expect(await texts("memory")).toEqual(["I'm allergic to wasps."]);
  });

  test("a terminal is asked, and --all leaves other scopes alone", async () => {
    const { run, texts, library } = await withHistory();
    await library((scope) => scope.remember("Bo has the spare key."), "bo");
    expect((await run(["forget", "--all"], { node: AS_TERMINAL, input: "\n" })).status).toBe(1);
    expect(await texts("memory")).toHaveLength(2);
    expect((await run(["forget", "--all"], { node: AS_TERMINAL, input: "y\n" })).status).toBe(0);
    expect([await texts("memory"), await texts("memory", "bo")]).toEqual([[], ["Bo has the spare key."]]);
  });
});

test("status and reindex cover the whole database", async () => {
  const { run, json } = await withHistory();
  expect((await run(["status"])).stdout).toMatch(/^scopes +default\nmemories +3$/m);
  expect(await json(["reindex"])).toEqual({ entries: 3, pending: 0 });
  expect(await json(["reindex", "--extract"])).toEqual({ entries: 3, added: 0, removed: 0, pending: 0 });
});

test("stored text cannot send control sequences to the terminal", async () => {
  const { run, library } = newUser();
  const codes = "\x1b[2J\x1b]0;title\x07\x9b31m\x08\u202e";
  const text = `The kiln ${codes} fires\ron Mondays.`;
  const options = { title: codes, tags: [codes], speaker: codes };
  const { memory } = await library((scope) => scope.remember(text, options));
  await library((scope) => scope.remember("Elsewhere."), codes);
  const commands = [["list"], ["get", memory.id], ["recall", "kiln fires", "--explain"], ["status"]];
  commands.push(["export", "--format", "markdown"], ["get", memory.id, "--json"]);
  const results = await Promise.all(commands.map((args) => run(args)));
  for (const { stdout, stderr } of results) {
    expect(stdout).toContain("[2J");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect(JSON.parse(results.at(-1).stdout).text).toBe(memory.text);
});
