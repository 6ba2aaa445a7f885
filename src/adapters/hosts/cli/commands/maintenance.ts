import type { Command } from "commander";
import { type HookFault, recentFaults } from "../../coding/faults.js";
import { EXIT, Exit } from "../exit.js";
import { count, oneLine, table } from "../output.js";
import type { Opened, Session } from "../session.js";

const POLL_MS = 1000;
const SHOWN_FAULTS = 5;

/**
 * A command has no background, so it applies retention and makes the vectors that are due before it ends. Gives the
 * number of vectors still missing. Each batch is stored as it comes, so an interruption loses nothing.
 */
export async function finishBackground(
  session: Session,
  { memory, config }: Opened,
  timeoutMs?: number,
): Promise<number> {
  if (!config.embedder && !config.retention) return 0;
  let isDone = false;
  const show = async () => {
    const { embedder } = await memory.status();
    if (embedder && !isDone)
      session.output.progress(`Embedding ${embedder.embedded} of ${embedder.embedded + embedder.pending}`);
  };
  const poll = process.stderr.isTTY ? setInterval(() => show().catch(() => {}), POLL_MS).unref() : undefined;
  try {
    await memory.flush({ timeoutMs });
  } finally {
    isDone = true;
    clearInterval(poll);
  }
  const pending = (await memory.status()).embedder?.pending ?? 0;
  if (pending > 0) {
    session.output.note(
      `warning: no vector yet for ${count(pending, "entry", "entries")}. Search by words works; "recallkit reindex" tries again`,
    );
  }
  return pending;
}

const faultLine = ({ at, host, event, message }: HookFault): string => oneLine(`${at} ${host} ${event}: ${message}`);

export function addMaintenance(program: Command, session: Session): void {
  program
    .command("status")
    .description("show what the database holds, over all scopes")
    .action(async () => {
      const faults = recentFaults(await session.databasePath().catch(() => undefined));
      const hookFaults = faults.slice(-SHOWN_FAULTS);
      const read = async () => {
        const opened = await session.open("read");
        return { ...opened, status: await opened.memory.status(), scopes: await opened.memory.scopes() };
      };
      // What stops this command has most likely stopped the hooks too.
      const { scope, db, status, scopes } = await read().catch((error: unknown) => {
        for (const fault of hookFaults) session.output.note(`hook fault: ${faultLine(fault)}`);
        throw error;
      });
      const { entries, embedder } = status;
      const more = scopes.length > 20 ? ` and ${scopes.length - 20} more` : "";
      const rows = [
        ["database", db],
        ["store", `${status.store}, format ${status.formatVersion}`],
        ["scope", scope.name],
        ["scopes", scopes.slice(0, 20).join(", ") + more || "none"],
        ["memories", entries.memory],
        ["messages", entries.message],
        ["summaries", entries.summary],
        ["passages", entries.passage],
        ...(entries.action ? [["actions", entries.action]] : []),
        ["threads", status.threads],
        ["embedder", embedder ? `${embedder.id}: ${embedder.embedded} embedded, ${embedder.pending} pending` : "none"],
        ...(embedder ? [["vector search", status.vectorSearch]] : []),
        ...status.notes.map((note) => ["note", note]),
        ...(faults.length > SHOWN_FAULTS
          ? [["hook faults", `${faults.length} in the last week; the latest follow`]]
          : []),
        ...hookFaults.map((fault) => ["hook fault", faultLine(fault)]),
      ];
      await session.print({ db, scope: scope.name, scopes, ...status, ...(faults.length > 0 && { hookFaults }) }, () =>
        table(rows.map((row) => row.map((cell) => oneLine(String(cell))))),
      );
    });

  program
    .command("reindex")
    .description("rebuild the search indexes of all scopes, and make missing vectors")
    .option("--extract", "also draw the facts of stored messages afresh; what was forgotten, edited or saved stays so")
    .action(async ({ extract }: { extract?: boolean }) => {
      const opened = await session.open("read");
      const started = Date.now();
      const show = () =>
        session.output.progress(`Rebuilding the indexes  ${Math.round((Date.now() - started) / 1000)} s`);
      show();
      const ticker = setInterval(show, POLL_MS);
      const done = await opened.memory.reindex({ extract }).finally(() => clearInterval(ticker));
      const pending = await finishBackground(session, opened);
      const facts = extract
        ? ` Added ${count(done.added ?? 0, "memory", "memories")} and removed ${done.removed}.`
        : "";
      await session.print({ ...done, pending }, () => `Reindexed ${count(done.entries, "entry", "entries")}.${facts}`);
      if (pending > 0) throw new Exit(EXIT.failed);
    });
}
