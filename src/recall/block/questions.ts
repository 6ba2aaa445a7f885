import type { StoredEntry } from "../../core/entries.js";
import { readEntries } from "../../core/reading.js";
import { pattern } from "../../extractors/english/patterns.js";
import { sentencesOf } from "../../extractors/text/restating.js";
import { termsOf } from "../../extractors/text/terms.js";
import type { Reading } from "../changes/changes.js";
import { narrow } from "../filter.js";
import { isGreeting } from "../hooks/prompts.js";
import type { Item } from "../item.js";
import { QUESTION } from "../query/prompt.js";
import { turnsFrom } from "../turns.js";

const MAX = { replyChars: 300, fragmentTerms: 4, questionChars: 240 };
const OPENS_AS_REPLY = pattern`^\W*(?:y(?:es|ep|eah?|up|a)?|no(?:pe)?|nah|not|sure|ok(?:ay)?|never|both|neither|either|
  only|just|about|around|since|because|it|it['’]?s|that|they|he|she)\b`;
const ACKNOWLEDGES = /^\W*(?:understood|noted|done|yup|nah|right|correct|exactly)\W*$/i;

/** Whether a message may make sense only after the turn before it. */
function leansBack({ entry, text }: Item): boolean {
  if (entry.kind !== "message" || entry.seq === 0 || text.length > MAX.replyChars) return false;
  return OPENS_AS_REPLY.test(text) || termsOf(text).length <= MAX.fragmentTerms;
}

/** The last thing that someone else asked in the turn before a reply. */
export function questionIn(before: StoredEntry | undefined, reply: StoredEntry): string | undefined {
  if (!before || (before.role === reply.role && before.speaker === reply.speaker)) return undefined;
  const question = sentencesOf(before.text.slice(-4 * MAX.questionChars)).findLast((sentence) =>
    QUESTION.test(sentence),
  );
  return question && question.length > MAX.questionChars
    ? `… ${question.slice(-MAX.questionChars).replace(/^\S* /, "")}`
    : question;
}

/** Gives each short answer its question. A bare "yep" whose question cannot be shown is left out. */
export async function attachQuestions(open: readonly Item[], { context, filter }: Reading): Promise<void> {
  const replies = open.filter(leansBack);
  const turns = await readEntries(
    context.runtime.store,
    replies.map(({ entry }) => ({ ...narrow(filter, turnsFrom(entry, -1, -1)), scope: entry.scope })),
  );
  for (const [index, item] of replies.entries()) {
    const [before] = turns[index] ?? [];
    const text = questionIn(before, item.entry);
    if (before && text) item.question = { entry: before, text };
    else if (isGreeting(item.text) || ACKNOWLEDGES.test(item.text)) item.cut = "below-floor";
  }
}
