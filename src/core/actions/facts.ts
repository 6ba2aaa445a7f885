import { choicesIn, rootCauseIn, rulingIn } from "../../extractors/coding/facts.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import type { StoredEntry } from "../entries.js";
import type { DrawnFact } from "../write/facts.js";
import { REPLY_MARK } from "./action.js";

/** A message's facts, with those that the extractors cannot know to keep without knowing that an agent is at work. */
export function withWorkFacts(found: DrawnFact[], message: StoredEntry, before?: StoredEntry): DrawnFact[] {
  const { role, text, messageId = "" } = message;
  const asked = before && before.messageId + REPLY_MARK === messageId ? before : undefined;
  if (asked) return rulingIn(text, asked.text).map((fact) => ({ ...fact, context: [asked.id] }));
  if (found.length > 0) return found;
  if (messageId.endsWith(REPLY_MARK)) return rulingIn(text);
  if (role !== "assistant")
    return splitSentences(text)
      .slice(0, 2)
      .flatMap((sentence) => choicesIn(sentence.text));
  // The quote must be verbatim for `forget` to find its sentence.
  return rootCauseIn(text).map((fact) => ({
    ...fact,
    quote: splitSentences(text).find((one) => one.text.replaceAll("**", "") === fact.quote)?.text ?? fact.quote,
  }));
}
