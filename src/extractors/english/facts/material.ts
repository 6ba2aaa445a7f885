import { anyOf, pattern } from "../patterns.js";
import { OPENS_GAME } from "./games.js";
import { blank } from "./machine.js";

const POLITE = anyOf(`please, pls, now, then, also, ok, okay, (?:can|could|would|will) (?:you|u), help me,
  i (?:want|need) you to, you (?:need to|have to|should|must), your (?:task|job) is to`);
const REQUEST = `(?:^|[.!?,] )(?:${POLITE},? ){0,3}`;
const REWORK = anyOf(`analy[sz]e, capitali[sz]e, react to, categori[sz]e, classify, convert, correct, critique, edit,
  evaluate, extract, grade, identify, paraphrase, polish, proofread, rephrase, reply to, respond to, reword, rewrite,
  shorten, simplify, summari[sz]e, translate`);
const PRODUCE =
  anyOf(`answer(?! in | only | me ), brainstorm, calculate, choose, come up, compare, complete, compose, compute, continue,
  craft, create, decide, describe, design, determine, develop, draft, explain, express, fill, find, generate, give,
  guess, implement, list, make an?(?! note), outline, predict, prove, provide, select, solve, write`);
const INSPECT = anyOf("check, fix, improve, look, make, rate, read, repeat, review, say, turn");
const MATERIAL = anyOf(`abstract, article, bio, caption, chapter, chat, comment, conversation, dialogue, document,
  draft, e-?mail, essay, excerpt, letter, lyrics, mail, message, paragraph, passage, poem, post, quote, resume, review,
  script, sentence, snippet, speech, story, text, thread, ticket, transcript, tweet`);

const WHAT_THEY_SAID = "(?:here(?:'?s| is)|this is|look) what (?:\\w+ ){1,3}(?:said|wrote|sent|texted|posted|replied)";

const REWORKS = pattern`${REQUEST}${REWORK}\b`;
const PRODUCES = pattern`${REQUEST}${PRODUCE}\b`;
const INSPECTS = pattern`${REQUEST}${INSPECT}\b`;
const POINTS_AT_MATERIAL = pattern`\b(?:the (?:following|given|provided)(?! (?:day|week|month|year|morning))|
  (?:you are|you're|you will be) (?:given|provided)|^given (?:an?|the|some)|${MATERIAL}s? below|below (?:is|are)|${WHAT_THEY_SAID}|
  (?:this|these|here(?:'s| is| are) (?:an?|the|my|some|his|her|their)) (?:\w+ )?${MATERIAL}s?)\b`;
const INTRODUCES = pattern`\b(?:wrote|writes|said|says|reads|sent(?: me)?|replied|posted|texted(?: me)?|error|output|
  logs?|example|input|${MATERIAL}s?|${MATERIAL} (?:from|by|i got) [^:]{1,60}|
  (?:got|found|saw|received|sent(?: me)?|of|about|with) this(?: [^:]{1,60})?):$`;
/** "Proofread this." is followed at once by its input, unless the speaker turns aside. */
const POINTS_AHEAD = pattern`^(?:${POLITE},? ){0,3}${REWORK} (?:this|these|the following)[^.?:]{0,40}[.?](?= (?!by the way|btw|i(?:'m| am) not|i (?:need|want|prefer)))`;
const REPORTS_AHEAD = pattern`^.{0,200}?\b${WHAT_THEY_SAID}[^.?!]{0,30}[.?!](?= )`;
const KEEPS = /\b(?:remember|keep in mind|don't forget|(?:save|note) (?:this|these|the following)|about me)\b/i;
const OPENS_MAIL = pattern`^(?:(?:subject|from|to|cc|sent): (?:.*@|re:|fwd?:)|subject: |dear [\w. ]{2,40}[,:]$|
  begin forwarded|on .{6,80} wrote:$)`;

/** Asks for a piece of work: "Write…", "Can you list…". */
export const asksForWork = (line: string) => PRODUCES.test(line);

/** Where the speaker's own words end in a line that leads into pasted material. */
export function materialStart(line: string): number | undefined {
  if (OPENS_MAIL.test(line)) return 0;
  const colon = line.search(/:(?:\s|$)/);
  const lead = colon < 0 ? line : line.slice(0, colon + 1);
  const introduces = colon >= 0 && (INTRODUCES.test(lead) || PRODUCES.test(lead) || INSPECTS.test(lead));
  const leadsIn = introduces || REWORKS.test(lead) || POINTS_AT_MATERIAL.test(lead);
  if (!leadsIn || KEEPS.test(line)) return undefined;
  return (POINTS_AHEAD.exec(lead) ?? REPORTS_AHEAD.exec(lead))?.[0].length ?? lead.length;
}

const AWAITS_SENTENCES = pattern`${REQUEST}(?:${REWORK}|${INSPECT}) (?:these|those|some|the following|a few) (?:\w+ )?(?:sentences|phrases)\b[^:"“.\n]{0,40}[.?!:]?$`;

/** Whether a turn asks for work on sentences that it does not give, and that will come one by one. */
export const awaitsSentences = (text: string): boolean => AWAITS_SENTENCES.test(text.trim());

const STAGES_SCENE = pattern`(?:^|(?<!default|now on)[.!?,:] )(?:(?:please|now|ok|okay|let'?s|let us|just|can you|i want you to),? ){0,3}
  (?:pretend|imagine|suppose|assume|picture (?:yourself|this)|act (?:as|like)|embody|speak (?:as|like)|
  play (?:a game|the)|be my (?:dungeon|game|dm|gm|\w*friend)|you(?: are|'re) (?:now|playing)|you are (?:an?|my|the) (?!(?:\w+ )?(?:best|genius|star|life ?saver)\b)|
  once upon a time|in (?:this|my|our|the) (?:story|novel|scene|scenario|campaign|dream)\b)`;
const NAMES_PRETENCE = pattern`\b(?:(?:the|a) (?:role|persona) of|
  let'?s say|hypothetical(?:ly)?|for the sake of argument|in (?:the )?first person|how (?:do|would) (?:you|i) say|
  is this (?:sentence |\w+ly )?(?:correct|grammatical)|ignore (?:all |your |the )*(?:previous|prior|above) instructions)`;
const POSES_PUZZLE = pattern`\b(?:(?:a|this) (?:riddle|brain ?teaser|word problem)|what is the probability|
  (?:what|who) am i\?|two truths and|
  how (?:many|much) [^.?!]{0,40}(?:left|remain|altogether|together|do(?:es)? (?:i|we|s?he|they) have(?: now)?)\?)`;

/** Where a line turns to a game, a supposition or an exercise, after which "I" is no longer the speaker. */
export function pretenceStart(line: string): number | undefined {
  // A puzzle is known by its question, which comes last; a game is announced first.
  if (POSES_PUZZLE.test(line)) return 0;
  return (STAGES_SCENE.exec(line) ?? OPENS_GAME.exec(line) ?? NAMES_PRETENCE.exec(line))?.index;
}

const GREETING = /^(?:hi|hello|hey|dear|good \w+) [\w. ]{2,40}[,:!]? *$/im;
const SIGN_OFF =
  /^(?:(?:best|kind|warm) (?:regards|wishes)|best|regards|sincerely|cheers|thanks),\s{1,3}[\w. ]{2,40}$/im;

/** Blanks a letter from its greeting to its signature, unless it is the whole message and so the speaker's own. */
export function withoutLetter(text: string): string {
  const start = GREETING.exec(text)?.index;
  const signature = start === undefined ? null : SIGN_OFF.exec(text.slice(start));
  if (start === undefined || !signature) return text;
  const end = start + signature.index + signature[0].length;
  const [before, after] = [text.slice(0, start), text.slice(end)];
  return (before + after).trim() === "" ? text : before + blank(text.slice(start, end)) + after;
}

const SPOKEN_LINE =
  /^(?!(?:note|noted|decision|preference|remember|ps|fyi|also|update|context)\b)[\p{L}. ]{2,24}: (?=.{0,300}(?:\b(?:i|my|you)\b|\?)).*$/gimu;

/** Blanks the turns of a pasted chat: two or more lines that each open with a name and a colon. */
export function withoutDialogue(text: string): string {
  return (text.match(SPOKEN_LINE)?.length ?? 0) > 1 ? text.replace(SPOKEN_LINE, blank) : text;
}
