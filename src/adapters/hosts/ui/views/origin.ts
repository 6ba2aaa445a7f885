import { threadGroup, toEntry } from "../../../../core/entries.js";
import { MemoryError } from "../../../../core/errors.js";
import { findEntries, findEntry } from "../../../../core/reading.js";
import { ownContext, type ScopeContext } from "../../../../core/runtime.js";
import { sentenceHash } from "../../../../core/tombstones.js";
import { callerMetadata } from "../../../../core/write/apart.js";
import { sentencesOf } from "../../../../extractors/text/restating.js";
import { handovers } from "../../../../recall/coding/handover.js";
import { workReader } from "../../../../recall/coding/turns.js";
import type { Mark, Origin, Work } from "../protocol.js";
import { disputesOf } from "./disputes.js";
import { toShown } from "./memories.js";

const MAX_SOURCES = 20;
const MAX_ACTIONS = 200;

/** Where the sentences that pass a test stand in a text. */
export function marksIn(text: string, isMarked: (sentence: string) => boolean): Mark[] {
  const marks: Mark[] = [];
  let end = 0;
  for (const sentence of sentencesOf(text)) {
    const start = text.indexOf(sentence, end);
    if (start < 0) continue;
    end = start + sentence.length;
    if (isMarked(sentence)) marks.push([start, end]);
  }
  return marks;
}

export async function origin(context: ScopeContext, { id }: { id: string }): Promise<Origin> {
  const entry = await findEntry(context, id);
  if (!entry) throw new MemoryError("not_found", "This scope holds no such entry. It may have been forgotten.");
  const stating = (entry.sources ?? []).slice(0, MAX_SOURCES);
  const ids = stating.flatMap(({ id, context = [] }) => [id, ...context]);
  const [[found = []], disputes] = await Promise.all([
    findEntries(ownContext(context.runtime, entry.scope), { ids: [...new Set(ids)] }),
    entry.scope === context.name ? disputesOf(context, id) : [],
  ]);
  const load = (wanted: string[]) => found.filter((other) => wanted.includes(other.id)).map(toEntry);
  const sources = stating.flatMap(({ id, sentences = [], context = [] }) =>
    load([id]).map((source) => ({
      entry: source,
      marks: marksIn(source.text, (sentence) => sentences.includes(sentenceHash(id, sentence))),
      context: load(context),
    })),
  );
  return { entry: { ...toShown(entry), metadata: Object.fromEntries(callerMetadata(entry)) }, sources, disputes };
}

/** What an agent did in a thread, and the handover that the next session would get from it. */
export async function work(context: ScopeContext, { threadId }: { threadId: string }): Promise<Work> {
  const read = workReader(context, {});
  const spans = [{ group: threadGroup(threadId) }];
  const [actions = []] = await read({ kinds: ["action"], spans, order: "newest", limit: MAX_ACTIONS + 1 });
  const notes = actions.length > 0 ? await handovers(read, { threadId, compacted: true }) : [];
  return {
    handover: notes.find(({ entry }) => entry.threadId === threadId)?.text,
    actions: actions.slice(0, MAX_ACTIONS).reverse().map(toEntry),
    hasMore: actions.length > MAX_ACTIONS,
  };
}
