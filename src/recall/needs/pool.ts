import { key } from "../../core/keys.js";
import type { Row } from "../../core/store.js";
import { cellsOf } from "../../extractors/meaning/index.js";
import { narrow } from "../filter.js";
import type { RankRequest } from "../request.js";

/** How many memories are read: the newest, those that restrict what is safe, and those in the nearest regions. */
const POOL = { newest: 100, constraints: 40, near: 60, cells: 6 };

export const CONSTRAINTS = ["health", "diet", "instruction"].map(key.category);

export interface Fact {
  scope: string;
  row: Row;
}

/** A bounded sample of each scope's memories that holds those nearest to a need. */
export async function poolFor(
  { store, scopes: readable, filter }: Pick<RankRequest, "store" | "scopes" | "filter">,
  need: Float32Array,
): Promise<Fact[]> {
  const read = async (scopes: readonly string[], queries: { keys?: string[][]; limit: number }[]) => {
    const asked = scopes.flatMap((scope) =>
      queries.map((query) => ({ ...narrow(filter, { ...query, kinds: ["memory"], order: "newest" }), scope })),
    );
    const { results } = asked.length > 0 ? await store.read(asked) : { results: [] };
    return asked.map(({ scope }, at) => ({ scope, rows: results[at] ?? [] }));
  };
  const newest = await read(readable, [{ limit: POOL.newest }]);
  const larger = newest.filter(({ rows }) => rows.length === POOL.newest).map(({ scope }) => scope);
  const cells = larger.length > 0 ? cellsOf(need, POOL.cells).map(key.cell) : [];
  const older = await read(larger, [
    { keys: [CONSTRAINTS], limit: POOL.constraints },
    // The nearest region has a query of its own, so that crowded ones beside it cannot push it out.
    { keys: [cells.slice(0, 1)], limit: POOL.near / 2 },
    { keys: [cells.slice(1)], limit: POOL.near },
  ]);
  return readable.flatMap((scope) => {
    const byId = new Map<string, Fact>();
    for (const { rows } of [...newest, ...older].filter((found) => found.scope === scope)) {
      for (const row of rows) byId.set(row.id, { scope, row });
    }
    return [...byId.values()];
  });
}
