import { messageText } from "../../../extractors/text/messages.js";
import type { HostMessage, PromptEvent, RunContext } from "./host.js";
import type { Runtime } from "./runtime.js";
import { type Run, shared } from "./shared.js";

export const isFromPerson = (provenance?: { kind: string }): boolean =>
  (provenance?.kind ?? "external_user") === "external_user";

function warnOfSharedSession(runtime: Runtime, sessionKey: string): void {
  const people = runtime.episodeOf(sessionKey)?.scopes.filter((scope) => /^[^:]+:(?:user|person):/.test(scope)) ?? [];
  if (people.length < 2) return;
  runtime.warn(
    `Several senders share the session ${sessionKey}. Their memories are apart, but OpenClaw shows each the others' ` +
      "chat history. Run: openclaw config set session.dmScope per-channel-peer",
  );
}

function newRun(runtime: Runtime, context: RunContext, prompt: string, startedAt: number): Run | "memoryless" {
  const { sessionKey, trigger = "user", inputProvenance } = context;
  // `trigger` is "user" for a subagent's report too; only its provenance tells.
  const party = trigger === "user" && isFromPerson(inputProvenance) ? runtime.partyOf(context) : undefined;
  if (!sessionKey || !party || runtime.settingsOf(party).off) return "memoryless";
  const sender = [...shared().senders.values()].findLast(({ senderId }) => senderId === party.senderId);
  const threadId = runtime.join(sessionKey, party);
  warnOfSharedSession(runtime, sessionKey);
  return { party, sessionKey, threadId, startedAt, prompt, speaker: runtime.speakerOf(party, sender?.senderName) };
}

/** Undefined for a run that has no memory, or that is not known. */
export function runOf(runId: string): Run | undefined {
  const run = shared().runs.get(runId);
  return run === "memoryless" ? undefined : run;
}

/** Notes who started the run. */
export function beginRun(runtime: Runtime, event: PromptEvent, context: RunContext): Run | undefined {
  const { runId, sessionKey } = context;
  if (!runId || !sessionKey) return undefined;
  const { runs, latestRuns } = shared();
  // A retry has the same id, and a prompt that the host wrote.
  const run = runs.get(runId) ?? newRun(runtime, context, event.currentUserMessage ?? event.prompt, Date.now());
  runs.set(runId, run);
  latestRuns.set(sessionKey, run);
  return runOf(runId);
}

/** The run that has just ended. Where prompt injection is not allowed, this is the first that is heard of it. */
export function endedRun(
  runtime: Runtime,
  runId: string,
  context: RunContext,
  history: HostMessage[],
): Run | undefined {
  const { runs } = shared();
  const asked = history.findLast(({ role }) => role === "user");
  // What the host writes in a user's place has neither a key nor a sender.
  if (!runs.has(runId) && asked && isFromPerson(asked.provenance) && (asked.idempotencyKey || context.senderId)) {
    runs.set(runId, newRun(runtime, context, messageText(asked), asked.timestamp ?? Date.now()));
  }
  return runOf(runId);
}
