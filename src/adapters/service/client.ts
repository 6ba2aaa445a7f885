import { z } from "zod";
import { within } from "../../core/async.js";
import { MemoryError, type MemoryErrorCode } from "../../core/errors.js";
import { callable } from "../../core/fields.js";
import { parseJson } from "../../core/json.js";
import { networkReason, quoted, withoutKeyParts } from "./faults.js";
import { apiKeySchema, baseUrlSchema, joinUrl, timeoutSchema } from "./options.js";

export interface ServiceOptions {
  /** Sent as a bearer token, and to Azure as `api-key` too. The vendor's usual environment variable is read only for the vendor's own endpoint. */
  apiKey?: string;
  /** The address up to and including its version, such as "http://localhost:11434/v1" for Ollama. */
  baseURL?: string;
  /** For each attempt. Default: 60,000. */
  timeoutMs?: number;
  /** After a rate limit, a server error, a timeout or a broken connection. Default: 2. */
  maxRetries?: number;
  fetch?: typeof fetch;
}

export const serviceShape = {
  apiKey: apiKeySchema.optional(),
  baseURL: baseUrlSchema.optional(),
  timeoutMs: timeoutSchema.optional(),
  maxRetries: z.int().min(0).max(10).optional(),
  fetch: callable<typeof fetch>().optional(),
};

export interface Vendor {
  baseURL: string;
  keyVariable: string;
}

export const OPENAI: Vendor = { baseURL: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY" };

export interface PostOptions {
  signal?: AbortSignal;
  /** The caller would rather send less than the same again, so a rate limit rejects at once. */
  divisible?: boolean;
}

export interface Endpoint {
  /** False for a compatible server, whose limits are unknown. */
  isVendor: boolean;
  /** Rejects with the signal's reason once that is aborted, and else with a `MemoryError` that holds no key. */
  post<Reply>(body: object, reply: z.ZodType<Reply>, options: PostOptions): Promise<Reply>;
}

/** Status 0 stands for no answer. */
interface Answer {
  status: number;
  text: string;
  retryAfterMs?: number;
}

const FIRST_BACKOFF_MS = 500;
const MAX_WAIT_MS = 60_000;
const MAX_PAUSE_MS = 3_600_000;
/** Servers disagree on the status for over-long input (400, 413, 422, 500), so their wording has to tell. */
const TOO_LARGE =
  /too (?:long|large)|too many (?:tokens|inputs)|context (?:length|size|window)|batch size|max\w*[ _](?:\w+[ _]){0,3}(?:tokens|length)|less than \d+ tokens|token limit|at most \d+ (?:requests|inputs|items)/i;

const oversized = new WeakSet<object>();
const throttled = new WeakSet<object>();

/** Whether the service refused a request for its rate, which a smaller or a later one may keep to. */
export function isThrottled(error: unknown): boolean {
  return error instanceof MemoryError && throttled.has(error);
}

/** Whether the request that caused this error might pass if it were smaller. */
export function isTooLarge(error: unknown): boolean {
  return error instanceof MemoryError && oversized.has(error);
}

function retryAfterMs(headers: Headers): number | undefined {
  const exact = headers.get("retry-after-ms");
  const after = headers.get("retry-after") || "never";
  const ms = exact ? Number(exact) : /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), MAX_PAUSE_MS);
}

const errorText = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform((body) => body.error.message),
  z.object({ error: z.string() }).transform((body) => body.error),
  z.object({ detail: z.string() }).transform((body) => body.detail),
]);

function explain({ status, text }: Answer, apiKey: string | undefined): string {
  if (status === 0) return `gave no answer (${quoted(text, apiKey)}). Check baseURL and that the service is running.`;
  // This answer tends to quote a part of the key.
  if (status === 401) return "refused the key (HTTP 401). Check apiKey and what it may use.";
  const said = quoted(errorText.safeParse(parseJson(text)).data ?? text, apiKey);
  // The key may be sound, and the model, the region or the network barred.
  if (status === 403) return `denied access (HTTP 403): ${withoutKeyParts(said, apiKey) || "it gave no reason."}`;
  return `answered HTTP ${status}: ${said}${status === 404 || status < 400 ? " Check baseURL and model." : ""}`;
}

function exceedsLimit({ status, text }: Answer): boolean {
  // An ordinary rate limit speaks of too many tokens as well.
  if (status === 429) return /too large/i.test(text.slice(0, 2000));
  return status === 413 || ([400, 422, 500].includes(status) && TOO_LARGE.test(text.slice(0, 2000)));
}

const exceedsRate = ({ status, text }: Answer): boolean => status === 429 && !text.includes("insufficient_quota");

function isTransient(answer: Answer): boolean {
  const { status } = answer;
  return (status === 0 || status === 408 || status >= 500 || exceedsRate(answer)) && !exceedsLimit(answer);
}

/** Azure's deployment routes read a key from `api-key`, and take only an Entra token, a JWT, as a bearer. */
function keyHeaders({ hostname, pathname }: URL, apiKey: string | undefined): Record<string, string> {
  if (!apiKey) return {};
  const isAzure = /\.azure(?:\.(?:com|us|cn)|-api\.net)$/.test(hostname) || pathname.includes("/openai/deployments/");
  return { authorization: `Bearer ${apiKey}`, ...(isAzure && !/^eyJ.*\..*\./.test(apiKey) && { "api-key": apiKey }) };
}

async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = () =>
    new Promise((resolve) => {
      timer = setTimeout(resolve, ms);
    });
  await within({ what: "The pause", signal }, elapsed).finally(() => clearTimeout(timer));
}

/** One JSON endpoint of a model service, with retries. Making it does no I/O. */
export function endpoint(vendor: Vendor, path: string, code: MemoryErrorCode, options: ServiceOptions): Endpoint {
  const { baseURL = vendor.baseURL, timeoutMs = 60_000, maxRetries = 2 } = options;
  const url = joinUrl(baseURL, path);
  const isVendor = url.origin === new URL(vendor.baseURL).origin;
  const apiKey =
    options.apiKey || (isVendor ? apiKeySchema.safeParse(globalThis.process?.env[vendor.keyVariable]).data : "");
  if (isVendor && !apiKey) {
    throw new MemoryError("invalid_input", `${url.host} needs a key. Pass apiKey, or set ${vendor.keyVariable}.`);
  }
  const headers = { "content-type": "application/json", ...keyHeaders(url, apiKey) };
  const failure = (what: string, status?: number) =>
    new MemoryError(code, `${url.origin}${url.pathname} ${what}`, status ? { cause: { status } } : undefined);
  /** A Retry-After holds for every call, not only for the one that met it. */
  let pausedUntil = 0;

  async function exchange(body: string, signal: AbortSignal): Promise<Answer> {
    const response = await (options.fetch ?? fetch)(url.href, {
      method: "POST",
      headers,
      body,
      signal,
      redirect: "manual",
    });
    return { status: response.status, text: await response.text(), retryAfterMs: retryAfterMs(response.headers) };
  }

  async function attempt(body: string, signal: AbortSignal | undefined): Promise<Answer> {
    try {
      return await within({ ms: timeoutMs, what: "The request", signal }, (signal) => exchange(body, signal));
    } catch (error) {
      signal?.throwIfAborted();
      return { status: 0, text: networkReason(error) };
    }
  }

  async function post<Reply>(
    body: object,
    reply: z.ZodType<Reply>,
    { signal, divisible }: PostOptions,
  ): Promise<Reply> {
    const json = JSON.stringify(body);
    for (let retries = 0; ; retries++) {
      for (let left = pausedUntil - Date.now(); left > 0; left = pausedUntil - Date.now()) {
        if (left > MAX_WAIT_MS) throw failure(`is rate limited for another ${Math.ceil(left / 1000)} s.`, 429);
        await pause(left, signal);
      }

      const answer = await attempt(json, signal);
      if (answer.status >= 200 && answer.status < 300) {
        const parsed = reply.safeParse(parseJson(answer.text));
        if (parsed.success) return parsed.data;
        const [issue] = parsed.error.issues;
        // Some gateways report a failure with status 200.
        const said = errorText.safeParse(parseJson(answer.text)).data;
        const reason = said ?? `${issue?.path.join(".") || "body"}: ${issue?.message}`;
        throw failure(`gave an unexpected reply (${quoted(reason, apiKey)}).`);
      }
      const transient = isTransient(answer);
      if (transient && answer.retryAfterMs) pausedUntil = Math.max(pausedUntil, Date.now() + answer.retryAfterMs);
      if (!transient || retries === maxRetries || (divisible && exceedsRate(answer))) {
        const error = failure(explain(answer, apiKey), answer.status);
        if (exceedsRate(answer)) throttled.add(error);
        if (exceedsLimit(answer)) oversized.add(error);
        throw error;
      }
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** retries, MAX_WAIT_MS) * (1 - Math.random() / 4);
      if (answer.retryAfterMs === undefined) await pause(backoff, signal);
    }
  }

  return { isVendor, post };
}
