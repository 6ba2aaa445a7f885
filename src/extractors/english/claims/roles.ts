import { isPersonName } from "../lexicon/names.js";
import { COMPANIONS } from "../lexicon.js";
import { ANY_ONE } from "./claim.js";
import { canonical, isContent, isNamed } from "./wording.js";

export const PET = /^(?:rabbit|bunny|hamster|horse|pony|parrot|budgie|fish|pet)$/;

/** Someone in the speaker's life, as in "my dog Rex". Both are in lower case. */
export interface Companion {
  role: string;
  name: string;
}

const NAMINGS = [
  /\b(?:my|our) (?:(?:old|new|little|late) )?(?<role>\p{L}+)(?:'s name is|(?: is|'s)? (?<verb>called|named)| is|,)? (?<name>\p{L}+)/giu,
  /\b(?:i|we)(?: have|'ve got| got| adopted) an? (?:\p{L}+ )??(?<role>\p{L}+),? (?<verb>called|named) (?<name>\p{L}+)/giu,
  /\b(?<name>\p{L}+)(?: is|,) (?:my|our) (?<role>\p{L}+)(?!['\p{L}])/giu,
];
const OWN = /\b(?:my|our|the|(?:i|we) have an?) (?:(?:old|new|little) )?(\p{L}+)/giu;

function roleOf(word = ""): string | undefined {
  const said = word.toLowerCase();
  const role = canonical(said);
  return COMPANIONS.has(role) || PET.test(role) ? role : undefined;
}

/** The companions whose names a text gives, if their role alone would tell who is meant. */
export function companionsIn(text: string): Companion[] {
  return NAMINGS.flatMap((naming) => [...text.replaceAll("’", "'").matchAll(naming)]).flatMap(({ groups = {} }) => {
    const { verb, name = "" } = groups;
    const role = roleOf(groups.role);
    return role && !ANY_ONE.test(role) && isContent(name) && (verb || isNamed(name) || isPersonName(name))
      ? { role, name: name.toLowerCase() }
      : [];
  });
}

/** The roles by which a text calls the speaker's companions: "dog" in "My dog hates baths". */
export const rolesIn = (text: string): string[] => [...text.matchAll(OWN)].flatMap(([, word]) => roleOf(word) ?? []);

/** Whether a text starts by telling of someone other than the speaker. */
export const opensWithAnother = (text: string): boolean =>
  /^(?:s?he|they|his|her|their)\b/i.test(text) || roleOf(/^(?:my|our) (\p{L}+)/iu.exec(text)?.[1]) !== undefined;
