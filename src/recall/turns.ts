import { type StoredEntry, threadGroup } from "../core/entries.js";
import type { Query } from "../core/reading.js";

/** The read of the turns that lie between two offsets from a message, both inclusive. */
export const turnsFrom = ({ threadId = "", seq }: StoredEntry, from: number, to: number): Query => ({
  kinds: ["message"],
  spans: [{ group: threadGroup(threadId), from: seq + from, to: seq + to }],
  order: "position",
});

/** The identity of the message that an entry is, or in which it was last said. */
export const originOf = ({ scope, id, sources }: StoredEntry): Pick<StoredEntry, "scope" | "id"> => ({
  scope,
  id: sources?.at(-1)?.id ?? id,
});
