import * as z from "zod";
import type { BlockOptions } from "../../../core/api/inputs.js";
import type { Pack, Receipt } from "../../../core/api/records.js";
import type { ForgetResult, ImportResult, ObserveResult, Scope } from "../../../core/api/scope.js";
import { MemoryError, toMemoryError } from "../../../core/errors.js";
import { callable, field, parse } from "../../../core/fields.js";
import { parseForgetTarget } from "../../../core/schemas.js";
import { apiKeySchema, baseUrlSchema, timeoutSchema } from "../../service/options.js";
import { call, Exchange } from "./connection.js";
import type { CallName } from "./protocol.js";
import { encodeCall, withoutBaggage } from "./requests.js";
import { download, upload } from "./transfers.js";

export interface RemoteScopeOptions {
  /** Where the handler is mounted, such as "http://127.0.0.1:7654". */
  url: string;
  scope: string;
  apiKey?: string;
  alsoRead?: readonly string[];
  timeZone?: string;
  /** How long to wait for the server, unless a hook call says otherwise. Default: 3,000 for those, else 60,000. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

const optionsSchema = z.strictObject({
  url: baseUrlSchema,
  scope: field.scope,
  apiKey: apiKeySchema.optional(),
  alsoRead: z.array(field.scope).optional(),
  timeZone: field.timeZone.optional(),
  timeoutMs: timeoutSchema.optional(),
  fetch: callable<typeof fetch>().optional(),
});

const packSchema = z.object({
  text: z.string(),
  items: z.array(z.unknown()),
  receipt: z.object({ faults: z.array(z.unknown()) }),
});

const HOOK_TIMEOUT_MS = 3000;
const CALL_TIMEOUT_MS = 60_000;
/** The server gets this share of a deadline, so that what it has found by then still arrives in time. */
const SERVER_SHARE = 0.75;

function failedPack(receipt: Pick<Receipt, "call" | "scope" | "threadId">, startedAt: number, error: unknown): Pack {
  const { code, message } = toMemoryError(error, "invalid_input", receipt.call);
  return {
    text: "",
    tokens: 0,
    items: [],
    receipt: {
      ...receipt,
      at: new Date(startedAt).toISOString(),
      ran: false,
      reason: "fault",
      chosen: [],
      cut: [],
      minScore: 0,
      maxTokens: 0,
      tokens: 0,
      durationMs: Date.now() - startedAt,
      semantic: false,
      documents: false,
      faults: [{ code, message }],
    },
  };
}

/** A scope of a memory that `createHandler` serves. It behaves as a local one does, and making it does no I/O. */
export function remoteScope(options: RemoteScopeOptions): Scope {
  const { scope, alsoRead, timeZone, timeoutMs, ...server } = parse(optionsSchema, options, "options");
  const handle = { scope, alsoRead, timeZone };
  const patience = timeoutMs ?? CALL_TIMEOUT_MS;

  const forward =
    <Result>(name: CallName) =>
    async (...args: unknown[]) =>
      (await call(server, name, encodeCall(name, handle, args), patience)) as Result;

  async function hook(name: Receipt["call"], leading: unknown[], given: BlockOptions = {}): Promise<Pack> {
    const startedAt = Date.now();
    let threadId: string | undefined;
    try {
      if (typeof given?.threadId === "string") threadId = given.threadId;
      const asked = timeoutSchema.safeParse(given?.timeoutMs).data;
      const deadline = asked ?? timeoutMs ?? HOOK_TIMEOUT_MS;
      // Bad options go as they are, for the server to name the fault.
      const isSound = given?.constructor === Object && given.timeoutMs === asked;
      const sent = isSound ? { ...given, timeoutMs: Math.ceil(deadline * SERVER_SHARE) } : given;
      const pack = await call(server, name, encodeCall(name, handle, [...leading, sent]), deadline);
      if (packSchema.safeParse(pack).success) return pack as Pack;
      throw new MemoryError("remote_failed", `The server's answer to ${name} is not a pack.`);
    } catch (error) {
      return failedPack({ call: name, scope, threadId }, startedAt, error);
    }
  }

  return {
    name: scope,
    observe: async (input) => forward<ObserveResult>("observe")(withoutBaggage(input)),
    remember: forward("remember"),
    digest: forward("digest"),
    addDocument: forward("addDocument"),
    update: forward("update"),
    // JSON drops an undefined field, which would turn `{ all: true, speaker: undefined }` from an error into a wipe.
    forget: async (target) => forward<ForgetResult>("forget")(parseForgetTarget(target)),
    recall: (prompt, recallOptions) => hook("recall", [prompt], recallOptions),
    bootstrap: (blockOptions) => hook("bootstrap", [], blockOptions),
    enrich: (input) => hook("enrich", [], input),
    search: forward("search"),
    get: forward("get"),
    list: forward("list"),
    history: forward("history"),
    timeline: forward("timeline"),
    connections: forward("connections"),
    workingMemory: forward("workingMemory"),
    threads: { list: forward("threads/list"), search: forward("threads/search"), fetch: forward("threads/fetch") },
    async *export(exportOptions) {
      yield* download(new Exchange(server, patience), encodeCall("export", handle, [exportOptions]));
    },
    async import(jsonl) {
      // `fetch` reports a refusal of a streamed body as a broken connection, so the key and scope are tried first.
      await forward("threads/list")({ limit: 1 });
      return (await upload(new Exchange(server, patience), jsonl, { scope, timeZone })) as ImportResult;
    },
  };
}
