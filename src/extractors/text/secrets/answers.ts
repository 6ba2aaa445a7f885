import { splitSentences } from "../sentences.js";
import { isOrdinaryWord } from "./prose.js";
import { isStandIn, isWord, looksGenerated } from "./values.js";

const NAME =
  "(?:pass(?:word|phrase|code|wort)|pwd?|pin(?: code| number)?|(?:api|access|secret|private|licen[sc]e|recovery)[ _-]?key|" +
  "(?:api|access|auth|bot|github|your|new) token|client secret|credentials|cv[vc]|(?:security|verification|2fa|one-time) code|" +
  "mot de passe|contraseña|senha|wachtwoord)";
/** The name is what is asked for, and not a part of another: "password manager". */
const NAMED = new RegExp(
  String.raw`\b${NAME}(?= *(?:[^\w ]|$)| (?:for|to|of|on|in|is|was|you|that|and|or|so|here|below|again|please|now|do|did|should|would|shall)\b)|пароль|密[码碼]|パスワード|비밀번호`,
  "i",
);
const REQUEST = /[?？:：]\W{0,3}$|\b(?:enter|provide|send|give|share|paste|type|tell|need|confirm|choose|pick)\b/i;
const OTHER_QUESTION = /^\W*(?:where|when|why|who|how)\b/i;
const LEAD =
  /^(?:(?:sure|ok(?:ay)?|yes|yeah|yep|oh|um|sorry|here you go|here it is)[,.!:]? )*(?:(?:I think )?(?:it['’]?s|it is|that['’]s|should be|try|use)(?: now)?:? )?/i;
const REPLY =
  /^(?:y(?:es|eah|ep)|no(?:pe)?|nah|ok(?:ay)?|sure|done|thanks?|why|skip|cancel|stop|later|wait|sorry|dunno|idk|hm+|help|what|hello|hi|nevermind|maybe)$/i;
const MAX_ANSWER_CHARS = 300;
const MAX_WORDS = 12;

/** Whether a turn ends by asking for a password, a key or the like. */
export function asksForSecret(turn: string): boolean {
  return splitSentences(turn.slice(-600))
    .slice(-3)
    .some(({ text }) => NAMED.test(text) && REQUEST.test(text) && !OTHER_QUESTION.test(text));
}

const bare = (word: string): string => word.replace(/^["'`“‘(*]+|["'`”’)*.,;]+$/g, "");

/** What would be the secrets in a short turn, if it answered a request for one. */
export function answeredSecrets(turn: string): string[] {
  if (turn.length > MAX_ANSWER_CHARS) return [];
  const text = turn
    .replace(/^```\w*\s|\s```$/g, "")
    .trim()
    .replace(LEAD, "");
  const quoted = /^["“`]([^"”`\n]{3,})["”`]\.?$/.exec(text)?.[1];
  if (quoted) return isStandIn({ text: quoted, quoted: true }) ? [] : [quoted];
  const words = text.split(/\s+/).map(bare).filter(Boolean);
  if (words.length > MAX_WORDS) return [];
  const isPlain = (word: string): boolean =>
    REPLY.test(word.replace(/[!?]+$/, "")) || isOrdinaryWord(word.replace(/[!?]+$/, ""));
  // A passphrase has none of the small words that a sentence has.
  const isPassphrase =
    words.length >= 4 &&
    /^[a-z]+(?: [a-z]+)+$/.test(text) &&
    !words.some((word) => word.length < 3 || (isPlain(word) && word !== "correct"));
  if (isPassphrase) return [text];
  return words.filter((word) => {
    if (
      word.length < 3 ||
      isStandIn({ text: word, quoted: false }, { mayBeCode: false }) ||
      /^1password$|\?$|^\S+@\S+\.[a-z]{2,}$/i.test(word)
    )
      return false;
    if (isWord(word)) return words.length === 1 && !isPlain(word) && !/^\p{Lo}/u.test(word);
    if (words.length === 1) return /[a-z\d]/i.test(word);
    return (
      /^\d{4,8}$/.test(word) ||
      looksGenerated(word) ||
      (word.length >= 6 && /[a-z]/i.test(word) && /[\d@#$%^&*]|!./.test(word))
    );
  });
}
