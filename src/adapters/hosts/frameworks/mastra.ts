import { parse } from "../../../core/fields.js";
import { type Fields, isFields } from "../../../extractors/text/messages.js";
import { appendBlock } from "../../../recall/append.js";
import { memoryToolSet } from "../ai-sdk/index.js";
import { type PromptMessage, type Turn, turnOf, withBootstrap, withRecall } from "../ai-sdk/turn.js";
import { MemoryTurn, promptMessage } from "./memory-turn.js";
import { binder, type OptionsWithTools, type ScopeSource, withToolsSchema } from "./options.js";

/** What says whose run it is. `resourceId` and `threadId` are those of the call's `memory` option, if the agent has a `memory`. */
interface AgentRun {
  requestContext?: { get(key: string): unknown };
  resourceId?: string;
  threadId?: string;
}

interface Call {
  requestContext?: AgentRun["requestContext"];
  state: Record<string, unknown>;
}

/** Structural, so that the library needs none of Mastra's packages. */
export interface MemoryProcessor {
  readonly id: "recallkit";
  processInputStep(call: Call & { tools?: Fields }): Promise<{ tools: Fields } | undefined>;
  processLLMRequest<Prompt extends readonly unknown[]>(
    call: Call & { prompt: Prompt },
  ): Promise<{ prompt: Prompt } | undefined>;
  processOutputResult<List>(
    call: Call & { messageList: List; result: { finishReason: string; steps: readonly { text?: string }[] } },
  ): Promise<List>;
}

const textOrUndefined = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

function runOf({ requestContext }: Call): AgentRun {
  const { thread, resourceId } = Object(requestContext?.get("MastraMemory"));
  return {
    requestContext,
    resourceId: textOrUndefined(requestContext?.get("mastra__resourceId") ?? resourceId),
    threadId: textOrUndefined(requestContext?.get("mastra__threadId") ?? Object(thread).id),
  };
}

const partsOf = ({ content }: PromptMessage): Fields[] => (Array.isArray(content) ? content.filter(isFields) : []);

async function withNotes(prompt: readonly PromptMessage[], turn: Turn, memory: MemoryTurn): Promise<PromptMessage[]> {
  const calls = prompt
    .slice(turn.lastAsked)
    .flatMap(partsOf)
    .filter(({ type }) => type === "tool-call");
  const changed = [...prompt];
  for (const [index, message] of prompt.entries()) {
    if (index <= turn.lastAsked || message.role !== "tool") continue;
    const content: Fields[] = [];
    for (const part of partsOf(message)) {
      const { type, value } = Object(part.output);
      const text = type === "text" ? String(value) : type === "json" ? JSON.stringify(value) : "";
      const args = calls.find(({ toolCallId }) => toolCallId === part.toolCallId)?.input;
      const note =
        text && (await memory.noteFor({ callId: String(part.toolCallId), tool: String(part.toolName), args, text }));
      content.push(note ? { ...part, output: { type: "text", value: appendBlock(text, note) } } : part);
    }
    changed[index] = { ...message, content: content as { type: string }[] };
  }
  return changed;
}

/** Spread it into an `Agent`'s options. One agent serves many users when `scope` is a function of the run. */
export function memoryProcessors(
  scope: ScopeSource<AgentRun>,
  options: OptionsWithTools = {},
): { inputProcessors: MemoryProcessor[]; outputProcessors: MemoryProcessor[] } {
  const { tools, ...settings } = parse(withToolsSchema, options, "options");
  const bind = binder(scope, settings);
  /** By the state that Mastra keeps for a processor during one request. */
  const open = new WeakMap<object, { id: string; memory: MemoryTurn; prompt: readonly PromptMessage[] }>();

  const processor: MemoryProcessor = {
    id: "recallkit",

    async processInputStep(call) {
      const bound = tools && (await bind(runOf(call)));
      if (!bound) return undefined;
      const { speaker, metadata } = bound;
      return { tools: { ...memoryToolSet(bound.scope, { ...tools, speaker, metadata }), ...call.tools } };
    },

    async processLLMRequest(call) {
      const prompt = call.prompt as readonly PromptMessage[];
      const run = runOf(call);
      const [bound, turn] = [await bind(run), turnOf(prompt)];
      if (!bound || !turn) return undefined;
      const known = open.get(call.state);
      const memory = known?.id === turn.id ? known.memory : new MemoryTurn(bound, prompt, run.threadId);
      open.set(call.state, { id: turn.id, memory, prompt });
      const { opening, recalled } = await memory.blocks(turn);
      const changed = withBootstrap(withRecall(await withNotes(prompt, turn, memory), turn, recalled), opening);
      return { prompt: changed as typeof call.prompt };
    },

    async processOutputResult({ state, messageList, result }) {
      const { memory, prompt = [] } = open.get(state) ?? {};
      open.delete(state);
      // A reply that was cut off is not kept, though the user's words are. A turn that failed or was blocked keeps neither.
      const reply = result.finishReason === "stop" ? (result.steps.at(-1)?.text ?? "") : "";
      const isKept = ["stop", "length", "tool-calls"].includes(result.finishReason);
      if (isKept) await memory?.finish([...prompt, promptMessage("assistant", reply)]);
      return messageList;
    },
  };
  return { inputProcessors: [processor], outputProcessors: [processor] };
}
