import { readFileSync } from "node:fs";
import { chmod, mkdir, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { messageOf } from "../../../core/errors.js";
import { field, parse } from "../../../core/fields.js";
import { defaultsSchema, keepingSchema, scopeSchema } from "../../../core/schemas.js";
import { markedEncoding } from "../../importers/encoding.js";
import { type Fields, isFields } from "../../importers/json/record.js";
import { receiptLogSetting } from "../../receipts/setting.js";
import { embedderConfigSchema } from "../embedder-config.js";
import { EXIT, Exit } from "./exit.js";

export const configSchema = z
  .strictObject({
    db: z.string().min(1),
    scope: field.scope,
    ...scopeSchema.shape,
    redact: z.boolean(),
    ...keepingSchema.shape,
    embedder: embedderConfigSchema,
    receiptLog: receiptLogSetting,
    ...defaultsSchema.shape,
  })
  .partial();

export type Config = z.infer<typeof configSchema>;

/** The names that may follow a path of keys. Empty below a plain value. */
export function settingsUnder(path: readonly string[]): string[] {
  const shapesOf = (schema: unknown): Record<string, unknown>[] => {
    if (schema instanceof z.ZodOptional) return shapesOf(schema.unwrap());
    if (schema instanceof z.ZodUnion) return schema.options.flatMap(shapesOf);
    return schema instanceof z.ZodObject ? [schema.shape] : [];
  };
  let shapes = shapesOf(configSchema);
  for (const key of path) shapes = shapes.flatMap((shape) => shapesOf(shape[key]));
  return [...new Set(shapes.flatMap(Object.keys))];
}

/** The file as it stands, unchecked, so that `config` can mend it. Undefined if there is none. */
export async function readConfigFile(path: string): Promise<Fields | undefined> {
  let text: string;
  try {
    const bytes = readFileSync(path);
    text = new TextDecoder(markedEncoding(bytes) ?? "utf-8").decode(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new Exit(EXIT.failed, `Cannot read the settings in ${path}: ${messageOf(error)}`);
  }
  let place = "";
  try {
    const value: unknown = JSON.parse(text.trim() ? text : "{}");
    if (isFields(value)) return value;
  } catch (error) {
    // The parser's own message can quote the file, which may hold a key.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    if (position) place = ` (see line ${text.slice(0, Number(position)).split("\n").length})`;
  }
  throw new Exit(EXIT.usage, `${path} is not a JSON object${place}. Mend or delete it`);
}

export function checkConfig(fields: Fields, preface: string): Config {
  try {
    return parse(configSchema, fields, "config");
  } catch (error) {
    throw new Exit(EXIT.usage, `${preface}: ${messageOf(error)}`);
  }
}

/** Replaces a file in one step, through any link to it. It keeps its mode; a new one only its owner can read. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const { mode } = await stat(target).catch(() => ({ mode: 0o600 }));
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const draft = `${target}.${process.pid}.tmp`;
  await writeFile(draft, text, { mode });
  await rename(draft, target);
}

/** The settings may hold a key, so only their owner may read them. */
export async function writeConfigFile(path: string, fields: Fields): Promise<void> {
  await chmod(path, 0o600).catch(() => {});
  await replaceFile(path, `${JSON.stringify(fields, null, 2)}\n`);
}
