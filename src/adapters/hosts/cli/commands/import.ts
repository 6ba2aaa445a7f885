import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { noCounts } from "../../../importers/job.js";
import { IMPORT_FORMATS, type ImportCounts, type ImportOptions, type ImportReport } from "../../../importers/types.js";
import { projectScope } from "../../coding/project.js";
import { listOption, nonBlank } from "../arguments.js";
import { EXIT, Exit, interruptible } from "../exit.js";
import { count, oneLine } from "../output.js";
import type { Opened, Session } from "../session.js";
import { finishBackground } from "./maintenance.js";

type Flags = Omit<ImportOptions, "tags"> & { tag?: string[]; byProject?: boolean };

const MAX_LISTED = 20;

/**
 * The importer reads a file more than once, so standard input is kept in a private file while it runs. It is named
 * after its content, so that one piped document does not replace another.
 */
async function withStandardInput<Result>(
  signal: AbortSignal,
  use: (path: string, name: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "recallkit-"));
  try {
    const path = join(folder, "input");
    const hash = createHash("sha256");
    const hashed = process.stdin.on("data", (chunk) => hash.update(chunk));
    await pipeline(hashed, createWriteStream(path), { signal }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    return await use(path, `stdin-${hash.digest("base64url").slice(0, 8)}`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function importAll(
  session: Session,
  { scope }: Opened,
  paths: string[],
  options: ImportOptions,
  signal: AbortSignal,
) {
  const { importPath } = await import("../../../importers/index.js");
  const total: ImportReport = { ...noCounts(), files: [], skipped: [], problems: [], aborted: false };
  const onProgress: ImportOptions["onProgress"] = ({ file, bytes, totalBytes }) =>
    session.output.progress(`Importing ${Math.floor((100 * bytes) / (totalBytes || 1))}%  ${basename(file)}`);
  const importOne = (path: string, source = options.source) =>
    importPath(scope, path, { ...options, source, signal, onProgress });
  for (const path of paths) {
    const report = await (path === "-"
      ? withStandardInput(signal, (file, name) => importOne(file, options.source ?? name))
      : importOne(path));
    for (const key of Object.keys(noCounts()) as (keyof ImportCounts)[]) total[key] += report[key];
    total.files = total.files.concat(report.files);
    total.skipped = total.skipped.concat(report.skipped);
    total.problems = total.problems.concat(report.problems);
    total.aborted = report.aborted;
    if (report.aborted) break;
  }
  return total;
}

export function summaryOf({
  messages,
  actions,
  memories,
  documents,
  records,
  unchanged,
  ignored,
  files,
}: ImportReport): string {
  const added = [
    messages > 0 && count(messages, "message"),
    actions > 0 && count(actions, "action"),
    memories > 0 && count(memories, "memory", "memories"),
    documents > 0 && count(documents, "document"),
    records > 0 && count(records, "record"),
  ].filter(Boolean);
  const formats = [...new Set(files.map(({ format }) => format))].join(", ");
  return [
    `Imported ${added.join(", ") || "nothing new"}${files.length > 0 ? ` from ${count(files.length, "file")} (${formats})` : ""}.`,
    unchanged > 0 && `Already stored or forgotten: ${unchanged.toLocaleString("en-US")}.`,
    ignored > 0 && `Left out ${count(ignored, "record")}: tool traffic, host events and abandoned branches.`,
  ]
    .filter(Boolean)
    .join("\n");
}

function remarksOn({ files, skipped, problems }: ImportReport): string[] {
  const guessed = files.filter(({ encoding }) => encoding === "windows-1252");
  return [
    ...guessed.map(({ file }) => `${file}: not UTF-8, so read as Windows-1252`),
    ...skipped.slice(0, MAX_LISTED).map(({ file, reason }) => `skipped ${file}: ${reason}`),
    ...(skipped.length > MAX_LISTED ? [`skipped ${skipped.length - MAX_LISTED} more; --json lists them`] : []),
    ...problems.map(({ file, line, message }) => `${file}: ${line === undefined ? "" : `line ${line}: `}${message}`),
  ];
}

/** Imports, and says on standard error what went wrong or was skipped. */
export async function importAndReport(
  session: Session,
  opened: Opened,
  paths: string[],
  { tag, byProject, ...flags }: Flags,
): Promise<ImportReport> {
  const scopeFor = byProject ? (folder: string) => opened.memory.scope(projectScope(folder)) : undefined;
  const options = { ...flags, tags: tag, scopeFor };
  const report = await interruptible((signal) => importAll(session, opened, paths, options, signal));
  if (!session.json) for (const remark of remarksOn(report)) session.output.note(oneLine(remark));
  return report;
}

export function addImport(program: Command, session: Session): void {
  program
    .command("import")
    .description("import chats, agent logs, notes, documents or an export")
    .argument("<path...>", 'files or folders, or "-" for standard input')
    .addOption(new Option("--format <format>", "default: detected").choices(IMPORT_FORMATS))
    .addOption(new Option("--markdown <as>", "default: notes").choices(["notes", "document"]))
    .option("--by-project", "put each coding session in the scope of its repository")
    .option("--keep-actions", "keep tool calls from OpenClaw's logs too")
    .option("--no-keep-actions", "keep none, even from the logs of coding agents")
    .option("--no-summarize", "leave the threads' summaries for later")
    .option("--extract", "draw facts from documents too")
    .option("--no-extract", "draw no facts from messages")
    .addOption(listOption("--tag <tag>", "tag the notes, documents and facts"))
    .option("--encoding <name>", "default: UTF-8, UTF-16 or Windows-1252, as detected", nonBlank)
    .addOption(new Option("--date-order <order>", "how to read 03/04/2024").choices(["day-first", "month-first"]))
    .option("--source <name>", "the document's name or address, in place of its path", nonBlank)
    .action(async (paths: string[], flags: Flags) => {
      if (flags.source && paths.length > 1)
        throw new Exit(EXIT.usage, "--source names one file. Import them one by one");
      for (const path of paths.filter((path) => path !== "-")) {
        await stat(path).catch(({ code }) => {
          if (code === "ENOENT") throw new Exit(EXIT.failed, `There is no file or folder "${path}"`, "not_found");
        });
      }

      const opened = await session.open("write");
      const report = await importAndReport(session, opened, paths, flags);
      await session.print(report, () => summaryOf(report));
      if (report.aborted) {
        session.output.note("Interrupted. Run the same command again to import the rest.");
        throw new Exit(EXIT.interrupted);
      }
      await finishBackground(session, opened);
      if (report.problems.length === 0) return;
      session.output.note(`The import had ${count(report.problems.length, "problem")}.`);
      throw new Exit(EXIT.failed);
    });
}
