import type { Message } from "../../../core/api/inputs.js";
import { messageOf } from "../../../core/errors.js";
import { messageText } from "../../../extractors/text/messages.js";
import { stripWrappers } from "../../../extractors/text/wrappers.js";
import type { HostMessage, RunContext } from "./host.js";
import { endedRun, isFromPerson } from "./runs.js";
import type { Runtime } from "./runtime.js";
import { type Run, shared } from "./shared.js";

const isSpoken = ({ role }: HostMessage) => role === "user" || role === "assistant";

/** `agent_end` gives the whole history, which can hold other people's turns and the host's own. */
function messagesOfRun(history: HostMessage[], run: Run): HostMessage[] {
  const spoken = history.filter(isSpoken);
  const start = spoken.some(({ timestamp }) => timestamp !== undefined)
    ? spoken.findIndex(({ timestamp = 0 }) => timestamp >= run.startedAt)
    : spoken.findLastIndex(({ role }) => role === "user");
  return start < 0 ? [] : spoken.slice(start);
}

/** Undefined for a message that the host wrote, or that someone else sent into the run. */
function userMessage(runtime: Runtime, run: Run, message: HostMessage): Message | undefined {
  const { idempotencyKey: id, timestamp = run.startedAt, provenance } = message;
  if (message.role !== "user" || !id || !isFromPerson(provenance)) return undefined;
  const sender = message.__openclaw ?? shared().senders.get(id);
  if (!sender || (run.party.kind !== "group" && sender.senderId !== run.party.senderId)) return undefined;
  const speaker = runtime.speakerOf({ ...run.party, senderId: sender.senderId }, sender.senderName);
  return { id, role: "user", text: messageText(message), speaker, at: new Date(timestamp) };
}

function turnOf(runtime: Runtime, runId: string, run: Run, history: HostMessage[]): Message[] {
  const messages = messagesOfRun(history, run);
  const [first, ...later] = messages;
  const key = first?.role === "user" ? first.idempotencyKey : undefined;
  // A command-line message has no key until later, and a compaction in the middle of a run removes the message itself.
  run.opener ??= (first && userMessage(runtime, run, first)) ?? {
    id: key ?? `${runId}:user`,
    role: "user",
    text: run.prompt,
    speaker: run.speaker,
    at: new Date(run.startedAt),
  };
  const joined = later.flatMap((message) => userMessage(runtime, run, message) ?? []);
  // Once someone else's words have joined the run, the reply may be about them.
  const strangers =
    later.filter(({ role, idempotencyKey }) => role === "user" && idempotencyKey).length > joined.length;
  const replies = messages.filter(
    ({ role, stopReason }) => role === "assistant" && stopReason !== "error" && stopReason !== "aborted",
  );
  const text = replies
    .map((reply) => stripWrappers(messageText(reply)))
    .filter(Boolean)
    .join("\n\n");
  const reply = {
    id: `${runId}:reply`,
    role: "assistant",
    text,
    at: new Date(replies.at(-1)?.timestamp ?? Date.now()),
  };
  return [run.opener, ...joined, ...(text && !strangers ? [reply] : [])];
}

export async function captureRun(runtime: Runtime, context: RunContext, history: HostMessage[]): Promise<void> {
  const { runId } = context;
  const run = runId && endedRun(runtime, runId, context, history);
  // A request to forget something, and the reply to it, tend to repeat it.
  if (!run || run.forgets || runtime.settingsOf(run.party).off) return;
  const { party, sessionKey, threadId } = run;
  const input = { ...runtime.config.defaults?.observe, threadId, messages: turnOf(runtime, runId, run, history) };
  await runtime.writes.run(sessionKey, () => runtime.scope(party.scope).observe(input));
}

/** Each party gets a summary of its own turns. The host's summary is never used: it can hold several people's. */
export async function digestSession(runtime: Runtime, sessionKey: string, reason: "end" | "compaction"): Promise<void> {
  const episode = runtime.episodeOf(sessionKey);
  if (!episode) return;
  if (reason === "end") runtime.endEpisode(sessionKey);
  if (!runtime.hooks.has("digest")) return;
  const { idleMs, intervalMs, ...limits } = runtime.config.defaults?.digest ?? {};
  await runtime.writes.run(sessionKey, async () => {
    for (const scope of episode.scopes) {
      await runtime
        .scope(scope)
        .digest(episode.threadId, { ...limits, reason })
        .catch((error) => runtime.warn(`The summary failed: ${messageOf(error)}`));
    }
  });
}
