import type { Claim } from "../../types.js";
import type { Frame, Party } from "./frame.js";

/**
 * How sure it is that an attribute holds one value at a time. A new value replaces a "single" one. It challenges a
 * "likely" one and leaves a "loose" one alone, unless the speaker says that something changed. An "open" one gives way
 * only to "instead". A "doubtful" one may not be a value of this attribute at all, and never replaces.
 */
export type Strength = "single" | "likely" | "loose" | "open" | "doubtful";

/** A claim as a rule finds it, before the clause's subject and cues are put to it. */
export interface Finding extends Pick<Claim, "attribute" | "value" | "context" | "denied"> {
  strength: Strength;
  /** It is said of the subject's owner: "my editor is Vim" tells what I use. */
  ofOwner?: boolean;
}

export type Rule = (frame: Frame, party: Party) => Finding | Finding[] | undefined;

/** "My friend" may be another one each time, and "my sister" sometimes is. */
export const ANY_ONE =
  /^(?:friend|mate|colleague|co-?worker|cousin|neighbou?r|client|customer|student|classmate|teammate|aunt|uncle|niece|nephew)$/i;
const ONE_OF_FEW = /^(?:sister|brother|son|daughter|kid|child|dog|cat|roommate|flatmate|grand\w+)$/i;

export function toClaim(finding: Finding, frame: Frame, { noun, name, owner }: Party): Claim {
  const { attribute, value, context, ofOwner, denied = frame.denied } = finding;
  const { changed, instead, added, decided, pending } = frame;
  const isShared = ONE_OF_FEW.test(noun) && finding.strength === "single";
  // "I've gone vegan too" joins other people, and adds no second diet.
  const isBeside = added && !(changed && attribute === "diet");
  const strength = ANY_ONE.test(noun) || isBeside ? "open" : isShared ? "likely" : finding.strength;
  const many = (strength === "loose" && !changed) || (strength === "open" && !(instead && finding.strength === "open"));
  // People have the last word on themselves. Of the world, a bare denial may be the mistake.
  const isBareDenial = noun !== "" && !changed && !decided && !pending;
  const unsure = denied
    ? isBareDenial || ANY_ONE.test(noun)
    : strength === "doubtful" || (strength === "likely" && !changed);
  const subject = ofOwner ? owner : name;
  return {
    ...(subject && { subject }),
    attribute,
    ...(value && { value }),
    ...(context && { context }),
    ...(denied && { denied }),
    ...(many && !denied && { many }),
    ...((changed || finding.denied) && { changed: true }),
    ...(unsure && { unsure }),
  };
}
