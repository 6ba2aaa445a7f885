import type { ImportResult } from "../api/scope.js";
import { pacer, sleep } from "../async.js";
import { MemoryError, messageOf } from "../errors.js";
import { parse } from "../fields.js";
import { parseJson } from "../json.js";
import type { ScopeContext } from "../runtime.js";
import { transact } from "../write/transact.js";
import { EXPORT_VERSION, type ExportRecord, headerSchema, recordSchema } from "./format.js";
import { type Chunks, linesOf } from "./lines.js";
import { restore } from "./restore.js";

/** A batch of this size commits in some tens of milliseconds. */
const BATCH_RECORDS = 60;
const BATCH_CHARS = 24_000;
const MEMORY_CHARS = 2000;
const MAX_PROBLEMS = 1000;

function checkHeader(json: unknown): void {
  const header = headerSchema.safeParse(json);
  if (!header.success) {
    throw new MemoryError("invalid_input", 'jsonl: is not a recallkit export, which starts with {"format":"recallkit"');
  }
  if (header.data.version > EXPORT_VERSION) {
    const versions = `The export has format ${header.data.version}, and this release reads up to ${EXPORT_VERSION}`;
    throw new MemoryError("unsupported_format", `${versions}. Upgrade recallkit.`);
  }
}

/** Commits in batches, so an import that is interrupted can be run again. */
export async function importJsonl(context: ScopeContext, chunks: Chunks): Promise<ImportResult> {
  const result: ImportResult = { imported: 0, skipped: 0, problems: [] };
  let batch: ExportRecord[] = [];
  let batchChars = 0;
  const flush = async (): Promise<void> => {
    const imported = batch.length > 0 ? await transact(context, (draft) => restore(draft, batch)) : 0;
    result.imported += imported;
    result.skipped += batch.length - imported;
    batch = [];
    batchChars = 0;
  };

  const pause = pacer();
  let line = 0;
  let state: "before" | "open" | "ended" = "before";
  for await (const raw of linesOf(chunks)) {
    line++;
    await pause();
    const text = raw.trim();
    if (text === "") continue;
    const json = parseJson(text);
    if (state === "before" || "format" in Object(json)) {
      checkHeader(json);
      state = "open";
      continue;
    }
    try {
      if (json === undefined) throw new Error("is not JSON, or is cut off");
      const record = parse(recordSchema, json, "line");
      if (record.record === "end") state = "ended";
      else batch.push(record);
      // A memory is parsed for its claims, which costs as much as a long message.
      batchChars += text.length + (record.record === "entry" && record.value.kind === "memory" ? MEMORY_CHARS : 0);
    } catch (error) {
      if (result.problems.length < MAX_PROBLEMS) result.problems.push({ line, message: messageOf(error) });
    }
    if (batch.length >= BATCH_RECORDS || batchChars >= BATCH_CHARS) await sleep(0).then(flush);
  }
  if (state === "before") checkHeader(undefined);
  await flush();
  if (state === "open" && result.problems.at(-1)?.line !== line) {
    result.problems.push({ line, message: "the export stops before its end record, so records may be missing" });
  }
  return result;
}
