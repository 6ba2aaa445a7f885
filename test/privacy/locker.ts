// One conversation with a fact to forget, whose street has a name that stands nowhere else.
import { expect } from "vitest";
import { assistant, onDisk as plainOnDisk, user } from "./support.js";

export const WORD = "Quillon";
export const LOCKER = "My locker is by the Quillon Street door.";
export const OTHER = "I play the cello on Sundays.";
export const TALK = [
  user(1, `${LOCKER} ${OTHER}`),
  assistant(2, "Got it, your locker is by the Quillon Street door. Enjoy the cello!"),
  user(3, "We decided to launch the beta on Thursday."),
  assistant(4, "Thursday it is. I will draft the announcement for the beta."),
];

/** Takes each clause in the first person for a fact, so that these tests do not turn on what is judged worth keeping. */
export const everyClause = (text, { role }) =>
  (text.match(role === "user" ? /\b(?:[Mm]y|I(?! said)|We)\b[^.,?\n]+(?=[.,])/g : /(?<=^Noted: )[^.]+/g) ?? []).map(
    (quote) => ({
      text: `${quote.charAt(0).toUpperCase()}${quote.slice(1)}.`,
      quote,
    }),
  );

export const onDisk = (options = {}) => plainOnDisk({ extractors: [everyClause], ...options });

export const memoriesWith = async (scope, word = WORD) =>
  (await scope.list({ kinds: ["memory"], includeSuperseded: true })).items.filter(({ text }) => text.includes(word));

/** Forgets the one memory that holds the word. */
export async function forgetIt(scope) {
  const memories = await memoriesWith(scope);
  expect(memories).toHaveLength(1);
  return scope.forget({ id: memories[0].id });
}

export async function talked(messages = TALK, options = {}) {
  const disk = onDisk(options);
  const replay = async (threadId = "t") => {
    await disk.ana.observe({ threadId, messages });
    await disk.ana.digest(threadId);
  };
  await replay();
  return { ...disk, replay };
}
