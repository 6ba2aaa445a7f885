import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { Scope } from "../../../core/api/scope.js";
import { sleep } from "../../../core/async.js";
import { field, parse } from "../../../core/fields.js";
import { importPath } from "../../importers/import-path.js";
import type { ImportOptions, ImportProgress } from "../../importers/types.js";
import { bytesOf } from "../http/bodies.js";
import type { Caller } from "../http/mount.js";
import { streamReply } from "../http/replies.js";
import type { ImportStep } from "./protocol.js";

const PROGRESS_MS = 200;

const querySchema = z.strictObject({
  scope: z.string().optional(),
  source: field.source,
  markdown: z.enum(["notes", "document"]).optional(),
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
});

/** The importer reads a file more than once, so the upload is kept in a private folder until the import ends. */
async function* steps(scope: Scope, bytes: AsyncIterable<Uint8Array>, options: ImportOptions): AsyncGenerator<string> {
  const folder = await mkdtemp(join(tmpdir(), "recallkit-"));
  const path = join(folder, "upload");
  const stop = new AbortController();
  let importing: ReturnType<typeof importPath> | undefined;
  try {
    await writeFile(path, bytes);
    let progress: ImportProgress = { file: "", bytes: 0, totalBytes: 0 };
    const onProgress = (latest: ImportProgress) => {
      progress = latest;
    };
    importing = importPath(scope, path, { ...options, signal: stop.signal, onProgress });
    for (;;) {
      const report = await Promise.race([importing, sleep(PROGRESS_MS)]);
      yield JSON.stringify((report ? { report } : { progress }) satisfies ImportStep);
      if (report) return;
    }
  } finally {
    stop.abort();
    await importing?.catch(() => {});
    await rm(folder, { recursive: true, force: true });
  }
}

/** Imports the body as the file that `source` names, and streams the progress. Hanging up stops it. */
export function importUpload(request: Request, { open, settings }: Caller): Promise<Response> {
  const { scope, ...options } = parse(querySchema, Object.fromEntries(new URL(request.url).searchParams), "query");
  return streamReply(steps(open({ scope }), bytesOf(request, settings.maxImportBytes, "maxImportBytes"), options));
}
