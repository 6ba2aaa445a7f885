// The one place where core meets a language. Core compares what these give, and reads no words itself.

import { englishClaims } from "./english/claims/index.js";
import type { Claim, Statement } from "./types.js";

export { ASKED_AS, isPersonal, normalForm, subjectWords } from "./english/claims/normal.js";

const readFrom = new WeakMap<Claim[], string>();

/** What a statement asserts, as far as its language is known. */
export function claimsOf(text: string, voice: Omit<Statement, "text"> = {}): Claim[] {
  const claims = englishClaims(text, voice);
  readFrom.set(claims, text);
  return claims;
}

/** Whether these are the claims that `claimsOf` gave for the text, and not someone's own. */
export const areReadFrom = (claims: Claim[], text: string): boolean => readFrom.get(claims) === text;
export { companionsIn, opensWithAnother, rolesIn } from "./english/claims/roles.js";
export { synonymsOf } from "./english/claims/wording.js";
