import { type StoredEntry, threadGroup } from "../../core/entries.js";
import { oldestFirst, type Query, readEntries } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { RowFilter } from "../../core/store.js";
import { causesIn, isSteering, withoutDumps } from "../../extractors/coding/talk.js";
import { inline } from "../block/render.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";

/** How far a turn is followed from an action, in messages. */
const REACH = 100;
const MAX_QUOTE_CHARS = 240;

/** Answers queries on the handle's own scope, within the caller's filter. Work belongs to one project. */
export type Read = (...queries: Query[]) => Promise<StoredEntry[][]>;

export const workReader =
  ({ runtime, name: scope }: ScopeContext, filter: RowFilter): Read =>
  (...queries) =>
    readEntries(
      runtime.store,
      queries.map((query) => ({ ...narrow(filter, query), scope })),
    );

export const inThreadOf = ({ threadId = "" }: StoredEntry) => ({ spans: [{ group: threadGroup(threadId) }] });

export const quote = (text: string, maxChars = MAX_QUOTE_CHARS): string =>
  inline(text.replace(/\*\*|^#+ |^\s*(?:[-*]|\d+\.) /gm, ""), maxChars);

/** What a user's message asks for; "" if it only steers or pastes. */
export function requestIn({ role, text }: StoredEntry): string {
  const words = role === "user" ? withoutDumps(text) : "";
  return isSteering(words) ? "" : quote(words);
}

/** The agent's last word on why something was broken. */
export function causeIn(messages: readonly StoredEntry[]): string | undefined {
  const cause = messages.flatMap(({ role, text }) => (role === "assistant" ? causesIn(text) : [])).at(-1);
  return cause && quote(cause);
}

/** The request that an action served, and what the agent said after the action until the user spoke again. */
export async function turnOf(read: Read, entry: StoredEntry): Promise<{ request?: string; after: StoredEntry[] }> {
  const { threadId = "", action } = entry;
  const [at, position, group] = [Date.parse(entry.at), action?.position ?? 0, threadGroup(threadId)];
  const messages = { kinds: ["message"], ...inThreadOf(entry), limit: REACH };
  const [earlier = [], tiedEarlier = [], tiedLater = [], later = []] = await read(
    { ...messages, to: at - 1, order: "newest" },
    { ...messages, from: at, to: at, spans: [{ group, to: position - 1 }], order: "newest" },
    { ...messages, from: at, to: at, spans: [{ group, from: position }] },
    { ...messages, from: at + 1 },
  );
  const following = [...tiedLater, ...later].sort(oldestFirst);
  const end = following.findIndex(({ role }) => role === "user");
  let request: string | undefined;
  for (const message of [...tiedEarlier, ...earlier]) request ||= requestIn(message);
  return { request: request || undefined, after: end < 0 ? following : following.slice(0, end) };
}

/** A note derived from actions, which goes into a block under the id and date of one of them. */
export const noteOn = (action: StoredEntry, text: string, score: number): Item => ({
  entry: { ...action, text },
  text,
  score,
});

export function listed(names: readonly string[], limit: number): string {
  const rest = names.length - limit;
  return names.slice(0, limit).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
