// Public text that may be trained on. The benchmarks report on rows that are not used here.
import { conversationsOf, taskPrompts, turnsOf } from "../../bench/support/data.js";
import { splitSentences } from "../../src/extractors/text/sentences.js";
import { seeded, shuffled } from "./random.js";

/** The lives hold task prompts 1 to 100 as sessions, and measure silence on 101 to 160. */
const [SESSIONS, MEASURED] = [100, 160];

/** Set tasks from MT-Bench, Vicuna and Self-Instruct (Apache-2.0) that no measure of extraction uses. */
export const spareTasks = (folder: string): string[] => taskPrompts(folder).slice(MEASURED);

/** Those that no measure of silence uses. */
export const tasksNotAsked = (folder: string): string[] => [
  ...taskPrompts(folder).slice(0, SESSIONS),
  ...spareTasks(folder),
];

/** Sentences of assistants in LongMemEval (MIT): prose that is about nobody's own life. */
export function impersonalProse(folder: string, count: number): string[] {
  const sentences: string[] = [];
  for (const conversation of conversationsOf(folder, "longmemeval")) {
    const replies = turnsOf(conversation).filter(({ role }) => role === "assistant");
    sentences.push(...replies.flatMap(({ text }) => splitSentences(text)).map(({ text }) => text));
    if (sentences.length > 20 * count) break;
  }
  const plain = sentences.filter((text) => /^[A-Z][^*:]{30,200}\.$/.test(text) && !/\b(?:I|my|we|our)\b/i.test(text));
  return shuffled([...new Set(plain)], seeded(1)).slice(0, count);
}
