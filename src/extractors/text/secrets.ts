import { assignedSecrets } from "./secrets/assignments.js";
import { cardSecrets } from "./secrets/cards.js";
import { formattedSecrets } from "./secrets/formats.js";
import { spokenSecrets } from "./secrets/speech.js";
import { tabledSecrets } from "./secrets/tables.js";
import { REDACTED } from "./secrets/values.js";
import { replaceSpans, untilStable } from "./spans.js";

/** Every named secret holds one of these, so ordinary text skips the slower rules. */
const NAME_HINT =
  /pass|pwd?\b|secret|token|key|credential|auth|cookie|pin\b|log-?in|sign-?in|(?:door|alarm|safe|gate|garage|box|keypad)\b|_pat\b|sig(?:nature)?=|(?:seed|recovery) phrase|contraseña|senha|wachtwoord|пароль|密[码碼]|パスワード|비밀번호/i;

function redactOnce(text: string): string {
  const formatted = formattedSecrets(text).concat(cardSecrets(text));
  const spans = NAME_HINT.test(text)
    ? formatted.concat(assignedSecrets(text), spokenSecrets(text), tabledSecrets(text))
    : formatted;
  return spans.length === 0 ? text : replaceSpans(text, spans, REDACTED);
}

/**
 * Replaces API keys, tokens, passwords, private keys and card numbers with "[REDACTED]", and leaves every other character as it is.
 * A secret is known by its format or by the name that it is given, so bare hashes and ids stay. Idempotent and linear.
 */
export function redactSecrets(text: string): string {
  return untilStable(text, redactOnce);
}
