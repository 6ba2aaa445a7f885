import { open } from "node:fs/promises";
import { z } from "zod";
import type { Receipt } from "../../../core/api/records.js";
import { MemoryError } from "../../../core/errors.js";
import { field } from "../../../core/fields.js";
import { parseJson } from "../../../core/json.js";
import type { LoggedRecall } from "./protocol.js";

const MAX_RECALLS = 30;
/** The whole of a log of the default size. */
const TAIL_BYTES = 10 * 2 ** 20;

const items = z.array(z.looseObject({ id: field.id, score: z.number() }));
const lineSchema = z.looseObject({
  scope: z.string(),
  at: z.iso.datetime(),
  chosen: items,
  cut: items,
  faults: z.array(z.object({ code: z.string(), message: z.string() })),
  query: z.string().optional(),
});

async function tailOf(path: string): Promise<string> {
  try {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      const buffer = Buffer.alloc(Math.min(size, TAIL_BYTES));
      const { bytesRead } = await file.read({ buffer, position: size - buffer.length });
      return buffer.toString("utf8", 0, bytesRead);
    } finally {
      await file.close();
    }
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT") return "";
    throw new MemoryError("invalid_input", `The receipt log cannot be read (${code}). Check its path.`, { cause });
  }
}

/** A scope's latest receipts in a log and the one before it, newest first. Damaged lines are passed over. */
export async function latestRecalls(path: string, scope: string): Promise<LoggedRecall[]> {
  const sign = `"scope":${JSON.stringify(scope)}`;
  const recalls: LoggedRecall[] = [];
  for (const file of [path, `${path}.1`]) {
    for (const line of (await tailOf(file)).split("\n").reverse()) {
      const record = line.includes(sign) ? lineSchema.safeParse(parseJson(line)).data : undefined;
      if (record?.scope !== scope) continue;
      const { query, items: _texts, ...receipt } = record;
      if (recalls.push({ query, receipt: receipt as unknown as Receipt }) === MAX_RECALLS) return recalls;
    }
  }
  return recalls;
}
