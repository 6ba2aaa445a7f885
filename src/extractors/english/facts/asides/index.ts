import type { Aside, AsideRule } from "./aside.js";
import { giftAside, likenessAside, ownershipAside, particularAside, tripAside } from "./belongings.js";
import { deedAside, estimateAside, participleAside, presupposedAside, roleAside, someoneAside } from "./embedded.js";
import { appositionAside, doerAside, nameAside, objectAside, placeAside, relativeAside } from "./relatives.js";

/** Rules under a quick test that every clause they can accept passes. The first rule that gives a fact decides. */
const GROUPS: [cue: RegExp, rules: AsideRule[]][] = [
  [/, wh| who/i, [relativeAside, placeAside, doerAside]],
  [/^i (?:think|guess|believe|reckon) .*\d/i, [estimateAside]],
  [
    /[ (](?:i|we)\b|(?:\(|(?:that|mind|know|believe) )(?:my|our) | (?:me|us) /i,
    [presupposedAside, objectAside, deedAside],
  ],
  [
    /^(?:with|after|since|ever) |\b(?:having|as an?|being|someone|somebody|a person) /i,
    [someoneAside, participleAside, roleAside],
  ],
  [/\b(?:my|our) /i, [nameAside, appositionAside, ownershipAside, tripAside, particularAside, giftAside]],
  [/ like (?:mine|ours)/, [likenessAside]],
];

/** The first aside of a clause for which `accept` gives something. */
export function firstAside<T>(
  clause: string,
  following: string,
  accept: (aside: Aside) => T | undefined,
): T | undefined {
  for (const [cue, rules] of GROUPS) {
    if (!cue.test(clause)) continue;
    for (const find of rules) {
      const aside = find(clause, following);
      const accepted = aside && accept(aside);
      if (accepted) return accepted;
    }
  }
  return undefined;
}
