import type { Message } from "../../core/api/inputs.js";
import type { Time } from "../../core/api/records.js";
import { MemoryError } from "../../core/errors.js";
import { isGreeting } from "../../recall/hooks/prompts.js";
import type { About, Activity, Turn } from "./formats/reader.js";
import { Identities } from "./identity.js";
import type { Job } from "./job.js";
import { Session } from "./sessions.js";
import type { ImportFormat } from "./types.js";

/** Small enough that an interruption is prompt and the store is not locked for long. */
const BATCH_MESSAGES = 250;
const BATCH_CHARS = 500_000;
/** Enough waiting messages that interleaved threads still get writes of a useful size. */
const MAX_WAITING = 2000;
const MAX_OPENING = 8;

const CODING_LOGS: ImportFormat[] = ["claude-code", "codex", "gemini", "pi", "specstory", "aider"];

interface Batch {
  session: Session;
  delegated: boolean;
  /** Whether it comes from a coding agent's log. */
  coding: boolean;
  records: { line: number; message: Message; spareId?: string }[];
  chars: number;
  /** Follows its records. */
  compaction?: { at?: Time; summary: string };
}

const isRefusal = (error: unknown): error is MemoryError =>
  error instanceof MemoryError && error.code === "invalid_input";

/** Gathers one file's turns by thread, in order, and writes them through `observe`. */
export class TurnWriter {
  private readonly identities = new Identities();
  private readonly latest = new Map<string, Batch>();
  private readonly opening: Turn[] = [];
  private batches: Batch[] = [];
  private waiting = 0;
  private chars = 0;
  private readonly abouts = new Map<Turn["thread"], About>();
  private readonly sessions = new Map<string, Session>();
  /** That of the records which are coming in. */
  format: ImportFormat = "chat";

  constructor(private readonly job: Job) {}

  describe(thread: Turn["thread"], { title, cwd }: About): About {
    const about = this.abouts.get(thread) ?? {};
    this.abouts.set(thread, about);
    const isCoding = CODING_LOGS.includes(this.format);
    return Object.assign(about, { title: title || about.title, cwd: about.cwd ?? (isCoding ? cwd : undefined) });
  }

  act({ line, thread, at, calls, results }: Activity): void {
    if (calls.length + results.length === 0) return;
    if (!(this.job.options.keepActions ?? CODING_LOGS.includes(this.format))) return;
    const content = [
      ...calls.map(({ id, tool, args, cwd }) => ({ type: "tool_use", id, name: tool, input: args, cwd })),
      ...results.map(({ id, output, isError }) => ({ type: "tool_result", tool_use_id: id, output, isError })),
    ];
    this.release();
    const batch = this.batchFor(thread, false);
    if (batch) this.push(batch, { line, message: { role: "tool", content, at } }, JSON.stringify(content).length);
  }

  /** A host may log the boundary and its summary as two records. */
  compact(thread: Turn["thread"], at: Time | undefined, summary: string): void {
    const last = this.latest.get(this.identities.nameOf(thread) ?? "");
    const batch = last?.compaction ? last : this.batchFor(thread, false);
    if (batch) batch.compaction = { at, summary: summary || (batch.compaction?.summary ?? "") };
  }

  /** Many conversations open with the same greetings, so one without an id or times is named by what follows them. */
  add(turn: Turn): void {
    const { thread, role, text, at } = turn;
    const unnamed = typeof thread !== "string" && !this.identities.nameOf(thread);
    if (this.opening[0]?.thread !== thread) this.release();
    if (unnamed && !at && this.opening.length < MAX_OPENING && (role !== "user" || isGreeting(text))) {
      this.opening.push(turn);
      return;
    }
    if (unnamed) this.identities.nameThread(thread, turn);
    this.release();
    this.gather(turn);
  }

  /** A conversation that holds nothing but its opening is named by the last turn of that. */
  private release(): void {
    const last = this.opening.at(-1);
    if (last && typeof last.thread !== "string") this.identities.nameThread(last.thread, last);
    for (const turn of this.opening.splice(0)) this.gather(turn);
  }

  private batchFor(thread: Turn["thread"], delegated: boolean): Batch | undefined {
    const threadId = this.identities.nameOf(thread);
    if (threadId === undefined) return undefined;
    const last = this.latest.get(threadId);
    const hasRoom = last && !last.compaction && last.records.length < BATCH_MESSAGES && last.chars < BATCH_CHARS;
    if (hasRoom && last.delegated === delegated) return last;
    const session = this.sessions.get(threadId) ?? new Session(this.job, threadId, this.describe(thread, {}));
    const batch = { session, delegated, coding: CODING_LOGS.includes(this.format), records: [], chars: 0 };
    this.sessions.set(threadId, session);
    this.latest.set(threadId, batch);
    this.batches.push(batch);
    return batch;
  }

  private push(batch: Batch, record: Batch["records"][number], chars: number): void {
    batch.records.push(record);
    batch.chars += chars;
    this.waiting++;
    this.chars += chars;
  }

  private gather(turn: Turn): void {
    const { line, thread, role, text, speaker, at, timeZone, metadata, delegated = false } = turn;
    const { id, spareId } = this.identities.of(turn);
    const batch = this.batchFor(thread, delegated);
    const message = { id, role, text, speaker, at, timeZone, metadata };
    if (batch) this.push(batch, { line, message, spareId }, text.length);
  }

  get isFull(): boolean {
    return this.waiting >= MAX_WAITING || this.chars >= 2 * BATCH_CHARS;
  }

  async flush(): Promise<void> {
    this.release();
    const { batches } = this;
    this.batches = [];
    this.latest.clear();
    this.waiting = this.chars = 0;
    for (const batch of batches) {
      const { session, compaction } = batch;
      await this.pause();
      await this.write(batch.coding ? await this.withoutCopies(batch) : batch);
      if (compaction) await this.unlessRefused(() => session.compact(compaction.at, compaction.summary));
    }
  }

  /** Writes what waits, and then the threads' titles and summaries. */
  async finish(): Promise<void> {
    await this.flush();
    for (const session of this.sessions.values()) {
      await this.pause();
      await this.unlessRefused(() => session.finish(this.job.options.summarize ?? this.format !== "chat"));
    }
  }

  /** A synchronous store never yields to the event loop, where signals and timers are delivered. */
  private async pause(): Promise<void> {
    await new Promise(setImmediate);
    this.job.options.signal?.throwIfAborted();
  }

  /** A thread whose id or time is refused has had its messages reported for that. */
  private unlessRefused<Result>(call: () => Promise<Result>): Promise<Result | undefined> {
    return call().catch((error: unknown) => (isRefusal(error) ? undefined : Promise.reject(error)));
  }

  private async withoutCopies(batch: Batch): Promise<Batch> {
    const records: Batch["records"] = [];
    for (const record of batch.records) {
      if (!(await this.unlessRefused(() => batch.session.isCopy(record.message)))) records.push(record);
      else if (record.message.role !== "tool") this.job.counts.unchanged++;
    }
    return { ...batch, records };
  }

  private async write(batch: Batch): Promise<void> {
    const { options, counts } = this.job;
    const { session, records, delegated } = batch;
    if (records.length === 0) return;
    try {
      for (const record of records) {
        const { spareId, message } = record;
        if (spareId) message.id = await session.chooseId({ id: String(message.id), spareId, text: message.text ?? "" });
        delete record.spareId;
      }
      const messages = records.map(({ message }) => message);
      const turns = messages.filter(({ role }) => role !== "tool").length;
      const {
        stored,
        actions = 0,
        memories,
      } = await session.scope.observe({
        threadId: session.threadId,
        messages,
        keepActions: options.keepActions ?? batch.coding,
        extract: delegated ? false : options.extract,
        tags: options.tags,
      });
      session.grew ||= stored > 0 && !delegated;
      counts.messages += stored;
      counts.unchanged += Math.max(0, turns - stored);
      counts.actions += actions;
      counts.memories += memories.length;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (records.length === 1)
        return this.job.problem(
          records[0]?.line,
          error.message.replace(/input\.(messages\[0\]\.)?/g, "The message's "),
        );
      // One refused message refuses its batch. Halving finds it and keeps the others.
      const half = records.length >> 1;
      await this.write({ ...batch, records: records.slice(0, half) });
      await this.write({ ...batch, records: records.slice(half) });
    }
  }
}
