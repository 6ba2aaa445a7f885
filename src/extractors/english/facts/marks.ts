import { isQuestion, leadInLength, lengthWithoutTail } from "../trimming.js";
import { classify } from "./classify.js";
import type { Surroundings } from "./rules/rule.js";
import { keyValue, TRIGGER_CUE, TRIGGERS, type Trigger } from "./rules/triggers.js";
import type { Finding } from "./statements.js";

const LIST_CONFIDENCE = 0.7;
const ABOUT_SPEAKER = /\babout (?:me|myself):$/i;
const OWN_LIST =
  /^(?:my|our) (?:\w+ )?(?:setup|stack|tools|allergies|medications|hobbies|preferences|goals|pets|kids):$/i;
const ASKS_TO_KEEP = /^(?:can|could|will|would) you (?:please )?(?:remember that|keep in mind|save|note|make a note)/i;
const LEANS_BACK = /^(?:it|this|that|these|those|they|he|she)\b(?! (?:repo|project|team|week|month|year))/i;

/** The statement from `start` on, which a set phrase has marked as worth keeping. */
export function marked(trigger: Trigger, sentence: string, start: number): Finding | undefined {
  const end = start + lengthWithoutTail(sentence.slice(start));
  const statement = sentence.slice(start, end);
  if (LEANS_BACK.test(statement) || (trigger !== keyValue && !/\S[ =]\S/.test(statement))) return undefined;
  return { start, end, tag: trigger.tag, confidence: trigger.confidence, type: trigger.type ?? classify(statement) };
}

/** The family of set phrases that opens the sentence, and where its statement starts. */
export function findTrigger(
  sentence: string,
  surroundings: Surroundings,
): { trigger: Trigger; start: number } | undefined {
  if (!TRIGGER_CUE.test(sentence)) return undefined;
  const lead = leadInLength(sentence);
  const body = sentence.slice(lead);
  if (isQuestion(body) && !ASKS_TO_KEEP.test(body)) return undefined;
  for (const trigger of TRIGGERS) {
    const start = trigger.find(body, surroundings);
    if (start !== undefined) return { trigger, start: lead + start };
  }
  return undefined;
}

/** A line that ends in a colon, and so speaks for the lines below it up to the next gap. */
export interface Heading {
  text: string;
  index: number;
  trigger?: Trigger;
}

/** Whether a line opens a list about the speaker. */
export const opensOwnList = (line: string) => ABOUT_SPEAKER.test(line) || OWN_LIST.test(line);

export function underHeading({ trigger, text }: Heading, item: string): Finding | undefined {
  if (isQuestion(item)) return undefined;
  const start = leadInLength(item);
  if (trigger) return marked(trigger, item, start);
  if (!OWN_LIST.test(text) || start === 0) return undefined;
  const omitted = `${text} `;
  return { start, end: lengthWithoutTail(item), omitted, type: classify(omitted + item), confidence: LIST_CONFIDENCE };
}
