import { type Command, Option } from "commander";
import type { Filters, LabelFilters, MetadataFilter, ThreadFilter } from "../../../core/api/inputs.js";
import { ENTRY_KINDS, type EntryKind } from "../../../core/api/records.js";
import { MEMORY_TYPES, type MemoryType } from "../../../extractors/types.js";
import { listOption, nonBlank, time } from "./arguments.js";
import { metadataFilterOption } from "./metadata.js";

export interface LabelFlags {
  tag?: string[];
  anyTag?: string[];
  metadata?: MetadataFilter;
}

export interface FilterFlags extends LabelFlags {
  kind?: EntryKind[];
  type?: MemoryType[];
  thread?: string;
  speaker?: string;
  from?: string;
  to?: string;
  asOf?: string;
  superseded?: boolean;
}

export const asOfOption = () =>
  new Option("--as-of <time>", "what had been said, and still held, then").argParser(time);

/** To the commands that print a block, `--thread` is the thread that it is for, and no filter. */
export const threadOption = () =>
  new Option("--thread <id>", "only this thread, and the memories that it states").argParser(nonBlank);

export function withLabelFilters(command: Command): Command {
  return command
    .addOption(listOption("--tag <tag>", "only entries with all these tags"))
    .addOption(listOption("--any-tag <tag>", "only entries with at least one of these tags"))
    .addOption(metadataFilterOption("only entries with this metadata; repeat a name to allow several values"));
}

export function withFilters(command: Command): Command {
  return withLabelFilters(command)
    .addOption(listOption("--kind <kind>", "only these kinds", ENTRY_KINDS))
    .addOption(listOption("--type <type>", "only memories of these types", MEMORY_TYPES))
    .option("--speaker <name>", "only what this person said", nonBlank)
    .option("--from <time>", "said at or after this date or time", time)
    .option("--to <time>", "said at or before this date or time", time)
    .option("--superseded", "include memories that were replaced or have expired");
}

export const labelFiltersOf = ({ tag, anyTag, metadata }: LabelFlags): LabelFilters => ({
  tags: tag,
  anyTags: anyTag,
  metadata,
});

export function filtersOf(flags: FilterFlags): Filters & ThreadFilter {
  const { kind: kinds, type: types, thread: threadId, speaker, from, to, asOf, superseded } = flags;
  const filters = {
    ...labelFiltersOf(flags),
    kinds,
    types,
    threadId,
    speaker,
    from,
    to,
    includeSuperseded: superseded,
  };
  return asOf === undefined ? filters : { ...filters, asOf };
}
