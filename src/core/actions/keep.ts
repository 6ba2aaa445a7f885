import { type Deed, deedOf, endingOf, repliesIn } from "../../extractors/coding/calls.js";
import { tellingLines } from "../../extractors/coding/errors.js";
import { type ToolCall, type ToolResult, trafficOf } from "../../extractors/coding/traffic.js";
import { messageText } from "../../extractors/text/messages.js";
import { firstChars } from "../../extractors/text/slices.js";
import type { Message, ObserveInput } from "../api/inputs.js";
import { dataOf, type ThreadState, threadRowId } from "../bookkeeping.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import { readEntries } from "../reading.js";
import type { ScopeContext } from "../runtime.js";
import { iso, stamp, toEpoch } from "../time.js";
import { tombstoneId } from "../tombstones.js";
import { cleanMetadata, cleanText, redacted } from "../write/clean.js";
import type { Draft } from "../write/draft.js";
import { actionId, actionText, deedIn, REPLY_MARK, type StoredAction } from "./action.js";

const MAX_CHARS = { tool: 100, subject: 400, paths: 4000, detail: 200 };
const MAX_DETAILS = 20;

/** A tool call on its way into the store. */
export interface IncomingAction extends Pick<StoredEntry, "id" | "text" | "timeZone" | "metadata"> {
  at?: string;
  action: Omit<StoredAction, "position">;
  /** How many of the call's messages with words come after it. */
  followedBy: number;
}

/** Redacted before it is cut, so that no secret is cut in two. */
function lineOf({ runtime }: ScopeContext, text: string, maxChars: number): string {
  const line = redacted(runtime, text.slice(0, 10 * maxChars)).replace(/\s+/g, " ");
  return line.length > maxChars ? `${firstChars(line, maxChars - 1)}…` : line.trim();
}

interface Open extends Omit<IncomingAction, "text" | "followedBy"> {
  deed: Required<Deed>;
  /** How many messages with words come before it. */
  place: number;
}

function open(context: ScopeContext, id: string, call: ToolCall, message: Message, place: number): Open {
  const { type, subject, details = [] } = deedOf(call);
  const { at, timeZone } = message;
  return {
    id,
    place,
    timeZone,
    at: at === undefined ? undefined : iso(toEpoch(at, timeZone ?? context.timeZone)),
    metadata: cleanMetadata(context.runtime, message.metadata),
    action: {
      tool: lineOf(context, call.tool, MAX_CHARS.tool),
      type,
      outcome: "unknown",
      cwd: call.cwd && lineOf(context, call.cwd, MAX_CHARS.subject),
    },
    deed: {
      type,
      subject: lineOf(context, subject, type === "edit" ? MAX_CHARS.paths : MAX_CHARS.subject),
      details: details.slice(0, MAX_DETAILS).map((detail) => lineOf(context, detail, MAX_CHARS.detail)),
    },
  };
}

function close(context: ScopeContext, { action, deed }: Open, result: ToolResult): void {
  const { outcome, output } = endingOf(deed, result);
  action.outcome = outcome;
  if (outcome === "failed") {
    const lines = tellingLines(output, (text) => cleanText(context.runtime, text));
    // A failed edit's error goes on to quote the file.
    deed.details = deed.type === "command" ? lines : lines.slice(0, 1);
  }
  const number = deed.type === "task" && !deed.subject.startsWith("#") && /#\d+/.exec(output)?.[0];
  if (number) deed.subject = `${number} ${deed.subject}`;
}

/** The calls that an earlier `observe` stored, for the results that come without theirs. */
async function storedCalls(context: ScopeContext, ids: string[]): Promise<Map<string, Open>> {
  const [found = []] = await readEntries(context.runtime.store, ids.length > 0 ? [{ scope: context.name, ids }] : []);
  return new Map(
    found.flatMap((entry) => {
      const { id, at, timeZone, metadata, action } = entry;
      return action ? [[id, { id, at, timeZone, metadata, action, deed: deedIn(entry), place: 0 }] as const] : [];
    }),
  );
}

/** The input's tool calls, and its messages with the user's words from tool results added in their places. */
export async function readActions(
  context: ScopeContext,
  { threadId, messages: given }: ObserveInput,
): Promise<{ messages: readonly Message[]; actions: IncomingAction[] }> {
  const idOf = ({ id }: { id: string }): string => actionId(threadId, id);
  const traffic = given.map((message) => ({ message, ...trafficOf(message) }));
  const called = new Set(traffic.flatMap(({ calls }) => calls.map(idOf)));
  const orphans = traffic.flatMap(({ results }) => results.map(idOf)).filter((id) => !called.has(id));
  const opened = await storedCalls(context, [...new Set(orphans)]);

  const messages: Message[] = [];
  let spoken = 0;
  const say = (message: Message): void => {
    messages.push(message);
    if ((message.role === "user" || message.role === "assistant") && messageText(message).trim()) spoken++;
  };
  for (const { message, calls, results } of traffic) {
    const { at, timeZone, metadata } = message;
    say(message);
    for (const call of calls) opened.set(idOf(call), open(context, idOf(call), call, message, spoken));
    for (const result of results) {
      const call = opened.get(idOf(result));
      if (!call) continue;
      close(context, call, result);
      for (const [index, { question, text }] of repliesIn(call.deed.type, result).entries()) {
        const id = `${call.id}:${index}`;
        if (question) say({ id, role: "assistant", text: question, at, timeZone, metadata });
        say({ id: id + REPLY_MARK, role: "user", text, at, timeZone, metadata });
      }
    }
  }
  const actions = [...opened.values()].map(({ deed, place, ...fields }) => ({
    ...fields,
    text: actionText(fields.action, deed.subject, deed.details),
    followedBy: spoken - place,
  }));
  return { messages, actions };
}

/** Drafts the actions that are new or have now ended, after the call's messages. Gives how many are new. */
export async function storeActions(draft: Draft, threadId: string, incoming: IncomingAction[]): Promise<number> {
  if (incoming.length === 0) return 0;
  const rowId = threadRowId(threadId);
  const rows = await draft.rowsById([rowId, ...incoming.flatMap(({ id }) => [id, tombstoneId(id)])]);
  const { nextSeq = 0 } = dataOf<ThreadState>(rows.get(rowId)) ?? {};
  const recordedAt = iso(draft.now);
  let added = 0;
  for (const { followedBy, action, at = recordedAt, ...fields } of incoming) {
    const row = rows.get(fields.id);
    const old = row?.group === threadGroup(threadId) ? draft.adopt(row) : undefined;
    const isSettled = old && (old.action?.outcome !== "unknown" || action.outcome === "unknown");
    if (isSettled || rows.has(tombstoneId(fields.id))) continue;
    const position = old?.action?.position ?? Math.max(0, nextSeq - followedBy);
    const placed = { scope: draft.context.name, threadId, recordedAt, at: old?.at ?? at, seq: old?.seq ?? stamp() };
    // In the order in which an import restores them, so that equal data gives equal exports.
    const { cwd, outcome, tool, type } = action;
    draft.save({ ...fields, ...placed, kind: "action", action: { cwd, outcome, position, tool, type } });
    if (!old) added++;
  }
  return added;
}
