import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sleep } from "../../../core/async.js";
import { hash } from "../../../core/ids.js";
import { commandIn, deedOf, pathIn } from "../../../extractors/coding/calls.js";
import { outputText } from "../../../extractors/coding/traffic.js";
import { redactSecrets } from "../../../extractors/text/secrets.js";
import { fieldsOf } from "../../importers/json/record.js";
import { HOOK_ID } from "../../importers/types.js";
import type { Opened } from "../cli/session.js";
import type { Call } from "./hook.js";

const MAX_HELD_CHARS = 4000;
/** Claude Code may report the end of a turn just before its log has it. */
const LOG_WAIT = { tries: 4, ms: 100 };

const hasLog = ({ event }: Call): boolean => existsSync(event.transcript_path ?? "");

function spoken(role: string, text: string) {
  const at = new Date().toISOString();
  return { id: HOOK_ID + hash(role, text, at), role, text: redactSecrets(text), at };
}

/** A tool call with only what an action is made of, so that no file's content waits on disk. */
function heldCall({ event, folder }: Call) {
  const { tool_use_id: id = hash(Math.random()), tool_name: name = "", error } = event;
  const args = fieldsOf(event.tool_input);
  const { type, subject } = deedOf({ id, tool: name, args, cwd: folder });
  const { todos, plan, pattern } = args;
  const input =
    type === "edit"
      ? { path: subject }
      : { command: commandIn(args) && subject, path: pathIn(args), todos, plan, pattern };
  const output = error ?? (type === "command" ? outputText(event.tool_response) : "");
  const content = [
    { type: "tool_use", id, name: type === "edit" && !pathIn(args) ? "edit" : name, input, cwd: folder },
    {
      type: "tool_result",
      tool_use_id: id,
      output: redactSecrets(output).slice(-MAX_HELD_CHARS),
      is_error: error ? true : undefined,
    },
  ];
  const redacted = JSON.stringify(content, (_, value) =>
    typeof value === "string" && value !== id ? redactSecrets(value) : value,
  );
  return { role: "tool", content: JSON.parse(redacted), at: new Date().toISOString() };
}

/** Keeps a prompt or a tool call for the end of the turn, as long as the host has no log that would have it. */
export function holdForCapture(call: Call): void {
  const { prompt, tool_name: tool } = call.event;
  if (hasLog(call)) return;
  if (tool) call.notes.hold(heldCall(call));
  else if (prompt?.trim()) call.notes.hold(spoken("user", prompt));
}

function logsOf(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".jsonl")) : [];
  return [transcript, ...names.map((name) => join(folder, name))];
}

async function captureLogs({ host, event, notes, folder, onFault }: Call, { scope }: Opened): Promise<void> {
  const { importGrowth, endsWith } = await import("../../importers/growth.js");
  const { session_id: id, transcript_path: transcript = "", last_assistant_message: reply } = event;
  for (let tries = 0; reply && tries < LOG_WAIT.tries && !(await endsWith(transcript, reply)); tries++)
    await sleep(LOG_WAIT.ms);
  const header =
    host === "codex"
      ? { type: "session_meta", payload: { id, cwd: folder } }
      : { type: "session", sessionId: id, cwd: folder };
  for (const log of logsOf(transcript)) {
    const from = notes.offsetIn(log);
    const offset = await importGrowth(scope, log, { format: host, from, header, onProblem: onFault });
    if (offset !== from) notes.add({ log, offset });
  }
}

/**
 * Stores what the session has gained. It reads the host's own log with the importer, so that a later import finds
 * every turn in its place; the hooks' events serve only when there is no log.
 */
export async function capture(call: Call, opened: Opened): Promise<void> {
  const { event, notes } = call;
  if (hasLog(call)) await captureLogs(call, opened);
  else {
    const reply = event.last_assistant_message;
    const messages = [...notes.held, ...(reply ? [spoken("assistant", reply)] : [])];
    await opened.scope.observe({ threadId: event.session_id, messages, keepActions: true });
  }
  notes.release();
}
