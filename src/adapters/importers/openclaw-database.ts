import { decompress } from "fzstd";
import { MemoryError, messageOf } from "../../core/errors.js";
import { chooseDriver, type Handle } from "../stores/sqlite/driver.js";
import { type Job, UnknownFormat, Unreadable } from "./job.js";
import { type JsonRecord, parseRecord } from "./json/record.js";

const PAGE_ROWS = 200;
const BUSY_MS = 5000;

type Event = [session: string, seq: number, json: string | null, zstd: Uint8Array | null];

function eventOf([, , json, zstd]: Event): unknown {
  try {
    return parseRecord(json ?? new TextDecoder().decode(decompress(zstd ?? new Uint8Array())));
  } catch {
    return undefined;
  }
}

/**
 * The events of every session in an OpenClaw agent's database, as its JSONL logs had them; `line` counts the rows. The
 * file also holds credentials, so no other table is read.
 */
export async function* transcriptEvents({ path, problem, options }: Job): AsyncGenerator<JsonRecord> {
  let handle: Handle | undefined;
  try {
    handle = chooseDriver().open(path);
    handle.exec(`PRAGMA query_only = ON; PRAGMA busy_timeout = ${BUSY_MS}`);
    const columns = handle.prepare("SELECT name FROM pragma_table_info('transcript_events')").all().flat();
    if (!columns.includes("event_json")) {
      throw new UnknownFormat(
        "It is a SQLite database without OpenClaw's transcripts. Export it as JSONL and import that",
      );
    }
    const page = handle.prepare(
      `SELECT session_id, seq, event_json, ${columns.includes("event_zstd") ? "event_zstd" : "NULL"} FROM transcript_events
       WHERE (session_id, seq) > (?, ?) ORDER BY session_id, seq LIMIT ${PAGE_ROWS}`,
    );
    let [session, seq, line] = ["", -1, 0];
    for (let more = true; more; ) {
      const rows = page.all(session, seq) as Event[];
      more = rows.length === PAGE_ROWS;
      for (const row of rows) {
        line++;
        if (row[0] !== session) yield { line, value: { type: "session", id: row[0], version: 4 } };
        [session, seq] = row;
        const value = eventOf(row);
        if (value === undefined) problem(line, `Event ${seq} of session ${session} is damaged`);
        else yield { line, value };
      }
    }
  } catch (error) {
    if (error instanceof Unreadable || error instanceof MemoryError || options.signal?.aborted) throw error;
    throw new Unreadable(`The SQLite database cannot be read (${messageOf(error)})`);
  } finally {
    handle?.close();
  }
}
