// Statements that a speaker marks with a set phrase. They are kept without being judged.

import type { Sentence } from "../../text/sentences.js";
import type { Fact } from "../../types.js";
import { isQuestion, leadInLength, lengthWithoutTail } from "../trimming.js";
import { classify } from "./classify.js";
import { requestedIn } from "./languages.js";
import { keyValue, type Surroundings, saveRequest, TRIGGER_CUE, TRIGGERS, type Trigger } from "./triggers.js";
import { asSentence, trimmed, withoutLayout } from "./wording.js";

/** How many sentences at each end of a long message count as its opening and its conclusion. */
const EDGE_SENTENCES = 2;
const ASKS_TO_KEEP = /^(?:can|could|will|would) you (?:please )?(?:remember that|keep in mind|save|note|make a note)/i;
const OWN_LIST =
  /^(?:my|our) (?:\w+ )?(?:setup|stack|tools|allergies|medications|meds|hobbies|preferences|goals|pets|kids):$/i;
const LIST_CONFIDENCE = 0.7;
const LEANS_BACK = /^(?:it|this|that|these|those|they|he|she)\b(?! (?:repo|project|team|week|month|year))/i;

/** The family of set phrases that opens the sentence, and where its statement starts. */
function findTrigger(sentence: string, surroundings: Surroundings): { trigger: Trigger; start: number } | undefined {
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

const factOf = ({ tag, confidence, type }: Trigger, text: string, quote: string): Fact => ({
  text,
  quote,
  confidence,
  tags: [tag],
  type: type ?? classify(quote),
});

/**
 * The marked statements of a message, by sentence. A phrase may open its statement, follow it ("Remember that.") or
 * head a list. A sentence that is only such a phrase has no fact. `prose` is the message with others' words blanked.
 */
export function markedIn(
  sentences: readonly Sentence[],
  { message, prose }: { message: string; prose: string },
  surroundings: Surroundings,
): Map<Sentence, Fact | undefined> {
  const marked = new Map<Sentence, Fact | undefined>();
  const mark = (sentence: Sentence, trigger: Trigger, from = leadInLength(sentence.text)): void => {
    const start = sentence.start + from;
    const quote = message.slice(start, start + lengthWithoutTail(sentence.text.slice(from)));
    if (LEANS_BACK.test(quote) || (trigger !== keyValue && !/\S[ =]\S/.test(quote))) return;
    marked.set(sentence, factOf(trigger, trigger === keyValue ? withoutLayout(quote) : asSentence(quote), quote));
  };

  let heading: { trigger?: Trigger; text: string; index: number } | undefined;
  for (const [index, sentence] of sentences.entries()) {
    const { text } = sentence;
    const before = sentences[index - 1];
    if (heading && index > heading.index + 1 && /\n *\r?\n/.test(prose.slice(before?.end, sentence.start))) {
      heading = undefined;
    }
    const atEdge = index < EDGE_SENTENCES || index >= sentences.length - EDGE_SENTENCES;
    const match = findTrigger(text, { atEdge, ...surroundings });
    const requested = surroundings.isUser && requestedIn(message.slice(sentence.start, sentence.end));
    // A few Han characters say as much as a sentence, but are too few to pass for a fact.
    if (requested) marked.set(sentence, factOf(saveRequest, requested.length < 8 ? text : requested, requested));
    else if (match && lengthWithoutTail(text.slice(match.start)) === 0) {
      marked.set(sentence, undefined);
      if (text.endsWith(":")) heading = { trigger: match.trigger, text, index };
      else if (surroundings.isUser && before && !isQuestion(before.text)) mark(before, match.trigger);
    } else if (surroundings.isUser && OWN_LIST.test(text)) {
      marked.set(sentence, undefined);
      heading = { text, index };
    } else if (heading?.trigger && !isQuestion(text)) mark(sentence, heading.trigger);
    else if (heading && leadInLength(text) > 0 && !isQuestion(text)) {
      const quote = trimmed(message.slice(sentence.start, sentence.end));
      const item = asSentence(`${heading.text} ${quote}`);
      marked.set(sentence, { text: item, quote, type: classify(item), confidence: LIST_CONFIDENCE });
    } else if (match) mark(sentence, match.trigger, match.start);
  }
  return marked;
}
