import { hash, messageEntryId } from "../ids.js";
import type { Sent } from "./transcript.js";

/** Gives each message its id. Without one of the caller's, that is its content and how often that has come before. */
export function identities(threadId: string) {
  const [current, former] = [new Map<string, number>(), new Map<string, number>()];
  return ({ message: { id, speaker = "" }, role }: Sent, text: string, isFormer = false): string => {
    if (id !== undefined) return messageEntryId(threadId, String(id));
    const content = hash(threadId, role, speaker, text);
    const occurrence = (current.get(content) ?? 0) + (isFormer ? (former.get(content) ?? 0) : 0);
    const counts = isFormer ? former : current;
    counts.set(content, (counts.get(content) ?? 0) + 1);
    // No caller's id can hold NUL, so the two kinds of identity cannot meet.
    return messageEntryId(threadId, `${content}\0${occurrence}`);
  };
}
