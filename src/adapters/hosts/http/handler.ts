import * as z from "zod";
import type { Memory } from "../../../core/api/memory.js";
import type { Scope } from "../../../core/api/scope.js";
import { MemoryError } from "../../../core/errors.js";
import { parse, withMethods } from "../../../core/fields.js";
import { type ApiKey, authenticator, authorize, checkCaller, type Grant, keysSchema } from "./access.js";
import { readJson, readLines } from "./bodies.js";
import { legacyRecall, legacyRemember } from "./legacy.js";
import type { Ui } from "./mount.js";
import { CALLS, type CallName, VERSION } from "./protocol.js";
import { errorReply, jsonReply, refusal, resultFrame, streamReply } from "./replies.js";

export interface HandlerOptions {
  /** Without this option no key is asked for. With an empty list, nobody gets in. */
  keys?: readonly ApiKey[];
  /** The names that the server answers to besides loopback, with or without a port. "*" is any name. */
  allowedHosts?: readonly string[];
  /** Sites whose pages may call it, such as "https://app.example.com". */
  allowedOrigins?: readonly string[];
  /** For a request, and for each line of an import. Default: 32 MiB. */
  maxBodyBytes?: number;
  /** For a whole import. Default: 1 GiB. */
  maxImportBytes?: number;
  /** The scope of a request that names none, unless its key has only one. */
  defaultScope?: string;
  /** The path that the handler is mounted under, such as "/memory". */
  basePath?: string;
  /** `ui()` from "recallkit/ui", to serve its page at `<basePath>/ui/` under the same keys. */
  ui?: Ui;
}

const originSchema = z
  .string()
  .refine((origin) => /^[a-z][\w+.-]*:\/\/[^/*]+\/?$/i.test(origin), 'must be like "https://app.example.com"')
  .transform((origin) => origin.toLowerCase().replace(/\/$/, ""));

const optionsSchema = z.strictObject({
  keys: keysSchema.optional(),
  allowedHosts: z
    .array(
      z
        .string()
        .toLowerCase()
        .regex(/^[^/\s]+$/, 'must be like "memory.example.com"'),
    )
    .default([]),
  allowedOrigins: z.array(originSchema).default([]),
  maxBodyBytes: z
    .int()
    .positive()
    .default(32 * 2 ** 20),
  maxImportBytes: z
    .int()
    .positive()
    .default(2 ** 30),
  defaultScope: z.string().min(1).optional(),
  basePath: z
    .string()
    .regex(/^(?:\/|$)/, 'must start with "/"')
    .default(""),
  ui: withMethods<Ui>("file", "call").optional(),
});

const handleShape = {
  scope: z.string().optional(),
  alsoRead: z.array(z.string()).optional(),
  timeZone: z.string().optional(),
};
type Handle = z.infer<z.ZodObject<typeof handleShape>>;

/** Strict, so that an option in the wrong place is refused and not ignored. The scope checks the arguments. */
function bodySchema(parameters: readonly string[]) {
  const args = Object.fromEntries(parameters.map((name) => [name, z.unknown().optional()]));
  const shape = { ...args, ...handleShape };
  const unknown = (keys: string[]) => `has no field "${keys[0]}". This route takes ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? unknown(issue.keys) : undefined),
  });
}

function invoke(scope: Scope, name: CallName, args: unknown[]): unknown {
  const [owner, method] = name.startsWith("threads/") ? [scope.threads, name.slice("threads/".length)] : [scope, name];
  return Reflect.apply(Reflect.get(owner, method), owner, args);
}

interface Route {
  method: "GET" | "POST";
  run(request: Request, url: URL, open: (handle: Handle) => Scope): Promise<Response>;
}

function routesOf(maxBodyBytes: number, maxImportBytes: number): Map<string, Route> {
  const routes = new Map<string, Route>();
  const post = (path: string, run: Route["run"]) => routes.set(path, { method: "POST", run });

  for (const name of Object.keys(CALLS) as CallName[]) {
    const schema = bodySchema(CALLS[name]);
    post(`/v${VERSION}/${name}`, async (request, _url, open) => {
      const body = await readJson(request, maxBodyBytes);
      const scope = open(parse(schema, body, "body"));
      const result = invoke(
        scope,
        name,
        CALLS[name].map((parameter) => body[parameter]),
      );
      return name === "export" ? streamReply(result as AsyncIterable<string>) : jsonReply(resultFrame(await result));
    });
  }
  post(`/v${VERSION}/import`, async (request, { searchParams }, open) => {
    const scope = open({
      scope: searchParams.get("scope") ?? undefined,
      timeZone: searchParams.get("timeZone") ?? undefined,
    });
    return jsonReply(resultFrame(await scope.import(readLines(request, maxImportBytes, maxBodyBytes))));
  });
  post("/remember", async (request, url, open) =>
    jsonReply(
      await legacyRemember(await readJson(request, maxBodyBytes), url.searchParams, (scope) => open({ scope })),
    ),
  );
  return routes.set("/recall", {
    method: "GET",
    run: async (_request, url, open) => jsonReply(await legacyRecall(url.searchParams, (scope) => open({ scope }))),
  });
}

const PREFLIGHT = {
  "access-control-allow-methods": "GET, POST",
  "access-control-allow-headers": "authorization, content-type, x-api-key",
  "access-control-max-age": "600",
};

/** Serves a memory to `remoteScope` and to any other HTTP client. The handler never rejects. */
export function createHandler(memory: Memory, options: HandlerOptions = {}): (request: Request) => Promise<Response> {
  parse(withMethods("scope"), memory, "memory");
  const settings = parse(optionsSchema, options, "options");
  const basePath = settings.basePath.replace(/\/+$/, "");
  const authenticate = authenticator(settings.keys);
  const routes = routesOf(settings.maxBodyBytes, settings.maxImportBytes);

  function open(grant: Grant, { scope, alsoRead, timeZone }: Handle): Scope {
    const name = scope ?? (grant.scopes !== "*" && grant.scopes.length === 1 ? grant.scopes[0] : settings.defaultScope);
    if (name === undefined) throw new MemoryError("invalid_input", "The request must name a scope (or an agentId).");
    authorize(grant, name, alsoRead ?? []);
    return memory.scope(name, { alsoRead, timeZone });
  }

  async function respond(request: Request, url: URL, path: string): Promise<Response> {
    if (request.method === "OPTIONS") return new Response(null, { status: 204, headers: PREFLIGHT });
    const isRead = request.method === "GET" || request.method === "HEAD";
    if (isRead && (path === "/health" || path === `/v${VERSION}/health`))
      return jsonReply({ status: "ok", version: VERSION });
    const grant = authenticate(request);
    const forPage = settings.ui?.call(request, path, {
      memory,
      grant,
      settings,
      open: (handle) => open(grant, handle),
    });
    if (forPage) return forPage;
    const route = routes.get(path);
    if (!route)
      throw refusal(404, "remote_failed", `There is no such route. Calls are POST ${basePath}/v${VERSION}/<method>.`);
    if (request.method === route.method) return route.run(request, url, (handle) => open(grant, handle));
    const response = errorReply(refusal(405, "remote_failed", `This route takes ${route.method}.`));
    response.headers.set("allow", route.method);
    return response;
  }

  return async (request) => {
    const url = new URL(request.url);
    const path = url.pathname.startsWith(`${basePath}/`) ? url.pathname.slice(basePath.length) : "";
    let origin: string | undefined;
    let response: Response;
    try {
      const file = request.method === "GET" && settings.ui?.file(path);
      if (file) return await file;
      origin = checkCaller(request, settings.allowedHosts, settings.allowedOrigins);
      response = await respond(request, url, path);
    } catch (error) {
      response = errorReply(error, path === "/remember" || path === "/recall" ? { success: false } : {});
    }
    if (origin) response.headers.set("access-control-allow-origin", origin);
    response.headers.set("vary", "origin");
    return response;
  };
}
