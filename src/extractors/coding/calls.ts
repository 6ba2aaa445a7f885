// What a tool call did and how it ended, whatever the host calls its tools.

import { showsFailure } from "./errors.js";
import { folderAfter, onlyLooks, stepsOf } from "./shell.js";
import { firstString, jsonObject, type ToolCall, type ToolResult } from "./traffic.js";

/** "plan" is a whole to-do list, and "task" a change to one item of it. */
export const ACTION_TYPES = ["command", "edit", "plan", "task", "question", "other"] as const;
export type ActionType = (typeof ACTION_TYPES)[number];

/** "unknown" is a call without a result yet; "running" went on in the background; "rejected" is the user's doing. */
export const OUTCOMES = ["ok", "failed", "rejected", "running", "unknown"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Deed {
  type: ActionType;
  /** The command, the paths, or what else the call was about. */
  subject: string;
  /** A plan's open items. */
  details?: string[];
}

export const PATH_SEPARATOR = ", ";

const EDITS = /edit|write|replace|patch|create_?file|delete_?file|insert/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const WRITTEN_FILE = /^(?:cat|tee)\b[^\n<>|]*?(?:<<-? ?['"]?\w+['"]? *)?>>? *['"]?([\w./@~-]+\.\w+)/;
const CLOSED = /^(?:completed?|done|cancell?ed|deleted)$/i;

export const isClosed = (status: unknown): boolean => CLOSED.test(firstString(status) ?? "");
export const isAbsolute = (path: string): boolean => /^(?:[a-z]:)?[\\/]/i.test(path);
export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** The command in a shell tool's arguments, which may be a list such as ["bash", "-lc", "make"]. */
export function commandIn({ command, cmd }: ToolCall["args"]): string | undefined {
  const given = command ?? cmd;
  if (!Array.isArray(given)) return firstString(given);
  const words = given.flatMap((word) => firstString(word) ?? []);
  return /^-(?:l?c|command)$/i.test(words.at(-2) ?? "") ? words.at(-1) : words.join(" ");
}

export const pathIn = (args: ToolCall["args"]): string | undefined =>
  firstString(args.file_path, args.filePath, args.absolute_path, args.notebook_path, args.target_file, args.path);

function relativeTo(cwd: string | undefined, path: string): string {
  const [root, whole] = [`${withSlashes(cwd ?? "").replace(/\/$/, "")}/`, withSlashes(path)];
  if (cwd && `${whole}/` === root) return ".";
  return cwd && whole.startsWith(root) ? whole.slice(root.length) : whole.replace(/^\.\//, "");
}

function planIn({ todos, plan }: ToolCall["args"]): Deed | undefined {
  const list = todos ?? plan;
  if (!Array.isArray(list)) return undefined;
  const open = list
    .map((item): ToolCall["args"] => Object(item))
    .filter(({ status }) => !isClosed(status))
    .flatMap(({ content, step, description, title }) => firstString(content, step, description, title) ?? []);
  return { type: "plan", subject: `${open.length} of ${list.length} left`, details: open };
}

function shellDeed(command: string, { args, cwd }: ToolCall): Deed {
  const workdir = relativeTo(cwd, firstString(args.workdir, args.directory, args.dir_path) ?? ".");
  const [, target, rest = command] = /^cd ("[^"]+"|'[^']+'|\S+) *&& *(.+)/s.exec(command) ?? [];
  const moved = target?.replace(/^["']|["']$/g, "");
  const folder = moved ? relativeTo(cwd, folderAfter(workdir, moved) ?? ".") : workdir;
  const patched = /^apply_?patch\b/.test(rest) ? [...rest.matchAll(PATCHED_FILE)].map(([, path = ""]) => path) : [];
  const paths = patched.length > 0 ? patched : (WRITTEN_FILE.exec(rest)?.slice(1) ?? []);
  if (paths.length > 0) {
    const placed = paths.map((path) => (folder === "." || isAbsolute(path) ? path : `${folder}/${path}`));
    return { type: "edit", subject: placed.map((path) => relativeTo(cwd, path)).join(PATH_SEPARATOR) };
  }
  // A here-document or a script in quotes is a file's content, not a command.
  const line = rest.replace(/(<<-?\s*['"]?\w+['"]?).*/s, "$1 …").replace(/( -[cem] ["'][^\n]*)\n.*/s, "$1 …");
  const joined = line.replace(/\s*\\\n\s*/g, " ").replace(/\s*\n\s*/g, "; ");
  const place = folder.includes(" ") ? `"${folder}"` : folder;
  return { type: "command", subject: folder === "." ? joined : `cd ${place} && ${joined}` };
}

export function deedOf(call: ToolCall): Deed {
  const { tool, args, cwd } = call;
  const [path, command] = [pathIn(args), commandIn(args)];
  const edits = EDITS.test(tool) && command !== "view";
  if (edits && path) return { type: "edit", subject: relativeTo(cwd, path) };
  const patch = edits ? firstString(args.input, args.patch, args.patchText, command) : undefined;
  if (patch?.includes("*** Begin Patch")) return shellDeed(`apply_patch <<PATCH\n${patch}`, call);
  if (command && !path) return shellDeed(command.replace(/^[ \t]*# .*\n/gm, "").trim(), call);
  if (/^ask_?user/i.test(tool)) return { type: "question", subject: "" };
  if (tool === "TaskCreate") return { type: "task", subject: firstString(args.subject) ?? "" };
  const [task, status] = [firstString(args.taskId), firstString(args.status)];
  if (tool === "TaskUpdate" && task && status) return { type: "task", subject: `#${task} ${status}` };
  const about = firstString(args.pattern, args.query, args.url, args.description);
  return planIn(args) ?? { type: "other", subject: about ?? (path ? relativeTo(cwd, path) : "") };
}

const REJECTED =
  /^(?:The user doesn't want to (?:proceed|take this action)|\[Request interrupted by user|\[Operation Cancelled\]|(?:patch|exec command) rejected by user|aborted\b|Command aborted)/;
const RUNNING = /^(?:Command running in background|Process running with session ID)/m;
const EXIT_CODE = /^(?:(?:Process|Command) exited with code|Exit code:?) (-?\d+)$/im;
/** What hosts without a flag for errors say when they could not make the call. */
const REFUSED = /^(?:error\b|unsupported |failed (?:in sandbox|to )|apply_patch verification failed|execution error)/i;
const HEADER_CHARS = 300;

/** How a call ended, and its output without the host's JSON around it. */
export function endingOf({ type, subject }: Deed, result: ToolResult): { outcome: Outcome; output: string } {
  const wrapped = jsonObject(result.output);
  const output = typeof wrapped?.output === "string" ? wrapped.output : result.output;
  const head = output.slice(0, HEADER_CHARS);
  const ended = (outcome: Outcome) => ({ outcome, output });
  if (result.isError !== false && REJECTED.test(head)) return ended("rejected");
  if (result.isError) return ended("failed");
  if (type === "command" && RUNNING.test(head)) return ended("running");
  const ran = type === "command" || type === "edit";
  const stated = ran ? EXIT_CODE.exec(`${head}\n${output.slice(-HEADER_CHARS)}`)?.[1] : undefined;
  const given: unknown = Object(wrapped?.metadata).exit_code;
  const code = typeof given === "number" ? given : stated;
  if (code !== undefined && Number(code) !== 0) return ended("failed");
  const isKnown = code !== undefined || result.isError === false;
  if (!isKnown && REFUSED.test(head)) return ended("failed");
  const steps = type === "command" ? stepsOf(subject).filter((step) => !onlyLooks(step)) : [];
  const mayHide = steps.some(({ masked }) => masked || !isKnown);
  return ended(mayHide && showsFailure(output) ? "failed" : "ok");
}

const REASON =
  /^The user doesn't want to proceed with this tool use\..{0,200}?(?:reason for the rejection|the user said):\s*(.+)/s;
const ANSWERS = /^(?:User has answered your questions?|Your questions have been answered): (".+")\. You can now/s;

/** What the user typed into a result: why they turned a call down, or their answers to the agent's questions. */
export function repliesIn(type: ActionType, { output, isError }: ToolResult): { question?: string; text: string }[] {
  const reason = isError ? REASON.exec(output)?.[1] : undefined;
  if (reason) return [{ text: reason.trim() }];
  const answers = type === "question" ? ANSWERS.exec(output)?.[1] : undefined;
  return [...(answers ?? "").matchAll(/"(.+?)"="(.+?)"(?:, (?=")|$)/gs)].map(([, question, text = ""]) => ({
    question,
    text,
  }));
}
