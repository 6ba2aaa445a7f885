import { conversationsOf, turnsOf } from "../../bench/support/data.js";
import { wordsOf } from "../../src/extractors/meaning/pieces.js";
import { splitSentences } from "../../src/extractors/text/sentences.js";
import { seeded, shuffled } from "../support/random.js";

const SENTENCES = 50_000;
/** A sentence is taken while one of its words has fewer examples than this. */
const EXAMPLES_PER_WORD = 5;
const CHARS = { least: 15, most: 130 };

export interface Corpus {
  /** What the teacher embeds. */
  sentences: string[];
  /** In how many sentences of the whole text each word stands. */
  counts: Map<string, number>;
  total: number;
}

/** Sentences of LongMemEval (MIT) and REALTALK (Apache-2.0), chosen to cover as many words as they can. */
export function corpusOf(folder: string): Corpus {
  const [typed, generated] = [new Set<string>(), new Set<string>()];
  for (const set of ["longmemeval", "realtalk"]) {
    for (const conversation of conversationsOf(folder, set)) {
      for (const { role, text } of turnsOf(conversation)) {
        for (const sentence of splitSentences(text.replaceAll("*", ""))) {
          const fits = sentence.text.length >= CHARS.least && sentence.text.length <= CHARS.most;
          if (fits) (role === "assistant" && set === "longmemeval" ? generated : typed).add(sentence.text);
        }
      }
    }
  }
  const random = seeded(1);
  const all = [...shuffled([...typed], random), ...shuffled([...generated], random)];
  const words = all.map((sentence) => [...new Set(wordsOf(sentence))]);
  const counts = new Map<string, number>();
  for (const word of words.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);

  const examples = new Map<string, number>();
  const isWanted = (word: string) => (counts.get(word) ?? 0) >= 6 && (examples.get(word) ?? 0) < EXAMPLES_PER_WORD;
  const sentences = all.filter((_, index) => {
    if (!words[index]?.some(isWanted)) return false;
    for (const word of words[index] ?? []) examples.set(word, (examples.get(word) ?? 0) + 1);
    return true;
  });
  return { sentences: sentences.slice(0, SENTENCES), counts, total: all.length };
}
