import { summarySteps } from "../../extractors/english/summary.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import { withoutWorkTalk } from "../actions/narration.js";
import type { DigestOptions } from "../api/inputs.js";
import type { DigestResult } from "../api/scope.js";
import { paced, pacer } from "../async.js";
import { dataOf, newThread, type ThreadState, threadRow, threadRowId } from "../bookkeeping.js";
import { type StoredEntry, threadGroup, toEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import { withDefaults } from "../fields.js";
import { hash } from "../ids.js";
import { commonLabels } from "../labels.js";
import { pagesOf, type Query } from "../reading.js";
import type { ScopeContext } from "../runtime.js";
import { iso, stamp } from "../time.js";
import { tombstoneId, withoutForgotten, withoutForgottenRuns } from "../tombstones.js";
import { cleanText, storable } from "./clean.js";
import { assertRoom, type Distilled, distil, storeDistilled } from "./distil/index.js";
import { Draft } from "./draft.js";
import { withoutRepeats } from "./masking.js";
import { transact } from "./transact.js";

const DEFAULTS = { minTurns: 2, minChars: 50, maxChars: 2000, cooldownMs: 300_000, maxPromptChars: 48_000 };
const IDLE_MS = 30 * 60_000;
const INTERVAL_MS = 60 * 60_000;
const ATTEMPTS = 5;

type Settings = DigestOptions & typeof DEFAULTS;

/** What a thread has gained since its last digest. */
interface Backlog {
  thread: ThreadState;
  messages: StoredEntry[];
}

/** Sets when a thread that has just gained messages is digested, unless its host does that first. */
export function scheduleDigest(draft: Draft, thread: ThreadState): void {
  const { automatic = true, idleMs = IDLE_MS, intervalMs = INTERVAL_MS } = draft.context.runtime.defaults.digest ?? {};
  if (!automatic) return;
  thread.undigestedSince ??= draft.now;
  thread.digestDue = Math.ceil(Math.min(draft.now + idleMs, thread.undigestedSince + intervalMs));
}

async function readBacklog(draft: Draft, threadId: string): Promise<Backlog> {
  const [rows] = await draft.read({ ids: [threadRowId(threadId)] });
  const stored = dataOf<ThreadState>(rows?.[0]);
  const thread = stored ?? newThread(threadId, draft.now, draft.context.timeZone, stamp());
  const spans = [{ group: threadGroup(threadId), from: thread.undigestedSeq }];
  const read = async (query: Query) => (await draft.read(query))[0] ?? [];
  const messages: StoredEntry[] = [];
  const pause = pacer();
  for await (const page of pagesOf(read, { kinds: ["message"], spans, order: "position" })) {
    messages.push(...page.map((row) => draft.adopt(row)));
    await pause();
  }
  return { thread, messages };
}

function cooldownEnd({ digestedAt }: ThreadState, { reason, cooldownMs }: Settings): number {
  return reason === "idle" && digestedAt !== undefined ? Math.ceil(digestedAt + cooldownMs) : Number.NEGATIVE_INFINITY;
}

/** At most `maxChars`, ending with a sentence where one fits. */
function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const end = splitSentences(text.slice(0, maxChars + 1)).findLast((sentence) => sentence.end <= maxChars)?.end ?? 0;
  return end > maxChars / 2 ? text.slice(0, end) : storable(`${text.slice(0, maxChars - 1)}…`);
}

async function storeSummary(
  draft: Draft,
  backlog: Backlog,
  text: string,
  byHost: boolean,
): Promise<StoredEntry | undefined> {
  const { thread, messages } = backlog;
  const id = `sum_${hash(thread.id, text)}`;
  const threadTombstone = tombstoneId(threadRowId(thread.id));
  const rows = await draft.rowsById([id, tombstoneId(id), threadTombstone]);
  if (rows.has(id) || withoutForgotten(text, rows.get(tombstoneId(id))) !== text) return undefined;
  const kept = byHost ? withoutForgottenRuns(text, rows.get(threadTombstone)) : text;
  if (kept === "") return undefined;
  const times = messages.map(({ at }) => at).sort();
  const startedAt = times[0] ?? iso(thread.startedAt);
  const endedAt = times.at(-1) ?? iso(thread.lastAt);
  const turnCount = messages.length || thread.messageCount;
  const { tags, metadata } = commonLabels(messages);
  const summary: StoredEntry = {
    id,
    scope: draft.context.name,
    kind: "summary",
    seq: stamp(),
    text: kept,
    at: endedAt,
    recordedAt: iso(draft.now),
    threadId: thread.id,
    tags: [...new Set(["session-summary", "auto", ...tags])],
    covers: [messages[0]?.seq ?? 0, thread.nextSeq - 1],
    metadata: { ...metadata, sessionKey: thread.id, turnCount, startedAt, endedAt },
  };
  draft.save(summary);
  return summary;
}

async function conclude(
  draft: Draft,
  backlog: Backlog,
  settings: Settings,
  distilled?: Distilled,
): Promise<DigestResult> {
  const { thread, messages } = backlog;
  const { minTurns, minChars, maxChars, summary: given } = settings;
  const before = JSON.stringify(thread);
  const finish = (result: Omit<DigestResult, "memories">, memories: StoredEntry[] = []): DigestResult => {
    if (settings.reason === "compaction") {
      Object.assign(thread, { liveSeq: thread.nextSeq, compactedAt: draft.now, epoch: stamp() });
    }
    if (JSON.stringify(thread) !== before || result.summary) draft.put(threadRow(thread));
    return { ...result, memories: memories.map(toEntry) };
  };

  if (given === undefined && messages.length > 0 && draft.now < cooldownEnd(thread, settings)) {
    thread.digestDue = cooldownEnd(thread, settings);
    return finish({ status: "skipped", reason: "cooldown" });
  }
  Object.assign(thread, { digestDue: undefined, undigestedSince: undefined });
  if (given === undefined && messages.length < Math.max(minTurns, 1)) {
    return finish({ status: "skipped", reason: messages.length === 0 ? "nothing-new" : "too-short" });
  }

  const { timeZone } = draft.context;
  const said = await withoutWorkTalk(draft, thread.id, messages);
  const turns = said.map(({ role = "user", ...message }) => ({ ...message, role }));
  const text =
    given ??
    (distilled ? distilled.summary : await paced(summarySteps(turns, { minTurns, minChars, maxChars, timeZone })));
  const summary =
    text === undefined ? undefined : await storeSummary(draft, backlog, shorten(text, maxChars), given !== undefined);
  const memories = distilled ? await storeDistilled(draft, messages, distilled) : [];
  // Turns too slight for a summary of their own wait for the next one, unless a model has already been paid for them.
  if (text !== undefined || distilled) Object.assign(thread, { undigestedSeq: thread.nextSeq, digestedAt: draft.now });
  if (summary) return finish({ status: "created", summary: toEntry(summary) }, memories);
  return finish({ status: "skipped", reason: text === undefined ? "trivial" : "nothing-new" }, memories);
}

/** Whether something that the model read has been added to, edited or forgotten since. */
async function hasChanged(draft: Draft, now: Backlog, { messages }: Backlog, { known }: Distilled): Promise<boolean> {
  const isSame = ({ id, text }: StoredEntry, index: number) =>
    id === messages[index]?.id && text === messages[index]?.text;
  if (now.messages.length !== messages.length || !now.messages.every(isSame)) return true;
  return (await draft.load(known)).length < new Set(known).size;
}

export async function digest(context: ScopeContext, threadId: string, options: DigestOptions): Promise<DigestResult> {
  const { runtime } = context;
  const defaults = withDefaults<DigestOptions>(DEFAULTS, runtime.defaults.digest ?? {});
  const settings = withDefaults(defaults, options) as Settings;
  const given =
    options.summary === undefined ? "" : withoutRepeats(context, threadId, cleanText(runtime, options.summary));
  settings.summary = given !== "" && given.length >= settings.minChars ? given : undefined;
  if (!runtime.model) {
    return transact(context, async (draft) => conclude(draft, await readBacklog(draft, threadId), settings));
  }

  assertRoom(settings);
  const replies = new Map<string, string>();
  // The model is slow, so it runs outside the scope's write queue, and its work counts only if what it read still stands.
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reader = new Draft(context);
    const seen = await runtime.writes.run(context.name, () => readBacklog(reader, threadId));
    const due = seen.messages.length >= settings.minTurns && reader.now >= cooldownEnd(seen.thread, settings);
    const distilled =
      due && attempt < ATTEMPTS - 1 ? await distil(context, seen.messages, settings, replies) : undefined;
    const result = await transact(context, async (draft) => {
      const backlog = await readBacklog(draft, threadId);
      const changed = distilled && (await hasChanged(draft, backlog, seen, distilled));
      return changed ? undefined : conclude(draft, backlog, settings, distilled);
    });
    if (result) return result;
  }
  throw new MemoryError("conflict", "The thread kept changing while it was digested. Try again.");
}
