import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { importPath } from "recallkit/importers";
import { expect, test } from "vitest";
import { chatgptExport, chatMessages, claudeCodeLog, openclawLog, zip } from "./samples.js";
import { jsonl, setup } from "./support.js";

const message = (text, extra = {}) => JSON.stringify({ role: "user", text, ...extra });
const linesOf = ({ problems }) => problems.map(({ line }) => line);

test("reports each bad line by its number, and imports the rest", async () => {
  const { load, said } = setup();
  const lines = [
    '{"role":"user","text":"Cut in the mid',
    "",
    message("One."),
    "not JSON",
    message("Who?", { role: "narrator" }),
    '{"role":"user"}',
    "42",
    message("Where?", { timeZone: "Mars/Olympus" }),
    message("Two."),
    '{"role":"user","te',
  ];
  const report = await load("chat.jsonl", lines.join("\r\n"));
  expect(await said()).toEqual(["user: One.", "user: Two."]);
  expect(report.problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    "1 The line is not valid JSON",
    "4 The line is not valid JSON",
    expect.stringMatching(/^5 The role "narrator" is unknown/),
    '6 The message has no "text" or "content"',
    "7 The record is not a message or a conversation",
    expect.stringMatching(/^8 The message's timeZone: must be an IANA time zone/),
    "10 The last line is cut off, or is not valid JSON",
  ]);
});

test.each(Object.entries({ chat: chatMessages(), "Claude Code": claudeCodeLog(), OpenClaw: openclawLog() }))(
  "a %s line that is cut anywhere costs that line alone",
  async (_, records) => {
    const { memory, write } = setup();
    const lines = records.map((record) => JSON.stringify(record));
    for (const [index, line] of lines.entries()) {
      for (let length = 1; length < line.length; length += 5) {
        const path = write("log.jsonl", lines.with(index, line.slice(0, length)).join("\n"));
        const report = await importPath(memory.scope(`${index} ${length}`), path, { extract: false });
        expect(linesOf(report), line.slice(0, length)).toEqual([index + 1]);
        expect(report.messages).toBe(index < lines.length - 3 ? 3 : 2);
      }
    }
  },
);

test("a bad item of a JSON list costs that item alone", async () => {
  const { load, said } = setup();
  const items = [message("One."), '{"role": user}', '{"role":"user","text":"Cut', message("Two.")];
  expect(linesOf(await load("chat.json", `[\n  ${items.join(",\n  ")}\n]`))).toEqual([3, 4]);
  expect(await said()).toEqual(["user: One.", "user: Two."]);
});

test("reads Python's NaN and a trailing comma, and leaves the same inside a text alone", async () => {
  const { load, said } = setup();
  const report = await load(
    "chat.jsonl",
    '{"role":"user","text":"It gave \\"NaN\\", [1,]","at":NaN,"cost":-Infinity,}',
  );
  expect(report.problems).toEqual([]);
  expect(await said()).toEqual(['user: It gave "NaN", [1,]']);
});

test("an export that is cut off gives its whole conversations, and says so", async () => {
  const { load } = setup();
  const [conversation] = chatgptExport();
  const text = JSON.stringify([conversation, { ...conversation, id: "second" }]);
  const report = await load("conversations.json", text.slice(0, -200));
  expect(report).toMatchObject({ messages: 3, problems: [{ message: expect.stringContaining("cut off") }] });
  expect(await load("conversations.json", text)).toMatchObject({ messages: 3, unchanged: 3, problems: [] });
});

test("a problem does not quote the line, which may hold a secret", async () => {
  const { load } = setup();
  const report = await load("chat.jsonl", `${message("One.")}\n{"text": fake7Qx2Lm9Rt4Vb8Nc1}\n`);
  expect(linesOf(report)).toEqual([2]);
  expect(JSON.stringify(report)).not.toContain("fake7");
});

test.each([
  ["empty.jsonl", "", /empty/],
  ["blank.md", "\ufeff \n\n", /empty/],
  ["list.json", "[]", /no messages/],
  ["package.json", '{"name":"kiln","version":"1.0.0"}', /not a chat.*"name", "version"/],
  ["prices.json", '[{"name":"tea","value":"3"}]', /not a chat/],
  ["table.csv", "role,text\nuser,Hello\n", /cannot be told.*--format/],
  ["export.zip", zip({ "photos.json": "[]" }), /ZIP archive without a conversations.json. Unzip/],
  ["memory.db", "SQLite format 3\0", /SQLite/],
  ["photo.md", Buffer.from(Array.from({ length: 500 }, (_, n) => (n * 7) % 256)), /not a text file/],
  ["wide.jsonl", Buffer.from("fffe00007b000000", "hex"), /UTF-32/],
  ["cut.jsonl.gz", gzipSync(jsonl(chatMessages())).subarray(0, 60), /gzip file is damaged/],
  ["headless.jsonl", '{"record":"end","value":{"records":0}}\n', /without its first line/],
  ["later.jsonl", '{"format":"recallkit","version":99}\n', /Upgrade recallkit/],
])("names what is wrong with %s", async (name, content, cause) => {
  const { load, memory } = setup();
  const report = await load(name, content);
  expect(report.problems).toEqual([{ file: expect.stringContaining(name), message: expect.stringMatching(cause) }]);
  expect(await memory.scopes()).toEqual([]);
});

test("lists a bounded number of problems, and counts the others", async () => {
  const { load } = setup();
  const { problems, messages } = await load("chat.jsonl", `${message("One.")}\n${"oops\n".repeat(1500)}`);
  expect([messages, problems.length]).toEqual([1, 1001]);
  expect(problems.at(-1).message).toBe("500 more problems are not listed");
});

test("rejects bad arguments, a missing path and a fault of the store", async () => {
  const { scope, memory, folder, write } = setup();
  const path = write("chat.jsonl", jsonl(chatMessages()));
  await expect(importPath(scope, join(folder, "none"))).rejects.toMatchObject({ code: "not_found" });
  await expect(importPath(memory, path)).rejects.toMatchObject({ code: "invalid_input" });
  await expect(importPath(scope, path, { encoding: "morse" })).rejects.toThrow(/options.encoding/);
  await expect(importPath(scope, folder, { source: "one" })).rejects.toThrow(/folder/);
  await memory.close();
  await expect(importPath(scope, path)).rejects.toMatchObject({ code: "closed" });
});
