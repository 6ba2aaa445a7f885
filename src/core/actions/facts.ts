import { choicesIn, outlastsTask, rootCauseIn, rulingIn } from "../../extractors/coding/facts.js";
import { withoutDumps } from "../../extractors/coding/talk.js";
import { splitSentences } from "../../extractors/text/sentences.js";
import type { StoredEntry } from "../entries.js";
import type { DrawnFact } from "../write/facts.js";
import { REPLY_MARK } from "./action.js";

/** A message's facts where an agent is at work: none that is pasted or ends with the task, and also its choices, answers and root causes. */
export function withWorkFacts(found: DrawnFact[], message: StoredEntry, before?: StoredEntry): DrawnFact[] {
  const { role, text, messageId = "" } = message;
  const asked = before && before.messageId + REPLY_MARK === messageId ? before : undefined;
  if (asked) return rulingIn(text, asked.text).map((fact) => ({ ...fact, context: [asked.id] }));
  const typed = role === "assistant" || found.length === 0 ? text : withoutDumps(text);
  const isPasted = ({ quote }: DrawnFact): boolean => text.includes(quote) && !typed.includes(quote.replace(/\\$/, ""));
  const kept = found.filter((fact) => !isPasted(fact) && outlastsTask(fact, text));
  if (kept.length > 0) return kept;
  if (messageId.endsWith(REPLY_MARK)) return rulingIn(text);
  if (role !== "assistant")
    return splitSentences(text)
      .slice(0, 2)
      .flatMap((sentence) => choicesIn(sentence.text));
  // The quote must be verbatim for `forget` to find its sentence.
  return rootCauseIn(text).map((fact) => ({
    ...fact,
    quote:
      splitSentences(text).findLast((one) => fact.quote.endsWith(one.text.replaceAll("**", "")))?.text ?? fact.quote,
  }));
}
