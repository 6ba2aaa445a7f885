import { withoutNarration } from "../../extractors/coding/talk.js";
import { type StoredEntry, threadGroup } from "../entries.js";
import type { Draft } from "../write/draft.js";

/** A thread's messages as its summary should read them: where an agent has been working, without the narration. */
export async function withoutWorkTalk(draft: Draft, threadId: string, messages: StoredEntry[]): Promise<StoredEntry[]> {
  const actions = await draft.find({ kinds: ["action"], spans: [{ group: threadGroup(threadId) }], limit: 1 });
  return actions.length === 0 ? messages : messages.map((message) => ({ ...message, text: withoutNarration(message) }));
}
