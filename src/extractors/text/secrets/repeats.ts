import { isWord, REDACTED } from "./values.js";

const MAX_SECRET_CHARS = 200;
/** Years and round numbers, which a conversation may well hold for another reason. */
const EVERYDAY_NUMBER = /^(?:\d{1,3}|(?:19|20)\d\d|\d+00|(\d\d)\1)$/;

/** What stands in `original` where `redacted` has the marker. */
export function removedSecrets(original: string, redacted: string): string[] {
  const [head = "", ...rest] = redacted.split(REDACTED);
  if (!original.startsWith(head)) return [];
  const secrets: string[] = [];
  let start = head.length;
  for (const [index, part] of rest.entries()) {
    const end = index === rest.length - 1 ? original.length - part.length : original.indexOf(part, start + 1);
    if (end <= start || !original.startsWith(part, end)) break;
    secrets.push(original.slice(start, end));
    start = end + part.length;
  }
  return secrets;
}

/** Whether a secret can be known without its name. A plain word or a name from code cannot: "postgres", "dev_user". */
function isDistinctive(secret: string): boolean {
  if (secret.length > MAX_SECRET_CHARS || secret.includes(REDACTED)) return false;
  if (/^\d+$/.test(secret)) return !EVERYDAY_NUMBER.test(secret);
  if (secret.includes(" ")) return secret.split(" ").length >= 4;
  return secret.length >= 6 && !isWord(secret) && /[\d!@#$%^&*]/.test(secret);
}

/** The ways to write a secret that give it away alone. An exclamation mark after a password may be the sentence's. */
export const distinctiveForms = (secret: string): string[] => [secret, secret.replace(/!$/, "")].filter(isDistinctive);

/** Finds any of these, of which there must be one, where they stand as words of their own. */
export function repeatsOf(forms: readonly string[]): RegExp {
  const literals = forms
    .toSorted((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(String.raw`(?<![A-Za-z\d]|\d[.,-])(?:${literals.join("|")})(?![A-Za-z\d]|[.,-]\d)`, "g");
}
