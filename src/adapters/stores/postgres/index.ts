import { z } from "zod";
import type { Matches, StoreStatus } from "../../../core/store.js";
import { hasMethod, OUTCOME_UNKNOWN, once, parseArguments, type ServerStore } from "../server.js";
import { unit } from "../similarity.js";
import { encodeFilter, encodeQuery, encodeVector, type PackedRow, unpack } from "./codec.js";
import { Connection, lostRace, type PostgresPool, storeError, wasRolledBack } from "./connection.js";
import { FORMAT_VERSION, type Installed, migrate, notesOn, open } from "./migrate.js";

export type { PostgresPool, ServerStore };

export interface PostgresOptions {
  /** The schema that holds the store and nothing else. Default: "recallkit". */
  schema?: string;
  /** False leaves creating and upgrading the schema to `migrate()`. Default: true. */
  autoMigrate?: boolean;
  /** Adds an HNSW index on vectors of this size, for scopes of 10,000 entries or more. Default: exact search. */
  hnsw?: { dimensions: number };
}

const argumentsSchema = z.object({
  pool: z.custom<PostgresPool>(hasMethod("query"), "expected a pool, such as new pg.Pool({ connectionString })"),
  options: z.strictObject({
    schema: z
      .string()
      .regex(/^[A-Za-z_][\w-]{0,62}$/, "expected up to 63 letters, digits, _ and -, starting with a letter or _")
      .default("recallkit"),
    autoMigrate: z.boolean().default(true),
    hnsw: z.strictObject({ dimensions: z.int().min(1).max(4000) }).optional(),
  }),
});

/** How often a statement is sent when it keeps losing races under a strict default isolation level. */
const ATTEMPTS = 8;

/** A store in PostgreSQL 13 or later, with vectors where pgvector is there. The pool stays the caller's to end. */
export function postgresStore(pool: PostgresPool, options: PostgresOptions = {}): ServerStore {
  const settings = parseArguments("postgresStore", argumentsSchema, { pool, options }).options;
  const schema = `"${settings.schema}"`;
  const connection = new Connection(pool);
  const installed = once(() => open(connection, settings));

  async function opened<Result>(run: (found: Installed) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await run(await installed.get());
      } catch (error) {
        if (lostRace(error) && attempt < ATTEMPTS) continue;
        // The server may come back upgraded, restored or empty.
        installed.reset();
        throw storeError(error);
      }
    }
  }

  /** Calls one of the schema's functions, and gives what it returns. */
  function call<Values extends unknown[]>(name: string, ...values: unknown[]): Promise<Values> {
    const parameters = values.map((_, index) => `$${index + 1}`).join(", ");
    const text = `SELECT value::text AS json FROM ${schema}.${name}(${parameters}) value`;
    return connection.select(text, values) as Promise<Values>;
  }

  return {
    read: (queries) =>
      opened(async () => {
        type Answer = [{ revision: string; places: string[][] }, ...[place: string, row: PackedRow][]];
        const [{ revision, places }, ...found] = await call<Answer>("read", JSON.stringify(queries.map(encodeQuery)));
        const rows = new Map(found);
        return { revision, results: places.map((list) => list.map((place) => unpack(rows.get(place) as PackedRow))) };
      }),

    commit: (scope, { clear = false, delete: ids = [], put = [] }, expectedRevision) =>
      opened(async () => {
        const rows = JSON.stringify(put);
        try {
          return (await call<[boolean]>("commit", scope, expectedRevision, clear, ids, rows))[0];
        } catch (error) {
          throw wasRolledBack(error) ? error : storeError(error, OUTCOME_UNKNOWN);
        }
      }),

    match: (scope, { terms, filter, limit }) =>
      opened(async () => {
        type Counts = Pick<Matches, "rowCount" | "termCount"> & { frequencies: Record<number, number> };
        const values = [scope, terms, JSON.stringify(encodeFilter(filter)), limit];
        const [counts, ...rows] = await call<[Counts, ...PackedRow[]]>("match", ...values);
        const frequencies = terms.map((_, index) => counts.frequencies[index + 1] ?? 0);
        return { ...counts, frequencies, rows: rows.map(unpack) };
      }),

    nearest: (scope, { embedder, vector, filter, limit }) =>
      opened(async ({ vectors }) => {
        if (!vectors) return [];
        const values = [scope, embedder, encodeVector(unit(vector)), JSON.stringify(encodeFilter(filter)), limit];
        const hits = await call<[number, PackedRow][]>("nearest", ...values);
        return hits.sort(([a], [b]) => b - a).map(([similarity, row]) => ({ row: unpack(row), similarity }));
      }),

    lease: (work, { now, until, limit }) =>
      opened(async ({ vectors }) => {
        if (work.kind === "embed" && !vectors) return [];
        const leased = await (work.kind === "due"
          ? call<[string, PackedRow][]>("lease_due", now, until, limit)
          : call<[string, PackedRow][]>("lease_embed", work.embedder, now, until, limit));
        return leased.map(([scope, row]) => ({ scope, row: unpack(row) }));
      }),

    pending: (work, now) =>
      opened(async ({ vectors }) => {
        if (work.kind === "due") return (await call<[number]>("pending_due", now))[0];
        return vectors ? (await call<[number]>("pending_embed", work.embedder))[0] : 0;
      }),

    putVectors: (scope, embedder, items) =>
      opened(async ({ vectors }) => {
        if (!vectors || items.length === 0) return;
        const encoded = items.map(({ id, text, vector }) => ({ id, text, vector: vector && encodeVector(vector) }));
        await connection.run(`SELECT ${schema}.put_vectors($1, $2, $3)`, [scope, embedder, JSON.stringify(encoded)]);
      }),

    scopes: ({ prefix = "" } = {}) =>
      opened(() =>
        connection.select(`SELECT to_json(scope)::text AS json FROM ${schema}.scopes WHERE starts_with(scope, $1)`, [
          prefix,
        ]),
      ),

    status: () =>
      opened(async (found) => {
        const countBy = (column: string, source: string): string => `(
          SELECT coalesce(json_object_agg(name, count), '{}')
          FROM (SELECT ${column} AS name, count(*) FROM ${schema}.${source} GROUP BY 1) counts)`;
        const counts = await connection.selectOne<Pick<StoreStatus, "rows" | "vectors">>(`
          SELECT json_build_object(
            'rows', ${countBy("kind", "rows")},
            'vectors', ${countBy("substr(embedder, 2)", "embeddings WHERE embedder > ''")})::text AS json`);
        return {
          name: `PostgreSQL ${found.server}`,
          formatVersion: FORMAT_VERSION,
          ...counts,
          vectorSearch: !found.vectors ? "none" : found.hnsw.length > 0 ? "hnsw" : "exact",
          notes: notesOn(found, settings),
        };
      }),

    async migrate() {
      try {
        await migrate(connection, settings);
      } catch (error) {
        throw storeError(error);
      }
      installed.reset();
    },

    async close() {
      connection.release();
    },
  };
}
