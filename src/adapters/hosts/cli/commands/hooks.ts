import { type Command, Option } from "commander";
import type { DigestOptions } from "../../../../core/api/inputs.js";
import { jsonObject } from "../../../../extractors/coding/traffic.js";
import { CODING_HOSTS } from "../../coding/hosts.js";
import { launchHook } from "../../coding/launch.js";
import { nonBlank, textOf, wholeNumber } from "../arguments.js";
import { EXIT, Exit } from "../exit.js";
import { withLabelFilters } from "../filters.js";
import type { Session } from "../session.js";
import { finishBackground } from "./maintenance.js";
import { type BlockFlags, blockOptionsOf, printBlock, withBlockFlags } from "./recall.js";

const SKIPPED = {
  "nothing-new": "The thread has gained nothing since its last summary.",
  "too-short": "The thread is too short for a summary.",
  trivial: "The thread is only small talk.",
  cooldown: "The thread was summarized a moment ago.",
};

export function addHooks(program: Command, session: Session): void {
  withBlockFlags(withLabelFilters(program.command("bootstrap")))
    .description("print the block that an agent would get at the start of a thread")
    .action(async (flags: BlockFlags) => {
      const opened = await session.open("read");
      await printBlock(
        session,
        opened,
        await opened.scope.bootstrap(blockOptionsOf(flags, opened.config.bootstrap)),
        flags,
      );
    });

  withBlockFlags(withLabelFilters(program.command("enrich")))
    .description("print the block that an agent would get with a tool's result")
    .argument("[result...]", 'the tool\'s result, or "-" to read standard input')
    .option("--tool <name>", "the tool that was called", nonBlank, "read")
    .option("--args <json|text>", "its arguments: a JSON object, a path or a command", nonBlank)
    .action(async (words: string[], { tool, args, ...flags }: BlockFlags & { tool: string; args?: string }) => {
      const text = await textOf(words);
      if (!text && !args) throw new Exit(EXIT.usage, "Give the tool's result, its --args, or both");
      if (args?.startsWith("{") && !jsonObject(args)) throw new Exit(EXIT.usage, "--args is not valid JSON");
      const opened = await session.open("read");
      const call = { tool, args: jsonObject(args ?? "") ?? args, text, minChars: 0 };
      await printBlock(
        session,
        opened,
        await opened.scope.enrich({ ...blockOptionsOf(flags, opened.config.enrich), ...call }),
        flags,
      );
    });

  program
    .command("digest")
    .description("summarize what a thread has gained since its last summary")
    .argument("<thread>", "the thread's id", nonBlank)
    .addOption(new Option("--reason <reason>", "default: end").choices(["end", "compaction", "idle"]))
    .option("--summary <text>", 'a summary to store in place of ours, or "-" to read standard input', nonBlank)
    .option("--max-chars <n>", "default: 2,000", wholeNumber)
    .action(async (threadId: string, { summary, ...flags }: DigestOptions) => {
      const opened = await session.open("read");
      const { scope } = opened;
      if (!(await scope.threads.fetch(threadId, { limit: 1 })).thread) {
        throw new Exit(EXIT.failed, `The scope "${scope.name}" has no thread "${threadId}"`, "not_found");
      }
      const result = await scope.digest(threadId, { ...flags, summary: summary && (await textOf([summary])) });
      await session.print(result, () => result.summary?.text ?? SKIPPED[result.reason ?? "nothing-new"]);
      await finishBackground(session, opened);
    });

  program
    .command("hook")
    .description("answer a coding agent's hook, whose JSON is on standard input; install sets this up")
    .argument("[host]", CODING_HOSTS.join(" or "))
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => launchHook(process.argv.slice(2)));
}
