import { pattern } from "../patterns.js";

/**
 * How sure it is that an attribute holds one value at a time. A new value replaces a "single" one. It challenges a
 * "likely" one and leaves a "loose" one alone, unless the speaker says that something changed. An "open" one gives way
 * only to "instead".
 */
export type Strength = "single" | "likely" | "loose" | "open";

/** A value given to one attribute of a clause's subject. */
export interface Claim {
  attribute: string;
  value: string[];
  strength: Strength;
  /** Values of different grain can both hold: a town and a country, "a bank" and its name. */
  grain?: string;
  /** Values of different kinds never compete: a language and a framework "for the frontend". */
  kind?: string;
  /** What the value is limited to: "on Sundays", "for billing". */
  limit?: string;
  /** It is of one's own life, so that one speaker's "we" is not another's. */
  personal?: boolean;
}

const PHRASE_END = pattern`, |[;(]| (?:per|as|at|because|but|by|during|every|for|from|in|instead|last|near|next|on|over|rather|since|so|than|that|
  this|to|today|until|when|while|with|yesterday|earlier|about|(?:a |an )?(?:\w+ ){1,2}(?:days?|weeks?|months?|years?) ago|an? \w+ ago)\b`;

/** A text cut where its first noun phrase ends. */
export function firstPhrase(text: string): [phrase: string, rest: string] {
  const end = text.search(PHRASE_END);
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end)];
}

export const isName = (phrase: string): boolean => /^(?:the )?(?:\p{Lu}|[a-z]+[A-Z])/u.test(phrase);
