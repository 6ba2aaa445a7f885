import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import * as current from "../../src/index.js";
import { cachedEmbedder } from "./embedder.js";
import { openMem0 } from "./mem0.js";
import { hasFlag, optionOf } from "./options.js";

export interface Session {
  id: string;
  at: string;
  messages: { role: string; text: string }[];
}

export interface Block {
  text: string;
  tokens: number;
  threads: (string | undefined)[];
}

/** One system that has lived through a person's sessions. */
export interface Assistant {
  memories?: string[];
  profile?: string;
  recall(prompt: string): Promise<Block>;
}

export type System = (sessions: Session[], now: string, timeZone?: string) => Promise<Assistant>;

/** On a busy machine a missed deadline would count as a miss, or as silence. */
const timeoutMs = 600_000;

const recallkit =
  (library: typeof current, embedder?: current.Embedder): System =>
  async (sessions, now, timeZone) => {
    let time = now;
    const store = library.inMemoryStore();
    const memory = library.createMemory({ store, embedder, timeZone, background: false, clock: () => new Date(time) });
    const scope = memory.scope("person");
    for (const { id, at, messages } of sessions) {
      time = at;
      for (let from = 0; from < messages.length; from += 2) {
        const pair = messages.slice(from, from + 2).map((message, index) => ({ ...message, id: from + index }));
        await scope.observe({ threadId: id, messages: pair });
      }
      await scope.digest(id);
    }
    time = now;
    await memory.flush();
    return {
      memories: (await scope.list({ kinds: ["memory"], limit: 1000 })).items.map(({ text }) => text),
      profile: (await scope.bootstrap({ timeoutMs })).text,
      async recall(prompt) {
        const { text, tokens, items, receipt } = await scope.recall(prompt, { timeoutMs });
        if (receipt.faults.length > 0) throw new Error(receipt.faults[0]?.message);
        return { text, tokens, threads: items.map(({ threadId }) => threadId) };
      },
    };
  };

/** Its five nearest messages, with no LLM. */
const mem0 =
  (embedder: current.Embedder): System =>
  async (sessions) => {
    const memory = await openMem0(":memory:", embedder);
    for (const { id, messages } of sessions) {
      for (const { role, text } of messages.filter(({ text }) => text.trim())) {
        await memory.add([{ role, content: text }], { userId: "person", infer: false, metadata: { thread: id } });
      }
    }
    return {
      async recall(prompt) {
        const { results } = await memory.search(prompt, { filters: { user_id: "person" }, topK: 5 });
        const text = results.map((result) => result.memory).join("\n");
        const tokens = countTokens(text, { disallowedSpecial: new Set() });
        return { text, tokens, threads: results.map(({ metadata }) => metadata?.thread) };
      },
    };
  };

/** This build; with `--peers` also the local embedder and mem0ai; with `--build=<clone>` also that clone's `dist`. */
export async function systems(): Promise<Record<string, System>> {
  const build = optionOf("build");
  const other = build && (await import(pathToFileURL(join(resolve(build), "dist/index.js")).href));
  const embedder = hasFlag("peers") && cachedEmbedder();
  return {
    ...(other && { "Other build": recallkit(other) }),
    recallkit: recallkit(current),
    ...(embedder && { "With the local embedder": recallkit(current, embedder), mem0ai: mem0(embedder) }),
  };
}
