import { realpath } from "node:fs/promises";
import { type Command, Option } from "commander";
import type { ForgetTarget, MetadataFilter } from "../../../../core/api/inputs.js";
import type { ForgetResult, Scope } from "../../../../core/api/scope.js";
import { documentIdOf } from "../../../../core/ids.js";
import { listOption, nonBlank, time } from "../arguments.js";
import { agrees } from "../ask.js";
import { EXIT, Exit } from "../exit.js";
import { metadataFilterOption } from "../metadata.js";
import { count, oneLine } from "../output.js";
import { expandPath, type Opened, type Session } from "../session.js";
import { entryTable } from "../views.js";
import { noSuchEntry } from "./browse.js";

interface Flags {
  query?: string;
  thread?: string;
  message?: string[];
  document?: string;
  speaker?: string;
  before?: string;
  tag?: string[];
  metadata?: MetadataFilter;
  all?: boolean;
  purge?: boolean;
  yes?: boolean;
}

const nothingMatches = () => new Exit(EXIT.failed, "Nothing matches, so nothing was forgotten", "not_found");

function labelTarget({ tag: tags, metadata }: Flags): { target: ForgetTarget; what: string } | undefined {
  const target = tags ? { tags, ...(metadata && { metadata }) } : metadata && { metadata };
  const labels = [
    ...(tags ?? []).map((tag) => `the tag "${tag}"`),
    ...Object.entries(metadata ?? {}).map(
      ([name, values]) => `${name}=${[...new Set([values].flat().map(String))].join(" or ")}`,
    ),
  ];
  return target && { target, what: `all that has ${labels.join(" and ")}` };
}

/** The one target that the command line names, and how to put it in a question. */
function targetOf(id: string | undefined, flags: Flags): { target: ForgetTarget; what: string } {
  const { query, thread, message, document, speaker, before, all, purge } = flags;
  const part = message ? `${count(message.length, "message")} of ` : "";
  const [named, ...others] = [
    id !== undefined && { target: { id }, what: id },
    query && { target: { query }, what: query },
    thread && { target: { threadId: thread, messageIds: message }, what: `${part}the thread "${thread}"` },
    document && { target: { documentId: document }, what: `the document "${document}"` },
    speaker && { target: { speaker }, what: `all that "${speaker}" said` },
    before && { target: { before }, what: `all that was said before ${before}` },
    labelTarget(flags),
    all && { target: { all, purge }, what: "everything" },
  ].filter((choice) => typeof choice === "object");
  if (!named || others.length > 0) {
    const targets = "an id, --query, --thread, --document, --speaker, --before, --tag and --metadata, --all";
    throw new Exit(EXIT.usage, `Give exactly one of: ${targets}`);
  }
  if (message && !thread) throw new Exit(EXIT.usage, "--message needs --thread");
  if (purge && !all) throw new Exit(EXIT.usage, "--purge needs --all");
  return named;
}

/** A document goes by its id, by its source, or by any path to the file, which may be gone by now. */
async function forgetDocument(scope: Scope, name: string): Promise<ForgetResult> {
  const result = await scope.forget({ documentId: /^doc_\w+$/.test(name) ? name : documentIdOf(name) });
  if (result.status !== "not-found") return result;
  const path = expandPath(name);
  return scope.forget({ documentId: documentIdOf(await realpath(path).catch(() => path)) });
}

/** Shows what a query would forget, and says how much that is. */
async function previewQuery({ output }: Session, { scope, timeZone }: Opened, query: string): Promise<string> {
  const { status, candidates, omitted = 0, partial, notes = [] } = await scope.forget({ query, confirm: false });
  if (candidates.length > 0) output.note(entryTable(candidates, timeZone));
  if (partial) {
    const remedy = "The entries above hold a part of it; forget one by its id";
    throw new Exit(EXIT.failed, `Nothing holds the whole query, so nothing was forgotten. ${remedy}`, "not_found");
  }
  if (status !== "confirm") throw nothingMatches();
  for (const note of notes) output.note(note);
  return count(candidates.length + omitted || 1, "match", "matches");
}

async function confirm(what: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new Exit(EXIT.usage, `Nothing was forgotten. Add --yes to forget ${what}`, "needs_confirmation");
  }
  if (!(await agrees(`Forget ${what}? This cannot be undone.`, false)))
    throw new Exit(EXIT.failed, "Nothing was forgotten", "declined");
}

export function addForget(program: Command, session: Session): void {
  const repeated = (value: string, previous: string[] = []) => [...previous, nonBlank(value)];
  program
    .command("forget")
    .description("delete entries everywhere, for good")
    .argument("[id]", "one entry; the only target that needs no confirmation")
    .option("--query <text>", "what matches this text", nonBlank)
    .option("--thread <id>", "a thread", nonBlank)
    .addOption(new Option("--message <id>", "only these messages of the thread").argParser(repeated))
    .option("--document <source>", "a document or a file of notes, by its path, source or id", nonBlank)
    .option("--speaker <name>", "all that this person said", nonBlank)
    .option("--before <time>", "all that was said before this date or time", time)
    .addOption(listOption("--tag <tag>", "entries with all these tags, and the facts drawn from them alone"))
    .addOption(metadataFilterOption("the same for this metadata; with --tag, entries that have both"))
    .option("--all", "everything in the scope")
    .option("--purge", "with --all: also let the same messages be imported again")
    .option("-y, --yes", "do not ask")
    .action(async (id: string | undefined, flags: Flags) => {
      let { target, what } = targetOf(id, flags);
      const opened = await session.open("read");
      const { scope } = opened;
      if ("query" in target) {
        what = await previewQuery(session, opened, target.query);
        target = { ...target, confirm: true };
      }
      if (id === undefined && !flags.yes) await confirm(oneLine(`${what} in the scope "${scope.name}"`));

      const result = await (flags.document ? forgetDocument(scope, flags.document) : scope.forget(target));
      if (result.status !== "forgotten" && !flags.all) {
        if (id !== undefined) throw noSuchEntry(id, scope.name, ". To forget by text, use --query");
        throw nothingMatches();
      }
      await session.print(result, () => {
        const kinds = Object.entries(result.byKind).flatMap(([kind, n]) =>
          n > 0 ? count(n, kind, kind.replace(/y$/, "ie").concat("s")) : [],
        );
        const trimmed = result.trimmed > 0 ? ` Cut a sentence from ${count(result.trimmed, "entry", "entries")}.` : "";
        return `Forgot ${kinds.join(", ") || "no whole entry"}.${trimmed}`;
      });
      if (result.candidates.length > 0) {
        session.output.note(
          `These stay, and still have some of the words:\n${entryTable(result.candidates, opened.timeZone)}`,
        );
      }
      for (const note of result.notes ?? []) session.output.note(`warning: ${note}`);
    });
}
