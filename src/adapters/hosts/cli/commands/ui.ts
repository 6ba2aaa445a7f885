import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import { nonBlank, wholeNumber } from "../arguments.js";
import { interruptible, whenAborted } from "../exit.js";
import { expandPath, type Session } from "../session.js";

interface UiFlags {
  port?: number;
  open: boolean;
  receipts?: string;
}

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

function openInBrowser(url: string, onFailure: () => void): void {
  const [command = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .on("exit", (status) => status && onFailure())
    .unref();
}

export function addUi(program: Command, session: Session): void {
  program
    .command("ui")
    .description("see and correct the memory in a browser")
    .option("--port <n>", "default: a free one", wholeNumber)
    .option("--no-open", "only print the address")
    .option("--receipts <file>", "a receipt log, whose latest recalls the page lists", nonBlank)
    .action(async ({ port = 0, open, receipts }: UiFlags) => {
      const [{ serve }, { ui }] = await Promise.all([import("../../http/serve.js"), import("../../ui/index.js")]);
      const { memory, scope, receipts: kept, sharedWith } = await session.open("serve");
      const token = randomBytes(24).toString("base64url");
      await interruptible(async (signal) => {
        const server = await serve(memory, {
          port,
          keys: [{ key: token, scopes: "*" }],
          defaultScope: scope.name,
          ui: ui({ receiptLog: receipts ? expandPath(receipts) : kept, alsoRead: sharedWith }),
        });
        try {
          // Opens the database now, so that a bad one stops the command rather than fail in the page.
          await memory.scopes();
          const named = session.options.scope || session.options.project ? { scope: scope.name } : undefined;
          // A browser sends no fragment to any server, so the token stays out of logs.
          const url = `${server.url}/ui/#/?${new URLSearchParams({ ...named, token })}`;
          await session.output.write(`${session.json ? JSON.stringify({ url }) : `Your memory is at ${url}`}\n`);
          if (!session.json) session.output.note("Press Ctrl-C to stop.");
          if (open) openInBrowser(url, () => session.output.note("No browser opened. Paste the address into one."));
          await whenAborted(signal);
        } finally {
          await server.close();
        }
      });
    });
}
