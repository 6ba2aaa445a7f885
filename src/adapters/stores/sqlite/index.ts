import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { parse } from "../../../core/fields.js";
import type { Store } from "../../../core/store.js";
import { IN_MEMORY } from "./open.js";
import { openStore, type SqliteStoreOptions } from "./store.js";

export type { SqliteStoreOptions };

const pathSchema = z
  .string()
  .min(1)
  .refine((path) => !path.includes("\0"), "must not contain NUL");

const optionsSchema = z.strictObject({
  lockTimeoutMs: z.number().min(0).optional(),
  durability: z.enum(["process-crash", "power-loss"]).optional(),
  hnswFrom: z.union([z.int().min(1), z.literal(false)]).optional(),
});

function parsePath(given: string | URL): string {
  const isFileUrl = given instanceof URL && given.protocol === "file:";
  const path = parse(pathSchema, isFileUrl ? fileURLToPath(given) : given, "path");
  return path === IN_MEMORY ? path : resolve(path);
}

/**
 * A store in one SQLite file, which several processes on one machine may share. The file and its folder are made on
 * first use. The path ":memory:" keeps everything in memory until `close`.
 */
export function sqliteStore(path: string | URL, options: SqliteStoreOptions = {}): Store {
  const tuning = parse(optionsSchema, options, "options");
  return openStore(parsePath(path), tuning);
}
