import { transcriptFormat } from "./formats/transcripts.js";
import { UnknownFormat } from "./job.js";
import type { ImportFormat } from "./types.js";

/** "json" is any of the JSON formats, which the records tell apart. */
export type FileKind = ImportFormat | "json";

const BY_NAME: [RegExp, FileKind][] = [
  // OpenClaw archives a transcript as "<id>.jsonl.reset.<time>". Notepad adds ".txt".
  [/\.(json|jsonl|ndjson)(\.(reset|deleted)\.[\w.:-]+|\.txt)?$|\.zip$|openclaw-agent\.sqlite$/i, "json"],
  [/\.(md|markdown|mdx)(\.txt)?$/i, "markdown"],
  [/\.(txt|text|rst|adoc)$/i, "text"],
  [/\.pdf$/i, "pdf"],
  [/\.docx$/i, "docx"],
];

const NOT_READ: [string, string][] = [
  ["\xd0\xcf\x11\xe0", "It is an old or password-protected Office file. Save it as DOCX without a password"],
  ["{\\rtf", "It is rich text (RTF). Save it as plain text or DOCX"],
];

const STARTS_AS_JSON = /^\s*(\[\s*){0,3}\{\s*"/;
const EXPORT_HEADER = /^\s*\{[^\n]{0,1000}?"format"\s*:\s*"recallkit"/;
const MARKDOWN_EXPORT = /^# Memory of .+\s+## .+\s+- _\d{4}-\d\d-\d\d[,_]/;

export function kindByName(name: string): FileKind | undefined {
  return BY_NAME.find(([pattern]) => pattern.test(name.replace(/\.(gz|zst)$/i, "")))?.[1];
}

/** The format that the first bytes prove. Throws for those that are known and are not read. */
export function binaryKind(head: Buffer, named: FileKind | undefined): "pdf" | "docx" | "zip" | "sqlite" | undefined {
  const start = head.toString("latin1");
  if (start.startsWith("%PDF-")) return "pdf";
  if (start.startsWith("PK\x03\x04") && (named === "docx" || start.includes("word/"))) return "docx";
  if (start.startsWith("PK\x03\x04")) return "zip";
  if (start.startsWith("SQLite format 3")) return "sqlite";
  const refusal = NOT_READ.find(([magic]) => start.startsWith(magic))?.[1];
  if (refusal) throw new UnknownFormat(refusal);
  return named === "pdf" || named === "docx" ? named : undefined;
}

export function textKind(head: string, named: FileKind | undefined): FileKind {
  if (MARKDOWN_EXPORT.test(head)) {
    throw new UnknownFormat("It is recallkit's Markdown export, which is for reading. Export as JSONL and import that");
  }
  const transcript = transcriptFormat(head);
  if (transcript) return transcript;
  if (named === "markdown") return named;
  if (EXPORT_HEADER.test(head)) return "recallkit";
  if (STARTS_AS_JSON.test(head)) return "json";
  if (named) return named;
  throw new UnknownFormat(
    "The format cannot be told from the name or the content. It is not JSON; if it is Markdown or plain text, say so (--format)",
  );
}

/** Text has few control characters besides white space, the odd escape or NUL, and the NULs that a crash leaves after a line of JSON. */
export function looksBinary(bytes: Buffer): boolean {
  const head = /^\s*[[{]\s*["{]/.test(bytes.toString("latin1", 0, 50)) ? bytes.filter((byte) => byte !== 0) : bytes;
  const controls = head.filter((byte) => byte < 0x20 && byte !== 0x1b && (byte < 0x09 || byte > 0x0d)).length;
  return controls > 4 && controls > head.length / 20;
}
