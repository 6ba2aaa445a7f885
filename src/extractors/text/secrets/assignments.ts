import { matchAt, type Span } from "../spans.js";
import { endsClause, isOrdinaryWord, passwordWords } from "./prose.js";
import { endOf, isStandIn, isWord, looksGenerated, readValue, type Value } from "./values.js";

/** A password may be any string. A token is long. A key may as well be a map's, so only its look can tell. */
type Kind = "password" | "token" | "key";

/** `name=`, `"name":`, `**name:**`, `name: string =`, `--name ` or `<name>`, up to where the value starts. */
const ASSIGNMENT =
  /(?<![\w.-])(?:([\w.-]{2,80})(?:\\?["'`]\]?|\*\*)?(?:: ?(?:string|str))?[ \t]{0,20}(:=|=>|=(?!=)|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,20}|(--[\w-]{2,40}) (?!-)|(?<=<)([\w-]{2,40})>(?=[^\s<]{1,200}<\/))/g;

/** A name that is itself a value: `name: X` before `value: `, or the first argument in `define("X", `. */
const PAIR =
  /\b(?:name|key)["']? ?[:=] ?["']?([\w.-]{2,80})["']?[,\s]\s{0,40}["']?value["']? ?[:=] ?|\b(?:define|set\w{0,12}|put\w{0,12})\(["']([\w.-]{2,80})["'], ?(?=["'])/gi;
const NAME_PART = /pass|pw|secret|token|key|cred|auth|cookie|pat|sig/i;

const VARIANT = /(?: (?:prod|production|staging|stage|dev|test|live|local|old|new|value|base|b|hex|\d+))+$/;
const NAMES: [Kind | undefined, RegExp][] = [
  [undefined, /^1 ?password$|\b(?:page|design|next|max|min|eos|bos|pad|unk|stop|cancellation|continuation|per) token$/],
  [undefined, /\b(?:public|publishable|primary|foreign|cache|sort|partition|idempotency|object|row|issue|s) key$/],
  ["password", /(?:password|passwd|passphrase|passcode)$|\b(?:pwd|pw)$|\b(?:db|smtp|mail|admin|user|root|ssh) ?pass$/],
  ["token", /(?:token|secret|apikey)$|\b(?:api|access|secret|private|signing|encryption|master|licen[sc]e|auth) ?key$/],
  ["key", /\w key(?: data)?$|\b(?:pass|auth|authorization|credentials?|cookie)$|\w pat$/],
];

export function kindOf(name: string, before: string): Kind | undefined {
  if (!NAME_PART.test(name)) return undefined;
  if (/^(?:key|sig|(?:x-\w+-)?signature)$/i.test(name)) return before === "?" || before === "&" ? "key" : undefined;
  if (/^(?:[A-Z_]+_PASS|_auth)$/.test(name)) return "password";
  const words = name
    .replace(/([a-z])([A-Z])|([A-Za-z])(\d)/g, "$1$3 $2$4")
    .replace(/[_.-]+/g, " ")
    .toLowerCase()
    .replace(VARIANT, "");
  const named = NAMES.find(([, pattern]) => pattern.test(words));
  if (named) return named[0];
  // GITHUB_TOKEN_CI is a token, and TOKEN_URL is not.
  const isSetting = /_(?:ID|URL|URI|NAME|FILE|PATH|DIR|TYPE|TTL|ARN|HASH|ENDPOINT|HEADER|ADDRESS|MODEL|VERSION)$/;
  return /(?:^|_)(?:TOKEN|SECRET|PASSWORD|API_KEY)_/.test(name) && !isSetting.test(name) ? "key" : undefined;
}

/** A name from code, such as `hashedPassword` or `user_token`. */
const VARIABLE = /^[a-z_]*(?:password|passwd|pwd|secret|token|key|hash)$/i;
/** YAML's way to put a value on the next line. */
const BLOCK_SCALAR = /[|>][-+]?\r?\n[ \t]{1,40}(?=\S{1,9999}(?:[\r\n]|$))/y;
const LINE_END = /[.!,;]?[ \t]*(?:[\r\n#}]|$)/y;

/** Words joined by hyphens, as resources are named. */
const SLUG = /^[a-z]+\d?(?:-(?:[a-z]+\d?|\d{1,4}))+$/;

function isToken(value: string, kind: Kind, literal: boolean): boolean {
  if (kind === "key") return value.length >= 16 && looksGenerated(value) && !SLUG.test(value);
  if (looksGenerated(value) || /^(?=.*\d)(?=.*[a-z])[a-z\d]{6,7}$|^[a-z]{16,19}$/.test(value)) return true;
  return literal && value.length >= 5 && !/^\d{1,7}$| /.test(value) && !isOrdinaryWord(value);
}

/** A text of an interface, or a name for one: "Forgot password?", "/reset-password", "current-password". */
const LABEL = /^[\p{L} /_.:'’-]*(?:pass ?word|passwort|contraseña|mot de passe)[\p{L} /_.:'’?!,-]*$/iu;
const isLabel = (text: string): boolean =>
  (LABEL.test(text) &&
    /[ /?:]|^(?:current|new|confirm|forgot|reset)[_-]?password$|^Password$/i.test(text.replace(/^password$/, ""))) ||
  (/^\p{Lu}\p{Ll}*(?: [\p{L}\d,'’]+){2,30}[.?!]?$/u.test(text) && text.split(" ").filter(isOrdinaryWord).length >= 2);

/** Where the secret ends, if the value is one. `literal` says that the syntax leaves no room for prose or code. */
function secretEnd(text: string, value: Value, kind: Kind, literal: boolean): number | undefined {
  if (kind !== "password") return isToken(value.text, kind, literal) ? endOf(text, value) : undefined;
  if (/^(?:true|false|null|none|yes|no|string|\W{1,3})$/i.test(value.text)) return undefined;
  if (value.quoted && isLabel(value.text)) return undefined;
  if (literal) return endOf(text, value);
  if (VARIABLE.test(value.text)) return undefined;
  if (!isWord(value.text)) return endOf(text, value);
  const end = value.start + passwordWords(text, value.start).join(" ").length;
  const isOneWord = end === value.start + value.text.length;
  return end > value.start && (isOneWord ? endsClause(text, end) : matchAt(LINE_END, text, end)) ? end : undefined;
}

/** Values given to a secret's name in an environment file, JSON, YAML, XML, code, a query string or a command line. */
export function assignedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = matchAt(ASSIGNMENT, text, 0); match; match = ASSIGNMENT.exec(text)) {
    const [whole, assigned, operator, flag, element] = match;
    const name = assigned ?? flag ?? element ?? "";
    const named = kindOf(name, text.charAt(match.index - 1));
    if (!named) continue;
    const value = readValue(
      text,
      ASSIGNMENT.lastIndex + (matchAt(BLOCK_SCALAR, text, ASSIGNMENT.lastIndex)?.[0].length ?? 0),
    );
    // "pass" has everyday senses, unless it stands alone before something that only a password looks like.
    const isPass = /^pass$/i.test(name) && !/\p{L} $/u.test(text.slice(Math.max(0, match.index - 2), match.index));
    const kind = isPass && /^(?=.*[a-z])(?=.*[\d!@#$%^&*])\S{6,}$/i.test(value.text) ? "password" : named;
    const isShell =
      operator === "=" && whole.endsWith(`${name}=`) && !(/[a-z]/.test(name) && VARIABLE.test(value.text));
    const isEnvLine = /^[A-Z\d]+_[A-Z\d_]+$/.test(name) && matchAt(LINE_END, text, value.start + value.text.length);
    if (isStandIn(value, { mayBeCode: !(isShell && name === name.toUpperCase()) || /^[[{]/.test(value.text) }))
      continue;
    const end = secretEnd(text, value, kind, Boolean(value.quoted || isShell || isEnvLine || element));
    if (end === undefined) continue;
    spans.push([value.start, end]);
    ASSIGNMENT.lastIndex = end;
  }
  for (let match = matchAt(PAIR, text, 0); match; match = PAIR.exec(text)) {
    const kind = kindOf(match[1] ?? match[2] ?? "", "");
    const value = kind && readValue(text, PAIR.lastIndex);
    const end = value && !isStandIn(value) && secretEnd(text, value, kind, true);
    if (!end) continue;
    spans.push([value.start, end]);
    PAIR.lastIndex = end;
  }
  return spans;
}
