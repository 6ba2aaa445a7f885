import type { WEIGHTS } from "../settings.js";
import { answer, answerMeaning, firstMention, opening, sequel, thread, window, windowMeaning } from "./context.js";
import { coverage, meaning, near, related, words } from "./match.js";
import { entity, importance, label, memory, portrait, recency } from "./memory.js";
import type { Signal } from "./pool.js";
import { givesTime, happenedThen, saidThen } from "./time.js";
import { deed, disclosure, givesAmount, givesName, speaker, statement, userVoice } from "./voice.js";

export type SignalName = keyof typeof WEIGHTS;

/** These are cheap, and pick the shortlist. */
export const SIFTING = {
  ...{ words, coverage, related, meaning, near, answer, answerMeaning, sequel, window, windowMeaning },
  ...{ thread, firstMention, opening, speaker, saidThen, memory, portrait, importance, recency },
};

/** These read an entry's text, so only the shortlist gets them. */
export const READING = {
  ...{ userVoice, disclosure, deed, statement, label, entity },
  ...{ givesAmount, givesName, givesTime, happenedThen },
};

export const SIGNALS: Record<SignalName, Signal> = { ...SIFTING, ...READING };
