import { stat } from "node:fs/promises";
import { z } from "zod";
import type { Scope } from "../../core/api/scope.js";
import { MemoryError, messageOf } from "../../core/errors.js";
import { callable, field, parse, withMethods } from "../../core/fields.js";
import { importFile } from "./import-file.js";
import { type Job, noCounts, UnknownFormat, Unreadable } from "./job.js";
import {
  IMPORT_FORMATS,
  type ImportCounts,
  type ImportedFile,
  type ImportOptions,
  type ImportProblem,
  type ImportReport,
} from "./types.js";
import { filesUnder } from "./walk.js";

const MAX_PROBLEMS_A_FILE = 1000;

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

const optionsSchema = z
  .strictObject({
    format: z.enum(IMPORT_FORMATS),
    markdown: z.enum(["notes", "document"]),
    extract: z.boolean(),
    keepActions: z.boolean(),
    summarize: z.boolean(),
    scopeFor: callable(),
    tags: field.tags,
    encoding: z.string().refine(isEncoding, 'must be an encoding such as "shift_jis" or "windows-1251"'),
    dateOrder: z.enum(["day-first", "month-first"]),
    source: field.source,
    signal: z.instanceof(AbortSignal),
    onProgress: callable(),
  })
  .partial();

function isFileSystemError(error: unknown): boolean {
  return !(error instanceof MemoryError) && error instanceof Error && "syscall" in error;
}

/** Imports one file into the report. Only a fault of the store or of the caller's `onProgress` is thrown. */
async function run(job: Omit<Job, "counts" | "problem">, inFolder: boolean, report: ImportReport): Promise<void> {
  const file = job.options.source ?? job.path;
  const counts = noCounts();
  const problems: ImportProblem[] = [];
  let unlisted = 0;
  let found: Pick<ImportedFile, "format" | "encoding"> | undefined;
  const problem: Job["problem"] = (line, message) => {
    if (line === undefined) problems.push({ file, message });
    else if (problems.length < MAX_PROBLEMS_A_FILE) problems.push({ file, line, message });
    else unlisted++;
  };

  try {
    await importFile({ ...job, counts, problem }, (format) => {
      found = format;
    });
    if (!found && problems.length === 0) throw new UnknownFormat("The file holds no messages");
  } catch (error) {
    if (job.options.signal?.aborted) report.aborted = true;
    else if (error instanceof UnknownFormat && inFolder) report.skipped.push({ file, reason: error.message });
    else if (error instanceof Unreadable) problem(undefined, error.message);
    else if (isFileSystemError(error)) problem(undefined, `It cannot be read: ${messageOf(error)}`);
    else throw error;
  }
  if (unlisted > 0) problem(undefined, `${unlisted} more problems are not listed`);
  problems.sort((a, b) => (a.line ?? Number.MAX_VALUE) - (b.line ?? Number.MAX_VALUE));
  report.problems.push(...problems);
  if (found) report.files.push({ file, ...found, ...counts });
  for (const key of Object.keys(counts) as (keyof ImportCounts)[]) report[key] += counts[key];
}

/**
 * Imports a file, or every importable file under a folder, detecting each one's format and encoding. Importing again
 * adds only what is new. What cannot be read is listed in `problems` while the rest imports; the call rejects only
 * for bad arguments, a path that does not exist, or a fault of the store.
 */
export async function importPath(scope: Scope, path: string, options: ImportOptions = {}): Promise<ImportReport> {
  parse(withMethods("observe", "addDocument", "import"), scope, "scope");
  parse(field.source, path, "path");
  parse(optionsSchema, options, "options");
  const info = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "there is no such file or folder" : messageOf(error);
    throw new MemoryError("not_found", `Cannot import "${path}": ${cause}`, { cause: error });
  });
  const inFolder = info.isDirectory();
  if (inFolder ? options.source : !info.isFile()) {
    const cause = inFolder
      ? '"source" names one file, and this is a folder'
      : "it is a pipe or a device. Save it to a file";
    throw new MemoryError("invalid_input", `Cannot import "${path}": ${cause}`);
  }

  const report: ImportReport = { ...noCounts(), files: [], skipped: [], problems: [], aborted: false };
  const files = inFolder ? await filesUnder(path, report, options.signal) : [{ path, size: info.size }];
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const { path, size } of files) {
    if (options.signal?.aborted) break;
    const advance = (bytes: number) =>
      options.onProgress?.({ file: options.source ?? path, bytes: done + Math.min(bytes, size), totalBytes });
    advance(0);
    await run({ scope, options, path, advance }, inFolder, report);
    if (!report.aborted) advance(size);
    done += size;
  }
  report.aborted = options.signal?.aborted ?? false;
  if (inFolder && !report.aborted && report.files.length === 0 && report.problems.length === 0) {
    report.problems.push({ file: path, message: "The folder holds no chat, log, Markdown, text, PDF or DOCX file" });
  }
  return report;
}
