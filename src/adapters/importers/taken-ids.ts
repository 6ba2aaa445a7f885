import type { Entry } from "../../core/api/records.js";
import type { Scope } from "../../core/api/scope.js";
import { redactSecrets } from "../../extractors/text/secrets.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import { stripWrappers } from "../../extractors/text/wrappers.js";
import { digest } from "./identity.js";

const PAGE_MESSAGES = 1000;

/** Whether a stored text came from this one. Redaction may have changed a sentence, and `forget` may have cut some. */
export function cameFrom(stored: string, text: string): boolean {
  const cleaned = stripWrappers(text);
  if (stored === cleaned) return true;
  const sentences = new Set([cleaned, redactSecrets(cleaned)].flatMap(splitSentences).map((sentence) => sentence.text));
  return splitSentences(stored).every((sentence) => sentences.has(sentence.text));
}

/** A thread's messages in order, a page at a time. */
export async function* messagesOf(scope: Scope, threadId: string, firstPage = PAGE_MESSAGES): AsyncGenerator<Entry> {
  for (let offset = 0, limit = firstPage, more = true; more; offset += limit, limit = PAGE_MESSAGES) {
    const { messages, hasMore } = await scope.threads.fetch(threadId, { offset, limit });
    yield* messages;
    more = hasMore;
  }
}

/** The message ids that a scope's threads already hold, so that one file's "m1" does not edit that of another. */
export class TakenIds {
  private readonly threads = new Set<string>();
  /** Entry ids, by a hash of the thread and the message's id. */
  private readonly entries = new Map<number, string>();

  constructor(private readonly scope: Scope) {}

  private async read(threadId: string): Promise<void> {
    if (this.threads.has(threadId)) return;
    for await (const { id, messageId } of messagesOf(this.scope, threadId))
      this.entries.set(digest(threadId, messageId), id);
    this.threads.add(threadId);
  }

  /** The message's own id, unless another message has that. */
  async choose(threadId: string, message: { id: string; spareId: string; text: string }): Promise<string> {
    const { id, spareId, text } = message;
    await this.read(threadId);
    if (this.entries.has(digest(threadId, spareId))) return spareId;
    const entryId = this.entries.get(digest(threadId, id));
    const stored = entryId === undefined ? undefined : await this.scope.get(entryId);
    return !stored || cameFrom(stored.text, text) ? id : spareId;
  }
}
