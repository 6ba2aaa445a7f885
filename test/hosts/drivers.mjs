// Each driver runs one long-lived agent of a real framework against a scripted model. `script` holds the model's next
// steps (a text, or `{ tool, args }`), and `sent` what it was given, as `{ prompt, tools }`.
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { MemorySaver } from "@langchain/langgraph";
import { Agent as MastraAgent } from "@mastra/core/agent";
import { MockMemory } from "@mastra/core/memory";
import { createTool } from "@mastra/core/tools";
import { Agent, tool as agentTool, MemorySession, Runner } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { AIMessage, createAgent, tool } from "langchain";
import { memoryMiddleware } from "recallkit/langchain";
import { memoryProcessors } from "recallkit/mastra";
import { memoryAgentTools, withMemory } from "recallkit/openai-agents";
import { z } from "zod";
import { scriptedModel, versions } from "./models.mjs";

export const FILE = "export const rate = 0.21;\n".repeat(8);
const SYSTEM = "You are Pim.";
const readFile = { name: "read_file", description: "Reads a file" };
const schema = z.object({ path: z.string() });

function langchain(memory, options, streamed) {
  const [script, sent] = [[], []];
  class Model extends BaseChatModel {
    _llmType() {
      return "scripted";
    }
    bindTools(tools) {
      this.offered = tools.map((offered) => convertToOpenAITool(offered).function);
      return this;
    }
    async _generate(messages) {
      sent.push({ prompt: messages.map(({ content }) => content), tools: this.offered });
      const step = script.shift() ?? "Fine.";
      const tool_calls = step.tool ? [{ id: `c${sent.length}`, name: step.tool, args: step.args }] : [];
      return { generations: [{ text: "", message: new AIMessage({ content: step.tool ? "" : step, tool_calls }) }] };
    }
  }
  const checkpointer = new MemorySaver();
  const agent = createAgent({
    model: new Model({}),
    systemPrompt: SYSTEM,
    tools: [tool(() => FILE, { ...readFile, schema })],
    checkpointer,
    contextSchema: z.object({ user: z.string().optional() }),
    middleware: [memoryMiddleware(({ context }) => context.user && memory.scope(context.user), options)],
  });
  return {
    script,
    sent,
    async say(user, thread_id, content) {
      const call = [{ messages: [{ role: "user", content }] }, { configurable: { thread_id }, context: { user } }];
      if (streamed) await Array.fromAsync(await agent.stream(...call));
      else await agent.invoke(...call);
    },
    saved: (_user, thread_id) => Array.fromAsync(checkpointer.list({ configurable: { thread_id } })),
  };
}

function openaiAgents(memory, { tools = {}, ...options }, streamed) {
  const [script, sent] = [[], []];
  const sessions = new Map();
  const runner = new Runner({ tracingDisabled: true });
  return {
    script,
    sent,
    async say(user, sessionId, input) {
      const steps = script.splice(0);
      if (typeof steps.at(-1) !== "string") steps.push("Fine.");
      const model = new ScriptedModel(
        steps.map((step, index) => [
          step.tool
            ? functionCall(step.tool, step.args, { callId: `c${sent.length + index}` })
            : assistantMessage(step),
        ]),
      );
      const scope = user && memory.scope(user);
      const ours = scope && tools ? memoryAgentTools(scope, { ...tools, metadata: options.metadata }) : [];
      const theirs = agentTool({ ...readFile, parameters: schema, execute: () => FILE });
      const agent = new Agent({ name: "Pim", instructions: SYSTEM, model, tools: [theirs, ...ours] });
      const session = sessions.get(sessionId) ?? new MemorySession({ sessionId });
      sessions.set(sessionId, session);
      const result = await runner.run(agent, input, {
        ...(scope ? withMemory(scope, { ...options, session }) : { session }),
        stream: streamed,
      });
      if (streamed) await Array.fromAsync(result).then(() => result.completed);
      for (const { request } of model.calls)
        sent.push({ prompt: [request.systemInstructions, request.input], tools: request.tools });
      session.history = result.history;
    },
    saved: async (_user, sessionId) => [await sessions.get(sessionId).getItems(), sessions.get(sessionId).history],
  };
}

function mastra(memory, options, streamed) {
  const { model, script } = scriptedModel(versions[0]);
  const history = new MockMemory();
  const agent = new MastraAgent({
    id: "pim",
    name: "Pim",
    instructions: SYSTEM,
    model,
    memory: history,
    tools: {
      read_file: createTool({ id: readFile.name, ...readFile, inputSchema: schema, execute: async () => FILE }),
    },
    ...memoryProcessors(({ resourceId }) => (resourceId === "visitor" ? undefined : memory.scope(resourceId)), options),
  });
  return {
    script,
    get sent() {
      return [...model.doGenerateCalls, ...model.doStreamCalls].map(({ prompt, tools }) => ({
        prompt,
        tools: tools.map(({ name, inputSchema }) => ({ name, parameters: inputSchema })),
      }));
    },
    async say(user, thread, text) {
      const call = [text, { memory: { resource: user ?? "visitor", thread } }];
      if (streamed) await (await agent.stream(...call)).getFullOutput();
      else await agent.generate(...call);
    },
    saved: (resourceId, threadId) => history.recall({ threadId, resourceId }),
  };
}

export const drivers = { LangChain: langchain, "OpenAI Agents": openaiAgents, Mastra: mastra };
