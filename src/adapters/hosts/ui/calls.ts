import { z } from "zod";
import { STATE_ID } from "../../../core/bookkeeping.js";
import { field, parse } from "../../../core/fields.js";
import type { ScopeContext } from "../../../core/runtime.js";
import { CATEGORIES } from "../../../extractors/types.js";
import { contextOf, guarded } from "../../../scope.js";
import type { Caller } from "../http/mount.js";
import { refusal } from "../http/replies.js";
import type { Access, ScopeCalls, StoreCalls } from "./protocol.js";
import { disputesOf, settle } from "./views/disputes.js";
import { explain, loggedRecalls, profile } from "./views/explain.js";
import { graph } from "./views/graph.js";
import { memories, subjects } from "./views/memories.js";
import { origin, work } from "./views/origin.js";
import { previewForget } from "./views/preview.js";
import { sessions } from "./views/sessions.js";

export interface UiOptions {
  /** The file that `receiptLog` writes. The page lists a scope's latest recalls from it. */
  receiptLog?: string;
  /** The shared scopes that your agent reads along with a scope. The key must allow them. Default: its `alsoRead`. */
  alsoRead?: (scope: string) => readonly string[];
}

const MAX_SCOPES = 50;

type Calls = {
  [Name in keyof ScopeCalls]: [
    schema: z.ZodType<ScopeCalls[Name][0]>,
    run: (context: ScopeContext, args: ScopeCalls[Name][0], receiptLog?: string) => Promise<ScopeCalls[Name][1]>,
  ];
};

const nothing = z.strictObject({});
const filter = z.strictObject({ type: field.type, show: z.enum(["pinned", "all"]) });
const narrowing = { query: field.text, category: z.enum(CATEGORIES), entity: z.string(), cursor: z.string() };
const byId = z.strictObject({ id: field.id });
const byThread = z.strictObject({ threadId: field.id });
const prompted = z.strictObject({
  prompt: field.text,
  sensitivity: z.enum(["strict", "balanced", "loose"]).optional(),
  maxTokens: field.count.optional(),
});

const revision = async ({ runtime, name }: ScopeContext): Promise<string> =>
  (await runtime.store.read([{ scope: name, ids: [STATE_ID] }])).revision;

const CALLS: Calls = {
  revision: [nothing, revision],
  profile: [nothing, profile],
  subjects: [filter.partial(), subjects],
  memories: [filter.extend(narrowing).partial(), memories],
  disputes: [nothing, (context) => disputesOf(context)],
  settle: [z.strictObject({ earlier: field.id, later: field.id, keep: z.enum(["earlier", "later", "both"]) }), settle],
  origin: [byId, origin],
  preview: [z.strictObject({ target: z.union([byId, byThread]) }), previewForget],
  explain: [prompted, explain],
  receipts: [nothing, (context, _args, receiptLog) => loggedRecalls(context, receiptLog)],
  graph: [nothing, graph],
  sessions: [z.strictObject({ cursor: z.string().optional() }), sessions],
  work: [byThread, work],
};

const handleSchema = z.looseObject({ scope: z.string().optional(), alsoRead: z.array(z.string()).optional() });

/** Only the names that the key may use. */
const namesFor = async ({ memory, grant }: Caller): Promise<readonly string[]> =>
  grant.scopes === "*" ? memory.scopes() : grant.scopes;

async function access(caller: Caller, body: unknown, { alsoRead }: UiOptions): Promise<Access> {
  const { defaultScope, maxImportBytes } = caller.settings;
  const { scope: asked } = parse(handleSchema, body, "body");
  const names = asked === undefined ? await namesFor(caller) : [asked];
  // A scope that holds something makes a better first sight than an empty default.
  const scope = names.find((name) => name === defaultScope) ?? names[0] ?? defaultScope;
  if (scope === undefined) return { alsoRead: [], maxImportBytes };
  // A scope that the key may not use gives away nothing, and the page's first read of it is refused.
  const { scopes, alsoRead: granted = [] } = caller.grant;
  const isGranted = scopes === "*" || scopes.includes(scope);
  return { scope, alsoRead: (isGranted && alsoRead?.(scope)) || granted, maxImportBytes };
}

async function scopes(caller: Caller, body: unknown): Promise<StoreCalls["scopes"][1]> {
  const { query } = parse(z.object({ query: z.string() }), body, "body");
  const found = (await namesFor(caller)).filter((name) => name.toLowerCase().includes(query.toLowerCase()));
  const exactFirst = [...found.filter((name) => name === query), ...found.filter((name) => name !== query)];
  return { names: exactFirst.slice(0, MAX_SCOPES), total: found.length };
}

function inScope<Name extends keyof ScopeCalls>(name: Name, body: unknown, caller: Caller, receiptLog?: string) {
  const { scope, alsoRead, ...args } = parse(handleSchema, body, "body");
  const context = contextOf(caller.open({ scope, alsoRead }));
  const [schema, run] = CALLS[name];
  return guarded(context.runtime, () => run(context, parse(schema, args, "body"), receiptLog));
}

export function answer(name: string, body: unknown, caller: Caller, options: UiOptions): Promise<unknown> {
  if (name === "access") return access(caller, body, options);
  if (name === "scopes") return scopes(caller, body);
  if (Object.hasOwn(CALLS, name)) return inScope(name as keyof ScopeCalls, body, caller, options.receiptLog);
  throw refusal(404, "remote_failed", "There is no such route. Reload the page.");
}
