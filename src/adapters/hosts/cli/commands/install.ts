import { existsSync, readdirSync, realpathSync } from "node:fs";
import { Argument, type Command } from "commander";
import { CODING_HOSTS, type CodingHost } from "../../coding/hosts.js";
import { agrees } from "../ask.js";
import { count } from "../output.js";
import { expandPath, type OpenSettings, type Session } from "../session.js";
import { importAndReport, summaryOf } from "./import.js";

type Host = CodingHost | "openclaw";

interface Installed {
  changes: string[];
  /** What the user still has to do or know. */
  next: string[];
  history?: { what: string; paths: string[]; byProject?: boolean; settings?: OpenSettings };
}

const hostArgument = () => new Argument("<host>").choices([...CODING_HOSTS, "openclaw"]);
/** Of the command's two files, the one that starts a hook sooner. */
const script = (): string => realpathSync(process.argv[1] ?? "").replace(/\.js$/, ".cjs");

/** A host starts hooks in its own environment, so what chose the memory here is written into their command. */
function flagsOf({ db, config, scope, timeZone }: Session["options"]): string[] {
  const flags = { db: db && expandPath(db), config: config && expandPath(config), scope, "time-zone": timeZone };
  return Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
}

async function editSettings(host: CodingHost, verb: "Added" | "Removed", flags?: string[]): Promise<string[]> {
  const [{ editsFor }, { applyEdits }] = await Promise.all([
    import("../../coding/install/agents.js"),
    import("../../coding/install/files.js"),
  ]);
  const made = await applyEdits(await editsFor(host, flags && { program: [process.execPath, script()], flags }));
  return made.map(({ file, what }) => `${file}: ${verb.toLowerCase()} ${what}.`);
}

async function installAgent(host: CodingHost, session: Session): Promise<Installed> {
  // Bad settings would only show later, as hooks that do nothing.
  await session.databasePath();
  const changes = await editSettings(host, "Added", flagsOf(session.options));
  const { historyOf } = await import("../../coding/install/agents.js");
  const logsIn = (folder: string): number =>
    existsSync(folder)
      ? readdirSync(folder, { recursive: true }).filter((name) => /\.jsonl(?:\.zst)?$/.test(`${name}`)).length
      : 0;
  const paths = historyOf(host).filter(logsIn);
  const what = count(
    paths.reduce((sum, path) => sum + logsIn(path), 0),
    "session log",
  );
  const next =
    host === "codex"
      ? "Start Codex and trust the new hooks under /hooks. It runs none before that."
      : "New sessions of Claude Code have memory.";
  return { changes, next: changes.length > 0 ? [next] : [], history: { what, paths, byProject: true } };
}

async function installPlugin(): Promise<Installed> {
  const { installOpenClaw } = await import("../../coding/install/openclaw.js");
  const { changes, history } = await installOpenClaw(script());
  const { db, paths } = history;
  return {
    changes,
    next: [
      "Restart the gateway if it is running.",
      'Your own chats read the scope "main:owner" once their accounts are linked to it, as in:',
      `  openclaw config set plugins.entries.recallkit.config.identities.owner '["telegram:111"]'`,
    ],
    history: db ? { what: "the workspace's notes", paths, settings: { db, scope: "main:owner" } } : undefined,
  };
}

export function addInstall(program: Command, session: Session): void {
  program
    .command("install")
    .description("give Claude Code, Codex or OpenClaw memory")
    .addArgument(hostArgument())
    .option("--import", "import the host's history without asking")
    .option("--no-import", "leave the history alone")
    .action(async (host: Host, flags: { import?: boolean }) => {
      const { changes, next, history } = await (host === "openclaw" ? installPlugin() : installAgent(host, session));
      if (/[\\/]_npx[\\/]/.test(script())) {
        next.push(
          'This recallkit is in npx\'s cache, which npm may clear. Run "npm install -g recallkit", and then this again.',
        );
      }
      if (!session.json)
        await session.print({}, () => changes.join("\n") || "It is installed already. Nothing was changed.");
      const { what = "", paths = [], byProject, settings } = history ?? {};
      const canAsk = process.stdin.isTTY && !session.json;
      const wanted = paths.length > 0 && (flags.import ?? (canAsk && (await agrees(`Import ${what} now?`, true))));
      const imported = wanted
        ? await importAndReport(session, await session.open("write", settings), paths, { byProject })
        : undefined;
      if (paths.length > 0 && !wanted && flags.import === undefined)
        next.push(`To import ${what}, run this again with --import.`);
      await session.print({ host, changes, next, imported }, () =>
        [...(imported ? [summaryOf(imported)] : []), ...next].join("\n"),
      );
    });

  program
    .command("uninstall")
    .description("undo install; what is remembered stays")
    .addArgument(hostArgument())
    .action(async (host: Host) => {
      const changes = await (host === "openclaw"
        ? (await import("../../coding/install/openclaw.js")).uninstallOpenClaw()
        : editSettings(host, "Removed"));
      await session.print({ host, changes }, () => changes.join("\n") || "It is not installed. Nothing was changed.");
    });
}
