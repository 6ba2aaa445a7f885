import { stripWrappers } from "../../extractors/text/wrappers.js";
import { chat } from "./formats/chat.js";
import { chatgpt } from "./formats/chatgpt.js";
import { claudeAi } from "./formats/claude-ai.js";
import { claudeCode } from "./formats/claude-code.js";
import { codex } from "./formats/codex.js";
import { gemini } from "./formats/gemini.js";
import { openclaw, pi } from "./formats/openclaw.js";
import type { LogReader, Sink } from "./formats/reader.js";
import { TRANSCRIPT_READERS } from "./formats/transcripts.js";
import { type Job, quoted, UnknownFormat, Unreadable } from "./job.js";
import { fieldsOf, isFields, type JsonRecord } from "./json/record.js";
import { readTime } from "./times.js";
import type { LogFormat, TranscriptFormat } from "./types.js";
import { TurnWriter } from "./writer.js";

const READERS: Record<LogFormat, LogReader> = {
  chatgpt,
  "claude-ai": claudeAi,
  "claude-code": claudeCode,
  codex,
  gemini,
  pi,
  openclaw,
  chat,
};
/** The most particular first: a coding agent's log would also pass for plain chat messages. */
const DETECTION_ORDER = Object.keys(READERS) as LogFormat[];
const EVENT_LOGS: LogFormat[] = ["claude-code", "codex", "gemini", "pi", "openclaw"];
/** How many records may come before the first that shows the format. */
const MAX_UNRECOGNIZED = 1000;

function sinkFor(job: Job, writer: TurnWriter): Sink {
  const time = (value: unknown) => readTime(value, job.options.dateOrder);
  const ignore = (count = 1) => {
    job.counts.ignored += count;
  };
  return {
    file: job.path,
    time,
    ignore,
    act: (activity) => writer.act(activity),
    describe: (thread, about) => writer.describe(thread, about),
    compact: (thread, at, summary) => writer.compact(thread, at, summary),
    keep: (turn) => (stripWrappers(turn.text) ? writer.add(turn) : ignore()),
    attempt(line, read, where) {
      try {
        read();
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        job.problem(line, where ? `${error.message} (${where})` : error.message);
      }
    },
    fallbackTime(value) {
      try {
        return time(value);
      } catch {
        return undefined;
      }
    },
  };
}

function unknownFormat({ value }: JsonRecord): Unreadable {
  const isEmptyList = (inner: unknown) => Array.isArray(inner) && inner.length === 0;
  if (isEmptyList(value) || isEmptyList(fieldsOf(value).messages))
    return new UnknownFormat("The file holds no messages");
  if (fieldsOf(value).record && fieldsOf(value).value) {
    return new Unreadable(
      'It looks like a recallkit export without its first line, {"format":"recallkit","version":1}',
    );
  }
  const keys = Object.keys(fieldsOf(value)).slice(0, 5).map(quoted).join(", ");
  const found = keys ? `its first record has the keys ${keys}` : "its first record is not an object with keys";
  return new UnknownFormat(
    `The JSON is not a chat, a ChatGPT export or an agent's log: ${found}. A message needs a "role" and a "text" or "content"`,
  );
}

/** Reads records as messages, and tells `onFormat` the format once a record has shown it. */
export async function importConversations(
  job: Job,
  records: AsyncIterable<JsonRecord>,
  forced: LogFormat | undefined,
  onFormat: (format: LogFormat) => void,
): Promise<void> {
  const writer = new TurnWriter(job);
  const sink = sinkFor(job, writer);
  const opened = new Map(DETECTION_ORDER.map((format) => [format, READERS[format].open(sink)]));
  const held: JsonRecord[] = [];
  let current = forced;

  for await (const record of records) {
    const { value, parent } = record;
    const shown =
      forced ?? DETECTION_ORDER.find((format) => READERS[format].recognizes(value, { parent, file: job.path }));
    // Files are sometimes joined, so the format may change. But an event of a log can look like a plain message.
    const isEvent = current !== undefined && EVENT_LOGS.includes(current) && isFields(value) && "type" in value;
    const continues =
      isEvent && (shown === "chat" || (shown === "openclaw" && current === "pi" && value.type !== "session"));
    if (shown && !current) onFormat(shown);
    if (shown && !continues) current = shown;
    if (current) writer.format = current;
    held.push(record);
    const read = current && opened.get(current);
    if (read) for (const next of held.splice(0)) sink.attempt(next.line, () => read(next));
    if (held.length > MAX_UNRECOGNIZED) break;
    if (writer.isFull) await writer.flush();
  }
  await writer.finish();
  if (held[0]) throw unknownFormat(held[0]);
}

export async function importTranscript(job: Job, text: string, format: TranscriptFormat): Promise<void> {
  const writer = new TurnWriter(job);
  writer.format = format;
  TRANSCRIPT_READERS[format](sinkFor(job, writer), text);
  await writer.finish();
  if (job.counts.messages + job.counts.unchanged === 0) throw new UnknownFormat("The file holds no messages");
}
