import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathIn } from "../../../extractors/coding/calls.js";
import { trafficOf } from "../../../extractors/coding/traffic.js";
import { Unreadable } from "../job.js";
import { type Fields, fieldsOf, label, listOf } from "../json/record.js";
import { contentText } from "./content.js";
import type { LogReader, Sink, Turn } from "./reader.js";

const NOTICE = /^(?:info|warning|error)$/;

const isHeader = (value: unknown): boolean => "sessionId" in fieldsOf(value) && "projectHash" in fieldsOf(value);

/** A log has only a hash of its project's folder. Newer releases note the folder beside it; else a tool's path shows it. */
function projectOf(hash: unknown, file: string, messages: readonly Fields[]): string | undefined {
  const paths = messages.flatMap(({ toolCalls }) => listOf(toolCalls).map(({ args }) => pathIn(fieldsOf(args)) ?? ""));
  const folders = paths.flatMap((path) => [...path.matchAll(/[\\/]|$/g)].map(({ index }) => path.slice(0, index)));
  try {
    return readFileSync(join(file, "../../.project_root"), "utf8").trim();
  } catch {
    return [process.cwd(), ...folders].find((folder) => createHash("sha256").update(folder).digest("hex") === hash);
  }
}

function toBlocks({ id, name, args, result, status }: Fields, cwd: string | undefined): Fields[] {
  const { response } = fieldsOf(listOf(result)[0]?.functionResponse);
  const call = { type: "tool_use", id, name, input: args, cwd };
  const ended = { type: "tool_result", tool_use_id: id, content: response, is_error: label(status) !== "success" };
  return /^(?:success|error|cancelled)$/.test(label(status) ?? "") ? [call, ended] : [call];
}

function open(sink: Sink): ReturnType<LogReader["open"]> {
  let header: Fields = {};
  let thread: Turn["thread"] = {};
  let cwd: string | undefined;

  function readMessage(message: Fields, line: number) {
    const role = message.type === "user" ? "user" : message.type === "gemini" ? "assistant" : undefined;
    if (!role && "content" in message && !NOTICE.test(label(message.type) ?? ""))
      throw new Unreadable(`The message's "type" is not "user", "gemini", "info", "warning" or "error"`);
    if (!role) return sink.ignore();
    if (!("content" in message)) throw new Unreadable('The message has no "content"');
    cwd ??= projectOf(header.projectHash, sink.file, [message]);
    sink.describe(thread, { cwd });
    const at = sink.time(message.timestamp);
    // `content` also holds the files that the user named with "@".
    const text = contentText(message.displayContent ?? message.content);
    sink.keep({
      line,
      thread,
      id: label(message.id),
      role,
      text: text.split("\n--- Content from referenced")[0] ?? "",
      at,
    });
    const content = listOf(message.toolCalls).flatMap((call) => toBlocks(call, cwd));
    sink.act({ line, thread, at, ...trafficOf({ content }) });
  }

  return ({ value, parent, line }) => {
    const opening = [value, parent].find(isHeader);
    if (opening && opening !== header) {
      header = fieldsOf(opening);
      thread = label(header.sessionId) ?? {};
      cwd = undefined;
      sink.describe(thread, { title: label(header.summary) });
    }
    const fields = fieldsOf(value);
    if (fields.$set) sink.describe(thread, { title: label(fieldsOf(fields.$set).summary) });
    for (const message of isHeader(value) ? listOf(fields.messages) : [fields]) {
      sink.attempt(line, () => readMessage(message, line));
    }
  };
}

export const gemini: LogReader = {
  recognizes: (value, { parent }) => isHeader(value) || isHeader(parent) || fieldsOf(value).type === "gemini",
  open,
};
