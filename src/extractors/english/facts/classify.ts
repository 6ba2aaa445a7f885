import type { MemoryType } from "../../types.js";
import { pattern } from "../patterns.js";

const READ_CHARS = 500;
const UNDECIDED = /(?:\bnot|n't|\bnever|\byet to) (?:yet |been )?(?:decide|agree|cho(?:o?se|sen)|settle)/i;

/** The first that matches decides. */
const CUES: [MemoryType, RegExp][] = [
  [
    "decision",
    /\b(?:decided|decision(?::| is| was)|agreed (?:to|on|that)|chose|settled on|opted|go(?:ing)? with)|^let's /i,
  ],
  [
    "procedure",
    pattern`^(?:please )?(?:always|never|don't|do not|from now on|whenever|how to|steps?\b|to \w+[^,:]{0,60}[,:]|
    (?:before|after|when) \w+ing\b)|\bfirst\b.*\bthen\b`,
  ],
  [
    "preference",
    pattern`\b(?:prefer(?:s|red|ence)?|favou?rite|(?:dis)?likes|dislike|loves?|hates?|enjoys?|can't stand|
    would rather|(?:i|we|you|they|not|don't|doesn't|really) like|a (?:big |huge )?fan of)\b`,
  ],
  [
    "learning",
    /\b(?:learn(?:ed|t) that|lessons? learn|turn(?:s|ed) out|root cause|reali[sz]ed|discovered that|found out|the fix (?:is|was))|^(?:til\b|lesson:)/i,
  ],
  [
    "plan",
    /\b(?:plan(?:s|ning)? (?:to|on|is|an?)|going to|will|intends? to|goal is|needs? to|tomorrow|next (?:week|month|year)|todo|(?:remember|forget) to)\b|'ll\b/i,
  ],
  [
    "event",
    /\b(?:yesterday|ago|last (?:night|week|weekend|month|year|\w+day))\b|^(?:i|we|you) (?:just |recently )?(?:\w{2,}[^e]ed|went|got|bought|met|won|sold|left)\b(?! to be)/i,
  ],
  ["context", /\b(?:currently|working on|these days|at the moment|right now)\b/i],
];

export const isUndecided = (text: string): boolean => UNDECIDED.test(text);

/** The type of a statement, from its wording alone. */
export function classify(text: string): MemoryType {
  const head = text.slice(0, READ_CHARS).trim().replaceAll("’", "'");
  return UNDECIDED.test(head) ? "fact" : (CUES.find(([, cue]) => cue.test(head))?.[0] ?? "fact");
}
