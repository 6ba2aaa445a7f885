import { sha256 } from "@noble/hashes/sha2";
import * as z from "zod";
import { MemoryError } from "../../../core/errors.js";
import { field } from "../../../core/fields.js";
import { apiKeySchema } from "../../service/options.js";
import { refusal } from "./replies.js";

export interface ApiKey {
  key: string;
  /** The scopes that it may read and write, or "*" for all. Within a list, "*" is only a name. */
  scopes: readonly string[] | "*";
  /** Scopes that it may name in `alsoRead` only, and so never write, export or forget. */
  alsoRead?: readonly string[];
}

export type Grant = Omit<ApiKey, "key">;

export const keysSchema = z
  .array(
    z.strictObject({
      key: apiKeySchema.min(1),
      scopes: z.union([z.literal("*"), z.array(field.scope).min(1)], 'must be "*" or a list of scope names'),
      alsoRead: z.array(field.scope).optional(),
    }),
  )
  .refine((keys) => new Set(keys.map(({ key }) => key)).size === keys.length, "lists a key twice");

function isSameDigest(a: Uint8Array, b: Uint8Array): boolean {
  return a.reduce((difference, byte, index) => difference | (byte ^ (b[index] ?? 0)), 0) === 0;
}

/** Finds what a request's key grants. Every key is compared, whole and by digest, so the time taken tells nothing. */
export function authenticator(keys: readonly ApiKey[] | undefined): (request: Request) => Grant {
  if (!keys) return () => ({ scopes: "*" });
  const known = keys.map(({ key, ...grant }) => ({ digest: sha256(key), grant }));
  return ({ headers }) => {
    const bearer = /^bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    const digest = sha256(bearer ?? headers.get("x-api-key") ?? "");
    const [match] = known.filter((candidate) => isSameDigest(candidate.digest, digest));
    if (match) return match.grant;
    throw refusal(401, "unauthorized", "The key is missing or wrong. Send it as apiKey, or as a bearer token.");
  };
}

export function authorize({ scopes, alsoRead = [] }: Grant, own: string, others: readonly string[]): void {
  if (scopes === "*") return;
  const denied = scopes.includes(own) ? others.find((name) => !scopes.includes(name) && !alsoRead.includes(name)) : own;
  if (denied === undefined) return;
  throw new MemoryError("unauthorized", `This key may not use the scope ${JSON.stringify(denied.slice(0, 100))}.`);
}

const LOOPBACK = /^(?:localhost|127(?:\.(?:25[0-5]|2[0-4]\d|1?\d?\d)){3}|\[::1\]|::1)$/i;

export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

/**
 * Keeps web pages out. One on another site gives itself away by its Origin, and one that rebinds its own name to this
 * address by its Host. Returns the origin that CORS should admit, if there is one.
 */
export function checkCaller(
  request: Request,
  hosts: readonly string[],
  origins: readonly string[],
): string | undefined {
  const host = (request.headers.get("host") ?? new URL(request.url).host).toLowerCase();
  const hostname = host.replace(/:\d+$/, "");
  if (!isLoopback(hostname) && ![host, hostname, "*"].some((name) => hosts.includes(name))) {
    throw new MemoryError("unauthorized", "The server does not answer to this Host. Add it to allowedHosts.");
  }
  const origin = request.headers.get("origin")?.toLowerCase();
  // An image or a link on another site sends no Origin, though the browser still says where it came from.
  const isFromPage = origin !== undefined || /-site$/.test(request.headers.get("sec-fetch-site") ?? "");
  if (!isFromPage || origins.includes(origin ?? "")) return origin;
  if (origin === `http://${host}` || origin === `https://${host}`) return undefined;
  throw new MemoryError("unauthorized", "The server does not answer to this Origin. Add it to allowedOrigins.");
}
