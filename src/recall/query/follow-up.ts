import { BOOST, PENALTY } from "../settings.js";
import { PERSONAL } from "./prompt.js";
import type { Query } from "./query.js";
import { addTerms, queryTermsOf } from "./terms.js";

const MAX = { borrowedTerms: 12, borrowedChars: 300 };
/** Up to these numbers of telling terms, a prompt may lean on the turns before it. */
const FOLLOW_UP_TERMS = { pointing: 4, bare: 1 };
const POINTS_BACK =
  /^(?:and|also|what about|how about|then)\b|\b(?:he|she|it|its|they|him|her|his|them|their|those|one|(?:that|this|there)(?=\W{0,3}$))\b/i;

/**
 * Lends a short prompt the terms of the last turns, and gives those turns. If it points back ("and her birthday?")
 * they can carry a match. If not ("deadline?") they only order the matches of its own terms.
 */
export function borrow(query: Pick<Query, "terms" | "clauses" | "text">, recentTurns: readonly string[]): string[] {
  const { terms, clauses, text } = query;
  const pointing = POINTS_BACK.test(text);
  const telling = terms.filter(({ boost }) => boost === 1).length;
  if (pointing ? telling > FOLLOW_UP_TERMS.pointing : telling !== FOLLOW_UP_TERMS.bare) return [];
  const turns = recentTurns
    .filter((turn) => turn.trim() !== text.trim())
    .slice(-2)
    .map((turn) => turn.slice(0, MAX.borrowedChars));
  const share = telling > 0 ? BOOST.borrowed : 1;
  const positions = turns.toReversed().flatMap((turn) => {
    const lent = queryTermsOf(turn).flatMap((term) =>
      term.boost === 1 ? { ...term, boost: share, penalty: PENALTY.borrowed } : [],
    );
    return addTerms(terms, lent, terms.length + MAX.borrowedTerms);
  });
  const last = clauses.at(-1);
  if (!pointing || !last) return [];
  last.terms = [...new Set([...last.terms, ...positions])];
  last.personal ||= turns.some((turn) => PERSONAL.test(turn));
  return turns;
}
