import { z } from "zod";
import { hasMethod, once, parseArguments, type ServerStore } from "../server.js";
import { commit } from "./commit.js";
import { withDeadlines } from "./deadlines.js";
import { UNEMBEDDED } from "./documents.js";
import { aggregate, COLLECTION_OPTIONS, type MongoDatabase, storeError } from "./driver.js";
import { FORMAT_VERSION, type Installed, migrate, open } from "./migrate.js";
import { planOf } from "./plan.js";
import { read } from "./read.js";
import { match, nearest } from "./search.js";
import { lease, pending, putVectors } from "./work.js";

export type { MongoDatabase, ServerStore };

export interface MongoOptions {
  /** Starts the names of the store's two collections. Default: "recallkit_". */
  prefix?: string;
  /** False leaves creating the indexes and sharding to `migrate()`. Default: true. */
  autoMigrate?: boolean;
  /** The longest wait for one answer of the server. Default: 60,000. */
  timeoutMs?: number;
}

const isDatabase = (value: unknown): boolean =>
  hasMethod("collection")(value) && hasMethod("startSession")(Object(value).client);

const argumentsSchema = z.object({
  db: z.custom<Required<MongoDatabase>>(isDatabase, "expected a database of the mongodb driver, such as client.db()"),
  options: z.strictObject({
    prefix: z
      .string()
      .regex(/^(?!system\.)(?:[\w-]\.?){0,64}$/, "expected up to 64 letters, digits, _, - and single dots")
      .default("recallkit_"),
    autoMigrate: z.boolean().default(true),
    timeoutMs: z.int32().positive().default(60_000),
  }),
});

function notesOn({ nativeSimilarity, unsharded }: Installed): string[] {
  const slow = "Vector search is slow, because the server lacks $similarityCosine. Upgrade MongoDB to 8.3 or later.";
  const oneShard = "All scopes are on one shard. Run store.migrate() as a user with the enableSharding privilege.";
  return [...(nativeSimilarity ? [] : [slow]), ...(unsharded ? [oneShard] : [])];
}

/** A store in a MongoDB replica set, or in a cluster, where it shards by scope. The client stays the caller's to close. */
export function mongoStore(db: MongoDatabase, options: MongoOptions = {}): ServerStore {
  const parsed = parseArguments("mongoStore", argumentsSchema, { db, options });
  const { prefix, autoMigrate, timeoutMs } = parsed.options;
  const timed = withDeadlines(parsed.db, timeoutMs);
  const rows = timed.collection(`${prefix}rows`, COLLECTION_OPTIONS);
  const collections = { db: timed, rows, format: timed.collection(`${prefix}format`, COLLECTION_OPTIONS) };
  const installed = once(() => open(collections, autoMigrate));

  async function opened<Result>(run: (found: Installed) => Promise<Result>): Promise<Result> {
    try {
      return await run(await installed.get());
    } catch (error) {
      // The server may come back upgraded, restored or empty.
      installed.reset();
      throw storeError(error);
    }
  }

  async function countBy(stages: object[], name: unknown, count: unknown): Promise<Record<string, number>> {
    const group = { $group: { _id: name, count: { $sum: count } } };
    const counts = await aggregate<{ _id: string; count: number }>(rows, [...stages, group]);
    return Object.fromEntries(counts.map(({ _id, count }) => [_id, count]));
  }

  const heads = { $match: { type: "head" } };

  return {
    read: (queries) => opened(() => read(rows, queries)),
    match: (scope, request) => opened(() => match(rows, scope, request)),
    nearest: (scope, request) => opened(({ nativeSimilarity }) => nearest(rows, scope, request, nativeSimilarity)),
    lease: (work, request) => opened(() => lease(rows, work, request)),
    pending: (work, now) => opened(() => pending(rows, work, now)),
    putVectors: (scope, embedder, vectors) => opened(() => putVectors(rows, scope, embedder, vectors)),

    commit: (scope, changes, expectedRevision) =>
      opened(() => commit(rows, timed.client, planOf(scope, changes), expectedRevision)),

    scopes: ({ prefix = "" } = {}) =>
      opened(async () => {
        const starts = { $match: { $expr: { $eq: [{ $indexOfBytes: ["$scope", { $literal: prefix }] }, 0] } } };
        const found = await aggregate<{ scope: string }>(rows, [heads, starts, { $project: { _id: 0, scope: 1 } }]);
        return found.map(({ scope }) => scope);
      }),

    status: () =>
      opened(async (found) => {
        const [kinds, vectors] = await Promise.all([
          countBy([heads, { $unwind: "$kinds" }], { $first: "$kinds" }, { $last: "$kinds" }),
          countBy([{ $match: { embedder: { $gt: UNEMBEDDED } } }], { $substrBytes: ["$embedder", 1, -1] }, 1),
        ]);
        const notes = notesOn(found);
        return {
          name: found.server,
          formatVersion: FORMAT_VERSION,
          rows: kinds,
          vectors,
          vectorSearch: "exact",
          notes,
        };
      }),

    async migrate() {
      try {
        await migrate(collections);
      } catch (error) {
        throw storeError(error);
      }
      installed.reset();
    },

    async close() {},
  };
}
