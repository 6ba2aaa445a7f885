import type { Scope } from "../../../../core/api/scope.js";
import { CALLS, type Frame, VERSION } from "../../http/protocol.js";
import type { ScopeCalls, StoreCalls } from "../protocol.js";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export const unreachable = (): ApiError =>
  new ApiError("The server does not answer. Check that it is still running, and try again.");

const KEY = `recallkit:${location.pathname}`;

/** A token from the address lasts as long as its server, and serves every tab. A typed key stays in its own tab. */
export const credentials = {
  get: (): string | null => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),
  clear(): void {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  },
  keep(key: string, from: "address" | "form"): void {
    credentials.clear();
    (from === "address" ? localStorage : sessionStorage).setItem(KEY, key);
  },
  header(): Record<string, string> {
    const key = credentials.get();
    return key && /^[!-~]+$/.test(key) ? { authorization: `Bearer ${key}` } : {};
  },
};

/** Reads a reply or one line of a streamed one, and throws the error in it. */
export function frameOf(text: string, status: number): Frame {
  let frame: Frame | undefined;
  try {
    frame = JSON.parse(text);
  } catch {}
  if (frame?.error) throw new ApiError(frame.error.message, status);
  if (frame?.version === VERSION || frame?.chunk !== undefined) return frame;
  throw new ApiError(`The server gave an answer that is not recallkit's (HTTP ${status}). Try again.`, status);
}

export function post(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const headers = { "content-type": "application/json", ...credentials.header() };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(() => {
    throw unreachable();
  });
}

async function resultOf<Result>(path: string, body: object): Promise<Result> {
  const response = await post(path, body);
  return frameOf(await response.text(), response.status).result as Result;
}

export const askStore = <Name extends keyof StoreCalls>(name: Name, args: StoreCalls[Name][0]) =>
  resultOf<StoreCalls[Name][1]>(`api/${name}`, args);

type Methods = Pick<
  Scope,
  "remember" | "update" | "forget" | "search" | "list" | "history" | "timeline" | "connections"
> & {
  "threads/fetch": Scope["threads"]["fetch"];
};

export const apiPath = (name: keyof typeof CALLS): string => `../v${VERSION}/${name}`;

export function clientOf(scope: string, alsoRead: readonly string[]) {
  return {
    scope,
    /** A call of the HTTP API. */
    call<Name extends keyof Methods>(name: Name, ...args: Parameters<Methods[Name]>) {
      const named = Object.fromEntries(CALLS[name].map((parameter, index) => [parameter, args[index]]));
      return resultOf<Awaited<ReturnType<Methods[Name]>>>(apiPath(name), { scope, alsoRead, ...named });
    },
    /** One of the page's own calls. */
    ask: <Name extends keyof ScopeCalls>(name: Name, args: ScopeCalls[Name][0]) =>
      resultOf<ScopeCalls[Name][1]>(`api/${name}`, { scope, alsoRead, ...args }),
  };
}

export type Client = ReturnType<typeof clientOf>;
