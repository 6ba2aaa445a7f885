// The parts of OpenClaw's plugin API that are used, as of 2026.9.6. Structural, so that OpenClaw is not a dependency.
import type { Command } from "commander";

export interface HostConfig {
  agents?: { defaults?: { userTimezone?: string } };
  session?: { groupScope?: string; identityLinks?: Record<string, string[]> };
  bindings?: { session?: { groupScope?: string } }[];
  plugins?: {
    entries?: Record<string, { hooks?: { allowConversationAccess?: boolean; allowPromptInjection?: boolean } }>;
  };
}

export interface HostMessage {
  role: string;
  content?: unknown;
  timestamp?: number;
  idempotencyKey?: string;
  stopReason?: string;
  provenance?: { kind: string };
  __openclaw?: { senderId?: string; senderName?: string };
}

export interface SessionContext {
  sessionKey?: string;
}

/** Who is talking, and where. */
export interface SenderContext extends SessionContext {
  agentId?: string;
  channel?: string;
  senderId?: string;
  chatId?: string;
}

export interface RunContext extends SenderContext {
  runId?: string;
  trigger?: string;
  inputProvenance?: { kind: string };
  /** Only in the prompt phase that follows the tool policy. */
  toolAuthority?: { allows(toolName: string): boolean };
}

export interface ToolFactoryContext extends SessionContext {
  agentId?: string;
  messageChannel?: string;
  requesterSenderId?: string;
  nativeChannelId?: string;
  senderIsOwner?: boolean;
}

export interface CommandContext extends SenderContext {
  args?: string;
  to?: string;
}

export interface PromptEvent {
  prompt: string;
  currentUserMessage?: string;
  messages?: HostMessage[];
}

export interface ToolResultEvent {
  toolName: string;
  args?: unknown;
  isError?: boolean;
  result: { content: readonly unknown[] };
}

interface Hooks {
  before_message_write(event: { message: HostMessage }): void;
  before_prompt_build(
    event: PromptEvent,
    context: RunContext,
  ): Promise<{ appendSystemContext?: string; prependContext?: string; appendContext?: string } | undefined>;
  agent_end(event: { messages: HostMessage[] }, context: RunContext): Promise<void>;
  after_compaction(event: { compactedCount?: number }, context: SessionContext): Promise<void>;
  session_end(event: { reason?: string }, context: SessionContext): Promise<void>;
}

export interface HostTool {
  name: string;
  label: string;
  description: string;
  parameters: object;
  catalogMode?: "direct-only";
  execute(callId: string, args: unknown): Promise<{ content: { type: "text"; text: string }[]; details: object }>;
}

export interface HostApi {
  config: HostConfig;
  pluginConfig?: unknown;
  logger: { warn(message: string): void; error(message: string): void };
  lifecycle?: { onDispose?(cleanup: () => unknown): unknown };
  /** Throws when read while the host only collects command names. */
  runtime: {
    state: { resolveStateDir(env: NodeJS.ProcessEnv): string };
    llm: {
      complete(request: {
        systemPrompt: string;
        messages: { role: "user"; content: string }[];
        purpose: string;
        signal?: AbortSignal;
      }): Promise<{ text: string }>;
    };
  };
  on<Name extends keyof Hooks>(name: Name, handler: Hooks[Name], options?: { requiresToolAuthority: boolean }): void;
  registerAgentToolResultMiddleware(
    handler: (event: ToolResultEvent, context: RunContext) => Promise<Pick<ToolResultEvent, "result"> | undefined>,
    options: { runtimes: string[] },
  ): void;
  registerMemoryCapability(capability: {
    promptBuilder(params: { availableTools: Set<string>; agentSessionKey?: string }): string[];
  }): void;
  registerTool(factory: (context: ToolFactoryContext) => HostTool | null, options: { name: string }): void;
  registerCommand(command: {
    name: string;
    description: string;
    acceptsArgs: boolean;
    handler(context: CommandContext): Promise<{ text: string }>;
  }): void;
  registerCli(register: (context: { program: Command }) => void, options: { descriptors: object[] }): void;
  registerService(service: { id: string; start(): void; stop(): Promise<void> }): void;
}
