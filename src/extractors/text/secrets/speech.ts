import { matchAt, type Span } from "../spans.js";
import { endsClause, passwordWords } from "./prose.js";
import { endOf, isStandIn, isWord, looksGenerated, readValue, type Value } from "./values.js";

const PASSWORD = "pass(?:word|phrase|code|wd)s?|pwd?|(?:seed|recovery) phrase";
/** Names that mean nothing but a credential. "Token" and "secret" alone have everyday senses too. */
const CREDENTIAL =
  "(?:api|access|secret|private|licen[sc]e|encryption|signing|recovery)[ _-]?key|(?:api|access|auth|bot) token";
/** ", dear,", " (the new one)", " - don't laugh -" */
const ASIDE = String.raw`(?:, [a-z][^,.\n]{0,40},| \([^()\n]{1,40}\)| [-–—] [a-z][^–—.\n-]{0,40} [-–—]|—[a-z][^—.\n]{0,40}—)`;
const OWNER = String.raw`(?: (?:for|to|on|at|of)(?: [^\s,;:]{1,40}){1,5}?)?${ASIDE}?`;
/** "I changed the password, it's now X" */
const ANEW = `(?: (?:today|yesterday|again))?[,.;:!]?(?: [-–—])? (?:and )?(?:now it(?:['’]?s| is)|it(?:['’]?s| is)(?: now)?|(?:the )?new one(?:['’]s| is):?)`;
const VERB = `(?: (?:is|are|was|will be|should be|remains|equals)|['’]s)(?: (?:now|still|just|actually|currently))?(?: (?:set|changed|reset) to)?`;

/** A pattern in which each space between words stands for any short run of them. */
const spaced = (source: string) => new RegExp(source.replace(/ (?!_-\])/g, String.raw`[\x20\t\xa0]{1,3}`), "gi");

/** "password for the NAS is ", "PIN: ", "password to ", or the name alone. */
const MENTION = spaced(
  `(?<![a-z0-9])(?:(?<password>${PASSWORD})|(?<pin>pin(?: code| number)?)|(?<credential>${CREDENTIAL})|(?<vague>key|pass)|token|secret|credential)` +
    String.raw`(?:(?<verb>${OWNER}(?:${VERB}:?|:| =))|(?<anew>${OWNER}${ANEW})|(?<to>${OWNER} to)| (?:->?|[–—→]))?(?<gap>\s{1,4}(?:\x60{3}\w{0,12}\s{1,4})?)`,
);
const FOREIGN_MENTION =
  /(?:passwort|mot de passe|contraseña|senha|wachtwoord|пароль|密[码碼]|パスワード|비밀번호)(?: (?:ist|lautet|est|es|é|is)\b| ?[:：=—是为為は는]){1,2} ?(?=[!-~“「])/gi;
/** The value comes first: "X is my password", "use X as the wifi password". */
const LATE_MENTION =
  / (?:is|was|as) (?:my|the|our|your|his|her|their) (?:[\w-]{1,20} )?pass(?:word|phrase|code)(?= *(?:[^\w ]|$)| (?:for|to|on|and|now)\b)/gi;
const LOCK = "(?:door|alarm|safe|gate|garage|keypad|(?:lock|key)(?: |-)?box)";
const LOCK_CODE = "(?:code|combination|combo)";
/** "the door code is 7734", "the combination to the safe: 12-34-56". */
const LOCK_MENTION = spaced(
  String.raw`\b(?:${LOCK}(?:['’]s)?(?: (?:entry|access|lock))? ${LOCK_CODE}|(?<!(?:error|fault|status|zip|post|postal|product|colou?r) )${LOCK_CODE} (?:for|to|on|of) (?:[\w'’]{1,20} ){0,3}?${LOCK})` +
    `(?:${OWNER}(?:${VERB}:?|:|${ANEW})|(?: (?:has |was )?changed)? to)? ["'“*]{0,2}` +
    String.raw`(?<code>[#*]?[a-z]?\d{4,8}[a-z#]?|\d{1,3}(?:[-\x20]\d{1,3}){2,5})(?![\w%]|[-.,:/]\d| (?:lines|bytes|char))`,
);
/** "netflix login is jaz@example.com / X": a user and a password, with no name for either. */
const LOGIN_PAIR = spaced(
  String.raw`\b(?:(?:log|sign)-?in(?: (?:details|info))?|credentials)${OWNER}(?:${VERB}:?|:) (?<user>[\w.+@-]{2,80}?)(?: [/|] |, | and |(?<=@[\w.-]{3,60})[/:])(?=\S)`,
);
/** What leads from one password to its successor. */
const SEQUEL =
  /["'”’]?[,.;]? (?:(?:but|and) )?(?:now it(?:['’]s| is)|it(?:['’]s| is) now|(?:I |we )?changed it to|the new one is) /iy;

const SIGN_IN_METHOD = /^(?:oauth|auth0|saml|fido|1password|x\.?509|office365)[\d.]*$/i;
const CHANGE = /\b(?:(?:re)?set|chang|updat|switch)\w* (?:\S+ ){0,3}$/i;
const INDEFINITE = /\b(?:an?|any|every|each|no|which|whose) (?:\w+ ){0,2}$/i;
const OPEN_KEY = /\b(?:public|publishable|gpg|pgp|host|primary|foreign|cache|idempotency|object|partition) $/i;
const LOGIN = /\b(?:user(?:name)?|login|e-?mail)\b/i;
/** "12 characters", "2048-bit", "base64-encoded": what is said about a secret. */
const PROPERTY =
  /^(?:\d{1,4}\+?(?: (?:char|digit|letter|word|byte|bit|day|week|month|year|to\b|or\b)|-(?:\d{1,3} |char|digit|letter|word|byte|bit|day|hour|minute|factor|step))|(?:sha|aes|base|argon|utf|pbkdf|md|rsa)-?\d{1,4}(?:id|url)?(?![\w!@#$%])|[a-z]+\/[a-z]+(?:[\s.,]|$)|\p{Lu}\p{Ll}+['’]s )/iu;

const describes = (text: string, { start }: Value) => PROPERTY.test(text.slice(start, start + 30));

/** A string that no sentence would hold unless it were the password. */
function isOdd(text: string, value: Value): boolean {
  return value.text.length >= 4 && !isWord(value.text) && /[a-z\d]/i.test(value.text) && !describes(text, value);
}

const isMixed = (text: string, value: Value) =>
  /\d/.test(value.text) && /[a-z]/i.test(value.text) && isOdd(text, value);

interface Mention {
  password?: string;
  pin?: string;
  credential?: string;
  vague?: string;
  verb?: string;
  to?: string;
  anew?: string;
  gap?: string;
  /** The words before it. */
  before: string;
  /** The sentence says that what follows is the value. */
  stated: boolean;
}

function isToken(text: string, value: Value, { pin, credential, vague, to, gap, before, stated }: Mention): boolean {
  // Below its name, a value is the whole line.
  if (gap?.includes("`") && !(endsLine(text, value) && /^[\w+/.~-]+=*$/.test(value.text))) return false;
  if (pin) return (stated || pin === "PIN") && /^\d{4,8}!?$/.test(value.text);
  if (describes(text, value)) return false;
  const isLong = /^[\w+/=-]{20,9999}$/.test(value.text) && looksGenerated(value.text);
  if (vague?.toLowerCase() === "pass") return stated && LOGIN.test(before) && isOdd(text, value);
  if (vague) return stated && isLong && /[A-Za-z\d]{20}/.test(value.text) && !OPEN_KEY.test(before);
  if (!stated) return !to && isLong;
  return looksGenerated(value.text) || (credential !== undefined && (isMixed(text, value) || value.text.length >= 30));
}

function passwordEnd(text: string, value: Value, mention: Mention): number | undefined {
  const { password = "", verb, to, anew, gap = "", before, stated } = mention;
  const endIf = (isSecret: boolean) => (isSecret ? endOf(text, value) : undefined);
  if (gap.includes("\n"))
    return endIf(stated && isMixed(text, value) && !/[:=]/.test(value.text) && endsLine(text, value));
  if (!stated) {
    const isGiven = value.quoted ? isOdd(text, value) : /^[a-z]/i.test(value.text) && isMixed(text, value);
    return endIf(!to && !/s$/i.test(password) && isGiven);
  }
  if (anew && !value.quoted && !isOdd(text, value) && !/now|new/i.test(anew)) return undefined;
  // A plain assignment may be code, which the rules for assignments can tell.
  if (/^(?::|\s+=)$/.test(verb ?? "") && !/\s/.test(password)) return undefined;
  if (value.quoted || isOdd(text, value)) return endOf(text, value);
  if (INDEFINITE.test(before) || /s$/i.test(password) || /['’]s$/.test(verb ?? "") || describes(text, value)) {
    return undefined;
  }
  const end = value.start + passwordWords(text, value.start).join(" ").length;
  // "reset my password to get in" gives a purpose, and no password.
  return end > value.start && (!(to ?? anew) || endsClause(text, end)) ? end : undefined;
}

function endsLine(text: string, value: Value): boolean {
  return /^["'`.]{0,2}[ \t]*(?:[\r\n]|$)/.test(text.slice(value.start + value.text.length).slice(0, 20));
}

function afterMentions(text: string, spans: Span[]): void {
  for (let match = matchAt(MENTION, text, 0); match; match = MENTION.exec(text)) {
    const groups = match.groups ?? {};
    if (groups.vague && !groups.verb) continue;
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    const stated = (groups.verb ?? groups.anew) !== undefined || (groups.to !== undefined && CHANGE.test(before));
    const value = readValue(text, MENTION.lastIndex);
    const isSentence = stated && /[a-z]/i.test(groups.verb ?? "to");
    if (isStandIn(value, { mayBeCode: !isSentence })) continue;
    const mention: Mention = { ...groups, before, stated };
    const end = mention.password
      ? passwordEnd(text, value, mention)
      : isToken(text, value, mention) && endOf(text, value);
    if (!end) continue;
    spans.push([value.start, end]);
    MENTION.lastIndex = end;
    const next = matchAt(SEQUEL, text, end) && readValue(text, SEQUEL.lastIndex);
    if (next && !isStandIn(next) && isOdd(text, next)) spans.push([next.start, endOf(text, next)]);
  }
}

function afterForeignMentions(text: string, spans: Span[]): void {
  for (let match = matchAt(FOREIGN_MENTION, text, 0); match; match = FOREIGN_MENTION.exec(text)) {
    const value = readValue(text, FOREIGN_MENTION.lastIndex);
    if (isStandIn(value) || !(value.quoted || isOdd(text, value))) continue;
    FOREIGN_MENTION.lastIndex = endOf(text, value);
    spans.push([value.start, FOREIGN_MENTION.lastIndex]);
  }
}

function lockCodes(text: string, spans: Span[]): void {
  for (let match = matchAt(LOCK_MENTION, text, 0); match; match = LOCK_MENTION.exec(text)) {
    spans.push([LOCK_MENTION.lastIndex - (match.groups?.code ?? "").length, LOCK_MENTION.lastIndex]);
  }
}

function loginPairs(text: string, spans: Span[]): void {
  for (let match = matchAt(LOGIN_PAIR, text, 0); match; match = LOGIN_PAIR.exec(text)) {
    const value = readValue(text, LOGIN_PAIR.lastIndex);
    if (isStandIn(value) || /^\S+@\S+\.[a-z]{2,}$/i.test(value.text)) continue;
    // "The login is slow, v2.1.0 fixes it" has the same shape, so a comma or "and" counts only after an address.
    const [isAddress, isSlashed] = [match.groups?.user?.includes("@"), /[/|:]\s*$/.test(match[0])];
    const isSecret = value.text.length >= 6 && isOdd(text, value) && /[\d!@#$%^&*]/.test(value.text);
    const isWordSecret = isAddress && isSlashed && passwordWords(text, value.start).length === 1;
    if (((isAddress || isSlashed) && isSecret && !SIGN_IN_METHOD.test(value.text)) || isWordSecret) {
      spans.push([value.start, endOf(text, value)]);
    }
  }
}

function beforeMentions(text: string, spans: Span[]): void {
  for (let match = matchAt(LATE_MENTION, text, 0); match; match = LATE_MENTION.exec(text)) {
    const word =
      text
        .slice(Math.max(0, match.index - 100), match.index)
        .split(/\s/)
        .at(-1) ?? "";
    const value = readValue(text, match.index - word.length);
    if (isStandIn(value) || /password/i.test(word) || !isOdd(text, value)) continue;
    if (value.quoted || /[\d!@#$%^&*]/.test(value.text)) spans.push([value.start, value.start + value.text.length]);
  }
}

/** Secrets given in a sentence: "my password is X", "I changed the PIN to X", "use the API key X". */
export function spokenSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const find of [afterMentions, afterForeignMentions, beforeMentions, lockCodes, loginPairs]) find(text, spans);
  return spans;
}
