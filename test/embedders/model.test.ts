import { inspect } from "node:util";
import { createMemory, inMemoryStore } from "recallkit";
import { openAIModel } from "recallkit/models";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, refusal, service } from "./support.js";

const KEY = "a-key-of-ours";
const reply = (content, finish_reason = "stop") => ({ body: { choices: [{ finish_reason, message: { content } }] } });

async function modelAt(answer, options = {}) {
  const server = await service(answer);
  return {
    server,
    model: openAIModel({ model: "m", baseURL: server.baseURL, apiKey: KEY, maxRetries: 0, ...options }),
  };
}

describe("openAIModel", () => {
  test("sends one chat completion and gives its text, without a reasoning model's thoughts", async () => {
    const { server, model } = await modelAt(() => reply("<think>Hm {}</think>\nYes"), { parameters: { seed: 1 } });
    expect(await model.complete({ system: "Be brief.", prompt: "Well?" })).toBe("Yes");
    expect(server.requests).toMatchObject([
      { url: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } },
    ]);
    expect(server.requests[0].body).toEqual({
      model: "m",
      seed: 1,
      stream: false,
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "Well?" },
      ],
    });
  });

  const text = (words) => ({ type: "text", text: words });
  test.each([
    [[{ type: "thinking", thinking: [text("Hm {}")] }, text('{"a":"b'), text('c"}')], '{"a":"bc"}'],
    [[{ type: "reasoning", text: "Hm" }, text("<think>So</think>Yes")], "Yes"],
    ['They want {"a": 0}, I guess.\n</think>\n\n{"a":1}', '{"a":1}'],
    ['Hm</think>{"a":"</think>"}', '{"a":"</think>"}'],
    ["[THINK]Hm {}[/THINK]Yes", "Yes"],
    ['{"a":"It ends in </think>."}', '{"a":"It ends in </think>."}'],
  ])("reads the answer in %j", async (content, answer) => {
    const { model } = await modelAt(() => reply(content));
    expect(await model.complete({ system: "", prompt: "" })).toBe(answer);
  });

  test.each([
    [reply("Half an", "length"), "cut off"],
    [reply('<think>Perhaps {"summary": "x"}'), "only its thoughts"],
    [reply([{ type: "thinking", thinking: [] }]), "no text"],
    [reply(null), "no text"],
    [{ body: { choices: [] } }, "unexpected reply"],
  ])("rejects %j", async (answer, message) => {
    const { model } = await modelAt(() => answer);
    await expect(model.complete({ system: "", prompt: "" })).rejects.toMatchObject({
      code: "model_failed",
      message: expect.stringContaining(message),
    });
  });
});

describe("digest with a model", () => {
  const GERMAN = [
    { id: "1", role: "user", text: "Ich ziehe im Mai nach Bremen. Kannst du mir eine Packliste für den Umzug machen?" },
    { id: "2", role: "assistant", text: "Gern: Kartons, Klebeband, Decken und ein Werkzeugkasten." },
  ];
  const ENGLISH = [
    { id: "1", role: "user", text: "We decided to launch the Heron beta on Thursday. My password is hunter2." },
    { id: "2", role: "assistant", text: "Understood. The Heron beta launches on Thursday, and Kim writes the notes." },
  ];
  const SUMMARY = "Ana zieht im Mai nach Bremen und hat eine Packliste für den Umzug bekommen.";
  const FACT = {
    text: "Ich ziehe im Mai nach Bremen.",
    type: "plan",
    message: 1,
    quote: "Ich ziehe im Mai nach Bremen.",
  };
  const answer = (fields = {}) => JSON.stringify({ worthKeeping: true, summary: SUMMARY, memories: [FACT], ...fields });

  async function talk(messages, respond, options = {}) {
    const { server, model } = await modelAt(respond);
    const memory = createMemory({ store: inMemoryStore(), model, background: false, ...options });
    onTestFinished(() => memory.close());
    const errors = [];
    memory.on("error", (error) => errors.push(error));
    const ana = memory.scope("ana");
    await ana.observe({ threadId: "t", messages });
    return { server, memory, ana, errors };
  }

  test("stores its summary and facts in any language, tied to their messages, and asks only once", async () => {
    const { server, ana, errors } = await talk(GERMAN, () => reply(`Here:\n\`\`\`json\n${answer()}\n\`\`\``));
    expect(server.requests).toEqual([]);
    expect(await ana.digest("t")).toMatchObject({
      status: "created",
      summary: { text: SUMMARY },
      memories: [{ text: FACT.text, type: "plan", messageId: "1", threadId: "t" }],
    });
    expect(await ana.digest("t")).toMatchObject({ status: "skipped", reason: "nothing-new" });
    expect(server.requests).toHaveLength(1);
    expect(errors).toEqual([]);
  });

  test("drops a fact that no message supports", async () => {
    const invented = [
      { ...FACT, message: 9 },
      { text: "Ana besitzt drei Pferde.", type: "fact", message: 1, quote: "drei Pferde" },
    ];
    const { ana } = await talk(GERMAN, () => reply(answer({ memories: invented })));
    expect(await ana.digest("t")).toMatchObject({ status: "created", memories: [] });
  });

  test("keeps no summary of what the model finds trivial, and does not ask about chatter", async () => {
    const { server, ana } = await talk(GERMAN, () => reply(answer({ worthKeeping: false })));
    expect(await ana.digest("t")).toMatchObject({ status: "skipped", reason: "trivial" });
    const messages = ["hi", "hello"].map((text, index) => ({ role: index ? "assistant" : "user", text }));
    await ana.observe({ threadId: "chatter", messages });
    expect((await ana.digest("chatter")).status).toBe("skipped");
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    refusal(500, `Bad ${KEY}`),
    "drop",
    reply("I cannot help."),
    reply('{"summary": 7}'),
    reply("{", "length"),
  ])("falls back on the heuristics after %j, and an event says so", async (fault) => {
    const { server, ana, errors } = await talk(ENGLISH, () => fault);
    expect((await ana.digest("t")).summary.text).toContain("Thursday");
    expect(errors).toMatchObject([{ code: "model_failed" }]);
    expect(inspect(errors, { depth: 9 })).not.toContain(KEY);
    expect(JSON.stringify(server.requests[0].body)).not.toContain("hunter2");
  });

  test("an idle thread is digested by flush", async () => {
    let now = Date.UTC(2031, 2, 3);
    const { memory, ana } = await talk(GERMAN, () => reply(answer()), { clock: () => now });
    now += 86_400_000;
    expect(await memory.flush()).toEqual({ pending: 0 });
    expect((await ana.list({ kinds: ["summary"] })).items).toMatchObject([{ text: SUMMARY }]);
  });

  test("what is forgotten while the model works is not stored from its answer", async () => {
    const context = await talk(GERMAN, async () => {
      await context.ana.forget({ threadId: "t", messageIds: ["1"] });
      return reply(answer());
    });
    await context.ana.digest("t");
    expect(JSON.stringify(await context.ana.list())).not.toContain("Bremen");
  });

  test("close aborts the request", async () => {
    const { server, memory, ana } = await talk(GERMAN, () => "hang");
    const outcome = ana.digest("t").catch((error) => error);
    await eventually(() => expect(server.requests).toHaveLength(1));
    await memory.close();
    await server.requests[0].closed;
    expect(await outcome).toMatchObject({ code: "closed" });
  });
});
