import { readEntries } from "../../core/reading.js";
import { isInGame } from "../../extractors/english/facts/games.js";
import type { Reading } from "../changes/changes.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { turnsFrom } from "../turns.js";

const TURNS_BEFORE = 10;

/** Marks the messages that were typed after a role play began, so that they do not pass for the speaker's own life. */
export async function markGames(open: readonly Item[], { context, filter }: Reading): Promise<void> {
  const typed = open.filter(({ entry }) => entry.kind === "message" && entry.role === "user" && entry.seq > 0);
  const turns = await readEntries(
    context.runtime.store,
    typed.map(({ entry }) => ({ ...narrow(filter, turnsFrom(entry, -TURNS_BEFORE, -1)), scope: entry.scope })),
  );
  for (const [index, item] of typed.entries()) {
    const own = (turns[index] ?? []).filter(({ role, speaker }) => role === "user" && speaker === item.entry.speaker);
    item.inGame = isInGame([...own, item.entry].map(({ text }) => text));
  }
}
