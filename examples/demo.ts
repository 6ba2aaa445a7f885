// Reads chats into SQLite, reopens the file, and prints the profile and what is recalled for a prompt.
//   npm run demo -- [file] [prompt]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createMemory, MemoryError } from "recallkit";
import { importPath } from "recallkit/importers";
import { sqliteStore } from "recallkit/sqlite";

const SAMPLE = fileURLToPath(new URL("conversation.json", import.meta.url));
const SAMPLE_PROMPTS = ["give me a brownie recipe", "my head is killing me", "who painted the sistine chapel"];

/** Gives the time of the last message, so that old chats are read as they stood then. */
async function store(database: string, file: string): Promise<Date> {
  const memory = createMemory({ store: sqliteStore(database) });
  try {
    const scope = memory.scope("demo");
    const { messages, memories, problems } = await importPath(scope, file);
    for (const { file, line, message } of problems) console.error(`${file}${line ? `:${line}` : ""}: ${message}`);
    if (problems.length > 0) process.exitCode = 1;
    console.log(`Stored ${messages} messages and ${memories} facts.`);
    const [last] = (await scope.threads.list({ limit: 1 })).items;
    return last ? new Date(last.lastAt) : new Date();
  } finally {
    await memory.close();
  }
}

async function show(database: string, now: Date, prompts: string[]): Promise<void> {
  const memory = createMemory({ store: sqliteStore(database), clock: () => now, background: false });
  const scope = memory.scope("demo");
  console.log(`\nA new conversation starts with:\n\n${(await scope.bootstrap()).text || "Nothing."}`);
  for (const prompt of prompts) {
    const { text, receipt } = await scope.recall(prompt);
    console.log(`\nPrompt: ${prompt}\n\n${text || "Nothing in memory bears on that."}`);
    for (const { score, why } of receipt.chosen) console.log(`${score.toFixed(2)}  ${why}`);
  }
  await memory.close();
}

const [given, ...words] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "recallkit-demo-"));
try {
  const database = join(folder, "memory.db");
  // npm runs scripts in the project's folder, and names the caller's in INIT_CWD.
  const now = await store(database, given === undefined ? SAMPLE : resolve(process.env.INIT_CWD ?? ".", given));
  await show(database, now, words.length > 0 ? [words.join(" ")] : SAMPLE_PROMPTS);
} catch (error) {
  if (!(error instanceof MemoryError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
