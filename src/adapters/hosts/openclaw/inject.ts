import type { Pack } from "../../../core/api/records.js";
import { within } from "../../../core/async.js";
import { messageText } from "../../../extractors/text/messages.js";
import { appendBlock } from "../../../recall/append.js";
import { followsToolPolicy, POLICY_DENIES } from "./config.js";
import type { HostMessage, PromptEvent, RunContext, ToolResultEvent } from "./host.js";
import { beginRun, runOf } from "./runs.js";
import type { Runtime } from "./runtime.js";
import { type Run, shared } from "./shared.js";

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

/** Gives the last turn's capture, or a summary, a moment to be stored. */
async function settled(runtime: Runtime, { sessionKey }: Run): Promise<void> {
  const queued = () => runtime.writes.run(sessionKey, async () => {});
  await within({ ms: SETTLE_MS, what: "The last write" }, queued).catch(() => {});
}

async function openingOf(runtime: Runtime, { party, threadId }: Run): Promise<Pack | undefined> {
  if (!runtime.hooks.has("bootstrap")) return undefined;
  const options = { ...runtime.config.defaults?.bootstrap, threadId };
  return reported(runtime, await runtime.scope(party.scope).bootstrap(options));
}

/**
 * The first prompt phase, and the only one that can add to the system prompt. The tool policy is not final yet, so the
 * bootstrap block goes there only if that prompt offers `memory_search`, and else waits for the second phase.
 */
export async function contextBeforePolicy(runtime: Runtime, event: PromptEvent, context: RunContext) {
  const run = beginRun(runtime, event, context);
  const offered = shared().searchOffered.get(context.sessionKey ?? "");
  if (!run) return undefined;
  const isFree = !followsToolPolicy(runtime.config);
  run.opening = undefined;
  if ((isFree || offered || run.mayRecall) && runtime.hooks.has("bootstrap")) {
    await settled(runtime, run);
    run.opening = await openingOf(runtime, run);
  }
  if (isFree) run.mayRecall = true;
  return { appendSystemContext: run.opening?.text || undefined, ...(isFree && (await recallFor(runtime, run, event))) };
}

/** The second prompt phase, which knows the turn's tools. */
export async function contextAfterPolicy(runtime: Runtime, event: PromptEvent, context: RunContext) {
  shared().searchOffered.delete(context.sessionKey ?? "");
  const run = beginRun(runtime, event, context);
  if (!run) return undefined;
  run.mayRecall = context.toolAuthority?.allows("memory_search") ?? false;
  shared().denied.set(run.party.scope, !run.mayRecall);
  if (run.mayRecall) return recallFor(runtime, run, event);
  shared().receipts.delete(run.party.scope);
  runtime.warn(`${POLICY_DENIES} (${run.party.scope})`);
  return undefined;
}

/** Recall follows the user's words. A bootstrap block that is not in the system prompt goes before them. */
async function recallFor(runtime: Runtime, run: Run, event: PromptEvent) {
  const { hooks, config } = runtime;
  if (!hooks.has("bootstrap") && !hooks.has("recall")) return undefined;
  const { party, threadId } = run;
  const scope = runtime.scope(party.scope);
  if (!run.opening) await settled(runtime, run);
  const opening = run.opening ?? (await openingOf(runtime, run));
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
  return { prependContext: (!run.opening && opening?.text) || undefined, appendContext: recalled?.text || undefined };
}

/** Undefined leaves the tool's result as it is. */
export async function enrichResult(runtime: Runtime, event: ToolResultEvent, runId: string) {
  const run = runOf(runId);
  const { result } = event;
  if (!run?.mayRecall || event.isError || result.content.length >= MAX_RESULT_BLOCKS) return undefined;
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
