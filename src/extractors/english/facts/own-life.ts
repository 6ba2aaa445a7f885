// A clause can read like a fact and still be a puzzle's premise or a pasted review. The message as a whole shows that.

import { Classifier, type Features } from "../../meaning/classifier.js";
import { intentFeatures } from "../intent.js";
import { factWeights } from "./weights.generated.js";

const model = new Classifier(() => factWeights().OWN_LIFE);

const READ_CHARS = 2000;
const SELF = /\b(?:i|im|ive|my|we|our)\b/i;

export function ownLifeFeatures(message: string): Features {
  const text = message.trim().slice(0, READ_CHARS).replace(/ {2,}/g, " ");
  const { names, vectors } = intentFeatures(text);
  const [, opening = "", link = "", rest = ""] = /^(.*?)(\n\s*\n|\n|: |["“]|[.?!] |$)(.*)$/s.exec(text) ?? [];
  const [verb = ""] = /\p{L}+/u.exec(opening) ?? [];
  const layout = `${JSON.stringify(link.slice(0, 2))} ${SELF.test(opening)} ${SELF.test(rest)}`;
  names.push(
    `layout=${layout}`,
    `first,layout=${verb} ${layout}`,
    `paragraphs=${Math.min(text.split(/\n\s*\n/).length, 3)} ${SELF.test(opening)}`,
    `ends=${/[.?!"”]?$/.exec(text)?.[0]} ${SELF.test(text)}`,
  );
  return { names, vectors };
}

/** How likely a user's message is to tell of their own life, and not to be a set task, a paste or a game. */
export const ownLifeChance = (message: string): number => model.probability(ownLifeFeatures(message));
