import { parse } from "../../../core/fields.js";
import { hash, randomHex } from "../../../core/ids.js";
import { RecentMap } from "../../../core/recent-map.js";
import { knownRole, spokenText } from "../../../extractors/text/messages.js";
import { appendBlock } from "../../../recall/append.js";
import { type PromptMessage, type Turn, turnOf } from "../ai-sdk/turn.js";
import { memoryTools } from "../tools/index.js";
import { MemoryTurn, promptMessage } from "./memory-turn.js";
import { type Bound, binder, type OptionsWithTools, type ScopeSource, withToolsSchema } from "./options.js";

/** The parts of LangChain's runtime that say whose run it is. */
interface AgentRuntime<Context = unknown> {
  context: Context;
  configurable?: { thread_id?: string; [name: string]: unknown };
}

interface ToolCall {
  id?: string;
  name: string;
  args: unknown;
}

interface AgentMessage {
  id?: string;
  type: string;
  content: string | readonly unknown[];
  additional_kwargs?: Record<string, unknown>;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
}

/** Structural, so that the library needs none of LangChain's packages to build. */
export interface MemoryMiddleware {
  name: string;
  wrapModelCall<Request extends object, Reply>(
    request: Request,
    handler: (request: Request) => Reply,
  ): Promise<Awaited<Reply>>;
  wrapToolCall<Request extends object, Reply>(
    request: Request,
    handler: (request: Request) => Reply,
  ): Promise<Awaited<Reply>>;
  afterAgent(state: object, runtime: object): Promise<undefined>;
}

interface ModelRequest<Context> {
  messages: AgentMessage[];
  systemMessage: { text: string; concat(text: string): unknown };
  tools: { name?: string }[];
  runtime: AgentRuntime<Context>;
  state: { messages: AgentMessage[] };
}

const OPEN_TURNS = 1000;

/** The summarization middleware puts its summary in the user's role. */
const promptOf = (messages: readonly AgentMessage[]): PromptMessage[] =>
  messages.map(({ type, content, additional_kwargs, tool_calls = [] }) =>
    promptMessage(
      (!additional_kwargs?.lc_source && knownRole(type)) || "host",
      spokenText(content),
      tool_calls.map(({ name }) => name),
    ),
  );

/** A copy of the message, of its own class, with the block after its content. */
function withBlock(message: AgentMessage, block: string): AgentMessage {
  if (block === "") return message;
  const { content } = message;
  const Class = message.constructor as new (fields: object) => AgentMessage;
  return new Class({
    ...message,
    // Each branch picks an overload.
    content: typeof content === "string" ? appendBlock(content, block) : appendBlock(content, block),
  });
}

async function withNotes(messages: readonly AgentMessage[], turn: Turn, memory: MemoryTurn): Promise<AgentMessage[]> {
  const steps = messages.slice(turn.lastAsked + 1);
  const calls = steps.flatMap(({ tool_calls = [] }) => tool_calls);
  const changed = messages.slice(0, turn.lastAsked + 1);
  for (const message of steps) {
    const { type, content, tool_call_id: callId = "" } = message;
    const call = type === "tool" && calls.find(({ id }) => id === callId);
    const note = call
      ? await memory.noteFor({ callId, tool: call.name, args: call.args, text: spokenText(content) })
      : "";
    changed.push(withBlock(message, note));
  }
  return changed;
}

/** Names a run by its last question and reply, since `afterAgent` is not given the context that says whose it is. */
function stepKey(
  runtime: AgentRuntime,
  messages: readonly AgentMessage[],
  reply = messages.findLast(({ type }) => type === "ai"),
): string {
  const asked = messages.findLast(({ type }) => type === "human");
  return hash(JSON.stringify([runtime.configurable?.thread_id, asked?.id, spokenText(asked?.content), reply?.id]));
}

/** For the `middleware` of `createAgent`. One agent serves many users when `scope` is a function of its runtime. */
export function memoryMiddleware<Context = unknown>(
  scope: ScopeSource<AgentRuntime<Context>>,
  options: OptionsWithTools = {},
): MemoryMiddleware {
  const { tools, ...settings } = parse(withToolsSchema, options, "options");
  const bind = binder(scope, settings);
  const turns = new RecentMap<MemoryTurn>(OPEN_TURNS);
  const toolsOf = ({ scope, speaker, metadata }: Bound) =>
    tools ? memoryTools(scope, { ...tools, speaker, metadata }) : [];

  return {
    name: "recallkit",

    async wrapModelCall(given, handler): Promise<Awaited<ReturnType<typeof handler>>> {
      const request = given as ModelRequest<Context>;
      const { runtime, state } = request;
      const bound = await bind(runtime);
      if (!bound) return await handler(given);
      const offered = toolsOf(bound)
        .filter(({ name }) => !request.tools.some((tool) => tool.name === name))
        .map(({ name, description, inputSchema }) => ({ name, description, schema: inputSchema }));
      const changed = { ...given, tools: [...request.tools, ...offered] };
      const prompt = promptOf(request.messages);
      const turn = turnOf(prompt);
      if (!turn) return await handler(changed);

      const earlierStep = stepKey(runtime, state.messages);
      const known = turn.isFirstStep ? undefined : turns.get(earlierStep);
      const memory = known ?? new MemoryTurn(bound, prompt, runtime.configurable?.thread_id?.toString());
      const { opening, recalled } = await memory.blocks(turn);
      const messages = await withNotes(request.messages, turn, memory);
      messages[turn.lastAsked] = withBlock(messages[turn.lastAsked] as AgentMessage, recalled);
      const system = request.systemMessage;
      const systemMessage = opening ? system.concat(system.text ? `\n\n${opening}` : opening) : system;
      const reply = await handler({ ...changed, messages, systemMessage });
      // The graph would give it an id only afterwards.
      if (Object(reply).type === "ai") (reply as AgentMessage).id ??= randomHex();
      turns.delete(earlierStep);
      turns.set(stepKey(runtime, state.messages, reply as AgentMessage), memory);
      return reply;
    },

    async wrapToolCall(given, handler): Promise<Awaited<ReturnType<typeof handler>>> {
      const {
        toolCall,
        tool: registered,
        runtime,
      } = given as { toolCall: ToolCall; tool?: unknown; runtime: AgentRuntime<Context> };
      const bound = registered ? undefined : await bind(runtime);
      const tool = bound && toolsOf(bound).find(({ name }) => name === toolCall.name);
      if (!tool) return await handler(given);
      const invoke = async ({ args }: ToolCall) => (await tool.execute(args)).text;
      return await handler({ ...given, tool: { name: tool.name, invoke } });
    },

    async afterAgent(state, runtime) {
      const { messages } = state as ModelRequest<Context>["state"];
      const key = stepKey(runtime as AgentRuntime, messages);
      const memory = turns.get(key);
      turns.delete(key);
      // A run can end on a tool's result: one that is returned directly, or a structured answer.
      const ending = messages.at(-1)?.type === "ai" ? [] : [promptMessage("assistant", "")];
      await memory?.finish([...promptOf(messages), ...ending]);
      return undefined;
    },
  };
}
