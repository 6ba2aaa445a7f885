import { anyOf, pattern } from "../../patterns.js";
import { canBe } from "../../tagger.js";
import type { Surroundings } from "./rule.js";

/** Reads a whole sentence, since an instruction's conditions and exceptions must stay with it. */
export type InstructionRule = (sentence: string, surroundings: Surroundings) => boolean;

const POLITE = `(?:${anyOf(`please, pls, just, (?:can|could|would) you, you (?:should|must),
  i(?: want| need|'d like| would like) you to, make sure (?:to|you), be sure to`)} ){0,3}`;
const ABSOLUTE = pattern`(?:^|^(?:if|when|for|in|on|before|after)\b[^,]{1,80}, |, so )${POLITE}
  (?:always|never(?: ever)?|(?:don'?t|do not) ever) ([\w-]+) \S`;
/** After "always" or "never" these open a remark with its "I" left out, or a saying. */
const REMARK = pattern`^(?:mind|said|saw|met|been|had|have|heard|seen|thought|knew|know|got|did|was|good|nice|happy|glad|
  fun|love|here|there|gonna|too|again|underestimate|say|\w+[^e]ed|\w{3,}ing|\w+[^s]s)$`;
const SAYING =
  /\b(?:give up|believe in|be yourself|stop (?:learning|believing|dreaming))\b|^.{0,20}\b(?:that|it|this)\W*$/i;
const NO_VERB = ["ADJ", "DET", "ADP", "PRON"] as const;

/** "Always answer in metric", "Never push to release/2.4 directly". */
export const absolute: InstructionRule = (sentence) => {
  const verb = ABSOLUTE.exec(sentence)?.[1]?.toLowerCase();
  if (!verb || REMARK.test(verb) || SAYING.test(sentence)) return false;
  return canBe(verb, "VERB") || !NO_VERB.some((pos) => canBe(verb, pos));
};

const ORDER = anyOf(`add, address, alert, answer, ask, assume, avoid, be, call, check, cite, confirm, convert, default,
  don'?t, do not, e-?mail, explain, flag, format, give, include, keep, let me know, list, look, make, message, no, notify,
  ping, prefer, put, refer, remind, reply, respond, run, send, show, sign, skip, speak, stick, stop, talk, tell, text,
  treat, update, use, warn, write`);
const ONWARD = anyOf(`from now on, going forward, moving forward, in (?:the )?future, from here on(?: out)?, by default,
  henceforth, ^next time, at all times, (?:in|for) (?:this|our) (?:repo|project|codebase)`);
const EACH_TIME = "(?:whenever|every time|each time|any ?time)";
const ORDERS = `${POLITE}(?:only |always |never |you(?:'ll| will) )?${ORDER}\\b`;
const STARTS_ORDER = pattern`^${ORDERS}`;
const FROM_NOW_ON = pattern`^${ONWARD},? ${ORDERS}`;
const LASTS = pattern`\b(?:${ONWARD}|${EACH_TIME} \w+ \w|every (?:\w+day|morning|evening|night|week|month)|
  (?:before|after) (?:every|each|any|committing|pushing|merging|deploying)|me before \w+|ever\W*$)`;
const CUE = anyOf(`${EACH_TIME}, (?:when|if) i (?:ever )?(?:ask|say|send|paste|mention|type), when (?:you|\\w+ing),
  before (?:you|\\w+ing)`);
const ON_CUE = pattern`^${CUE}\b[^,]{0,100},? ${ORDERS}`;
/** A one-off request in the clothes of a rule. */
const WHEN_CONVENIENT =
  /(?:when|whenever|before) you(?: can|'re| are| get| want| have| feel| like| need| go| finish)\b/i;

/** "From now on, reply in French", "Ping me whenever the build fails". */
export const recurring: InstructionRule = (sentence, { setsTask }) => {
  if (FROM_NOW_ON.test(sentence)) return true;
  const cued = ON_CUE.test(sentence) && (sentence.includes(",") || /^\w+ i /i.test(sentence));
  const lasts = STARTS_ORDER.test(sentence) && LASTS.test(sentence);
  const describesWork = setsTask && /^\w+ (?:an?|me an?) /i.test(sentence);
  return (cued || lasts) && !describesWork && !WHEN_CONVENIENT.test(sentence);
};

const REPLIES = "(?:answers|replies|responses|explanations)";
const NAMES_SPEAKER = pattern`^${POLITE}(?:you can )?(?:call me|address me as|refer to me as)
  [ ](?!(?:when|if|at|on|back|later|tomorrow|tonight|now|maybe|crazy|an?|in)\b)\S+(?: \w+)?(?:, not \w+)?\W*$`;
const STYLE = pattern`^${POLITE}(?:(?:don'?t|do not|stop|quit) (?:call(?:ing)? me|apologi[sz]\w+|sugar-?coat\w*|
  us(?:e|ing) (?:emojis?|jargon|bullet|em[- ]dashes|markdown))|keep (?:your |all |the )*${REPLIES}\b|
  be (?:\w+ ){1,3}with me\W*$|i(?:'d| would)? (?:like|want) (?:all |your )+${REPLIES} |
  .*\b(?:all|in) your ${REPLIES}\W*$|i(?:'d| would) (?:appreciate|like|prefer) (?:it )?if you (?:always|never)|i (?:don'?t|do not|never) want you to (?!\w+ (?:this|that|it|the)\b)|
  i (?:prefer|like|hate|don'?t like) (?:it )?(?:that|when|if) you\b)`;
const CONVENTION = pattern`^${POLITE}(?:use|prefer) (?!an? |the )\S+(?: \S+){0,3}?,? (?:(?:not|instead of|rather than|over|never) \S|for (?:all |\w+(?:ion|ing|s)\W*$)|everywhere)|^${POLITE}use (?:metric|imperial|celsius|fahrenheit|(?:british|american) (?:english|spelling))\b`;

/** "Call me Sam", "Keep your answers short", "Use pnpm, not npm". */
export const manner: InstructionRule = (sentence, { setsTask }) => {
  if (setsTask) return false;
  const convention = CONVENTION.test(sentence) && !/\b(?:this|that|it|here)\b/i.test(sentence);
  return convention || NAMES_SPEAKER.test(sentence) || STYLE.test(sentence);
};

const RESTRICTS = pattern`^${POLITE}(?:don'?t|do not|only) (?!an? |the |one |two |worry|be |get |let |you |forget|know|have|like|think|want|need)\w+ (?:me )?
  (?:any\w*|(?:[\w-]+ )?\w{3,}[^s]s)\b|^${POLITE}(?:don'?t|do not) (?:mention|bring up|share) my |^${POLITE}(?:answer|reply|respond) (?:only in|in \w+ (?:only|unless))\b`;

/** "Don't schedule anything before 10am", "Only use metric units": a limit on a whole class of things. */
export const restriction: InstructionRule = (sentence, { brief, setsTask, asks, hasCode }) =>
  brief &&
  !setsTask &&
  !asks &&
  !hasCode &&
  RESTRICTS.test(sentence) &&
  !/\b(?:the|this|that|these|those|it|here|yet|else)\b/i.test(sentence);

const HOW_TO =
  /^to (?!be\b|do (?:so|this|that))\w+[^,]{0,60}, (?:(?:we|you|just|first) )*(?:run|use|call|set|open) .*(?:`|\w[-_/.:]\w|\b(?:make|npm|git|docker)\b)/i;

/** "To deploy, run `make release` from main". */
export const recipe: InstructionRule = (sentence, { brief, setsTask }) => brief && !setsTask && HOW_TO.test(sentence);

const ONE_OFF = /\b(?:for now|this time|just this once|in this (?:chat|conversation|answer|response)|character)\b/i;
const INSTRUCTION_RULES = [absolute, recurring, manner, restriction, recipe];

/** Every instruction holds one of these, so other sentences need not be tried against each rule. */
const INSTRUCTION_CUE = pattern`^(?:to|if|when|before|next time) |\b(?:always|never|ever|only|don'?t|do not|stop|quit|use|prefer|unless|
  every|each|whenever|any ?time|before|after|now on|forward|future|here on|default|henceforth|all times|repo|project|codebase|
  (?:call|address|to|with) me|(?:that|when|if) you|${REPLIES})\b`;

export function isInstruction(sentence: string, surroundings: Surroundings): boolean {
  if (!INSTRUCTION_CUE.test(sentence)) return false;
  return INSTRUCTION_RULES.some((rule) => rule(sentence, surroundings)) && !ONE_OFF.test(sentence);
}
