import assert from "node:assert/strict";
import type { SearchOptions } from "../../../core/api/inputs.js";
import type { Entry } from "../../../core/api/records.js";
import type { Scope } from "../../../core/api/scope.js";
import { STATE_ID, stateRow } from "../../../core/bookkeeping.js";
import { isFilterKey } from "../../../core/keys.js";
import type { Store } from "../../../core/store.js";
import { createMemory } from "../../../memory.js";
import { AWKWARD_NAMES, type Cases, keepsVectors, longNames, put, read, row, SCOPE } from "./support.js";

const NOW = Date.UTC(2025, 2, 10);
const embedder = { id: "flat", embed: async (texts: readonly string[]) => texts.map(() => [1, 0]) };

/** Each filter, and the parcels that pass it. */
const EXPECTED: [filter: SearchOptions, parcels: string][] = [
  [{ metadata: { tenant: "north" } }, "1 2 5"],
  [{ metadata: { tenant: ["south", "west"] } }, "3 6"],
  [{ metadata: { tenant: "north", paid: true } }, "1"],
  [{ metadata: { tier: 2 } }, "2"],
  [{ metadata: { tier: "2" } }, "3"],
  [{ metadata: { paid: null } }, "3"],
  [{ metadata: { tenant: [] } }, ""],
  [{ anyTags: ["a", "c"] }, "1 3 5"],
  [{ anyTags: ["a", "c"], tags: ["b"], metadata: { tenant: "north" } }, "1"],
  [{ threadId: "t2" }, "6"],
  [{ threadId: "t2", metadata: { tenant: "north" } }, ""],
  [{ metadata: { tenant: "south" }, includeSuperseded: true }, "3 4 6"],
];

/** Stores the parcels through the library, so that the rows have the keys that it really writes. */
async function withParcels(store: Store): Promise<Scope> {
  const vectors = await keepsVectors(store);
  const memory = createMemory({ store, background: false, clock: () => NOW, embedder: vectors ? embedder : undefined });
  const scope = memory.scope(SCOPE);
  await scope.remember("parcel 1", { tags: ["a", "b"], metadata: { tenant: "north", paid: true } });
  await scope.remember("parcel 2", { tags: ["b"], metadata: { tenant: "north", tier: 2 }, expiresAt: "2025-04-01" });
  await scope.remember("parcel 3", { tags: ["c"], metadata: { tenant: "south", tier: "2", paid: null } });
  await scope.remember("parcel 4", { metadata: { tenant: "south" }, expiresAt: "2025-03-01" });
  const say = (text: string, tenant: string) => [{ role: "user", text, metadata: { tenant } }];
  await scope.observe({ threadId: "t1", messages: say("parcel 5", "north"), tags: ["a"], extract: false });
  await scope.observe({ threadId: "t2", messages: say("parcel 6", "south"), extract: false });
  await memory.flush();
  return scope;
}

async function expectFiltered(scope: Scope): Promise<void> {
  const numbers = (entries: readonly Entry[]): string =>
    entries
      .map(({ text }) => text.slice(-1))
      .sort()
      .join(" ");
  for (const [filter, parcels] of EXPECTED) {
    const found = {
      list: numbers((await scope.list(filter)).items),
      search: numbers(await scope.search("parcel", filter)),
    };
    assert.deepEqual({ filter, ...found }, { filter, list: parcels, search: parcels });
  }
}

export const filters: Cases = {
  async "metadata, tags, thread and expiry bind every kind of read"(store) {
    await expectFiltered(await withParcels(store));
  },

  async "they also find rows that were written before their keys existed"(store) {
    const scope = await withParcels(store);
    const rows = await read(store, { kinds: ["memory", "message"] });
    const older = rows.map((entry) => ({ ...entry, keys: entry.keys.filter((label) => !isFilterKey(label)) }));
    assert.equal((await read(store, { ids: [STATE_ID] })).length, 1);
    await put(store, [...older, stateRow({ analyser: "older", speakers: [] })]);
    await expectFiltered(scope);
  },

  async "metadata values are compared exactly"(store) {
    const scope = createMemory({ store, background: false }).scope(SCOPE);
    const values = [...AWKWARD_NAMES, ...longNames(600), "", "a\0b", "\ud800"];
    const messages = values.map((value, id) => ({ id, role: "user", text: "parcel", metadata: { value } }));
    await scope.observe({ threadId: "t", messages, extract: false });
    for (const [id, value] of values.entries()) {
      const { items } = await scope.list({ metadata: { value } });
      assert.deepEqual({ value, ids: items.map(({ messageId }) => messageId) }, { value, ids: [String(id)] });
    }
  },

  async "a prefix leaves out no scope that starts with it"(store) {
    const names = [...AWKWARD_NAMES, "user1\u{10ffff}z"];
    for (const scope of names) await put(store, [row("a")], scope);
    for (const prefix of ["", "user1", "user_", "user%", "user.", "caf", "杭", "🦉", "back\\", "$", "none"]) {
      const starting = (scopes: string[]) => scopes.filter((name) => name.startsWith(prefix)).sort();
      assert.deepEqual(starting([...(await store.scopes({ prefix }))]), starting(names));
    }
  },
};
