import { type Command, Option } from "commander";
import type { RememberOptions } from "../../../../core/api/inputs.js";
import { MEMORY_TYPES } from "../../../../extractors/types.js";
import { listOption, nonBlank, share, textOf, time } from "../arguments.js";
import { metadataOption } from "../metadata.js";
import { oneLine } from "../output.js";
import type { Session } from "../session.js";
import { finishBackground } from "./maintenance.js";

type Flags = Omit<RememberOptions, "tags" | "pinned"> & { tag?: string[]; pin?: boolean };

const OUTCOMES = {
  created: "Remembered",
  duplicate: "Already known",
  superseded: "Remembered in place of an older one",
};

export function addRemember(program: Command, session: Session): void {
  program
    .command("remember")
    .description("store a memory")
    .argument("<text...>", 'what to remember, or "-" to read standard input')
    .addOption(new Option("--type <type>", "default: told from the text").choices(MEMORY_TYPES))
    .option("--title <title>", "a short name for it")
    .addOption(listOption("--tag <tag>", "tag it"))
    .addOption(metadataOption())
    .option("--importance <0..1>", "default: 0.5", share)
    .option("--pin", "show it at the start of every thread")
    .option("--speaker <name>", 'who "I" is', nonBlank)
    .option("--at <time>", "when it was said (default: now)", time)
    .option("--event-at <date>", "when it happened: 2024, 2024-03 or 2024-03-28")
    .option("--expires-at <time>", "when it stops being true; a date lasts through that day", time)
    .addOption(listOption("--replaces <id>", "the memories that it supersedes"))
    .action(async (words: string[], { tag, pin, ...fields }: Flags) => {
      const text = await textOf(words);
      const opened = await session.open("write");
      const result = await opened.scope.remember(text, { ...fields, tags: tag, pinned: pin });
      const { status, memory } = result;
      await session.print(result, () => `${OUTCOMES[status]}: ${memory.id}  ${oneLine(memory.text, 300)}`);
      await finishBackground(session, opened, 10_000);
    });
}
