import { pacer } from "../../../../core/async.js";
import { categoryOf } from "../../../../core/categories.js";
import type { StoredEntry } from "../../../../core/entries.js";
import { key } from "../../../../core/keys.js";
import { findEntries, newestFirst } from "../../../../core/reading.js";
import type { ScopeContext } from "../../../../core/runtime.js";
import { END_OF_TIME } from "../../../../core/time.js";
import { entitiesOf } from "../../../../extractors/english/entities.js";
import { CATEGORIES, type Category } from "../../../../extractors/types.js";
import type { Graph } from "../protocol.js";

const MAX_MEMORIES = 2000;
const MAX_NODES = 44;

interface Named {
  name: string;
  memories: Set<StoredEntry>;
  threads: Set<string>;
}

function commonestSubject(memories: Iterable<StoredEntry>): Category {
  const all = [...memories].slice(0, 50).map(categoryOf);
  const share = (category: Category) => all.filter((other) => other === category).length;
  return CATEGORIES.reduce((best, category) => (share(category) > share(best) ? category : best));
}

const shared = <Item>(a: Set<Item>, b: Set<Item>): number => [...a].filter((item) => b.has(item)).length;

/** The names that the newest memories mention most, and which of them are mentioned together. */
export async function graph(context: ScopeContext): Promise<Graph> {
  const query = { kinds: ["memory"], currentAt: END_OF_TIME, order: "newest", limit: MAX_MEMORIES + 1 } as const;
  const [found = []] = await findEntries(context, query);
  const read = found.sort(newestFirst).slice(0, MAX_MEMORIES);
  const byKey = new Map<string, Named>();
  const pause = pacer();
  for (const memory of read) {
    for (const { name } of entitiesOf(memory.text)) {
      const named = byKey.get(key.entity(name)) ?? { name, memories: new Set(), threads: new Set() };
      byKey.set(key.entity(name), named);
      named.memories.add(memory);
      for (const { threadId } of memory.sources ?? []) if (threadId !== undefined) named.threads.add(threadId);
    }
    await pause();
  }
  const top = [...byKey.values()].sort((a, b) => b.memories.size - a.memories.size).slice(0, MAX_NODES);
  const edges = top.flatMap((one, to) =>
    top.slice(0, to).flatMap((other, from) => {
      const [memories, threads] = [shared(one.memories, other.memories), shared(one.threads, other.threads)];
      return memories + threads > 0 ? { from, to, memories, threads } : [];
    }),
  );
  const nodes = top.map(({ name, memories }) => ({ name, category: commonestSubject(memories), count: memories.size }));
  return { nodes, edges, read: read.length, hasMore: found.length > read.length };
}
