import { messageOf } from "../../../core/errors.js";
import { inert } from "../cli/output.js";
import { withoutEchoes } from "../tools/views.js";
import { configProblems, hostLimits, PLUGIN_ID } from "./config.js";
import { entryLine, excerpt } from "./format.js";
import type { HostApi } from "./host.js";
import { ownerScope } from "./party.js";
import type { Runtime } from "./runtime.js";

const CLI_COMMAND = {
  name: PLUGIN_ID,
  description: "Search and inspect long-term memory",
  hasSubcommands: true,
};

interface Flags {
  scope: string;
  limit?: string;
  json?: boolean;
}

interface Report {
  json: unknown;
  lines: string[];
  failed?: boolean;
}

async function search(runtime: Runtime, query: string, { scope, limit }: Flags): Promise<Report> {
  const hits = await runtime.scope(scope).search(query, { limit: Number(limit) });
  const none = `Nothing found in ${scope}. "openclaw ${PLUGIN_ID} status" lists the scopes.`;
  return {
    json: hits,
    lines: hits.length > 0 ? withoutEchoes(hits).map((hit) => entryLine(hit, runtime.timeZone)) : [none],
  };
}

async function status(runtime: Runtime, flags: Flags): Promise<Report> {
  const { location, memory } = runtime.backend();
  const { mode } = runtime.config;
  const hooks = [...runtime.hooks];
  const problems = configProblems(runtime.config, runtime.api.config);
  const limits = hostLimits(runtime.config);
  // A server tells a client nothing beyond the scopes that its key may use, so one of those is tried.
  const read = async () =>
    memory
      ? { ...(await memory.status()), scopes: await memory.scopes() }
      : void (await runtime.scope(flags.scope).list({ limit: 1 }));
  const store = await read().catch((error) => void problems.push(messageOf(error)));
  const lines = [`Mode: ${mode}. Hooks: ${hooks.join(", ") || "none"}.`, `Store: ${location}`];
  if (store) {
    const { entries, threads, embedder, scopes, notes } = store;
    const counts = Object.entries({ ...entries, thread: threads }).map(([kind, count]) => `${kind} ${count}`);
    lines.push(
      `Holds: ${counts.join(", ")}`,
      `Embedder: ${embedder ? `${embedder.id}, ${embedder.embedded} embedded, ${embedder.pending} pending` : "none"}`,
      `Scopes: ${scopes.map(excerpt).join(", ") || "none"}`,
      ...notes,
    );
  }
  return {
    json: { mode, hooks, location, ...store, limits, problems },
    lines: [...lines, ...limits, ...problems],
    failed: problems.length > 0,
  };
}

export function registerCli(api: HostApi, openRuntime: () => Runtime): void {
  async function print(flags: Flags, report: (runtime: Runtime) => Promise<Report>): Promise<void> {
    const runtime = openRuntime();
    try {
      const { json, lines, failed } = await report(runtime);
      process.stdout.write(`${inert(flags.json ? JSON.stringify(json, null, 2) : lines.join("\n"))}\n`);
      if (failed) process.exitCode = 1;
    } catch (error) {
      process.stderr.write(`${PLUGIN_ID}: ${inert(messageOf(error))}\n`);
      process.exitCode = 1;
    } finally {
      await runtime.close();
    }
  }

  api.registerCli(
    ({ program }) => {
      const root = program.command(CLI_COMMAND.name).description(CLI_COMMAND.description);
      root
        .command("search <query...>")
        .description("Search one scope")
        .option("--scope <name>", "whose memory", ownerScope("main"))
        .option("--limit <count>", "the most results", "10")
        .option("--json", "print JSON")
        .action((words: string[], flags: Flags) => print(flags, (runtime) => search(runtime, words.join(" "), flags)));
      root
        .command("status")
        .description("Show the settings, the store and its scopes. Exits with 1 if something needs fixing")
        .option("--scope <name>", "the scope to try on a server", ownerScope("main"))
        .option("--json", "print JSON")
        .action((flags: Flags) => print(flags, (runtime) => status(runtime, flags)));
    },
    { descriptors: [CLI_COMMAND] },
  );
}
