import { ASKED_AS, claimsOf, isPersonal, normalForm } from "../../extractors/claims.js";
import { keyOf, keysIn, wordsOf } from "../../extractors/text/words.js";
import type { Claim, Statement } from "../../extractors/types.js";
import type { StoredEntry } from "../entries.js";
import { hash } from "../ids.js";
import { type Comparable, comparable } from "./compare.js";

/** A memory, or as much of one as is compared. */
export type Claiming = Statement &
  Partial<Pick<StoredEntry, "claims" | "ownClaims" | "type" | "at" | "eventAt" | "title" | "heading" | "source">>;

export interface Reading {
  claims: Comparable[];
  /** The same for texts that say the same. */
  wording: string;
  /** It means something else from another speaker. */
  isPersonal: boolean;
}

/** The claims that a memory was stored with. One that has none yet gets those of its text. */
export const claimsIn = (memory: Claiming): Claim[] => memory.claims ?? claimsOf(memory.text, memory);

/** Keyed by the object, so that no text outlives the write that read it. */
const readings = new WeakMap<Claiming, { text: string; claims?: Claim[]; reading: Reading }>();

export function readingOf(memory: Claiming): Reading {
  const { text, claims, role, speaker } = memory;
  const known = readings.get(memory);
  if (known?.text === text && known.claims === claims) return known.reading;
  const reading = {
    claims: claimsIn(memory).map((claim) => comparable(claim, role === "assistant" ? undefined : speaker)),
    wording: hash(normalForm(text)),
    isPersonal: isPersonal(text) || (memory.ownClaims === true && claimsIn(memory).some(({ subject }) => !subject)),
  };
  readings.set(memory, { text, claims, reading });
  return reading;
}

/** Words to find a memory by, beside its own. "" for most. */
export function attributeWords(memory: Claiming): string {
  const words = claimsIn(memory).flatMap(({ attribute, denied, unsure, changed }) =>
    (denied && changed && attribute !== "employer") || (unsure && changed && attribute === "home")
      ? []
      : (ASKED_AS.get(attribute) ?? []),
  );
  return [...new Set(words)].join(" ");
}

/** The words of a memory's value that its successor no longer has: "Ghent", "5433". "" if it has no such value. */
export function formerValue(memory: Claiming, successor: Claiming): string {
  const changed = readingOf(successor).claims.filter(({ many, denied }) => !many && !denied);
  const lost = readingOf(memory).claims.filter(({ topic }) => changed.some((claim) => claim.topic === topic));
  const kept = keysIn(successor.text);
  const former = new Set(lost.flatMap(({ value }) => value).filter((word) => !kept.includes(word)));
  return wordsOf(memory.text)
    .filter((word) => former.has(keyOf(word)))
    .join(" ");
}
