import { termsOf } from "../../../extractors/text/terms.js";
import { pacer, within } from "../../async.js";
import { fromRow, type StoredEntry } from "../../entries.js";
import { MemoryError, messageOf } from "../../errors.js";
import { hash } from "../../ids.js";
import { key } from "../../keys.js";
import { assertOpen, type ScopeContext } from "../../runtime.js";
import type { Draft } from "../draft.js";
import { toMemories } from "../facts.js";
import { createdIn, reconcile } from "../reconcile.js";
import { applyFields } from "../versions.js";
import { type DistilledFact, readAnswer } from "./answer.js";
import { type Limits, MIN_ROOM, type Part, partsOf, promptFor, roomFor, systemPrompt } from "./prompt.js";

const TIMEOUT_MS = 60_000;
/** A conversation with fewer distinct terms is chatter, and is not worth a model call. */
const MIN_TERMS = 5;
const MAX_TERMS = 256;
const RELATED = 25;

export interface Distilled {
  /** Undefined when the model found nothing worth keeping. */
  summary?: string;
  facts: DistilledFact[];
  /** The memories that the model was shown. Its words may repeat them. */
  known: string[];
}

/** The memories that share words with a part, then the newest of the profile, since a change may share none. */
async function relatedTo({ runtime, name }: ScopeContext, { messages }: Part): Promise<StoredEntry[]> {
  const said = messages.filter(({ role }) => role === "user").flatMap(({ text }) => termsOf(text));
  const filter = { kinds: ["memory"], currentAt: runtime.now() };
  const terms = [...new Set(said)].slice(0, MAX_TERMS);
  const { rows } = await runtime.store.match(name, { terms, filter, limit: RELATED });
  const newest = { ...filter, scope: name, order: "newest", limit: RELATED } as const;
  const { results } = await runtime.store.read([{ ...newest, keys: [[key.tag("profile")]] }, newest]);
  const matched = rows.sort((a, b) => a.at - b.at || a.seq - b.seq);
  return [...new Map([...matched, ...results.flat()].map((row) => [row.id, row])).values()].map((row) =>
    fromRow(name, row),
  );
}

export function assertRoom(limits: Limits): void {
  if (roomFor(limits) >= MIN_ROOM) return;
  throw new MemoryError(
    "invalid_input",
    "options.maxPromptChars: leaves no room for the conversation. Raise it, or shorten the instructions.",
  );
}

/**
 * Has the model triage and distil messages, in one call for each part that fits its context. `replies` keeps what it
 * has answered, so that a second attempt pays only for the parts that changed. Undefined leaves the messages to the
 * heuristics; a failure is announced.
 */
export async function distil(
  context: ScopeContext,
  messages: readonly StoredEntry[],
  limits: Limits & { minChars: number },
  replies: Map<string, string>,
): Promise<Distilled | undefined> {
  const { runtime } = context;
  const { model } = runtime;
  const terms = new Set(messages.slice(0, 50).flatMap(({ text }) => termsOf(text.slice(0, 1000))));
  if (!model || terms.size < MIN_TERMS) return undefined;
  const system = systemPrompt(limits);
  const result: Distilled = { facts: [], known: [] };
  const pause = pacer();
  try {
    for (const part of partsOf(messages, limits, context.timeZone)) {
      const { prompt, known } = promptFor(part, await relatedTo(context, part), result.summary, limits);
      const deadline = { ms: TIMEOUT_MS, what: "The model", signal: runtime.closing.signal };
      const reply =
        replies.get(hash(prompt)) ?? (await within(deadline, (signal) => model.complete({ system, prompt, signal })));
      replies.set(hash(prompt), reply);
      const { summary = result.summary, facts } = readAnswer(context, reply, messages, known);
      result.summary = summary;
      result.facts.push(...facts);
      result.known.push(...known.map(({ id }) => id));
      await pause();
    }
    return (result.summary?.length ?? 0) >= limits.minChars ? result : { ...result, summary: undefined };
  } catch (cause) {
    assertOpen(runtime);
    const message = `The model failed, so the digest was made without it: ${messageOf(cause)}`;
    runtime.events.announce("error", new MemoryError("model_failed", message, { cause }));
    return undefined;
  }
}

/** Adds a model's facts to the draft, and gives the new memories. One that was known takes the model's rating. */
export async function storeDistilled(
  draft: Draft,
  messages: readonly StoredEntry[],
  { facts }: Distilled,
): Promise<StoredEntry[]> {
  const replacements = new Map<StoredEntry, StoredEntry[]>();
  for (const message of messages) {
    for (const fact of facts.filter(({ source }) => source === message.id)) {
      for (const statement of toMemories(draft, message, [fact]))
        replacements.set(statement, await draft.load(fact.replaces));
    }
  }
  const statements = [...replacements.keys()];
  const outcomes = await reconcile(draft, statements, replacements);
  for (const [index, { status, memory }] of outcomes.entries()) {
    const { tags = [], importance = memory.importance } = statements[index] ?? {};
    if (status !== "duplicate" || memory.explicit || memory.edited) continue;
    const profile = tags.filter((tag) => tag === "profile");
    applyFields(draft, memory, { importance, tags: [...new Set([...(memory.tags ?? []), ...profile])] });
  }
  return createdIn(outcomes);
}
