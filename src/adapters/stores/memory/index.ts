import type { Row, Store } from "../../../core/store.js";
import { Best, dot, unit } from "../similarity.js";
import { copyOf, filterTest } from "./query.js";
import { ScopeRows } from "./scope-rows.js";
import { ScopeWork } from "./scope-work.js";

interface ScopeState {
  revision: string;
  rows: ScopeRows;
  work: ScopeWork;
}

function emptyScope(): ScopeState {
  const rows = new ScopeRows();
  return { revision: "", rows, work: new ScopeWork(rows.byId) };
}

function replace({ rows, work }: ScopeState, id: string, row: Row | undefined): void {
  const before = rows.byId.get(id);
  if (before) rows.remove(before);
  if (row) rows.add(row);
  work.track(id, before, row);
}

function* dueRows({ rows, work }: ScopeState, now: number): Generator<Row> {
  for (const id of work.scheduled) {
    const row = rows.byId.get(id);
    if (row?.due !== undefined && row.due <= now) yield row;
  }
}

/**
 * A store that lives as long as the object does, for tests and runtimes without a disk. `close` drops nothing, so the
 * same store can be handed to another `createMemory`.
 */
export function inMemoryStore(): Store {
  const scopes = new Map<string, ScopeState>();
  const stateOf = (scope: string): ScopeState => scopes.get(scope) ?? emptyScope();
  let commits = 0;

  return {
    async read(queries) {
      return {
        revision: queries[0] ? stateOf(queries[0].scope).revision : "",
        results: queries.map((query) => stateOf(query.scope).rows.read(query).map(copyOf)),
      };
    },

    async commit(scope, changes, expectedRevision) {
      if (stateOf(scope).revision !== expectedRevision) return false;
      const put = (changes.put ?? []).map(copyOf);
      const state = changes.clear ? emptyScope() : stateOf(scope);
      for (const id of changes.delete ?? []) replace(state, id, undefined);
      for (const row of put) replace(state, row.id, row);
      state.revision = String(++commits);
      if (state.rows.byId.size > 0) scopes.set(scope, state);
      else scopes.delete(scope);
      return true;
    },

    async match(scope, { terms, filter, limit }) {
      const matches = stateOf(scope).rows.match(terms, filter, limit);
      return { ...matches, rows: matches.rows.map(copyOf) };
    },

    async nearest(scope, { embedder, vector, filter, limit }) {
      const { rows, work } = stateOf(scope);
      const query = unit(vector);
      const passes = filterTest(filter);
      const best = new Best<Row>(limit);
      for (const [id, stored] of work.vectors) {
        if (stored.embedder !== embedder || stored.values.length !== query.length) continue;
        const row = rows.byId.get(id);
        if (row && passes(row)) best.offer(row, dot(query, stored.values));
      }
      return best.sorted().map(({ item, score }) => ({ row: copyOf(item), similarity: score }));
    },

    async lease(work, { now, until, limit }) {
      const leased: { scope: string; row: Row }[] = [];
      for (const [scope, state] of scopes) {
        if (work.kind === "due") {
          for (const row of dueRows(state, now)) {
            if (leased.length >= limit) return leased;
            row.due = until;
            leased.push({ scope, row: copyOf(row) });
          }
          continue;
        }
        const queue = state.work.queue(work.embedder);
        for (const [id, claimEnds] of queue) {
          if (leased.length >= limit) return leased;
          const row = state.rows.byId.get(id);
          if (!row || claimEnds > now) continue;
          queue.set(id, until);
          leased.push({ scope, row: copyOf(row) });
        }
      }
      return leased;
    },

    async pending(work, now) {
      let count = 0;
      for (const state of scopes.values()) {
        count += work.kind === "due" ? [...dueRows(state, now)].length : state.work.queue(work.embedder).size;
      }
      return count;
    },

    async putVectors(scope, embedder, vectors) {
      const { rows, work } = stateOf(scope);
      for (const { id, text, vector } of vectors) {
        if (text !== "" && rows.byId.get(id)?.text === text) work.putVector(id, embedder, vector);
      }
    },

    async scopes() {
      return [...scopes.keys()];
    },

    async status() {
      const rows = new Map<string, number>();
      const vectors = new Map<string, number>();
      for (const state of scopes.values()) {
        for (const [kind, size] of state.rows.byKind.sizes()) rows.set(kind, (rows.get(kind) ?? 0) + size);
        for (const { embedder } of state.work.vectors.values()) vectors.set(embedder, (vectors.get(embedder) ?? 0) + 1);
      }
      return {
        name: "in-memory",
        formatVersion: 1,
        rows: Object.fromEntries(rows),
        vectors: Object.fromEntries(vectors),
        vectorSearch: "exact",
        notes: [],
      };
    },

    async close() {},
  };
}
