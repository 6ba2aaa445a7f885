import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../../../package.json";
import { MemoryError, messageOf } from "../../../core/errors.js";
import { isTimeZone } from "../../../extractors/text/zones.js";
import { listOption, nonBlank } from "./arguments.js";
import { addBrowsing } from "./commands/browse.js";
import { addConfig } from "./commands/config.js";
import { addExport } from "./commands/export.js";
import { addForget } from "./commands/forget.js";
import { addHooks } from "./commands/hooks.js";
import { addImport } from "./commands/import.js";
import { addInstall } from "./commands/install.js";
import { addMaintenance } from "./commands/maintenance.js";
import { addRecall } from "./commands/recall.js";
import { addRemember } from "./commands/remember.js";
import { addServers } from "./commands/servers.js";
import { addUi } from "./commands/ui.js";
import { EXIT, Exit } from "./exit.js";
import { oneLine } from "./output.js";
import { type GlobalOptions, Session } from "./session.js";

const SUBCOMMANDS = [
  addInstall,
  addRemember,
  addRecall,
  addHooks,
  addBrowsing,
  addForget,
  addImport,
  addExport,
  addMaintenance,
  addConfig,
  addUi,
  addServers,
];

const FLAG_NAMES: Record<string, string> = {
  lastDays: "days",
  tags: "tag",
  anyTags: "any-tag",
  threadId: "thread",
  messageIds: "message",
};

const EXAMPLES = `
Examples:
  recallkit install claude-code
  recallkit import conversations.json MEMORY.md
  recallkit remember "Deploys go out on Thursdays" --scope team
  recallkit recall "When do we deploy?" --scope team --explain

Exit codes: 0 done, 1 failed or partly failed, 2 wrong usage, 130 interrupted.`;

function timeZone(name: string): string {
  if (!isTimeZone(name)) throw new InvalidArgumentError("It must be an IANA name, such as Europe/Lisbon.");
  return name;
}

function define(program: Command, session: Session): void {
  const setting = (flags: string, description: string, variable: string) =>
    new Option(flags, description).env(variable).argParser(nonBlank);
  program
    .description("Long-term memory for AI agents: bring history in, and see what is remembered.")
    .version(version)
    .addOption(setting("--db <file>", "the SQLite file, ~/.recallkit/memory.db by default", "RECALLKIT_DB"))
    .addOption(setting("--scope <name>", 'whose memory, "default" by default', "RECALLKIT_SCOPE"))
    .option("--project", "use the scope of this folder's repository, and read --scope beside it")
    .addOption(listOption("--also-read <scope>", "other scopes to read, and never write"))
    .addOption(listOption("--partition-by <name>", "metadata under which memories never merge or replace each other"))
    .addOption(setting("--config <file>", "the settings, ~/.recallkit/config.json by default", "RECALLKIT_CONFIG"))
    .option("--time-zone <name>", "for times without an offset, the system's by default", timeZone)
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => void session.output.write(text),
      writeErr: (text) => session.output.note(text),
      outputError: () => {},
    })
    .exitOverride();
  for (const add of SUBCOMMANDS) add(program, session);
}

/** The library names a bad value "options.maxTokens", and the user typed "--max-tokens". */
function withFlagNames(message: string): string {
  return message.replace(/(?<=^|; )(?:options|target|serve)\.(\w+)(?:\[\d+\])?:/g, (_, name: string) => {
    return `--${FLAG_NAMES[name] ?? name.replace(/[A-Z]/g, "-$&").toLowerCase()}:`;
  });
}

function asExit(error: unknown): Exit {
  if (error instanceof Exit) return error;
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return new Exit(0);
    if (error.code === "commander.help") return new Exit(EXIT.usage);
    const message = error.message.replace(/^error: /, "");
    const isText = /^unknown option '-+[^']* /.test(message);
    return new Exit(EXIT.usage, isText ? `${message}. If it is text, put -- before it` : message);
  }
  if (!(error instanceof MemoryError)) return new Exit(EXIT.failed, messageOf(error));
  if (error.code !== "invalid_input") return new Exit(EXIT.failed, error.message, error.code);
  return new Exit(EXIT.usage, withFlagNames(error.message));
}

/** Runs one command line and gives its exit code. */
export async function run(args: string[]): Promise<number> {
  const program = new Command("recallkit");
  const session = new Session(() => program.opts<GlobalOptions>());
  const { output } = session;
  define(program, session);
  try {
    await program.parseAsync(args, { from: "user" }).finally(() => session.close());
    if (output.fault && output.fault.code !== "EPIPE") throw output.fault;
    return 0;
  } catch (error) {
    const { status, code, message } = asExit(error);
    if (message) {
      output.note(`error: ${oneLine(message)}`);
      await session.print({ error: { code, message } }, () => "");
    }
    return status;
  }
}
