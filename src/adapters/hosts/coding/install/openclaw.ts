// OpenClaw's settings are JSON5 with includes, so every change goes through its own command.

import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import manifest from "../../../../../examples/openclaw/openclaw.plugin.json";
import { openclaw as hostFields, name, version } from "../../../../../examples/openclaw/package.json";
import { parseJson } from "../../../../core/json.js";
import { firstString } from "../../../../extractors/coding/traffic.js";
import { type Fields, fieldsOf } from "../../../importers/json/record.js";
import { replaceFile } from "../../cli/config-file.js";
import { EXIT, Exit } from "../../cli/exit.js";
import { expandPath } from "../../cli/session.js";
import { textOf } from "./files.js";

const ACCESS = "plugins.entries.recallkit.hooks.allowConversationAccess";
const SLOT = "plugins.slots.memory";

const stateFolder = (): string => expandPath(process.env.OPENCLAW_STATE_DIR || join(homedir(), ".openclaw"));
/** Names the plugin that had the memory slot before, for `uninstall` to give it back. */
const slotFile = (): string => join(stateFolder(), "recallkit", "previous-slot");

async function openclaw(...args: string[]): Promise<string> {
  // On Windows the command is a batch file, which only a shell starts.
  const shell = process.platform === "win32";
  try {
    const running = promisify(execFile)("openclaw", shell ? args.map((arg) => `"${arg}"`) : args, { shell });
    running.child.stdin?.end();
    return (await running).stdout;
  } catch (error) {
    const { code, stderr, stdout } = error as { code?: unknown; stderr?: string; stdout?: string };
    if (code === "ENOENT") throw new Exit(EXIT.failed, 'There is no "openclaw" command on the PATH', "not_found");
    throw new Exit(EXIT.failed, `"openclaw ${args.join(" ")}" failed: ${(stderr || stdout || "").slice(-500)}`);
  }
}

/** OpenClaw fails on a key that is not set. */
const settingsAt = (key: string): Promise<Fields> =>
  openclaw("config", "get", key, "--json").then(
    (text) => fieldsOf(parseJson(text.trim())),
    (error: Exit) => (error.code === "not_found" ? Promise.reject(error) : {}),
  );

const entryIn = (plugins: Fields): Fields | undefined => fieldsOf(plugins.entries).recallkit as Fields | undefined;

/** The plugin only points at this recallkit, so it needs no download and is upgraded along with it. */
async function writePlugin(folder: string, script: string): Promise<void> {
  const library = JSON.stringify(join(dirname(script), "openclaw.js"));
  const files = {
    "package.json": JSON.stringify({
      name,
      version,
      type: "module",
      openclaw: { ...hostFields, extensions: ["./index.js"] },
    }),
    "openclaw.plugin.json": JSON.stringify(manifest),
    "index.js": `import { createRequire } from "node:module";\nexport default createRequire(${library})(${library}).default;\n`,
  };
  for (const [file, text] of Object.entries(files)) await writeFile(join(folder, file), text);
}

export interface OpenClawHistory {
  /** Undefined when the plugin uses a server. */
  db?: string;
  /** The owner's notes. */
  paths: string[];
}

async function historyIn(plugins: Fields): Promise<OpenClawHistory> {
  const { dbPath, apiUrl } = fieldsOf(entryIn(plugins)?.config);
  const workspace = expandPath(
    firstString((await settingsAt("agents.defaults")).workspace) ?? join(stateFolder(), "workspace"),
  );
  const isFilled = (path: string) => existsSync(path) && (path.endsWith(".md") || readdirSync(path).length > 0);
  return {
    db: apiUrl ? undefined : expandPath(firstString(dbPath) ?? "memory.db", join(stateFolder(), "recallkit")),
    paths: ["MEMORY.md", "USER.md", "memory"].map((file) => join(workspace, file)).filter(isFilled),
  };
}

export async function installOpenClaw(script: string): Promise<{ changes: string[]; history: OpenClawHistory }> {
  const plugins = await settingsAt("plugins");
  const slot = firstString(fieldsOf(plugins.slots).memory);
  const folder = await mkdtemp(join(tmpdir(), "recallkit-plugin-"));
  try {
    await writePlugin(folder, script);
    await openclaw("plugins", "install", folder, "--force", "--accept-capabilities");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  const changes = [`${entryIn(plugins) ? "Reinstalled" : "Installed"} the plugin "recallkit".`];
  if (slot !== "recallkit") {
    changes.push(`It took the memory slot from "${slot ?? "memory-core"}".`);
    if (slot) await replaceFile(slotFile(), slot);
  }
  if (fieldsOf(entryIn(plugins)?.hooks).allowConversationAccess !== true) {
    await openclaw("config", "set", ACCESS, "true");
    changes.push(`Set ${ACCESS}, which its hooks need.`);
  }
  return { changes, history: await historyIn(plugins) };
}

export async function uninstallOpenClaw(): Promise<string[]> {
  const plugins = await settingsAt("plugins");
  const holdsSlot = fieldsOf(plugins.slots).memory === "recallkit";
  if (!holdsSlot && !existsSync(join(stateFolder(), "extensions", "recallkit"))) return [];
  await openclaw("plugins", "uninstall", "recallkit", "--force");
  const previous = holdsSlot ? await textOf(slotFile()) : "";
  if (previous) await openclaw("config", "set", SLOT, previous);
  await rm(slotFile(), { force: true });
  return [
    'Removed the plugin "recallkit" and its settings.',
    ...(previous ? [`Gave the memory slot back to "${previous}".`] : []),
  ];
}
