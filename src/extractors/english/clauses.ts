import { anyOf, matchesOf, pattern } from "./patterns.js";
import { isQuestion, leadInLength, lengthWithoutTail } from "./trimming.js";

/** A part of a sentence that may state something by itself. Offsets are into the sentence. */
export interface Span {
  start: number;
  end: number;
  /** How it hangs on the clause before: as its reason, as a limit to it, by sharing its subject, or not at all. */
  link: "reason" | "contrast" | "subject" | "none";
  /** It is a question or a request. */
  asks: boolean;
}

const SUBJECT = "(?:i|im|ive|we|my|our)\\b";
const WH = "(?:what|how|which|where|when|why|who)";
/** These open a question or a request even with no punctuation before them. */
const PLAINLY_ASKING = anyOf(`(?:can|could|would) (?:you|u), (?:can|could|should|shall) (?:i|we), please, pls,
  any (?:ideas|tips|advice|suggestions|recommendations|recs|thoughts), what'?s (?:an?|the|your),
  ${WH}(?: (?:\\w+ )?(?:should|can|could|would)| do| did|(?<=what|which) \\w+ do) (?:i|we|you|u), what are some, (?:wbu|hbu|what about|how about)`);
const ASKING =
  anyOf(`${PLAINLY_ASKING}, (?:will|do|did|have|are) (?:you|u), do (?:i|we), (?:is|are) (?:there|it|that), is \\w+ing(?=[^?]{0,200}\\?),
  let me know, suggest, recommend, (?:give|tell|show|help|find|write|make) me`);
const NEXT_CLAUSE = `(?:${SUBJECT}|(?:it|its|that's|thats|they|he|she|you|there|now|(?<!now and )then|maybe|let's)\\b|${ASKING}\\b)`;
const SETTING_WORD =
  anyOf(`after, as, at, back, before, being, despite, due to, during, each, every, for, from, growing,
  having, in, instead, last, lately, next, on, once, over, recently, currently, sometimes, these days, today, tomorrow,
  until, usually, when, whenever, while, with, yesterday`);
const SECOND_VERB = anyOf(`(?:live|work|study) (?:in|at|as|for), (?:have|own|drive) (?:an?|two|three|four|\\d+),
  am (?:an?|from|allergic), speak, (?:love|hate|prefer|enjoy)(?= \\w), (?:teach|play|use|run)(?= (?:an?|the) ), don'?t (?:eat|drink|drive), are (?:going with|switching|moving)`);
/** A new sentence that was typed with no stop before it. */
const RUN_ON = anyOf(`it'?s (?:so|such|very|really|super|pretty|just|my|an?|the), that'?s (?:so|why|my|an?),
  i(?:'m| am|m) (?:an?|from|allergic|\\d+), i (?:love|live|work) (?:in|at|as|it)`);
const GOVERNS_CLAUSE = anyOf(`that, if, when, while, where, why, how, as, like, or, since, because, bc, cause, until,
  unless, whether, think, thinks, thought, know, feel, guess, hope, say, says, said, believe, doubt, \\w*(?:say|tell|assum|pretend|claim)ing, (?:told|tell) \\w+, pretend, bet, suppose, sure, means?, wish, and`);

/** Each kind of joint between two clauses. A named group gives the link. */
const JOINTS = [
  /; | [-–—]{1,2} |—|\.\.\. |…| ?(?:[\ud83c-\ud83e][\udc00-\udfff]){1,9} /,
  pattern`,? (?<reason>(?:especially |mainly |mostly )?(?:because|since|given(?: that)?|considering(?: that)?|now that)|
    cause|cuz|bc|(?<=, )as) (?=${SUBJECT})`,
  pattern`,? (?<contrast>but|although|though|except) (?=${NEXT_CLAUSE}|(?<=, but )(?:${SETTING_WORD}|if|since)\b)`,
  pattern`,? (?:and|so|lol|haha) (?!now (?:live|work) )(?=(?:(?:also|actually|by the way),? )?${NEXT_CLAUSE}|(?<=so )(?:no|don'?t|if you|use|keep|make|avoid|skip|be|just|nothing) |(?:was|am) (?:wondering|hoping))`,
  pattern`, (?:and|so) (?=(?:the|this|${WH}|${SETTING_WORD})\b)| and (?=the \w+ (?:is|are|runs|uses) )`,
  pattern`(?<subject>, and | and |, )(?=(?:also |now )?${SECOND_VERB}\b)`,
  pattern`,? (?=(?:by the way|btw)\b)|, (?:which|that) is why `,
  pattern`, (?=(?:i|im|ive|we|it's|its|it is|it was|they're|${ASKING}|(?:what|how)(?:'s| \w+ (?:you|i|we)| is| are)|
    (?:my|our) \w+(?: \w+)?(?:, [^,]{1,40},)? (?:is|are|has|lives|works))\b)`,
  pattern`, (?=(?:what|how|why|was (?:that|it)|which \w+s (?:make|are|would|do))\b[^?]{0,200}\?)`,
  pattern` (?=${PLAINLY_ASKING}\b)(?<!\b(?:to|for|of|is|and|or) )| (?=${RUN_ON}\b)(?<!\b${GOVERNS_CLAUSE} )`,
];
const BOUNDARY = new RegExp(`(?=[ ,;—.…\\ud83c-\\ud83e])(?:${JOINTS.map(({ source }) => source).join("|")})`, "gi");
const OPENS_QUESTION = pattern`^(?:${ASKING}\b|${WH}(?:'s| (?:is|are|was|do|does|did|can|could|should|would|about)\b))`;
const SETTING = pattern`^(?:${SETTING_WORD}\b[^,]*|this \w+|(?:\w+ ){1,5}ago)$`;
const JOINT_SUBJECT = /(?:^|, )(?:my|our) [\w'-]+(?: [\w'-]+)?$|^[\w-]+$/i;
const JOINT_OBJECT = /^(?:my|our) (?!.*\b(?:is|are|was|has|have|\w+s (?:in|at))\b)/i;
const SIMPLE_CLAUSE =
  /^(?:i|im|we|live|work|study|have|love|hate)\b(?!.*(?:'(?:t|ll|d)\b|\b(?:not|dont|cant|wont|never|no|to|who|that|which|when|can|will|would)\b))/i;

/** Whether a joint parts two clauses, and not two nouns or a clause and its setting. */
function partsClauses(before: string, joint: string, after: string, link: Span["link"]): boolean {
  if (link === "subject") return SIMPLE_CLAUSE.test(before);
  if (joint === ", ") return !SETTING.test(before) || OPENS_QUESTION.test(after);
  if (joint === " ")
    return OPENS_QUESTION.test(after) ? !OPENS_QUESTION.test(before) : /^(?:i|im|ive|we|my|our)\b/i.test(before);
  return joint !== " and " || !(JOINT_SUBJECT.test(before) || JOINT_OBJECT.test(after.slice(0, 50)));
}

const LINKS = ["reason", "contrast", "subject"] as const;

/** Cuts a sentence where a new subject or a question begins. It reads words alone, so that nothing is tagged in vain. */
export function splitClauses(sentence: string): Span[] {
  const spans: Span[] = [];
  let start = leadInLength(sentence);
  let link: Span["link"] = "none";
  const close = (to: number) => {
    const text = sentence.slice(start, to);
    const length = lengthWithoutTail(text);
    if (length > 0) spans.push({ start, end: start + length, link, asks: OPENS_QUESTION.test(text) });
  };
  for (const { 0: joint, index, groups } of matchesOf(BOUNDARY, sentence)) {
    const next = index + joint.length;
    const nextLink = LINKS.find((name) => groups?.[name]) ?? "none";
    if (index <= start || !partsClauses(sentence.slice(start, index), joint, sentence.slice(next), nextLink)) continue;
    close(index);
    link = nextLink;
    start = next + leadInLength(sentence.slice(next));
  }
  close(sentence.length);
  const last = spans.at(-1);
  // "I live in Ghent?" asks too. In "What can I cook, since I'm vegan?" the mark belongs to the first clause.
  if (last && isQuestion(sentence) && !spans.some((span) => span.asks) && last.link !== "reason") last.asks = true;
  return spans;
}
