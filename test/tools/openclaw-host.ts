import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createMemory } from "recallkit";
import plugin from "recallkit/openclaw";
import { sqliteStore } from "recallkit/sqlite";
import { onTestFinished } from "vitest";

export const direct = (senderId, channel = "telegram") => ({
  sessionKey: `agent:main:${channel}:direct:${senderId}`,
  channel,
  senderId,
  chatId: senderId,
});
export const inGroup = (senderId, senderName?) => ({
  ...direct(senderId),
  sessionKey: "agent:main:telegram:group:-7",
  chatId: "-7",
  senderName,
});
export const OWNER = { sessionKey: "agent:main:main" };
export const ALLOWED = { plugins: { entries: { recallkit: { hooks: { allowConversationAccess: true } } } } };

/** A loaded machine must not turn a recall into a timeout. */
const patient = { timeoutMs: 60_000 };
let runs = 0;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "recallkit-plugin-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Calls the plugin with the events, in the order and shape, that OpenClaw 2026.9.6 gives. `npm run test:openclaw` runs
 * the real host; this one is for the cases that would take too long there.
 */
export function startHost(config = {}, { state = scratchFolder(), hostConfig = ALLOWED } = {}) {
  const [hooks, tools, commands, histories] = [{}, {}, {}, {}];
  const log = [];
  const registered = {};
  plugin.register({
    config: hostConfig,
    pluginConfig: { ...config, defaults: { recall: patient, bootstrap: patient, enrich: patient, ...config.defaults } },
    logger: { warn: (line) => log.push(line), error: (line) => log.push(line) },
    runtime: { state: { resolveStateDir: () => state } },
    on: (name, handler, options) => (hooks[options?.requiresToolAuthority ? "afterPolicy" : name] = handler),
    registerAgentToolResultMiddleware: (toolResult, { runtimes }) => Object.assign(hooks, { toolResult, runtimes }),
    registerTool: (factory, { name }) => (tools[name] = factory),
    registerCommand: ({ name, handler }) => (commands[name] = handler),
    registerMemoryCapability: (capability) => Object.assign(registered, capability),
    registerService: (service) => Object.assign(registered, service),
    registerCli() {},
  });
  registered.start();
  onTestFinished(() => registered.stop());

  /** One run. `during` acts between the prompt and the reply. The policy takes `denied` tools away. Gives what was added to the prompt. */
  async function say(
    { senderName, ...who },
    prompt,
    { reply = "Understood.", during, denied = [], buildsPrompt = true } = {},
  ) {
    // The plugin tells turns apart by their times, and real ones are never in the same millisecond.
    await sleep(2);
    const runId = `run-${++runs}`;
    const context = { runId, agentId: "main", trigger: "user", ...who };
    histories[who.sessionKey] ??= [];
    const history = histories[who.sessionKey];
    function receive(content, __openclaw) {
      const message = { role: "user", content, idempotencyKey: `key-${++runs}` };
      hooks.before_message_write?.({ message: { ...message, __openclaw } });
      return message;
    }
    const message = receive(prompt, { senderId: who.senderId, senderName });
    const availableTools = new Set(Object.keys(tools).filter((name) => !denied.includes(name)));
    if (buildsPrompt) registered.promptBuilder({ availableTools, agentSessionKey: who.sessionKey });
    const event = { prompt, messages: [...history] };
    const early = await hooks.before_prompt_build?.(event, context);
    const toolAuthority = { allows: (name) => availableTools.has(name) };
    const late = hooks.before_prompt_build && (await hooks.afterPolicy?.(event, { ...context, toolAuthority }));
    history.push({ ...message, timestamp: Date.now() });
    const outcome = await during?.({
      runId,
      interject: (text, senderId) => history.push({ ...receive(text, { senderId }), timestamp: Date.now() }),
      toolResult: (event) => hooks.toolResult?.(event, { runId, sessionKey: who.sessionKey }),
    });
    history.push({ role: "assistant", content: [{ type: "text", text: reply }], timestamp: Date.now() });
    await hooks.agent_end?.({ messages: [...history] }, context);
    const {
      appendSystemContext: system = "",
      prependContext: before = "",
      appendContext: recalled = "",
    } = { ...early, ...late };
    return { system, before, recalled, added: system + before + recalled, outcome, context, history };
  }

  async function forgetHistory(hook, event, { sessionKey }) {
    histories[sessionKey] = [];
    await hooks[hook]?.(event, { sessionKey });
  }

  return {
    state,
    log,
    hooks,
    tools,
    say,
    stop: registered.stop,
    guidance: () => registered.promptBuilder({ availableTools: new Set(Object.keys(tools)) }).join("\n"),
    reset: (who) => forgetHistory("session_end", { reason: "new" }, who),
    compact: (who) => forgetHistory("after_compaction", { compactedCount: 4 }, who),
    async command(who, line) {
      const [, name, args] = /^\/(\w+) ?(.*)$/s.exec(line);
      return (await commands[name]({ ...who, args })).text;
    },
    async tool({ sessionKey, channel, senderId }, name, args) {
      const caller = { sessionKey, messageChannel: channel, requesterSenderId: senderId };
      return JSON.parse((await tools[name](caller).execute("call", args)).content[0].text);
    },
    /** Reads the plugin's file as another process would. */
    async stored(scope, kind) {
      const memory = createMemory({ store: sqliteStore(join(state, "recallkit/memory.db")), background: false });
      const scopes = scope ? [scope] : await memory.scopes();
      const pages = await Promise.all(scopes.map((name) => memory.scope(name).list({ kinds: kind && [kind] })));
      await memory.close();
      return pages.flatMap(({ items }) => items.map(({ text }) => text)).sort();
    },
  };
}
