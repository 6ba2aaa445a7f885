import { areReadFrom, claimsOf } from "../../extractors/claims.js";
import type { Claim } from "../../extractors/types.js";
import type { StoredEntry } from "../entries.js";
import { MemoryError } from "../errors.js";
import type { Runtime } from "../runtime.js";
import { cleanMetadata, redacted } from "./clean.js";
import type { Draft } from "./draft.js";

function cleanClaim(runtime: Runtime, claim: Claim): Claim {
  const clean = (text?: string) => text && redacted(runtime, text);
  const { subject, attribute, value, context } = claim;
  // A value may be known as a secret only by its attribute.
  const named = value && String(cleanMetadata(runtime, { [attribute]: value })?.[attribute] ?? value);
  return {
    ...claim,
    subject: clean(subject),
    attribute: redacted(runtime, attribute),
    value: clean(named),
    context: clean(context),
  };
}

/** Gives a memory the claims that its author stated, without their secrets, or else those of its text. */
export function setClaims({ context }: Draft, memory: StoredEntry, stated?: Claim[]): void {
  const isOwn = stated !== undefined && !areReadFrom(stated, memory.text);
  memory.ownClaims = isOwn || undefined;
  memory.claims = isOwn
    ? stated.map((claim) => cleanClaim(context.runtime, claim))
    : (stated ?? claimsOf(memory.text, memory));
}

/** The memories that a caller names as replaced by this one. `name` is the argument's name in an error. */
export async function namedAsReplaced(
  draft: Draft,
  successor: StoredEntry,
  replaces: string | string[],
  name: string,
): Promise<StoredEntry[]> {
  const ids = [replaces].flat();
  const found = await draft.load(ids);
  const refuse = (id: string, problem: string) => new MemoryError("invalid_input", `${name}: "${id}" ${problem}`);
  const missing = ids.find((id) => !found.some((entry) => entry.id === id));
  if (missing)
    throw new MemoryError("not_found", `${name}: this scope has no memory "${missing}". Shared scopes are read-only.`);
  for (const { id, kind, at, supersededAt } of found) {
    if (kind !== "memory") throw refuse(id, `is a ${kind}, and only memories can be replaced`);
    if (id === successor.id) throw refuse(id, "cannot replace itself");
    if (supersededAt) throw refuse(id, "is superseded already. Replace the last version in its history.");
    if (at > successor.at) throw refuse(id, "was said later than the memory that would replace it");
  }
  return found;
}
