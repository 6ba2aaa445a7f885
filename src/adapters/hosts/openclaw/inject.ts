import type { Pack } from "../../../core/api/records.js";
import { within } from "../../../core/async.js";
import { messageText } from "../../../extractors/text/messages.js";
import { appendBlock } from "../../../recall/append.js";
import type { HostMessage, PromptEvent, RunContext, ToolResultEvent } from "./host.js";
import { beginRun, runOf } from "./runs.js";
import type { Runtime } from "./runtime.js";
import { shared } from "./shared.js";

/** How long a reply waits for the last turn's capture, or for the summary of a compaction or reset. */
const SETTLE_MS = 1500;
/** Past these, OpenClaw replaces a middleware's result with an error. */
const MAX_RESULT_BLOCKS = 200;
const MAX_RESULT_CHARS = 100_000;

/** When the oldest message that the model still sees was said. A compaction keeps a few. */
function liveFrom(history: HostMessage[]): Date {
  return new Date(history.find(({ role }) => role === "user" || role === "assistant")?.timestamp ?? Date.now());
}

function reported(runtime: Runtime, pack: Pack): Pack {
  for (const { message } of pack.receipt.faults) runtime.warn(message);
  return pack;
}

/** The bootstrap block stays the same for a thread and goes in the system prompt. Recall follows the user's words. */
export async function contextForPrompt(runtime: Runtime, event: PromptEvent, context: RunContext) {
  const run = beginRun(runtime, event, context);
  const { hooks, config } = runtime;
  if (!run || !(hooks.has("bootstrap") || hooks.has("recall"))) return undefined;
  const { party, sessionKey, threadId } = run;
  const scope = runtime.scope(party.scope);
  const settled = () => runtime.writes.run(sessionKey, async () => {});
  await within({ ms: SETTLE_MS, what: "The last write" }, settled).catch(() => {});

  const opening = hooks.has("bootstrap")
    ? reported(runtime, await scope.bootstrap({ ...config.defaults?.bootstrap, threadId }))
    : undefined;
  const { sensitivity } = runtime.settingsOf(party);
  const options = {
    ...config.defaults?.recall,
    ...(sensitivity && { sensitivity, minScore: undefined }),
    threadId,
    liveFrom: liveFrom(event.messages ?? []),
    askedBy: run.speaker,
    exclude: opening?.items.map(({ id }) => id),
  };
  const recalled = hooks.has("recall") ? reported(runtime, await scope.recall(run.prompt, options)) : undefined;
  if (recalled) shared().receipts.set(party.scope, recalled.receipt);
  return { appendSystemContext: opening?.text || undefined, appendContext: recalled?.text || undefined };
}

/** Undefined leaves the tool's result as it is. */
export async function enrichResult(runtime: Runtime, event: ToolResultEvent, runId: string) {
  const run = runOf(runId);
  const { result } = event;
  if (!run || event.isError || result.content.length >= MAX_RESULT_BLOCKS) return undefined;
  // Tools behind Tool Search all run as `tool_call`.
  const deferred = event.toolName === "tool_call" ? (event.args as { id?: string; args?: unknown }) : undefined;
  const text = messageText(result);
  const pack = await runtime.scope(run.party.scope).enrich({
    ...runtime.config.defaults?.enrich,
    tool: deferred?.id?.split(":").at(-1) ?? event.toolName,
    args: deferred?.args ?? event.args,
    text,
    threadId: run.threadId,
  });
  reported(runtime, pack);
  if (!pack.text || text.length + pack.text.length + 2 > MAX_RESULT_CHARS) return undefined;
  return { result: { ...result, content: appendBlock(result.content, pack) } };
}
