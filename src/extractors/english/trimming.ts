import { anyOf, pattern } from "./patterns.js";

const FILLER =
  anyOf(`actually, ah+, alright, n, bc, cos, cuz, no{2,}, ya, hey+, oo+h, also, and, anyways?, aw+, basically, besides, btw, but, by the way, cool,
  correction, for (?:context|example|instance|the record|reference), fun fact, funnily enough, fyi, (?:ha){2}\\w*,
  heads up, (?:one |a )?quick (?:thing|one|question|update), hello, hey(?: there)?, hi(?: there)?, hm+, honestly, however, in fact, just so you know, just fyi, lol, lmao,
  luckily, nah, nope, oh+, ok, okay, omg, personally, plus, ps, sadly, so(?! far), sorry, tbh, thanks, thank you, that said,
  to be (?:honest|fair|clear), ugh, um+, unfortunately, update, well, wow, yea, yeah, yep, yes, yup, as for me,
  as you know, (?:as|like) i (?:said|mentioned)(?: before| earlier)?, on (?:a side|another|a different|a related) note, before i forget,
  (?:if|in case) (?:it|that|this) (?:helps|matters|is relevant), for what it's worth, fwiw`);
/** Fillers only when punctuation sets them off. */
const SET_OFF =
  anyOf(`absolutely, again, agreed, (?:some )?(?:background|context), important, final answer, deal, definitely, exactly, fine, got it, great,
  (?:good|big|bad) news, good morning, guess what, i mean, like, look, nice, no, now, of course, perfect, right, same,
  side note, sounds good, sure, true, understood, wait, you know, speaking of [^,]{1,60}, as for [^,]{1,60},
  to (?:clarify|confirm|recap|correct myself), (?:\\w+ ){0,4}about (?:me|myself|us)`);
/** Words that present the statement after them as true. */
const FRAME = anyOf(`i(?:'m| am) (?:happy|glad|proud|excited) to (?:report|say|share|announce), did i mention,
  i (?:should|forgot to|wanted to) (?:mention|add|say), i(?: just| did)? (?:realized|realised|remember(?:ed)?|noticed?),
  i've noticed,
  i(?: already)? (?:told you|said|mentioned), you (?:should )?know, it turns out, i(?:'m| am)(?: so| really)? (?:glad|happy),
  since, because, as, given, although, even though, now that, seeing as`);
const LEAD_IN = pattern`^(?:\.+ |\d{1,3}[.)] |${FILLER}(?=[\s,!:.]|$)|${SET_OFF}(?=[,!:]| [-–—])|
  ${FRAME}(?: that)?(?= (?:i|im|my|we|our)\b))`;
/** The listener's name, as in "Mel, I got the job". */
const ADDRESS =
  /^(?!\w*(?:day|ly|times|night|orrow)\b|(?:Then|Once|Later|Earlier|Before|First|Me)\b)[A-Z][a-z]{1,11}[,!] (?=I\b|[Mm]y |[Ww]e\b)/;
const LEADING_MARKS = /^[^\p{L}\p{N}"$€£#@./_~`]+/u;
const TRAILING_MARK = /[\s,;:.!?…–—\p{Extended_Pictographic}-]|\p{Emoji_Modifier}|\ufe0f|\u200d/u;
const TRAILING_FILLER =
  anyOf(`lol, lmao+, (?:ha){2,9}, n, bc, because, cos, thank you, cheers, my bad, tbh, btw, fyi, by the way, though, tho, and, but, so, thanks,
  of course, if (?:that|it) (?:helps|matters)`);
const TAIL = new RegExp(`(?:${TRAILING_MARK.source}| [:;]-?[()DP]|(?<=[ ,])${TRAILING_FILLER})$`, "iu");
const TAIL_CHARS = 20;
const MAX_TRIMS = 24;

/** How many characters of greetings, fillers, bullets and framing come before the first word that counts. */
export function leadInLength(text: string): number {
  let length = 0;
  for (let trims = 0; trims < MAX_TRIMS; trims++) {
    const rest = text.slice(length);
    const lead = LEADING_MARKS.exec(rest) ?? LEAD_IN.exec(rest) ?? ADDRESS.exec(rest);
    if (!lead) break;
    length += lead[0].length;
  }
  return length;
}

/** The length of the text without its closing stops, emoji and fillers. */
export function lengthWithoutTail(text: string): number {
  let length = text.length;
  for (let trims = 0; trims < MAX_TRIMS; trims++) {
    const tail = TAIL.exec(text.slice(Math.max(0, length - TAIL_CHARS), length));
    if (!tail) break;
    length -= tail[0].length;
  }
  return length;
}

export function isQuestion(sentence: string): boolean {
  return sentence.includes("?") && /\?[^\p{L}\p{N}]*$/u.test(sentence.slice(-TAIL_CHARS));
}
