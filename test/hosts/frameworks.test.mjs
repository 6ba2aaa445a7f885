import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { mapChatMessagesToStoredMessages } from "@langchain/core/messages";
import { Agent, Runner } from "@openai/agents";
import { assistantMessage, ScriptedModel } from "@openai/agents/testing";
import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "langchain";
import { createMemory, inMemoryStore } from "recallkit";
import { withMemory } from "recallkit/openai-agents";
import { drivers } from "./drivers.mjs";

const json = JSON.stringify;
/** A loaded machine must not turn a recall into a timeout. */
const patient = { timeoutMs: 60_000 };
const open = (store = inMemoryStore()) =>
  createMemory({ store, background: false, defaults: { recall: patient, bootstrap: patient, enrich: patient } });
const turnsOf = async (scope, threadId) =>
  (await scope.threads.fetch(threadId)).messages.map(({ role, text }) => `${role}: ${text}`);

// A reply waits only so long for its write, and the first write loads the tagger.
await open()
  .scope("warm-up")
  .observe({ threadId: "t", messages: [{ role: "user", text: "I prefer tea." }] });

function suite(driver, streamed) {
  function setUp(options = {}, store = undefined) {
    const memory = open(store);
    const host = driver(memory, options, streamed);
    return { memory, ana: memory.scope("ana"), host, lastPrompt: () => json(host.sent.at(-1).prompt) };
  }

  for (const bootstrap of [true, false]) {
    it(`a fact reaches the next conversation by ${bootstrap ? "the profile" : "recall"}, and no other user's`, async () => {
      const { ana, host, lastPrompt } = setUp({ bootstrap });
      host.script.push("No pesto, then.");
      await host.say("ana", "t1", "I'm allergic to walnuts.");
      assert.deepEqual(await turnsOf(ana, "t1"), ["user: I'm allergic to walnuts.", "assistant: No pesto, then."]);

      await host.say("ana", "t2", "What am I allergic to?");
      assert.match(lastPrompt(), /You are Pim.*<recallkit-memory>[^<]*allergic to walnuts/);
      await host.say("ana", "t2", "And which nuts am I allergic to?");
      assert.equal((await turnsOf(ana, "t2")).length, 4);
      const saved = json(await host.saved("ana", "t2"));
      assert.match(saved, /which nuts/);
      assert.doesNotMatch(saved, /recallkit-memory|walnuts/);

      for (const other of ["bo", undefined]) {
        await host.say(other, `${other}-1`, "What am I allergic to?");
        assert.doesNotMatch(lastPrompt(), /walnuts/);
      }
    });
  }

  it("adds a note to a tool's result for the model alone, and recalls once a turn", async () => {
    const { memory, ana, host, lastPrompt } = setUp({ bootstrap: false });
    await ana.remember("src/tax.ts rounds half to even.");
    const calls = [];
    memory.on("recall", ({ call }) => calls.push(call));
    host.script.push(
      { tool: "read_file", args: { path: "src/tax.ts" } },
      { tool: "read_file", args: { path: "b.ts" } },
      "Done.",
    );
    await host.say("ana", "t", "Please look over the code.");
    assert.match(lastPrompt(), /rate = 0.21;[\\n]*<recallkit-memory>[^<]*rounds half to even/);
    assert.deepEqual(calls, ["recall", "enrich", "enrich"]);
    const saved = json(await host.saved("ana", "t"));
    assert.match(saved, /rate = 0.21/);
    assert.doesNotMatch(saved, /recallkit-memory/);
    assert.deepEqual(await turnsOf(ana, "t"), ["user: Please look over the code.", "assistant: Done."]);
  });

  it("offers tools that work in the user's own scope", async () => {
    const { memory, ana, host, lastPrompt } = setUp({ recall: false, bootstrap: false });
    host.script.push({ tool: "memory_save", args: { text: "The kiln fires on Mondays." } });
    await host.say("ana", "t1", "Note that down.");
    assert.deepEqual(host.sent[0].tools.find(({ name }) => name === "memory_save").parameters.required, ["text"]);
    for (const user of ["ana", "bo"]) {
      host.script.push({ tool: "memory_search", args: { query: "kiln" } });
      await host.say(user, `${user}-2`, "Look it up.");
      assert.equal(lastPrompt().includes("Mondays"), user === "ana");
    }
    host.script.push({ tool: "memory_forget", args: { query: "kiln fires on Mondays" } });
    await host.say("ana", "t3", "Forget that the kiln fires on Mondays.");
    assert.deepEqual(await ana.search("Mondays"), []);
    assert.deepEqual(await memory.scopes(), ["ana", "bo"]);
  });

  it("keeps to its metadata, and can leave the tools out", async () => {
    const { ana, host, lastPrompt } = setUp({ metadata: { product: "a" }, tools: false });
    await ana.remember("I'm allergic to walnuts.", { metadata: { product: "a" } });
    await ana.remember("I'm allergic to shellfish.", { metadata: { product: "b" } });
    await host.say("ana", "t", "What am I allergic to?");
    assert.deepEqual([/walnuts/.test(lastPrompt()), /shellfish/.test(lastPrompt())], [true, false]);
    assert.equal((await ana.list({ threadId: "t", metadata: { product: "a" } })).items.length, 2);
    assert.deepEqual(
      host.sent[0].tools.map(({ name }) => name),
      ["read_file"],
    );
  });

  it("keeps two users apart who say the same at once", async () => {
    const { memory, host } = setUp();
    await Promise.all(["ana", "bo"].map((user) => host.say(user, `${user}-1`, "I live in Ghent.")));
    for (const user of ["ana", "bo"]) {
      assert.deepEqual(
        (await memory.scope(user).threads.list()).items.map(({ id }) => id),
        [`${user}-1`],
      );
    }
  });

  it("answers though the store is down, and says so", async () => {
    const errors = [];
    const down = () => Promise.reject(new Error("connection lost"));
    const { host } = setUp({ onError: (error) => errors.push(error.code) }, { ...inMemoryStore(), read: down });
    host.script.push("Still here.");
    await host.say("ana", "t", "I'm allergic to walnuts.");
    assert.match(json(await host.saved("ana", "t")), /Still here/);
    assert.deepEqual(errors, ["store_failed"]);
  });
}

for (const [name, driver] of Object.entries(drivers)) {
  for (const streamed of [false, true])
    describe(`${name}${streamed ? ", streamed" : ""}`, () => suite(driver, streamed));
}

it("an OpenAI agent without a session is remembered too", async () => {
  const ana = open().scope("ana");
  const model = new ScriptedModel([[assistantMessage("Noted.")], [assistantMessage("Walnuts.")]]);
  for (const input of ["I'm allergic to walnuts.", "What am I allergic to?"]) {
    await new Runner({ tracingDisabled: true }).run(new Agent({ name: "Pim", model }), input, withMemory(ana));
  }
  assert.match(model.lastCall.request.systemInstructions, /allergic to walnuts/);
  assert.equal(model.lastCall.request.input.length, 1);
});

it("without a thread, conversations that open alike recall each other and not themselves", async () => {
  const ana = open().scope("ana");
  const model = new ScriptedModel(Array.from({ length: 5 }, () => [assistantMessage("Go on.")]));
  const runner = new Runner({ tracingDisabled: true });
  async function say(history, content) {
    const input = [...history, { role: "user", content }];
    return (await runner.run(new Agent({ name: "Pim", model }), input, withMemory(ana, { bootstrap: false }))).history;
  }
  const first = await say(await say([], "hi"), "I'm allergic to walnuts.");
  await say(await say([], "hi"), "What am I allergic to?");
  assert.match(model.lastCall.request.systemInstructions, /allergic to walnuts/);
  await say(first, "Which nuts must I avoid, with my allergy?");
  assert.doesNotMatch(model.lastCall.request.systemInstructions ?? "", /walnuts/);
});

it("observe reads LangChain's own messages, live, serialized and stored", async () => {
  const messages = [
    new SystemMessage("Be brief."),
    new HumanMessage({ content: "Hello.", name: "Ana" }),
    new ToolMessage({ content: "42", tool_call_id: "c1" }),
    new AIMessage({ content: [{ type: "text", text: "Hello, Ana." }], name: "model" }),
  ];
  for (const held of [messages, JSON.parse(json(messages)), mapChatMessagesToStoredMessages(messages)]) {
    const ana = open().scope("ana");
    await ana.observe({ threadId: "t", messages: held });
    assert.deepEqual(
      (await ana.threads.fetch("t")).messages.map(({ role, speaker, text }) => [role, speaker, text]),
      [
        ["user", "Ana", "Hello."],
        ["assistant", undefined, "Hello, Ana."],
      ],
    );
  }
});
