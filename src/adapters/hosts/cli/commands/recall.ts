import { type Command, Option } from "commander";
import type { BlockOptions, RecallOptions } from "../../../../core/api/inputs.js";
import type { Pack } from "../../../../core/api/records.js";
import { nonBlank, share, textOf, wholeNumber } from "../arguments.js";
import { EXIT, Exit } from "../exit.js";
import { asOfOption, type FilterFlags, filtersOf, type LabelFlags, labelFiltersOf, withFilters } from "../filters.js";
import type { Opened, Session } from "../session.js";
import { receiptTable } from "../views.js";

/** A host's deadline assumes a warm process. This one has yet to open the database and load the tokenizer. */
const COLD_START_TIMEOUT_MS = 30_000;

export type BlockFlags = LabelFlags &
  Pick<BlockOptions, "maxTokens" | "maxItems" | "format"> & {
    thread?: string;
    explain?: boolean;
  };

export const withBlockFlags = (command: Command): Command =>
  command
    .option("--explain", "also show what was chosen and cut, and why")
    .option("--max-tokens <n>", "for the whole block", wholeNumber)
    .option("--max-items <n>", "the most entries in the block", wholeNumber)
    .addOption(new Option("--format <format>", "of the block").choices(["markdown", "plain", "xml"]))
    .option("--thread <id>", "the thread that the block is for", nonBlank);

export function blockOptionsOf(flags: BlockFlags, defaults?: BlockOptions): BlockOptions {
  const { maxTokens, maxItems, format, thread } = flags;
  const timeoutMs = defaults?.timeoutMs ?? COLD_START_TIMEOUT_MS;
  return { ...labelFiltersOf(flags), maxTokens, maxItems, format, threadId: thread, timeoutMs };
}

export async function printBlock(
  session: Session,
  { scope }: Opened,
  pack: Pack,
  { explain }: BlockFlags,
): Promise<void> {
  const { reason, faults, cut } = pack.receipt;
  const texts = new Map<string, string>();
  for (const { id } of explain ? cut : []) texts.set(id, (await scope.get(id))?.text ?? "");
  await session.print(pack, () => [pack.text, explain && receiptTable(pack, texts)].filter(Boolean).join("\n\n"));
  // The call fails open for an agent's sake, and has warned of its faults. A script must see them in the exit code.
  if (reason === "fault") throw new Exit(faults[0]?.code === "invalid_input" ? EXIT.usage : EXIT.failed);
  if (reason === "disabled") await session.noteNothing('Recall is off. Run "recallkit config enable".');
  else if (!pack.text && !explain) await session.noteNothing("Nothing would be recalled. --explain says why.");
}

export function addRecall(program: Command, session: Session): void {
  withBlockFlags(
    withFilters(program.command("recall").description("print the block that an agent would get for a prompt")),
  )
    .argument("<prompt...>", 'the prompt, or "-" to read standard input')
    .addOption(asOfOption())
    .addOption(new Option("--sensitivity <level>", "how good a match must be").choices(["strict", "balanced", "loose"]))
    .option("--min-score <0..1>", "an exact floor, in place of --sensitivity", share)
    .addOption(new Option("--documents <when>", "when documents are consulted").choices(["fallback", "always"]))
    .option("--asked-by <name>", 'who "I" and "my" are', nonBlank)
    .action(async (words: string[], flags: FilterFlags & RecallOptions & BlockFlags) => {
      const { sensitivity, minScore, documents, askedBy } = flags;
      const opened = await session.open("read");
      const options = {
        ...filtersOf(flags),
        ...blockOptionsOf(flags, opened.config.recall),
        sensitivity,
        minScore,
        documents,
        askedBy,
      };
      await printBlock(session, opened, await opened.scope.recall(await textOf(words), options), flags);
    });
}
