import { ENTRY_KINDS } from "../../../../core/api/records.js";
import { Queues } from "../../../../core/async.js";
import type { StoredEntry } from "../../../../core/entries.js";
import { forget } from "../../../../core/forget/forget.js";
import { scanIds } from "../../../../core/pace.js";
import { RecentMap } from "../../../../core/recent-map.js";
import type { ScopeContext } from "../../../../core/runtime.js";
import type { Row, Store } from "../../../../core/store.js";
import { lostSentences } from "../../../../extractors/text/restating.js";
import { inMemoryStore } from "../../../stores/memory/index.js";
import { comparators } from "../../../stores/memory/query.js";
import type { ForgetPreview, Forgettable } from "../protocol.js";
import { unheard } from "./explain.js";
import { toShown } from "./memories.js";
import { marksIn } from "./origin.js";

const SHOWN = { changes: 30, mentions: 5 };

/** One scope of a store, whose commits go no further than memory. `written` has each changed row, or undefined. */
function rehearsalOf(real: Store, scope: string) {
  const written = new Map<string, Row | undefined>();
  const own = inMemoryStore();
  const isUntouched = ({ id }: Row): boolean => !written.has(id);
  const store: Store = {
    ...own,
    async read(queries) {
      const whole = queries.map(({ offset = 0, limit, ...query }) => ({
        ...query,
        limit: limit === undefined ? undefined : offset + limit + written.size,
      }));
      const [stored, drafted] = await Promise.all([real.read(whole), own.read(whole)]);
      const results = queries.map(({ order = "oldest", offset = 0, limit = Number.POSITIVE_INFINITY }, index) =>
        [...(stored.results[index] ?? []).filter(isUntouched), ...(drafted.results[index] ?? [])]
          .sort(comparators[order])
          .slice(offset, offset + limit),
      );
      return { revision: drafted.revision, results };
    },
    async match(_scope, request) {
      const [stored, drafted] = await Promise.all([real.match(scope, request), own.match(scope, request)]);
      return { ...stored, rows: [...stored.rows.filter(isUntouched), ...drafted.rows] };
    },
    commit(_scope, changes, revision) {
      for (const id of changes.delete ?? []) written.set(id, undefined);
      for (const row of changes.put ?? []) written.set(row.id, row);
      return own.commit(scope, changes, revision);
    },
  };
  return { store, written };
}

/** Runs the real `forget` on a store that keeps nothing, and says what it did. */
export async function previewForget(
  context: ScopeContext,
  { target }: { target: Forgettable },
): Promise<ForgetPreview> {
  const { store, written } = rehearsalOf(context.runtime.store, context.name);
  const apart = { store, writes: new Queues(), visits: new RecentMap<never>(1), background: true };
  const { forgotten, trimmed, candidates } = await forget(unheard(context, apart), target);

  const changed: StoredEntry[] = [];
  for await (const entry of scanIds(context, [...written.keys()])) {
    if (written.get(entry.id)?.text !== entry.text) changed.push(entry);
  }
  const changes = changed
    .sort((a, b) => ENTRY_KINDS.indexOf(a.kind) - ENTRY_KINDS.indexOf(b.kind) || a.seq - b.seq)
    .slice(0, SHOWN.changes)
    .map((entry) => {
      const rest = written.get(entry.id)?.text;
      const lost = rest === undefined ? [] : lostSentences(entry.text, rest);
      const marks = marksIn(entry.text, (sentence) => lost.includes(sentence));
      return { entry: toShown(entry), deleted: rest === undefined, marks };
    });
  return { changes, deleted: forgotten, trimmed, mentions: candidates.slice(0, SHOWN.mentions) };
}
