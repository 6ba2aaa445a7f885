import type { Scope } from "../../../core/api/scope.js";
import { parse, withMethods } from "../../../core/fields.js";
import { parseJson } from "../../../core/json.js";
import { type Fields, isFields, spokenText } from "../../../extractors/text/messages.js";
import { appendBlock } from "../../../recall/append.js";
import { type PromptMessage, turnOf } from "../ai-sdk/turn.js";
import { scopeSchema } from "../tools/definition.js";
import { type MemoryToolsOptions, memoryTools } from "../tools/index.js";
import { MemoryTurn, promptMessage } from "./memory-turn.js";
import { type FrameworkOptions, frameworkSchema } from "./options.js";

/** The methods that every session of the Agents SDK has. */
export interface AgentSession<Item = never> {
  getSessionId(): Promise<string>;
  getItems(limit?: number): Promise<Item[]>;
  addItems(items: unknown[]): Promise<void>;
  popItem(): Promise<Item | undefined>;
  clearSession(): Promise<void>;
}

export interface MemoryRunOptions<Session> {
  session: Session;
  callModelInputFilter<Data extends { input: unknown[]; instructions?: string }>(call: {
    modelData: Data;
  }): Promise<Data>;
}

/** Stands in for a run without a session: it has no history and keeps none. */
const NO_SESSION: AgentSession = {
  getSessionId: async () => "",
  getItems: async () => [],
  addItems: async () => {},
  popItem: async () => undefined,
  clearSession: async () => {},
};

/** The SDK saves through whichever of these a session has. */
const ITEMS_IN: Record<string, (first: unknown) => unknown> = {
  addItems: (items) => items,
  addItemsWithCompactionOwnership: (items) => items,
  replaceHistoryWithCompaction: (items) => items,
  applyHistoryTransaction: (args) => Object(args).transaction?.items ?? Object(args).transaction?.replacement,
};

const optionsSchema = frameworkSchema.extend({
  session: withMethods<AgentSession>("getSessionId", "addItems").optional(),
});

const promptOf = (items: readonly Fields[]): PromptMessage[] =>
  items.map(({ role, type, content, name }) =>
    promptMessage(
      typeof role === "string" ? role : "tool",
      spokenText(content),
      type === "function_call" ? [String(name)] : [],
    ),
  );

function withNote(result: Fields, note: string): Fields {
  const { output } = result;
  if (note === "") return result;
  if (Array.isArray(output)) return { ...result, output: [...output, { type: "input_text", text: note }] };
  if (typeof output === "string") return { ...result, output: appendBlock(output, note) };
  return isFields(output) && typeof output.text === "string"
    ? { ...result, output: { ...output, text: appendBlock(output.text, note) } }
    : result;
}

/**
 * The options of one `run`, to recall before each model call and to store the turn. Pass your own `session` through
 * here. Blocks go into the instructions, since the SDK saves what a filter adds to the input.
 */
export function withMemory<Session extends Pick<AgentSession, "getSessionId"> = AgentSession>(
  scope: Scope,
  options: FrameworkOptions & { session?: Session } = {},
): MemoryRunOptions<NoInfer<Session>> {
  parse(scopeSchema, scope, "scope");
  const { session = NO_SESSION, ...settings } = parse(optionsSchema, options, "options");
  /** The turn in progress, with what the model was last sent. */
  let current: { id: string; memory: MemoryTurn; prompt: PromptMessage[] } | undefined;

  async function saved(items: unknown): Promise<void> {
    const added = Array.isArray(items) ? items.filter(isFields) : [];
    const last = added.at(-1);
    if (!current || last?.role !== "assistant" || last.status === "incomplete") return;
    const { memory, prompt } = current;
    current = undefined;
    await memory.finish([...prompt, ...promptOf([last])]);
  }

  return {
    session: new Proxy(session, {
      get(target, name) {
        const value: unknown = Reflect.get(target, name);
        if (typeof value !== "function") return value;
        const itemsIn = typeof name === "string" && Object.hasOwn(ITEMS_IN, name) ? ITEMS_IN[name] : undefined;
        if (!itemsIn) return value.bind(target);
        return async (...args: unknown[]) => {
          const result: unknown = await value.apply(target, args);
          await saved(itemsIn(args[0]));
          return result;
        };
      },
    }) as unknown as Session,

    async callModelInputFilter({ modelData }) {
      const items = modelData.input as Fields[];
      const prompt = promptOf(items);
      const turn = turnOf(prompt);
      if (!turn) return modelData;
      const known = !turn.isFirstStep && current?.id === turn.id && current.memory;
      const memory =
        known || new MemoryTurn({ ...settings, scope }, prompt, (await session.getSessionId()) || undefined);
      current = { id: turn.id, memory, prompt };

      const { opening, recalled } = await memory.blocks(turn);
      const input = [...items];
      for (const [index, item] of items.entries()) {
        if (index <= turn.lastAsked || item.type !== "function_call_result") continue;
        const call = items.findLast(({ type, callId }) => type === "function_call" && callId === item.callId);
        const args = parseJson(String(call?.arguments));
        const output = { callId: String(item.callId), tool: String(item.name), args, text: spokenText(item.output) };
        input[index] = withNote(item, await memory.noteFor(output));
      }
      const instructions = [modelData.instructions, opening, recalled].filter(Boolean).join("\n\n") || undefined;
      return { ...modelData, input, instructions };
    },
  };
}

export interface MemoryAgentTool {
  type: "function";
  name: string;
  description: string;
  parameters: { type: "object"; properties: Record<string, object>; required: string[]; additionalProperties: true };
  strict: false;
  /** JSON text. After a failure it is `{ "error": "..." }`. */
  invoke(context: unknown, input: string): Promise<string>;
  needsApproval(): Promise<boolean>;
  isEnabled(): Promise<boolean>;
}

/** The memory tools, for the `tools` of an `Agent`. */
export function memoryAgentTools(scope: Scope, options?: MemoryToolsOptions): MemoryAgentTool[] {
  return memoryTools(scope, options).map(({ name, description, inputSchema, execute }) => ({
    type: "function",
    name,
    description,
    parameters: { required: [], ...inputSchema, additionalProperties: true },
    strict: false,
    invoke: async (_context, input) => (await execute(input === "" ? {} : (parseJson(input) ?? input))).text,
    needsApproval: async () => false,
    isEnabled: async () => true,
  }));
}
