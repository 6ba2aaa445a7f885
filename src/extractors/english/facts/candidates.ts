import type { Classifier } from "../../meaning/classifier.js";
import type { Sentence } from "../../text/sentences.js";
import { isWord, splitAtBoundaries } from "../boundaries.js";
import { type Token, tag } from "../tagger.js";
import { isQuestion } from "../trimming.js";

/** A clause of a message that may be worth keeping. Offsets are into the message. */
export interface Candidate {
  start: number;
  end: number;
  text: string;
  tokens: Token[];
  sentence: Sentence;
  /** The words before and after it in its sentence. */
  before: Token[];
  after: Token[];
  /** Its sentence ends in a question mark. */
  inQuestion: boolean;
  startsLine: boolean;
}

export function candidatesOf(sentence: Sentence, prose: string, boundaries?: Classifier): Candidate[] {
  const all = tag(sentence.text);
  const inQuestion = isQuestion(sentence.text);
  const onNewLine = prose.slice(Math.max(0, sentence.start - 4), sentence.start).includes("\n");
  return splitAtBoundaries(all, boundaries).map((tokens) => {
    const [first, last] = [tokens[0] as Token, tokens.at(-1) as Token];
    return {
      start: sentence.start + first.start,
      end: sentence.start + last.end,
      text: sentence.text.slice(first.start, last.end),
      tokens,
      sentence,
      before: all.slice(0, all.indexOf(first)).filter(isWord),
      after: all.slice(all.indexOf(last) + 1).filter(isWord),
      inQuestion,
      startsLine: onNewLine && !all.slice(0, all.indexOf(first)).some(isWord),
    };
  });
}
