import { type StoredEntry, threadGroup } from "../entries.js";
import type { Draft } from "./draft.js";

/** How many earlier turns extractors get. A game is followed for as long as its opening is among them. */
const PREVIOUS_TURNS = 20;

/** For messages of one thread, a way to get the turns before each, oldest first: those given, and those stored. */
export async function turnsBefore(
  draft: Draft,
  messages: readonly StoredEntry[],
): Promise<(message: StoredEntry) => StoredEntry[]> {
  const bySeq = new Map(messages.map((message) => [message.seq, message]));
  const spans = messages
    .filter(({ seq }) => seq > 0 && !bySeq.has(seq - 1))
    .map(({ threadId = "", seq }) => ({ group: threadGroup(threadId), from: seq - PREVIOUS_TURNS, to: seq - 1 }));
  // The limit cuts nothing off. It makes the query a page, which a store may serve from the rows that it read last.
  const page = { order: "position", limit: spans.length * PREVIOUS_TURNS } as const;
  const stored = spans.length > 0 ? await draft.find({ kinds: ["message"], spans, ...page }) : [];
  for (const turn of stored) if (!bySeq.has(turn.seq)) bySeq.set(turn.seq, turn);
  return ({ seq }) => {
    const turns: StoredEntry[] = [];
    for (let at = Math.max(0, seq - PREVIOUS_TURNS); at < seq; at++) {
      const turn = bySeq.get(at);
      if (turn) turns.push(turn);
    }
    return turns;
  };
}
