import { z } from "zod";
import { field } from "../../../core/fields.js";
import { blockSchema, defaultsSchema, recallSchema } from "../../../core/schemas.js";
import { receiptLogSetting } from "../../receipts/setting.js";
import { embedderConfigSchema } from "../embedder-config.js";
import { toolOptionsSchema } from "../tools/catalog.js";
import type { HostConfig } from "./host.js";

export const PLUGIN_ID = "recallkit";

const HOOKS = ["capture", "digest", "bootstrap", "recall", "enrich"] as const;
export type HookName = (typeof HOOKS)[number];

const HOOKS_OF_MODE = {
  automatic: HOOKS,
  capture: ["capture", "digest"],
  tools: [],
} satisfies Record<string, readonly HookName[]>;

/** The plugin sets these for each call. */
const perCall = {
  enabled: true,
  threadId: true,
  origin: true,
  exclude: true,
  excludeThreads: true,
  disabledThreads: true,
} as const;
const perQuery = {
  ...perCall,
  liveFrom: true,
  liveMessages: true,
  askedBy: true,
  speaker: true,
  now: true,
  from: true,
  to: true,
  asOf: true,
} as const;

const tunables = z
  .strictObject({
    observe: defaultsSchema.shape.observe,
    digest: defaultsSchema.shape.digest.unwrap().omit({ automatic: true }),
    recall: recallSchema.omit(perQuery),
    bootstrap: blockSchema.omit(perCall),
    enrich: defaultsSchema.shape.enrich.unwrap().omit(perCall),
  })
  .partial();

export const configSchema = z.strictObject({
  mode: z
    .enum(["automatic", "capture", "tools"])
    .default("automatic")
    .describe("automatic: every hook. capture: the tools, capture and summaries. tools: the tools alone."),
  hooks: z.partialRecord(z.enum(HOOKS), z.boolean()).optional().describe("Switches single hooks, whatever the mode."),
  defaults: tunables.optional().describe("Options for each library call, such as recall.maxTokens."),
  tools: toolOptionsSchema.prefault({}).describe("Which tools the agent gets, and the size of their results."),
  sharedScope: field.scope.optional().describe("A scope that every person and group also reads."),
  identities: z
    .record(z.string().min(1).max(100), z.array(z.string().regex(/^[^:]+:.+$/, 'must be "channel:senderId"')))
    .optional()
    .describe('One memory for a person\'s accounts: { "owner": ["telegram:111"] }.'),
  excludeSessions: z.array(z.string().min(1)).optional().describe("Session keys with no memory. * matches anything."),
  timeZone: field.timeZone.optional().describe("Default: the agents' userTimezone, or else the machine's."),
  dbPath: z.string().min(1).optional().describe("Default: recallkit/memory.db in OpenClaw's state folder."),
  embedder: embedderConfigSchema.optional().describe("An embedding model, for finer search by meaning."),
  distill: z.boolean().optional().describe("Lets the agent's model write summaries and find facts. Costs tokens."),
  redact: z.boolean().optional().describe("False stores secrets as they are."),
  receiptLog: receiptLogSetting.optional().describe("A JSONL file for the receipt of each recall."),
  apiUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("A recallkit server to use in place of the local file."),
  apiKey: z.string().min(1).optional().describe("The server's key. Default: RECALLKIT_API_KEY."),
  // OpenClaw reads this from the slot's owner. Unless it is off, the built-in tools load too and shadow ours.
  dreaming: z
    .looseObject({ enabled: z.boolean().default(false) })
    .default({ enabled: false })
    .describe("Leave this off, or OpenClaw's own memory_search and memory_get replace this plugin's."),
});

export type Config = z.output<typeof configSchema>;

export function activeHooks({ mode, hooks }: Config): Set<HookName> {
  const ofMode: readonly HookName[] = HOOKS_OF_MODE[mode];
  return new Set(HOOKS.filter((name) => hooks?.[name] ?? ofMode.includes(name)));
}

/** Memory goes into a prompt only where the model could search it, unless the plugin was told to offer no search. */
export const followsToolPolicy = ({ tools }: Config): boolean => tools.only?.includes("memory_search") ?? true;

export const POLICY_DENIES = "OpenClaw's tool policy denies memory_search, so no memory is added to the prompt.";

/** Limits of the host that no setting lifts. */
export const hostLimits = (config: Config): string[] =>
  activeHooks(config).has("enrich")
    ? ["Enrichment covers the tools that OpenClaw runs. It cannot reach the native tools of Codex or another runtime."]
    : [];

/** OpenClaw drops the hooks whose permission has not been given. */
const PERMISSIONS = [
  {
    name: "allowConversationAccess",
    byDefault: false,
    needs: HOOKS,
    without: "AUTOMATIC MEMORY IS OFF: nothing is captured or recalled",
  },
  {
    name: "allowPromptInjection",
    byDefault: true,
    needs: ["bootstrap", "recall", "enrich"],
    without: "AUTOMATIC RECALL IS OFF: nothing is recalled",
  },
] as const;

export function missingPermissions(config: Config, host: HostConfig) {
  const given = host.plugins?.entries?.[PLUGIN_ID]?.hooks;
  const active = activeHooks(config);
  return PERMISSIONS.filter(
    ({ name, byDefault, needs }) => !(given?.[name] ?? byDefault) && needs.some((hook) => active.has(hook)),
  );
}

const LOCAL_ONLY = ["dbPath", "embedder", "distill", "redact", "receiptLog"] as const;

/** Settings that do not do what the user expects, each with its remedy. */
export function configProblems(config: Config, host: HostConfig): string[] {
  const problems = missingPermissions(config, host).map(
    ({ name, without }) =>
      `${without} without ${name}. Run: openclaw config set plugins.entries.${PLUGIN_ID}.hooks.${name} true`,
  );
  const ignored = config.apiUrl ? LOCAL_ONLY.filter((name) => config[name] !== undefined) : [];
  if (ignored.length > 0)
    problems.push(`With apiUrl, the server's settings count and these do not: ${ignored.join(", ")}.`);
  if (config.dreaming.enabled) {
    problems.push("With dreaming on, OpenClaw's own memory_search and memory_get replace this plugin's. Turn it off.");
  }
  return problems;
}
