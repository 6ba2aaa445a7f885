import { withoutNarration } from "../../extractors/coding/talk.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import type { Draft } from "../write/draft.js";

export async function isWorkThread(draft: Draft, threadId: string): Promise<boolean> {
  return (await draft.find({ kinds: ["action"], spans: [{ group: threadGroup(threadId) }], limit: 1 })).length > 0;
}

/** A thread's messages as its summary should read them: where an agent has been working, without the narration. */
export async function withoutWorkTalk(draft: Draft, threadId: string, messages: StoredEntry[]): Promise<StoredEntry[]> {
  if (!(await isWorkThread(draft, threadId))) return messages;
  return messages.map((message) => ({ ...message, text: withoutNarration(message) }));
}
