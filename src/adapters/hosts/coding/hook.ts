// `recallkit hook HOST`. Whatever goes wrong here, the host must go on as if there were no hook.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { sleep } from "../../../core/async.js";
import { messageOf } from "../../../core/errors.js";
import { firstString } from "../../../extractors/coding/traffic.js";
import { type GlobalOptions, type Opened, Session } from "../cli/session.js";
import { capture, holdForCapture } from "./capture.js";
import { contextFor, estimateTokens } from "./context.js";
import { type HookEvent, parseEvent } from "./event.js";
import { logFault } from "./faults.js";
import { CODING_HOSTS, type CodingHost, isCodingHost } from "./hosts.js";
import { SessionNotes } from "./notes.js";
import { type PlainReader, plainReader, type Reader } from "./reader.js";

/** A person waits for the first two. What a capture has no time for, the next one stores. */
const DEADLINE_MS = { read: 5000, write: 20_000, detached: 300_000 };
const LOCK_WAIT_MS = { read: 1000, write: 8000 };
/** The hosts give the last hook about a second. */
const END_WAIT_MS = 800;
/** Up to this size, an event is answered before optimizing could pay. */
const BRIEF_CHARS = 200_000;
const EMBED_MS = 60_000;
const WRITES = ["Stop", "PreCompact", "PostCompact", "SessionEnd"];

export interface Call {
  host: CodingHost;
  event: HookEvent;
  /** Where the session began. */
  folder: string;
  notes: SessionNotes;
  open(purpose: "read" | "write"): Promise<Opened>;
  /** Undefined while there is no database yet. */
  read(): Promise<Reader | undefined>;
  onFault(message: string): void;
}

function readArguments(args: string[]) {
  const value = { type: "string" } as const;
  const known = { db: value, scope: value, config: value, "time-zone": value };
  // Loading the parser takes milliseconds, and most hooks have no flags.
  const {
    values,
    positionals,
  }: Pick<ReturnType<typeof parseArgs>, "values" | "positionals"> = args.some((arg) => arg.startsWith("-"))
    ? parseArgs({ args, options: known, strict: false })
    : { values: {}, positionals: args };
  const { env } = process;
  const options: GlobalOptions = {
    db: firstString(values.db, env.RECALLKIT_DB),
    scope: firstString(values.scope, env.RECALLKIT_SCOPE),
    config: firstString(values.config, env.RECALLKIT_CONFIG),
    timeZone: firstString(values["time-zone"]),
  };
  return { host: positionals[1], options, detached: values.detached === true };
}

async function store(call: Call): Promise<void> {
  const opened = await call.open("write");
  const { hook_event_name: name, session_id: threadId, source, compact_summary: summary } = call.event;
  await capture(call, opened);
  if (source === "compact") await opened.scope.digest(threadId, { reason: "compaction" });
  // A log has the summary too, and the importer keeps that.
  if (summary && !existsSync(call.event.transcript_path ?? "")) await opened.scope.digest(threadId, { summary });
  if (name !== "SessionEnd") return;
  await opened.scope.digest(threadId);
  call.notes.prune();
  await opened.memory.flush({ timeoutMs: EMBED_MS });
}

async function answer(call: Call): Promise<string> {
  const { hook_event_name: name, source } = call.event;
  if (WRITES.includes(name)) return store(call).then(() => "");
  if (name === "SessionStart" && (source === "compact" || source === "clear")) {
    call.notes.add({ reset: true });
    if (source === "compact") await store(call);
  }
  if (!/^(?:SessionStart|UserPromptSubmit|PostToolUse(?:Failure)?)$/.test(name)) return "";
  holdForCapture(call);
  return contextFor(call);
}

/** Hands the event to a process that outlives the host, and waits for it only as long as the host would. */
async function finishDetached(args: string[], input: string): Promise<void> {
  const { spawn } = await import("node:child_process");
  const command = [process.argv[1] ?? "", ...args, "--detached"];
  const child = spawn(process.execPath, command, {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  const ended = once(child, "exit");
  child.stdin.on("error", () => {});
  await Promise.race([ended, new Promise((resolve) => child.stdin.end(input, () => resolve(undefined)))]);
  await Promise.race([ended, sleep(Math.max(0, END_WAIT_MS - performance.now()))]);
}

async function readInput(): Promise<string> {
  let input = "";
  process.stdin.setEncoding("utf8").on("data", (chunk) => {
    input += chunk;
  });
  await once(process.stdin, "end");
  return input;
}

/**
 * Answers one event on standard input. If that was a short read, it gives a name for the code that ran. It never rejects,
 * and ends the process with 0 if it runs out of time.
 */
export async function runHook(args: string[], expectLongWork: () => void): Promise<string | undefined> {
  const { host, options, detached } = readArguments(args);
  const session = new Session(() => options);
  const place: { db?: string; event: string } = { event: "unknown" };
  const onFault = (message: string): void => {
    process.stderr.write(`recallkit: ${message}\n`);
    logFault(place.db, { host: host ?? "", event: place.event, message });
  };
  const giveUp = (reason: unknown): never => {
    onFault(messageOf(reason));
    process.exit(0);
  };
  const allow = (ms: number) => setTimeout(giveUp, ms, `The hook was not done after ${ms / 1000} s, and gave up`);
  process.on("uncaughtException", giveUp);
  let plain: PlainReader | undefined;
  let deadline = allow(DEADLINE_MS.read);
  try {
    if (!isCodingHost(host)) throw new Error(`Name the host: recallkit hook ${CODING_HOSTS.join("|")}`);
    const input = await readInput();
    if (process.env.RECALLKIT_HOOKS === "off") return undefined;
    place.db = await session.databasePath();
    const event = parseEvent(input);
    const { hook_event_name: hookEventName } = event;
    place.event = hookEventName;
    if (hookEventName === "SessionEnd" && !detached) return await finishDetached(args, input).then(() => undefined);
    const writes = WRITES.includes(hookEventName) || event.source === "compact";
    if (writes) {
      clearTimeout(deadline);
      deadline = allow(DEADLINE_MS[detached ? "detached" : "write"]);
    }

    const { db } = place;
    const isBrief = !writes && input.length <= BRIEF_CHARS;
    if (!isBrief) expectLongWork();
    const notes = new SessionNotes(db, event.session_id);
    const folder = notes.folder(event.cwd ?? process.cwd());
    const settings = { folder, countTokens: estimateTokens, onFault };
    let opened: Opened | undefined;
    let hasRead = false;
    const open: Call["open"] = async (purpose) => {
      opened ??= await session.open(purpose, { ...settings, lockTimeoutMs: LOCK_WAIT_MS[purpose] });
      return opened;
    };
    const read: Call["read"] = async () => {
      if (!existsSync(db)) return undefined;
      hasRead = true;
      if (!isBrief || !(await session.isPlain())) return open("read");
      plain = plainReader(db, options.scope, { ...settings, lockTimeoutMs: LOCK_WAIT_MS.read });
      return plain;
    };
    const additionalContext = await answer({ host, event, folder, notes, open, read, onFault });
    if (additionalContext) {
      const output = `${JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } })}\n`;
      await new Promise((resolve) => process.stdout.write(output, resolve));
    }
    return hasRead && isBrief ? `${hookEventName}:${additionalContext ? "block" : "silent"}` : undefined;
  } catch (error) {
    onFault(messageOf(error));
    return undefined;
  } finally {
    await (plain ?? session).close().catch((error) => onFault(messageOf(error)));
    clearTimeout(deadline);
  }
}
