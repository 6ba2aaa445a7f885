import type { Scope } from "../../core/api/scope.js";

const LOG_FORMATS = ["chat", "chatgpt", "claude-ai", "claude-code", "codex", "gemini", "pi", "openclaw"] as const;
export type LogFormat = (typeof LOG_FORMATS)[number];
export const isLogFormat = (name: string): name is LogFormat => LOG_FORMATS.some((format) => format === name);

const TRANSCRIPT_FORMATS = ["specstory", "aider"] as const;
export type TranscriptFormat = (typeof TRANSCRIPT_FORMATS)[number];

export const IMPORT_FORMATS = [
  ...LOG_FORMATS,
  ...TRANSCRIPT_FORMATS,
  "recallkit",
  "markdown",
  "text",
  "pdf",
  "docx",
] as const;
export type ImportFormat = (typeof IMPORT_FORMATS)[number];

/** Starts the id of a turn that a hook stored while its host had no log to read. */
export const HOOK_ID = "hook:";

export interface ImportOptions {
  /** Default: detected for each file. */
  format?: ImportFormat;
  /** "notes" (the default) makes a memory of each list item and paragraph; "document" keeps passages to search. */
  markdown?: "notes" | "document";
  /** Whether facts are drawn. Default: from messages, and not from documents. */
  extract?: boolean;
  /** Whether tool calls are kept as actions. Default: in the logs of coding agents. */
  keepActions?: boolean;
  /** Whether threads that gained messages are digested at once. Default: all but those of the "chat" format. */
  summarize?: boolean;
  /** Gives the scope for a coding agent's session, from the folder that it worked in. */
  scopeFor?: (folder: string) => Scope;
  /** Added to notes, documents and facts. */
  tags?: string[];
  /** A WHATWG label such as "shift_jis". Default: UTF-8, UTF-16 or Windows-1252, as detected. */
  encoding?: string;
  /** How to read a date such as 03/04/2024. Without it, such a date is a problem. */
  dateOrder?: "day-first" | "month-first";
  /** The name or address of a single file, in place of its absolute path. */
  source?: string;
  /** Stops after the write in flight. The report then has `aborted`, and the same call again does the rest. */
  signal?: AbortSignal;
  onProgress?: (progress: ImportProgress) => void;
}

export interface ImportCounts {
  /** New messages. */
  messages: number;
  /** New notes and facts. */
  memories: number;
  /** New tool calls. */
  actions: number;
  /** New and changed documents. */
  documents: number;
  /** New records of a recallkit export. */
  records: number;
  /** Messages, records and files that were stored before, or forgotten. */
  unchanged: number;
  /** Records that hold nobody's words: tool calls and results, system prompts, log events, abandoned branches. */
  ignored: number;
}

export interface ImportedFile extends ImportCounts {
  file: string;
  format: ImportFormat;
  encoding?: string;
}

export interface ImportProblem {
  file: string;
  /** From 1. Absent when it concerns the whole file. */
  line?: number;
  message: string;
}

export interface ImportReport extends ImportCounts {
  files: ImportedFile[];
  /** What a folder holds besides importable files. */
  skipped: { file: string; reason: string }[];
  /** What could not be imported. Everything else was. */
  problems: ImportProblem[];
  aborted: boolean;
}

export interface ImportProgress {
  file: string;
  /** Over all files. */
  bytes: number;
  totalBytes: number;
}
