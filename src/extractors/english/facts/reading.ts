import type { Classifier } from "../../meaning/classifier.js";
import { type Sentence, splitSentences } from "../../text/sentences.js";
import type { ExtractContext, Fact } from "../../types.js";
import { isQuestion } from "../trimming.js";
import { type Candidate, candidatesOf } from "./candidates.js";
import { messageTraits, type Setting } from "./features.js";
import type { Prose } from "./prose.js";

/** Dictation runs this long without a stop. Anything longer is data. */
const MAX_SENTENCE_CHARS = 2000;
/** Of a long message, this many sentences at each end are read. People speak of themselves around what they paste. */
const SENTENCES_AT_EACH_END = 30;
/** How near the end of a turn a question must stand to be the one that is answered. */
const QUESTION_WINDOW = { chars: 400, sentences: 2 };

/** A message as it is being read. */
export interface Source {
  message: string;
  setting: Setting;
  context: ExtractContext;
}

export interface Note extends Pick<Fact, "text" | "restsOn"> {
  quote: string;
  /** Words that the speaker left out have been put in. */
  isRestated?: boolean;
}

export function sentencesToRead(prose: string): Sentence[] {
  const all = splitSentences(prose).filter(({ text }) => text.length <= MAX_SENTENCE_CHARS);
  return all.filter((_, at) => at < SENTENCES_AT_EACH_END || at >= all.length - SENTENCES_AT_EACH_END);
}

/** The question with which someone else ended the turn before. */
export function questionBefore({
  previous = [],
  role,
  speaker,
}: Pick<ExtractContext, "previous" | "role" | "speaker">) {
  const last = previous.at(-1);
  if (!last || (last.role === role && last.speaker === speaker)) return undefined;
  const closing = splitSentences(last.text.slice(-QUESTION_WINDOW.chars)).slice(-QUESTION_WINDOW.sentences);
  // A question that closes a quotation belongs to a draft.
  return closing.findLast(({ text }) => isQuestion(text) && !/\?["”]/.test(text))?.text;
}

export function settingOf(
  sentences: readonly Sentence[],
  prose: Prose,
  context: Parameters<typeof questionBefore>[0],
  boundaries?: Classifier,
): Setting {
  const candidates: Candidate[] = [];
  for (const sentence of sentences) candidates.push(...candidatesOf(sentence, prose.text, boundaries));
  return { candidates, question: questionBefore(context), traits: messageTraits(prose, candidates) };
}
