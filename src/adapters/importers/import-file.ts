import { MemoryError } from "../../core/errors.js";
import { LIMITS } from "../../core/fields.js";
import { exportParts } from "./archive.js";
import { type ByteSource, byteSource, bytesUpTo } from "./bytes.js";
import { importConversations, importTranscript } from "./conversations.js";
import { binaryKind, type FileKind, kindByName, looksBinary, textKind } from "./detect.js";
import { docxText, importDocument, pdfText } from "./documents.js";
import { detectEncoding, markedEncoding } from "./encoding.js";
import { type Job, UnknownFormat, Unreadable } from "./job.js";
import { jsonRecords } from "./json/records.js";
import { transcriptEvents } from "./openclaw-database.js";
import { readUpTo, type TextSource, textSource } from "./text.js";
import { type ImportedFile, isLogFormat } from "./types.js";

const HEAD_BYTES = 4096;
const HEAD_CHARS = 1_000_000;
/** PDF and DOCX are parsed in memory. */
const MAX_BINARY_BYTES = 500_000_000;
const MAX_TRANSCRIPT_CHARS = 200_000_000;
const TOO_LONG = "The document is too long. Split it into several files";

type OnFormat = (found: Pick<ImportedFile, "format" | "encoding">) => void;

async function importExport(job: Job, text: TextSource): Promise<void> {
  try {
    const { imported, skipped, problems } = await job.scope.import(text(job.advance));
    job.counts.records += imported;
    job.counts.unchanged += skipped;
    for (const { line, message } of problems) job.problem(line, message);
  } catch (error) {
    const isFileFault = error instanceof MemoryError && ["invalid_input", "unsupported_format"].includes(error.code);
    throw isFileFault ? new Unreadable(error.message) : error;
  }
}

const headOf = async (source: ByteSource) => (await bytesUpTo(source, HEAD_BYTES)).subarray(0, HEAD_BYTES);

async function importText(
  job: Job,
  source: ByteSource,
  named: FileKind | undefined,
  onFormat: OnFormat,
): Promise<void> {
  const { options } = job;
  const bytes = await headOf(source);
  if (!options.encoding && !markedEncoding(bytes) && looksBinary(bytes)) {
    throw new UnknownFormat("It is not a text file, a PDF or a DOCX");
  }
  const { name: encoding, damagedLines } = options.encoding
    ? { name: markedEncoding(bytes) ?? options.encoding, damagedLines: [] }
    : await detectEncoding(source, bytes);
  const text = textSource(source, encoding);
  const head = await readUpTo(text, HEAD_CHARS);
  if (head.length <= HEAD_CHARS && !head.trim()) throw new UnknownFormat("The file is empty");
  const kind = options.format ?? textKind(head, named);
  for (const line of damagedLines) job.problem(line, "The line has bytes that are not UTF-8. They were read as \ufffd");

  if (kind === "json" || isLogFormat(kind)) {
    if (kind !== "json") onFormat({ format: kind, encoding });
    const namedJsonl = /\.(jsonl|ndjson)\b/i.test(options.source ?? job.path);
    const records = jsonRecords({ text, head, namedJsonl }, job.advance, job.problem);
    return importConversations(job, records, kind === "json" ? undefined : kind, (format) =>
      onFormat({ format, encoding }),
    );
  }
  if (kind === "recallkit") {
    onFormat({ format: kind, encoding });
    return importExport(job, text);
  }
  const isTranscript = kind === "specstory" || kind === "aider";
  const limit = isTranscript ? MAX_TRANSCRIPT_CHARS : LIMITS.documentChars;
  const whole = head.length > HEAD_CHARS ? await readUpTo(text, limit) : head;
  if (whole.length > limit) throw new Unreadable(TOO_LONG);
  onFormat({ format: kind, encoding });
  if (isTranscript) return importTranscript(job, whole, kind);
  return importDocument(job, whole, kind === "markdown" && options.markdown !== "document" ? "notes" : "passages");
}

/** Detects one file's encoding and format, tells `onFormat` before anything is written, and imports it. */
export async function importFile(job: Job, onFormat: OnFormat): Promise<void> {
  const { path, options } = job;
  const named = options.format ?? kindByName(options.source ?? path) ?? kindByName(path);
  const source = await byteSource(path, options.signal);
  const bytes = await headOf(source);
  if (bytes.length === 0) throw new UnknownFormat("The file is empty");

  const binary = binaryKind(bytes, named);
  if (!binary) return importText(job, source, named, onFormat);
  if (binary === "sqlite") {
    return importConversations(job, transcriptEvents(job), undefined, (format) => onFormat({ format }));
  }
  if (binary === "zip") {
    for await (const part of exportParts(path, options.signal)) await importText(job, part, "json", onFormat);
    return;
  }
  const content = await bytesUpTo(source, MAX_BINARY_BYTES);
  if (content.length >= MAX_BINARY_BYTES) throw new Unreadable(TOO_LONG);
  const text = await (binary === "pdf" ? pdfText(content) : docxText(content));
  if (!text.trim()) throw new UnknownFormat("The document has no text");
  onFormat({ format: binary });
  return importDocument(job, text, "passages");
}
