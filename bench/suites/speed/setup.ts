import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Memory, MemoryOptions, Scope } from "../../../src/index.js";
import type { Corpus, Sentence } from "./corpus.js";
import type { Clock } from "./timing.js";

export const MEDIUM = 10_000;
export const LARGE = 100_000;
export const SCOPE = "user";

export interface Setup extends Corpus {
  /** The folder of the built library. */
  library: string;
  open(path: string, options?: Partial<MemoryOptions>): Memory;
  /** Opens another build of the library, to compare with. */
  openOther?: Setup["open"];
  /** "empty", "medium" and "large" are there from the start. */
  path(name: string): string;
  now: Clock;
}

/** Background work is off, so that it is never counted against whatever is being timed. */
export async function loadLibrary(folder: string): Promise<Setup["open"]> {
  const load = (file: string) => import(pathToFileURL(join(folder, file)).href);
  const [{ createMemory }, { sqliteStore }] = await Promise.all([load("index.js"), load("sqlite.js")]);
  return (path, options) => createMemory({ store: sqliteStore(path), background: false, ...options });
}

/** One call for each thread. */
export async function observeAll(scope: Scope, sentences: readonly Sentence[], extract = true): Promise<void> {
  const threads = new Map<string, Sentence[]>();
  for (const sentence of sentences) {
    if (!threads.has(sentence.thread)) threads.set(sentence.thread, []);
    threads.get(sentence.thread)?.push(sentence);
  }
  let stored = 0;
  for (const [threadId, messages] of threads) stored += (await scope.observe({ threadId, messages, extract })).stored;
  if (stored < 0.999 * sentences.length)
    throw new Error(`Only ${stored} of ${sentences.length} sentences were stored.`);
}

export async function fill({ open, path }: Setup, name: string, sentences: readonly Sentence[]): Promise<void> {
  const memory = open(path(name));
  await observeAll(memory.scope(SCOPE), sentences);
  await memory.close();
}
