// What Claude Code and Codex are told, and where.

import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { type Fields, fieldsOf, listOf } from "../../../importers/json/record.js";
import type { CodingHost } from "../hosts.js";
import { type Edit, jsonEdit, refusal, textOf } from "./files.js";

/** How to start this recallkit: Node and the script, and then the flags that choose the memory. */
export interface Launcher {
  program: [node: string, script: string];
  flags: string[];
}

const NAME = "recallkit";
const TOOLS = "Bash|PowerShell|Read|Grep|Edit|Write|apply_patch";

/** Each event with its timeout in seconds, which is longer than the hook's own deadline where the host allows. */
const SHARED_EVENTS = {
  SessionStart: 30,
  UserPromptSubmit: 10,
  PostToolUse: 10,
  Stop: 30,
  PreCompact: 30,
  SessionEnd: 3,
};
const EVENTS: Record<CodingHost, Record<string, number>> = {
  "claude-code": { ...SHARED_EVENTS, PostToolUseFailure: 10 },
  codex: SHARED_EVENTS,
};

export function homeOf(host: CodingHost): string {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  return host === "codex" ? CODEX_HOME || join(homedir(), ".codex") : CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

export const historyOf = (host: CodingHost): string[] =>
  (host === "codex" ? ["sessions", "archived_sessions"] : ["projects"]).map((name) => join(homeOf(host), name));

function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w-]+$/.test(word) ? word : `"${word.replaceAll("\\", "/")}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const isOurs = ({ command, statusMessage }: Fields): boolean =>
  typeof command === "string" &&
  / hook (?:claude-code|codex)\b/.test(command) &&
  (statusMessage === NAME || command.includes(NAME));

/** Ours take the place that they had, so that installing again moves nothing. Codex trusts a hook by its place. */
function withHooks(file: string, hooks: Fields, host: CodingHost, launcher?: Launcher): Fields {
  const command = launcher && [...launcher.program, "hook", host, ...launcher.flags].map(shellWord).join(" ");
  const events = new Set([...Object.keys(hooks), ...Object.keys(EVENTS[host])]);
  const entries = [...events].flatMap((event) => {
    const [groups = [], timeout] = [hooks[event], EVENTS[host][event]];
    if (!Array.isArray(groups)) {
      if (command && timeout) throw refusal(file, `has a "hooks.${event}" that is not a list`);
      return [[event, groups]];
    }
    const holdsOurs = (group: unknown) => listOf(fieldsOf(group).hooks).some(isOurs);
    const kept = groups.flatMap((group: Fields) => {
      const others = listOf(fieldsOf(group).hooks).filter((hook) => !isOurs(hook));
      return holdsOurs(group) ? (others.length > 0 ? [{ ...group, hooks: others }] : []) : [group];
    });
    if (command && timeout) {
      const matcher = event.startsWith("PostToolUse") ? TOOLS : undefined;
      const place = groups.findIndex(holdsOurs);
      kept.splice(place < 0 ? kept.length : place, 0, {
        matcher,
        hooks: [{ type: "command", command, timeout, statusMessage: NAME }],
      });
    }
    return kept.length > 0 || (event in hooks && groups.length === 0) ? [[event, kept]] : [];
  });
  return Object.fromEntries(entries);
}

const serverOf = ({ program: [command, script], flags }: Launcher) => ({
  command,
  args: [script, "mcp", "--project", ...flags],
});

/** Our table, and those below it, up to the next header or the comments above that. */
const OUR_TABLES = /(?:\r?\n)?^\[mcp_servers\.recallkit(?:\.[^\]]+)?\].*\r?\n?(?:^[ \t]*[^\s[#].*\r?\n?)*/gm;

/** TOML is changed as text, which keeps its comments, and then parsed to prove that nothing else changed. */
async function tomlEdit(file: string, what: string, launcher?: Launcher): Promise<Edit> {
  const before = await textOf(file);
  const read = (text: string, problem: string) => {
    try {
      const { mcp_servers: servers, ...rest } = parse(text.replace(/^\ufeff/, ""));
      const { [NAME]: ours, ...others } = fieldsOf(servers);
      return { ours: ours && JSON.parse(JSON.stringify(ours)), rest: { ...rest, others } };
    } catch {
      throw refusal(file, problem);
    }
  };
  const old = read(before, "is not valid TOML");
  const server = launcher && { ...old.ours, ...serverOf(launcher) };
  if (isDeepStrictEqual(old.ours, server)) return { file, what, before, after: before };
  const without = before.replace(OUR_TABLES, "");
  const gap = without === "" ? "" : without.endsWith("\n") ? "\n" : "\n\n";
  const after = server ? `${without}${gap}${stringify({ mcp_servers: { [NAME]: server } }).trim()}\n` : without;
  const unusual = "lists its MCP servers in a form that cannot be changed safely";
  const now = read(after, unusual);
  if (!isDeepStrictEqual(now.rest, old.rest) || !isDeepStrictEqual(now.ours, server)) throw refusal(file, unusual);
  return { file, what, before, after };
}

/** The edits that install recallkit in a host or, without a launcher, take it out. */
export function editsFor(host: CodingHost, launcher?: Launcher): Promise<Edit[]> {
  const home = homeOf(host);
  const hooksFile = join(home, host === "codex" ? "hooks.json" : "settings.json");
  const hooks = `hooks for ${Object.keys(EVENTS[host]).join(", ")}`;
  const tools = `the MCP server "${NAME}"`;
  return Promise.all([
    jsonEdit(hooksFile, hooks, "hooks", (old) => withHooks(hooksFile, old, host, launcher)),
    host === "codex"
      ? tomlEdit(join(home, "config.toml"), tools, launcher)
      : jsonEdit(join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"), tools, "mcpServers", (old) => {
          const { [NAME]: ours, ...others } = old;
          return launcher ? { ...old, [NAME]: { ...fieldsOf(ours), type: "stdio", ...serverOf(launcher) } } : others;
        }),
  ]);
}
