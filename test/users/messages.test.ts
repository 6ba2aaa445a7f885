import { writeFileSync } from "node:fs";
import { messageText, stripWrappers } from "recallkit/extractors";
import { importPath } from "recallkit/importers";
import { describe, expect, test } from "vitest";
import { served } from "../http/support.js";
import { listed, setUp, tempFile, user } from "../support/memory.js";

const [ASKED, ANSWER, HIDDEN] = ["Where is my parcel?", "It left the depot.", "not for the record"];
const text = (words, type = "text") => ({ type, text: words });
const constructed = (name, kwargs) => ({
  lc: 1,
  type: "constructor",
  id: ["langchain_core", "messages", name],
  kwargs,
});

const SHAPES = {
  "AI SDK UI messages": [
    { id: "s", role: "system", parts: [text(HIDDEN)] },
    { id: "a", role: "user", parts: [text(ASKED), { type: "file", url: "data:image/png;base64,AAAA" }] },
    {
      id: "b",
      role: "assistant",
      parts: [{ type: "step-start" }, text(HIDDEN, "reasoning"), { type: "tool-track", output: HIDDEN }, text(ANSWER)],
    },
  ],
  "Responses items": [
    { type: "message", role: "developer", content: HIDDEN },
    { type: "message", role: "user", content: [text(ASKED, "input_text")] },
    { type: "reasoning", id: "r1", summary: [], content: [text(HIDDEN, "reasoning_text")] },
    { type: "function_call", call_id: "c1", name: "track", arguments: "{}" },
    { type: "function_call_output", call_id: "c1", output: HIDDEN },
    { type: "function_call_result", callId: "c1", output: text(HIDDEN) },
    { type: "web_search_call", id: "w1", status: "completed" },
    { type: "item_reference", id: "x" },
    { type: "message", role: "assistant", content: [text(ANSWER, "output_text")] },
  ],
  "Gemini contents": [
    { role: "user", parts: [{ text: ASKED }, { inlineData: { data: "AAAA" } }] },
    { role: "model", parts: [{ functionCall: { name: "track", args: {} } }] },
    { role: "user", parts: [{ functionResponse: { name: "track", response: { text: HIDDEN } } }] },
    { role: "model", parts: [{ text: HIDDEN, thought: true }, { text: ANSWER }] },
  ],
  "LangChain messages": [
    { type: "human", content: [text(ASKED), text(HIDDEN, "text-plain")] },
    { type: "tool", content: HIDDEN, tool_call_id: "c1" },
    { type: "ai", content: ANSWER, tool_calls: [] },
  ],
  "serialized LangChain messages": [
    constructed("SystemMessage", { content: HIDDEN }),
    constructed("HumanMessage", { content: ASKED }),
    constructed("AIMessageChunk", { content: ANSWER }),
  ],
  "stored LangChain messages": [
    { type: "human", data: { content: ASKED } },
    { type: "ai", data: { content: ANSWER } },
  ],
  "Mastra messages": [
    { id: "s", role: "signal", content: { format: 2, parts: [text(HIDDEN)] } },
    { id: "a", role: "user", createdAt: new Date("2025-03-01"), content: { format: 2, parts: [text(ASKED)] } },
    { id: "b", role: "assistant", content: { format: 2, parts: [{ type: "tool-invocation" }, text(ANSWER)] } },
  ],
};

async function turnsIn(scope) {
  const [{ id }] = (await scope.threads.list()).items;
  return (await scope.threads.fetch(id)).messages.map(({ role, text }) => [role, text]);
}

describe.each(Object.entries(SHAPES))("%s", (_, messages) => {
  const turns = [
    ["user", ASKED],
    ["assistant", ANSWER],
  ];

  test("are observed as they are, here and over HTTP", async () => {
    for (const scope of [setUp().ana, (await served()).client("ana")]) {
      await scope.observe({ threadId: "t", messages });
      expect(await turnsIn(scope)).toEqual(turns);
    }
  });

  test("are imported the same way", async () => {
    const { ana } = setUp();
    const path = tempFile("chat.json");
    writeFileSync(path, JSON.stringify(messages));
    expect((await importPath(ana, path)).problems).toEqual([]);
    expect(await turnsIn(ana)).toEqual(turns);
  });
});

test("a name is the speaker, and does not make a stored message new", async () => {
  const { ana } = setUp();
  await ana.observe({ threadId: "t", messages: [user("Hello.")] });
  const messages = [user("Hello.", { name: "Bo" }), user("I'm vegan.", { name: "Bo" })];
  expect(await ana.observe({ threadId: "t", messages })).toMatchObject({ stored: 1, memories: [{ speaker: "Bo" }] });
});

test.each([{ at: 1_700_000_000 }, { at: 1_700_000_000_000 }, { created_at: 1_700_000_000 }, { timestamp: 1.7e12 }])(
  "%o is an epoch time",
  async (time) => {
    const { ana } = setUp();
    await ana.observe({ threadId: "t", messages: [user("Hello.", time)] });
    expect((await ana.list()).items).toMatchObject([{ at: "2023-11-14T22:13:20.000Z" }]);
  },
);

test("an unreadable `at` is an error, and a host's own unreadable fields are not", async () => {
  const { ana } = setUp();
  const observing = (fields) => ana.observe({ threadId: "t", messages: [user("Hello.", fields)] });
  await expect(observing({ at: 7 })).rejects.toThrow(
    /messages\[0\].at: must be a Date, an ISO 8601 string, or an epoch/,
  );
  expect(await observing({ timestamp: "noon", name: 7 })).toMatchObject({ stored: 1 });
});

test("tool calls among Responses items can be kept, over HTTP too", async () => {
  const messages = [
    { type: "function_call", call_id: "c1", name: "shell", arguments: '{"command":"make test"}' },
    { type: "function_call_output", call_id: "c1", output: "Exit code 0" },
  ];
  for (const scope of [setUp().ana, (await served()).client("ana")]) {
    await scope.observe({ threadId: "t", messages, keepActions: true, metadata: { repo: "heron" } });
    expect(await listed(scope, "action", { metadata: { repo: "heron" } })).toEqual(["shell: make test"]);
  }
});

test.each([
  [{ limt: 3 }, '"limt" (did you mean "limit"?)'],
  [{ thread_id: "t" }, '"thread_id" (did you mean "threadId"?)'],
  [{ meta: {} }, '"meta" (did you mean "metadata"?)'],
  [{ colour: "red" }, '"colour". Valid: anyTags, asOf,'],
])("the unknown option %o is named with the nearest and the valid ones", async (options, message) => {
  await expect(setUp().ana.search("tea", options)).rejects.toThrow(message);
});

test("a host can read a message's words, and take a block out of what it sent", async () => {
  const { ana } = setUp();
  await ana.remember("The kiln fires on Mondays.", { pinned: true });
  const sent = { role: "user", parts: [text(ASKED), text((await ana.bootstrap()).text), text(HIDDEN, "reasoning")] };
  expect(messageText(sent)).toContain("Mondays");
  expect(stripWrappers(messageText(sent))).toBe(ASKED);
  expect(() => messageText(null)).toThrow(/^message: /);
});

test("enrich can be told to serve every tool", async () => {
  const { ana } = setUp();
  await ana.remember("Order HX-4471 was refunded in March.");
  const input = { tool: "lookup_order", args: { order: "HX-4471" }, text: "status: shipped\n".repeat(10) };
  expect((await ana.enrich(input)).receipt.reason).toBe("tool-not-listed");
  expect((await ana.enrich({ ...input, tools: ["*"] })).text).toContain("refunded in March");
});
