import { z } from "zod";
import type { BlockOptions, EnrichOptions } from "../../../core/api/inputs.js";
import type { Scope } from "../../../core/api/scope.js";
import { field, parse } from "../../../core/fields.js";
import { defaultsSchema } from "../../../core/schemas.js";
import { toolOptionsSchema } from "../tools/catalog.js";
import { scopeSchema } from "../tools/definition.js";
import type { MemoryToolsOptions } from "../tools/index.js";
import { switchable, type TurnOptions, turnFields } from "../turns.js";

/** What can differ from one run to the next. */
interface RunOptions extends Pick<TurnOptions, "speaker" | "metadata"> {
  /** Default: the framework's thread or session, and else one that is named after the conversation's first message. */
  threadId?: string;
}

export interface FrameworkOptions extends TurnOptions, RunOptions {
  /** The profile and pinned memories, after the system text. Default: true. */
  bootstrap?: boolean | BlockOptions;
  /** Notes after tool results. Default: true, which serves the usual file and shell tools. */
  enrich?: boolean | EnrichOptions;
}

export interface OptionsWithTools extends FrameworkOptions {
  /** The memory tools. Default: true, which gives all of them. */
  tools?: boolean | Pick<MemoryToolsOptions, "only" | "maxChars">;
}

/** Whose memory a run has. Undefined is none, as for a visitor who has not signed in. */
type Whose = Scope | (RunOptions & { scope: Scope }) | undefined;
export type ScopeSource<Run> = Scope | ((run: Run) => Whose | Promise<Whose>);

const runFields = {
  threadId: field.id.optional(),
  speaker: turnFields.speaker,
  metadata: turnFields.metadata,
};
const whoseSchema = z.strictObject({ ...runFields, scope: scopeSchema });

export const frameworkSchema = z.strictObject({
  ...turnFields,
  ...runFields,
  bootstrap: switchable(defaultsSchema.shape.bootstrap, true),
  enrich: switchable(defaultsSchema.shape.enrich, true),
});
export const withToolsSchema = frameworkSchema.extend({ tools: switchable(toolOptionsSchema.optional(), true) });

type Settings = z.output<typeof frameworkSchema>;
export type Bound = Settings & { scope: Scope };

/** Gives the function that finds a run's scope and settings. What the caller's own function throws fails the run. */
export function binder<Run>(source: ScopeSource<Run>, settings: Settings): (run: Run) => Promise<Bound | undefined> {
  if (typeof source !== "function") parse(scopeSchema, source, "scope");
  return async (run) => {
    const whose = typeof source === "function" ? await source(run) : source;
    if (whose === undefined) return undefined;
    const given = "scope" in Object(whose) ? whose : { scope: parse(scopeSchema, whose, "scope") };
    const {
      scope,
      threadId = settings.threadId,
      speaker = settings.speaker,
      metadata,
    } = parse(whoseSchema, given, "run");
    const merged = settings.metadata || metadata ? { ...settings.metadata, ...metadata } : undefined;
    return { ...settings, scope, threadId, speaker, metadata: merged };
  };
}
