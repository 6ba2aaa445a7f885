import type { Command } from "commander";
import type { Scope } from "../../../../core/api/scope.js";
import { days, listOption, nonBlank, wholeNumber } from "../arguments.js";
import { interruptible, whenAborted } from "../exit.js";
import { expandPath, type Session } from "../session.js";

interface ServeFlags {
  host?: string;
  port?: number;
  keys?: string;
  allowHost?: string[];
  allowOrigin?: string[];
  retainMessages?: number;
  retainMemories?: number;
}

/** A first call. A bad database then stops the command, and background work does not wait for a request. */
const begin = (scope: Scope) => scope.threads.list({ limit: 1 });

export function addServers(program: Command, session: Session): void {
  program
    .command("serve")
    .description("share the memory over HTTP")
    .option("--host <address>", "default: 127.0.0.1; any other needs a key", nonBlank)
    .option("--port <n>", "default: 7654; 0 picks a free one", wholeNumber)
    .option("--keys <file>", "a JSON file of keys and their scopes, besides RECALLKIT_API_KEY", nonBlank)
    .addOption(listOption("--allow-host <name>", "another name that the server is reached by"))
    .addOption(listOption("--allow-origin <url>", "a site whose pages may call it"))
    .option("--retain-messages <days>", "delete older messages, summaries and actions, in every scope", days)
    .option("--retain-memories <days>", "delete older memories that are not pinned, in every scope", days)
    .action(async ({ host, port, keys: file, allowHost, allowOrigin, ...flags }: ServeFlags) => {
      const [{ serve }, { loadKeys }] = await Promise.all([
        import("../../http/serve.js"),
        import("../../http/keys.js"),
      ]);
      const keys = loadKeys({ env: process.env, file: file && expandPath(file) });
      const retention = { messageDays: flags.retainMessages, memoryDays: flags.retainMemories };
      const { memory, scope } = await session.open("serve", { retention });
      await interruptible(async (signal) => {
        const access = { keys, allowedHosts: allowHost, allowedOrigins: allowOrigin };
        const { url, close } = await serve(memory, { host, port, ...access, defaultScope: scope.name });
        try {
          await begin(scope);
          await session.output.write(`${session.json ? JSON.stringify({ url }) : `Listening on ${url}`}\n`);
          await whenAborted(signal);
        } finally {
          await close();
        }
      });
    });

  program
    .command("mcp")
    .description("serve the memory tools to an MCP client on standard input and output")
    .action(async () => {
      const { serveMcp } = await import("../../mcp/index.js");
      const { scope } = await session.open("serve");
      await begin(scope);
      await interruptible((signal) => Promise.race([serveMcp(scope), whenAborted(signal)]));
      process.stdin.destroy();
    });
}
