import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { cliOf, load, today } from "./versions.mjs";

export const node = async (args, options = {}) => (await promisify(execFile)(process.execPath, args, options)).stdout;

/** A folder in which today's version can be imported, and an environment that has it as its home. */
export function workplace(env = {}) {
  const cwd = mkdtempSync(join(today, "work-"));
  return { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } };
}

/** Starts today's `recallkit serve` for one test, and gives its address. */
export async function serve(env = {}) {
  const server = spawn(process.execPath, [cliOf(today), "serve", "--port", "0", "--json"], workplace(env));
  onTestFinished(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  return JSON.parse(line).url;
}

export const EMBEDDER = { id: "length", embed: async (texts) => texts.map(({ length }) => [length, 40]) };

export async function memoryOf(project, store, options = {}) {
  const { createMemory } = await load(project);
  const clock = () => new Date("2025-06-01T12:00:00Z");
  const memory = createMemory({ store, embedder: EMBEDDER, clock, background: false, ...options });
  onTestFinished(() => memory.close());
  return memory;
}

const said = (id, at, text) => ({ id, at, text, role: "user", speaker: "Ana" });
export const THREADS = {
  winter: [
    said("1", "2025-01-05", "I live in Ghent. My locker is by the Quillon Street door."),
    { id: "2", at: "2025-01-05", role: "assistant", text: "The canal museum opens at ten.", metadata: { cost: 3 } },
    said("3", "2025-01-06", "I signed the lease yesterday. 我们周五在杭州发布新版本"),
  ],
  spring: [said("1", "2025-04-20", "I live in Porto now.")],
  unnamed: [
    { role: "user", text: "Where is the spare kiln shelf?" },
    { role: "assistant", text: "<think>They asked before.</think>In the loft." },
    { role: "user", text: "Thanks. DEPLOY_TOKEN=fake7Qx2Lm9Rt4Vb8Nc1 is for staging." },
    { role: "assistant", text: "What is the database password?" },
    { role: "user", text: "fakeOtter!92" },
    { role: "assistant", text: "Anything else?" },
  ],
};
export const MANUAL = { source: "manual.md", title: "Manual", text: "# Kiln\n\nThe kiln takes nine hours to cool." };

/** Gives a scope every kind of record, through every call that writes. */
export async function fill(ana) {
  for (const [threadId, messages] of Object.entries(THREADS)) await ana.observe({ threadId, messages });
  await ana.digest("winter", {
    reason: "compaction",
    summary: "Ana spoke of a lease, and of a museum by the canal that opens at ten.",
  });
  const fields = { title: "Gate", tags: ["home"], importance: 0.7, metadata: { floor: 6 }, eventAt: "2025-03" };
  const { memory: gate } = await ana.remember("The gate closes at six.", fields);
  await ana.update(gate.id, { text: "The gate closes at nine.", pinned: true });
  await ana.addDocument(MANUAL);
  await ana.addDocument({ source: "MEMORY.md", as: "notes", text: "- Deploys go out on Thursdays." });
  await ana.workingMemory({ patch: { section: "Focus", content: "Glaze tests" } });
  await ana.forget({ query: "locker Quillon Street", confirm: true });
  return gate.id;
}

/** All that a caller can list of a scope. */
export async function contentsOf(ana) {
  const { items: entries } = await ana.list({ includeSuperseded: true, limit: 1000 });
  const { items: threads } = await ana.threads.list();
  const byId = (items) => Object.fromEntries(items.map((item) => [item.id, item]));
  return { count: entries.length, entries: byId(entries), threads: byId(threads) };
}
