import { within } from "../../../core/async.js";
import { messageOf } from "../../../core/errors.js";
import { captureRun, digestSession } from "./capture.js";
import { activeHooks, type Config, followsToolPolicy, PLUGIN_ID } from "./config.js";
import type { HostApi } from "./host.js";
import { contextAfterPolicy, contextBeforePolicy, enrichResult } from "./inject.js";
import type { Runtime } from "./runtime.js";
import { shared } from "./shared.js";

/** The conversation goes on after these. */
const PAUSES = new Set(["shutdown", "restart", "compaction"]);
/** The library keeps its own deadline. This one is for a fault in it, because the host would wait for ever. */
const ENRICH_LIMIT_MS = 3000;
const ENRICH_GRACE_MS = 1000;

export function registerHooks(api: HostApi, config: Config, getRuntime: () => Runtime): void {
  const hooks = activeHooks(config);
  if (hooks.size === 0) return;

  /** Never rejects: a middleware that throws would cost the agent its tool's output. */
  async function guarded<Result>(what: string, task: (runtime: Runtime) => Promise<Result>, ms?: number) {
    let warn = (message: string) => api.logger.warn(`${PLUGIN_ID}: ${message}`);
    try {
      const runtime = getRuntime();
      warn = (message) => runtime.warn(message);
      return await within({ ms, what }, () => task(runtime));
    } catch (error) {
      try {
        warn(`${what} failed: ${messageOf(error)}`);
      } catch {
        // The host revokes the logger of a plugin that it is reloading.
      }
      return undefined;
    }
  }

  api.on("before_message_write", ({ message: { role, idempotencyKey, __openclaw } }) => {
    if (role !== "user" || !idempotencyKey) return;
    shared().senders.set(idempotencyKey, { senderId: __openclaw?.senderId, senderName: __openclaw?.senderName });
  });

  api.on("before_prompt_build", (event, context) =>
    guarded("Recall", (runtime) => contextBeforePolicy(runtime, event, context)),
  );
  if (followsToolPolicy(config) && (hooks.has("bootstrap") || hooks.has("recall") || hooks.has("enrich"))) {
    api.on(
      "before_prompt_build",
      (event, context) => guarded("Recall", (runtime) => contextAfterPolicy(runtime, event, context)),
      { requiresToolAuthority: true },
    );
  }

  if (hooks.has("capture")) {
    api.on("agent_end", ({ messages }, context) =>
      guarded("Capture", (runtime) => captureRun(runtime, context, messages)),
    );
  }

  api.on("after_compaction", async ({ compactedCount }, { sessionKey }) => {
    if (!sessionKey || compactedCount === 0) return;
    await guarded("The summary", (runtime) => digestSession(runtime, sessionKey, "compaction"));
  });

  // Unlike `before_reset`, this covers daily and idle resets too, and comes before the next conversation's first turn.
  api.on("session_end", async ({ reason = "unknown" }, { sessionKey }) => {
    if (!sessionKey || PAUSES.has(reason)) return;
    await guarded("The summary", (runtime) => digestSession(runtime, sessionKey, "end"));
  });

  if (hooks.has("enrich")) {
    const ms = Math.min((config.defaults?.enrich?.timeoutMs ?? ENRICH_LIMIT_MS) + ENRICH_GRACE_MS, 2 ** 31 - 1);
    api.registerAgentToolResultMiddleware(
      (event, context) => guarded("Enrichment", (runtime) => enrichResult(runtime, event, context.runId ?? ""), ms),
      { runtimes: ["openclaw", "codex"] },
    );
  }
}
