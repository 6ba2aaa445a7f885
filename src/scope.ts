import type { Scope } from "./core/api/scope.js";
import type { Worker } from "./core/background/worker.js";
import { MemoryError, toMemoryError } from "./core/errors.js";
import { field, parse, withDefaults } from "./core/fields.js";
import { forget } from "./core/forget/forget.js";
import { assertOpen, type Runtime, type ScopeContext } from "./core/runtime.js";
import * as schemas from "./core/schemas.js";
import { exportJsonl, exportMarkdown } from "./core/transfer/export.js";
import { importJsonl } from "./core/transfer/import.js";
import { digest } from "./core/write/digest.js";
import { addDocument } from "./core/write/documents.js";
import { observe } from "./core/write/observe.js";
import { remember, update } from "./core/write/remember.js";
import { forgetByQuery } from "./recall/forget-by-query.js";
import { bootstrap } from "./recall/hooks/bootstrap.js";
import { enrich } from "./recall/hooks/enrich.js";
import { recall } from "./recall/hooks/recall.js";
import { search } from "./recall/search.js";
import { workingMemory } from "./recall/views/briefing.js";
import { connections } from "./recall/views/connections.js";
import { get, history, list } from "./recall/views/entries.js";
import { fetchThread, listThreads, searchThreads } from "./recall/views/threads.js";
import { timeline } from "./recall/views/timeline.js";

const asFailure = (error: unknown) => toMemoryError(error, "store_failed", "The call failed");

/** Runs a public call, so that whatever goes wrong, in a store of the caller's too, rejects with a `MemoryError`. */
export async function guarded<Result>(runtime: Runtime, call: () => Promise<Result>): Promise<Result> {
  try {
    assertOpen(runtime);
    return await call();
  } catch (error) {
    throw asFailure(error);
  }
}

const contexts = new WeakMap<Scope, ScopeContext>();

/** What is behind a handle, for adapters that need more than its methods give. */
export function contextOf(scope: Scope): ScopeContext {
  const context = contexts.get(scope);
  if (context) return context;
  throw new MemoryError("invalid_input", "memory: must come from createMemory, loaded from the same copy of recallkit");
}

/** The handle of one scope: each method checks its input and hands it on. */
export function createScope(context: ScopeContext, worker: Worker): Scope {
  const { runtime } = context;
  const idOf = (id: unknown, name = "id"): string => parse(field.id, id, name);
  const queryOf = (query: unknown): string => parse(field.text, query, "query");
  const waking =
    (wrote: boolean) =>
    <Result>(result: Promise<Result>): Promise<Result> =>
      result.finally(() => worker.wake(wrote));
  const hook = waking(false);
  const read = <Result>(call: () => Promise<Result>) => waking(false)(guarded(runtime, call));
  const write = <Result>(call: () => Promise<Result>) => waking(true)(guarded(runtime, call));

  const scope: Scope = {
    name: context.name,

    observe: (input) =>
      write(() =>
        observe(context, withDefaults(runtime.defaults.observe, parse(schemas.observeSchema, input, "input"))),
      ),
    remember: (text, options = {}) =>
      write(() =>
        remember(context, parse(field.memoryText, text, "text"), parse(schemas.rememberSchema, options, "options")),
      ),
    digest: (threadId, options = {}) =>
      write(() => digest(context, idOf(threadId, "threadId"), parse(schemas.digestSchema, options, "options"))),
    addDocument: (input) => write(() => addDocument(context, parse(schemas.documentSchema, input, "input"))),
    update: (id, changes) => write(() => update(context, idOf(id), parse(schemas.updateSchema, changes, "changes"))),
    forget: (given) =>
      write(() => {
        const target = schemas.parseForgetTarget(given);
        if ("query" in target) return forgetByQuery(context, target);
        return forget(context, target);
      }),

    recall: (prompt, options = {}) => hook(recall(context, prompt, options)),
    bootstrap: (options = {}) => hook(bootstrap(context, options)),
    enrich: (input) => hook(enrich(context, input)),

    search: (query, options = {}) =>
      read(() => search(context, queryOf(query), parse(schemas.searchSchema, options, "options"))),
    get: (id) => read(() => get(context, idOf(id))),
    list: (options = {}) => read(() => list(context, parse(schemas.listSchema, options, "options"))),
    history: (id) => read(() => history(context, idOf(id))),
    timeline: (options = {}) => read(() => timeline(context, parse(schemas.timelineSchema, options, "options"))),
    connections: (target, options = {}) =>
      read(() =>
        connections(
          context,
          parse(schemas.connectionsSchema, target, "target"),
          parse(schemas.limitSchema, options, "options"),
        ),
      ),
    workingMemory: (options = {}) =>
      read(() => workingMemory(context, parse(schemas.workingMemorySchema, options, "options"))),

    threads: {
      list: (options = {}) => read(() => listThreads(context, parse(schemas.pageSchema, options, "options"))),
      search: (query, options = {}) =>
        read(() => searchThreads(context, queryOf(query), parse(schemas.limitSchema, options, "options"))),
      fetch: (threadId, options = {}) =>
        read(() => fetchThread(context, idOf(threadId, "threadId"), parse(schemas.fetchSchema, options, "options"))),
    },

    async *export(options = {}) {
      try {
        assertOpen(runtime);
        const { format } = parse(schemas.exportSchema, options, "options");
        yield* format === "markdown" ? exportMarkdown(context) : exportJsonl(context);
      } catch (error) {
        throw asFailure(error);
      }
    },
    import: (jsonl) => write(() => importJsonl(context, jsonl)),
  };
  contexts.set(scope, context);
  return scope;
}
