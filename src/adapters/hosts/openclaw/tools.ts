import { MemoryError } from "../../../core/errors.js";
import { bindTool, FORGET_TOOL, type MemoryToolName, TOOL_NAMES } from "../tools/catalog.js";
import type { ToolContext } from "../tools/definition.js";
import { memoryGuidance } from "../tools/guidance.js";
import { activeHooks, type Config, missingPermissions } from "./config.js";
import type { HostApi, ToolFactoryContext } from "./host.js";
import type { Runtime } from "./runtime.js";
import { shared } from "./shared.js";

/** Offered to the model directly. It finds the others through OpenClaw's Tool Search, which costs no tokens till then. */
const DIRECT = new Set<MemoryToolName>([
  "memory_search",
  "memory_get",
  "memory_save",
  "memory_forget",
  "memory_thread_fetch",
]);

function contextFor(runtime: Runtime, name: MemoryToolName, caller: ToolFactoryContext): ToolContext {
  const { sessionKey = "", agentId, messageChannel: channel, requesterSenderId: senderId } = caller;
  const run = shared().latestRuns.get(sessionKey);
  // A tool is not always told the sender, and must not then take a guest's turn for the owner's.
  const party =
    typeof run === "object" && !senderId
      ? run.party
      : runtime.partyOf({ sessionKey, agentId, channel, senderId, chatId: caller.nativeChannelId });
  if (party && runtime.settingsOf(party).off) {
    throw new MemoryError("invalid_input", "Memory is off here. The user can turn it on with /memory on.");
  }
  // A run with no sender may be a heartbeat, or a subagent's report to someone else, rather than the owner's turn.
  const unattended = run === "memoryless" || (!run && !senderId && !caller.senderIsOwner && channel !== "webchat");
  if (!party || unattended) throw new MemoryError("invalid_input", "Memory is available only in a person's own turn.");
  if (run && name === FORGET_TOOL) run.forgets = true;
  return {
    scope: runtime.scope(party.scope),
    speaker: runtime.speakerOf(party),
    maxChars: runtime.config.tools.maxChars,
  };
}

export function registerTools(api: HostApi, config: Config, getRuntime: () => Runtime): void {
  for (const name of config.tools.only ?? TOOL_NAMES) {
    api.registerTool(
      (caller) => {
        const contextOf = () => contextFor(getRuntime(), name, caller);
        const tool = bindTool(name, contextOf, (error) => getRuntime().describe(error));
        return {
          name,
          label: tool.title,
          description: tool.description,
          parameters: tool.inputSchema,
          ...(DIRECT.has(name) && { catalogMode: "direct-only" }),
          async execute(_callId, args) {
            const { text, isError } = await tool.execute(args);
            return { content: [{ type: "text", text }], details: { status: isError ? "error" : "ok" } };
          },
        };
      },
      { name },
    );
  }

  // Passing a `runtime` here would take MEMORY.md and USER.md out of the prompt.
  api.registerMemoryCapability({
    promptBuilder({ availableTools, agentSessionKey }) {
      if (agentSessionKey) shared().searchOffered.set(agentSessionKey, availableTools.has("memory_search"));
      const contextInjected = activeHooks(config).has("recall") && missingPermissions(config, api.config).length === 0;
      return availableTools.has("memory_search") ? ["## Memory", memoryGuidance({ contextInjected }), ""] : [];
    },
  });
}
