import { type Command, Option } from "commander";
import type { PageOptions, SearchOptions, TimelineOptions } from "../../../../core/api/inputs.js";
import { nonBlank, share, textOf, wholeNumber } from "../arguments.js";
import { EXIT, Exit } from "../exit.js";
import { asOfOption, type FilterFlags, filtersOf, threadOption, withFilters } from "../filters.js";
import type { Session } from "../session.js";
import { entryDetails, entryTable, hitTable, threadTable, transcript } from "../views.js";

export const noSuchEntry = (id: string, scope: string, hint = "") =>
  new Exit(EXIT.failed, `The scope "${scope}" has no entry with the id "${id}"${hint}`, "not_found");

export function addBrowsing(program: Command, session: Session): void {
  const noteMore = (cursor?: string) => {
    if (cursor && !session.json) session.output.note(`There is more. Add: --cursor='${cursor}'`);
  };

  withFilters(program.command("search").description("find entries, best first"))
    .argument("<query...>", 'what to look for, or "-" to read standard input')
    .addOption(asOfOption())
    .addOption(threadOption())
    .option("-n, --limit <n>", "default: 10", wholeNumber)
    .option("--min-score <0..1>", "leave out weaker matches", share)
    .option("--asked-by <name>", 'who "I" and "my" are', nonBlank)
    .action(async (words: string[], flags: FilterFlags & SearchOptions) => {
      const { limit, minScore, askedBy } = flags;
      const { scope, timeZone } = await session.open("read");
      const query = await textOf(words);
      const hits = await scope.search(query, { ...filtersOf(flags), limit, minScore, askedBy });
      await session.print(hits, () => hitTable(hits, query, timeZone));
      if (hits.length === 0) await session.noteNothing("Nothing matches.");
    });

  withFilters(program.command("list").description("list entries, newest first"))
    .addOption(asOfOption())
    .addOption(threadOption())
    .option("-n, --limit <n>", "default: 50", wholeNumber)
    .option("--cursor <cursor>", "go on from an earlier page", nonBlank)
    .action(async (flags: FilterFlags & { limit?: number; cursor?: string }) => {
      const { scope, timeZone } = await session.open("read");
      const page = await scope.list({ ...filtersOf(flags), limit: flags.limit, cursor: flags.cursor });
      await session.print(page, () => entryTable(page.items, timeZone));
      noteMore(page.cursor);
      if (page.items.length === 0) await session.noteNothing("Nothing is stored that matches.");
    });

  program
    .command("get")
    .description("show one entry in full")
    .argument("<id>")
    .action(async (id: string) => {
      const { scope } = await session.open("read");
      const entry = await scope.get(id);
      if (!entry) throw noSuchEntry(id, scope.name);
      await session.print(entry, () => entryDetails(entry));
    });

  program
    .command("history")
    .description("show every version of a memory, oldest first")
    .argument("<id>")
    .action(async (id: string) => {
      const { scope, timeZone } = await session.open("read");
      const versions = await scope.history(id);
      if (versions.length === 0) throw noSuchEntry(id, scope.name);
      await session.print(versions, () => entryTable(versions, timeZone));
    });

  program
    .command("threads")
    .description("list the conversations, or show one in full")
    .argument("[id]")
    .option("-n, --limit <n>", "default: 50", wholeNumber)
    .option("--cursor <cursor>", "go on from an earlier page", nonBlank)
    .action(async (id: string | undefined, { limit, cursor }: PageOptions) => {
      const { scope, timeZone } = await session.open("read");
      if (id === undefined) {
        const page = await scope.threads.list({ limit, cursor });
        await session.print(page, () => threadTable(page.items, timeZone));
        return page.items.length === 0 ? session.noteNothing("There are no threads.") : noteMore(page.cursor);
      }
      const offset = Number(cursor ?? 0);
      if (!Number.isInteger(offset)) throw new Exit(EXIT.usage, "--cursor is not from this thread");
      const page = await scope.threads.fetch(id, { limit, offset });
      if (!page.thread) throw new Exit(EXIT.failed, `The scope "${scope.name}" has no thread "${id}"`, "not_found");
      const next = page.hasMore ? String(offset + page.messages.length) : undefined;
      await session.print({ ...page, cursor: next }, () => transcript(page.messages, timeZone));
      noteMore(next);
    });

  withFilters(program.command("timeline").description("show memories, summaries and documents by day"))
    .addOption(threadOption())
    .option("--days <n>", "today and the days before it (default: 7, unless --from or --to is given)", wholeNumber)
    .addOption(new Option("--by <time>", "when it was said, or when it happened").choices(["said", "event"]))
    .option("-n, --limit <n>", "entries over all days (default: 200)", wholeNumber)
    .action(async (flags: FilterFlags & Pick<TimelineOptions, "by" | "limit"> & { days?: number }) => {
      const { by, limit, days: lastDays } = flags;
      const { scope, timeZone } = await session.open("read");
      const days = await scope.timeline({ ...filtersOf(flags), lastDays, by, limit });
      await session.print(days, () =>
        days.map(({ date, entries }) => `${date}\n${entryTable(entries, timeZone, "  ")}`).join("\n\n"),
      );
      if (days.length === 0)
        await session.noteNothing("Nothing in those days. Look further back with --days or --from.");
    });
}
