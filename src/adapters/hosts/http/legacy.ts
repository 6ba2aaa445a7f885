import * as z from "zod";
import type { RememberOptions } from "../../../core/api/inputs.js";
import type { Hit } from "../../../core/api/records.js";
import type { Scope } from "../../../core/api/scope.js";
import { MemoryError } from "../../../core/errors.js";
import { parse } from "../../../core/fields.js";

/** The routes that hooks written for the openclaw-memory daemon call. Their `agentId` is the scope. */
type OpenScope = (agentId: string | undefined) => Scope;

/** `scope`, as the other routes call it, is honoured too: ignoring it would use the default scope in its place. */
const names = { agentId: z.string().optional(), scope: z.string().optional() };
const rememberSchema = z.looseObject({ ...names, text: z.string() });
const recallSchema = z.object({
  ...names,
  query: z.string().min(1),
  limit: z.coerce.number().default(10),
  minScore: z.coerce.number().optional(),
  tags: z.string().default(""),
});

function scopeOf(...places: { agentId?: string; scope?: string }[]): string | undefined {
  const [name, other] = new Set(places.flatMap(({ agentId, scope }) => [agentId ?? [], scope ?? []].flat()));
  if (other !== undefined) throw new MemoryError("invalid_input", "agentId: the request names two different scopes");
  return name;
}

export async function legacyRemember(body: object, parameters: URLSearchParams, open: OpenScope): Promise<object> {
  const given = { agentId: parameters.get("agentId") ?? undefined, scope: parameters.get("scope") ?? undefined };
  const { text, tags, metadata, ...named } = parse(rememberSchema, body, "body");
  const { status, memory } = await open(scopeOf(named, given)).remember(text, { tags, metadata } as RememberOptions);
  return { success: true, id: memory.id, text: memory.text, tags: memory.tags ?? [], status };
}

export async function legacyRecall(parameters: URLSearchParams, open: OpenScope): Promise<object> {
  const { query, limit, minScore, tags, ...named } = parse(recallSchema, Object.fromEntries(parameters), "parameters");
  const scope = open(scopeOf(named));
  // Here a memory needs any one of the tags, where `search` asks for all.
  const anyOf = [...new Set(tags.split(",").map((tag) => tag.trim()))].filter(Boolean);
  const hits = new Map<string, Hit>();
  for (const filter of anyOf.length > 0 ? anyOf.map((tag) => [tag]) : [undefined]) {
    for (const hit of await scope.search(query, { limit, minScore, tags: filter })) hits.set(hit.id, hit);
  }
  const results = [...hits.values()]
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ id, text, score, tags = [], metadata = {}, at }) => ({ id, text, score, tags, metadata, createdAt: at }));
  return { success: true, query, results, count: results.length };
}
