import { Classifier, type Features } from "../meaning/classifier.js";
import { meaningOf } from "../meaning/index.js";
import { wordsOf } from "../meaning/pieces.js";
import { INTENT } from "./intent.generated.js";

/** How likely a prompt is to be of each kind. The four add up to 1. */
export interface Intent {
  /** Its best answer depends on who asks: "give me a brownie recipe". */
  task: number;
  /** It asks about the person's own life, or about what was said before. */
  question: number;
  /** It picks up an earlier matter without naming it: "any update?" */
  resume: number;
  /** Its best answer is the same for everyone. */
  none: number;
}

const model = new Classifier(INTENT);

/** Of a long prompt, this much at each end is read. */
const EDGE_CHARS = 250;

const FIRST_PERSON = /\b(?:i|im|ive|me|my|we|our|us)\b/i;
const SECOND_PERSON = /\b(?:you|your)\b/i;

export function intentFeatures(prompt: string): Features {
  const text = prompt.length > 2 * EDGE_CHARS ? `${prompt.slice(0, EDGE_CHARS)} ${prompt.slice(-EDGE_CHARS)}` : prompt;
  const words = wordsOf(text);
  const framed = ["^", ...words, "$"];
  const [request = "", input] = text.split(/\n\s*\n/, 2);
  const persons = `${FIRST_PERSON.test(request)} ${SECOND_PERSON.test(request)}`;
  const isTidy = /^\p{Lu}.*[.?]$/su.test(request.trim());
  const names = [
    "bias",
    ...words.map((word) => `word=${word}`),
    ...framed.slice(1).map((word, at) => `pair=${framed[at]} ${word}`),
    `opens=${words.slice(0, 3).join(" ")}`,
    `length=${Math.floor(2 * Math.log2(1 + words.length))}`,
    `numbers=${Math.min(text.match(/\d+/g)?.length ?? 0, 3)}`,
    `persons,tidy=${persons} ${isTidy}`,
    `persons,input=${persons} ${input !== undefined}`,
    `gives material=${/:\s|\n|["“]/.test(text)}`,
  ];
  return { names: [...new Set(names)], vectors: { meaning: meaningOf(text) } };
}

/** Would knowing this person change the answer? */
export function intentOf(prompt: string): Intent {
  const { task = 0, question = 0, resume = 0, none = 0 } = model.probabilities(intentFeatures(prompt));
  return { task, question, resume, none };
}
