import { z } from "zod";
import type { Memory, MemoryOptions } from "./core/api/memory.js";
import { reindexAll } from "./core/background/reindex.js";
import { Worker } from "./core/background/worker.js";
import { MemoryError, toMemoryError } from "./core/errors.js";
import { EVENT_NAMES } from "./core/events.js";
import { callable, field, parse } from "./core/fields.js";
import { createRuntime, type Runtime } from "./core/runtime.js";
import { flushSchema, memorySchema, reindexSchema, scopeSchema, scopesSchema } from "./core/schemas.js";
import { statusOf } from "./core/status.js";
import { createScope, guarded } from "./scope.js";

const eventName = z.enum(EVENT_NAMES);
const listenerSchema = callable<(...args: unknown[]) => unknown>();

async function shutDown(runtime: Runtime, worker: Worker): Promise<void> {
  runtime.closing.abort(new MemoryError("closed", "This memory has been closed. Create another with createMemory."));
  await worker.stop();
  await runtime.writes.idle();
  await runtime.store.close().catch((error: unknown) => {
    throw toMemoryError(error, "store_failed", "The store did not close");
  });
}

/** Does no I/O: the store opens on first use. Throws a `MemoryError` on a bad option. */
export function createMemory(options: MemoryOptions): Memory {
  const settings = parse(memorySchema, options, "options");
  const runtime = createRuntime(settings);
  const worker = new Worker(runtime, runtime.background);
  let closed: Promise<void> | undefined;

  const memory: Memory = {
    scope(given, scopeOptions = {}) {
      const name = parse(field.scope, given, "scope");
      const { alsoRead = [], timeZone = runtime.timeZone } = parse(scopeSchema, scopeOptions, "options");
      return createScope({ runtime, name, readable: [...new Set([name, ...alsoRead])], timeZone }, worker);
    },
    on(event, listener) {
      runtime.events.on(parse(eventName, event, "event"), parse(listenerSchema, listener, "listener"));
      return memory;
    },
    off(event, listener) {
      runtime.events.off(parse(eventName, event, "event"), parse(listenerSchema, listener, "listener"));
      return memory;
    },
    flush: (limits = {}) => guarded(runtime, () => worker.flush(parse(flushSchema, limits, "options").timeoutMs)),
    reindex: (how = {}) => guarded(runtime, () => reindexAll(runtime, parse(reindexSchema, how, "options").extract)),
    scopes: (given = {}) =>
      guarded(runtime, async () => {
        const { prefix = "" } = parse(scopesSchema, given, "options");
        return (await runtime.store.scopes({ prefix })).filter((name) => name.startsWith(prefix)).sort();
      }),
    status: () => guarded(runtime, () => statusOf(runtime)),
    close() {
      closed ??= shutDown(runtime, worker);
      return closed;
    },
  };
  return memory;
}
