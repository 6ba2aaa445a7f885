import type { Page, Thread } from "../../../../core/api/records.js";
import { threadGroup } from "../../../../core/entries.js";
import { readEntries } from "../../../../core/reading.js";
import type { ScopeContext } from "../../../../core/runtime.js";
import { listThreads } from "../../../../recall/views/threads.js";
import { oneLine } from "../../cli/output.js";

const PAGE = 50;
const OPENING = { messages: 3, chars: 60 };

/** A page of threads. One without a title is named by the user's first words, since its id tells a person nothing. */
export async function sessions(context: ScopeContext, { cursor }: { cursor?: string }): Promise<Page<Thread>> {
  const page = await listThreads(context, { limit: PAGE, cursor });
  const first = { kinds: ["message"], order: "position", limit: OPENING.messages } as const;
  const queries = page.items.map(({ scope, id }) => ({ ...first, scope, spans: [{ group: threadGroup(id) }] }));
  const openings = await readEntries(context.runtime.store, queries);
  const items = page.items.map((thread, index) => {
    const words = openings[index]?.find(({ role }) => role === "user")?.text;
    return { ...thread, title: thread.title ?? (words && oneLine(words, OPENING.chars)) };
  });
  return { ...page, items };
}
