// The longest that each long call holds the event loop, in one scope of 30,000 messages on SQLite; and what it costs to
// send a transcript again. Options: --cpu (CPU time in place of wall time, for a busy machine)  --only=<pattern>
// --library=<folder of another build>
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Memory, Scope } from "../../src/index.js";
import { buildLibrary } from "../../test/stores/library.js";
import { conversationsOf, turnsOf } from "../support/data.js";
import { markdownTable } from "../support/table.js";
import { loadLibrary } from "./speed/setup.js";
import { chunks, cpuTime, median, ms, wallTime } from "./speed/timing.js";

const MESSAGES = 30_000;
const LONG_THREAD = 4000;
const { values, positionals } = parseArgs({
  options: { cpu: { type: "boolean" }, only: { type: "string" }, library: { type: "string" } },
  allowPositionals: true,
  strict: false,
});
const now = values.cpu ? cpuTime : wallTime;
const SCHEDSTAT = "/proc/thread-self/schedstat";
/** The garbage collector, the compiler and the store have other threads, whose time does not hold the event loop. */
const loopTime = values.cpu && existsSync(SCHEDSTAT) ? () => parseInt(readFileSync(SCHEDSTAT, "utf8"), 10) / 1e6 : now;
const isChosen = (name: string): boolean => new RegExp(String(values.only ?? "")).test(name);

const distinct = new Map<string, string>();
for (const conversation of conversationsOf(positionals[0] ?? "", "longmemeval")) {
  for (const { text, role } of turnsOf(conversation)) if (distinct.size < MESSAGES) distinct.set(text, role);
  if (distinct.size === MESSAGES) break;
}
const timeOf = (index: number): string => new Date(Date.UTC(2024, 0, 1) + index * 600_000).toISOString();
const messages = [...distinct].map(([text, role], index) => ({ role, text, at: timeOf(index) }));

/** The longest time between two turns of the event loop, and the time in all. */
async function watched(call: () => Promise<unknown>): Promise<string[]> {
  const start = now();
  const gaps: number[] = [];
  let [last, lastOfAll, longestOfAll, running] = [loopTime(), start, 0, true];
  const turn = (): void => {
    const [time, timeOfAll] = [loopTime(), now()];
    gaps.push(time - last);
    longestOfAll = Math.max(longestOfAll, timeOfAll - lastOfAll);
    [last, lastOfAll] = [time, timeOfAll];
    if (running) setTimeout(turn, 0);
  };
  setTimeout(turn, 0);
  await call();
  running = false;
  turn();
  gaps.sort((a, b) => b - a);
  const stalls = [gaps[0] ?? 0, gaps[Math.floor(gaps.length / 100)] ?? 0, longestOfAll];
  return [...stalls.map(ms), `${((now() - start) / 1000).toFixed(1)} s`];
}

const built = values.library ? { folder: String(values.library), remove() {} } : await buildLibrary();
const scratch = mkdtempSync(join(tmpdir(), "recallkit-stalls-"));
try {
  const open = await loadLibrary(built.folder);
  const filled = open(join(scratch, "filled.db"));
  const threads = [messages.slice(0, LONG_THREAD), ...chunks(messages.slice(LONG_THREAD), 20)];
  for (const [index, thread] of threads.entries()) {
    // Facts and summaries from one thread in five keep the setup short.
    const extract = index % 5 === 1;
    await filled.scope("ana").observe({ threadId: `t${index}`, messages: thread, extract });
    if (extract) await filled.scope("ana").digest(`t${index}`);
  }
  const lines: string[] = [];
  for await (const line of filled.scope("ana").export()) lines.push(line);
  await filled.close();

  const drain = async (chunks: AsyncIterable<string>): Promise<void> => {
    for await (const _ of chunks);
  };
  const calls: Record<string, (ana: Scope, memory: Memory) => Promise<unknown>> = {
    "`export`": (ana) => drain(ana.export()),
    "`export` as Markdown": (ana) => drain(ana.export({ format: "markdown" })),
    "`import`": (_, memory) => memory.scope("bo").import(lines),
    "`forget` half, by `before`": (ana) => ana.forget({ before: timeOf(MESSAGES / 2) }),
    "`forget` a thread of 4,000": (ana) => ana.forget({ threadId: "t0" }),
    "`forget` a common word": (ana) => ana.forget({ query: "recipe", confirm: true }),
    "`forget` all": (ana) => ana.forget({ all: true }),
    "`digest` a thread of 4,000": (ana) => ana.digest("t0"),
    "`reindex`": (_, memory) => memory.reindex(),
  };
  const rows = [["Call", "Longest stall", "99th percentile", "Longest, with other threads", "In all"]];
  for (const [name, call] of Object.entries(calls).filter(([name]) => isChosen(name))) {
    const folder = mkdtempSync(join(scratch, "copy-"));
    copyFileSync(join(scratch, "filled.db"), join(folder, "memory.db"));
    const memory = open(join(folder, "memory.db"));
    await memory.scope("ana").search("recipe");
    rows.push([name, ...(await watched(() => call(memory.scope("ana"), memory)))]);
    console.error(rows.at(-1)?.join("  "));
    await memory.close();
    rmSync(folder, { recursive: true });
  }
  console.log(markdownTable(rows));

  const memory = open(join(scratch, "resent.db"));
  const taken: number[] = [];
  for (let count = LONG_THREAD; count <= LONG_THREAD + 22 && isChosen("resend"); count += 2) {
    const transcript = JSON.parse(JSON.stringify(messages.slice(0, count)));
    const start = now();
    await memory.scope("ana").observe({ threadId: "t", messages: transcript, extract: count > LONG_THREAD });
    taken.push(now() - start);
  }
  if (taken.length > 0) console.log(`\nResending 4,000 messages with two new ones: ${ms(median(taken.slice(1)))}`);
  await memory.close();
} finally {
  built.remove();
  rmSync(scratch, { recursive: true, force: true });
}
