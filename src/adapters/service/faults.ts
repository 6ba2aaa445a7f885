import { messageOf } from "../../core/errors.js";
import { redactSecrets } from "../../extractors/text/secrets.js";

/** Why a request got no answer. `fetch` keeps the useful part, such as ECONNREFUSED, in the cause. */
export function networkReason(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  if (!(cause instanceof Error)) return messageOf(error);
  return "code" in cause && typeof cause.code === "string" ? cause.code : cause.message;
}

/** Makes another party's words safe for an error message: one short line, without our key or any other secret. */
export function quoted(text: string, apiKey: string | undefined): string {
  const forms = apiKey ? [apiKey, encodeURIComponent(apiKey), JSON.stringify(apiKey).slice(1, -1)] : [];
  const withoutKey = forms.reduce((rest, form) => rest.replaceAll(form, "[REDACTED]"), text);
  return redactSecrets(withoutKey.slice(0, 2000))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, 300);
}

/** Drops the words that show a key in part: masked, or by its start or end. */
export function withoutKeyParts(text: string, apiKey: string | undefined): string {
  const ends = apiKey ? [apiKey.slice(0, 6), apiKey.slice(-6)] : [];
  const shows = (word: string) => /\*\*|(?:\.{3}|…)\w/.test(word) || ends.some((end) => word.includes(end));
  return text.replace(/\S+/g, (word) => (shows(word) ? "[REDACTED]" : word));
}
