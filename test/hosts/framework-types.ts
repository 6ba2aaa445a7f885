// Compiled, never run: each adapter must fit its framework's types without a cast, and `observe` their messages.
import { Agent as MastraAgent, type MastraDBMessage } from "@mastra/core/agent";
import { Agent, type AgentInputItem, MemorySession, run } from "@openai/agents";
import type { UIMessage } from "ai7";
import { type BaseMessage, createAgent } from "langchain";
import type { Memory } from "recallkit";
import { memoryMiddleware } from "recallkit/langchain";
import { memoryProcessors } from "recallkit/mastra";
import { memoryAgentTools, withMemory } from "recallkit/openai-agents";

declare const memory: Memory;
const scope = memory.scope("ana");

const middleware = memoryMiddleware<{ user: string }>(({ context }) => memory.scope(context.user));
const { messages } = await createAgent({ model: "openai:any", middleware: [middleware] }).invoke({ messages: [] });
messages satisfies BaseMessage[];

const agent = new Agent({ name: "Pim", tools: memoryAgentTools(scope) });
await run(agent, "Hello", withMemory(scope));
(await run(agent, "Hello", { ...withMemory(scope, { session: new MemorySession() }), stream: true })).toTextStream();

new MastraAgent({ id: "pim", name: "Pim", instructions: "", model: "openai/any", ...memoryProcessors(scope) });

declare const held: BaseMessage[] | UIMessage[] | AgentInputItem[] | MastraDBMessage[];
await scope.observe({ threadId: "t", messages: held });
