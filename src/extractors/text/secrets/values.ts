import { matchAt } from "../spans.js";

export const REDACTED = "[REDACTED]";

export interface Value {
  /** The value, or its head if it is very long. */
  text: string;
  start: number;
  quoted: boolean;
}

/** A bare value is judged by its head, so that rejecting one costs the same however long it runs. */
const HEAD = 120;
const QUOTED =
  /"([^"\\\n]*(?:\\.[^"\\\n]*){0,200})"|'([^'\n]*)'(?!\w)|`([^`\n]*)`|“([^“”\n]*)”|‘([^‘’\n]*)’|「([^「」\n]*)」|\\"([^"\n]*?)\\"/y;
const OPENING = /\\?["'`“‘]|\*\*(?=\w)/y;
/** Space, a closing quote or tag, an escaped line break, CJK text, or the next pair of a query or connection string. */
const BARE_END = /[\s"`”\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]|\\[n"]|<\/|[&;,][\w -]{1,30}=|$/;

/** The quoted or bare value that starts at `index`. */
export function readValue(text: string, index: number): Value {
  const quoted = matchAt(QUOTED, text, index);
  if (quoted) {
    const inner = quoted.slice(1).find((group) => group !== undefined) ?? "";
    return { text: inner, start: index + (quoted[0].length - inner.length) / 2, quoted: true };
  }
  const start = index + (matchAt(OPENING, text, index)?.[0].length ?? 0);
  return { text: bareValue(text.slice(start, start + HEAD)), start, quoted: false };
}

function bareValue(text: string): string {
  let end = text.search(BARE_END);
  while (end > 0 && ".,;:?)]}'’".includes(text.charAt(end - 1))) end--;
  if (text.startsWith("{") && text.charAt(end) === "}") end++;
  if (text.endsWith("**", end)) end -= 2;
  return text.slice(0, end);
}

export function endOf(text: string, value: Value): number {
  return value.start + (value.quoted ? value.text : bareValue(text.slice(value.start))).length;
}

const PLACEHOLDER =
  /^(?:\[REDACTED|\$[{(]|\$[A-Z_]+\d?$|\$[a-z_]+$|\{\{|\{\w*\}?$|%\w+%$|%s$|<[\w /|-]*>?$|[*x•.…_-]+$|your[-_ ]|(?:process\.env|os\.environ|import\.meta)\b)/;
/** A version range, and the start of a key that is left out: "sk-ant-...". */
const NO_VALUE = /^[\^~]\d+\.\d+[\d.x]*$|^[a-z]{2,6}(?:[-_][a-z\d]{2,6}){0,2}[-_](?:\.{3}|…)?$/;
const TEMPLATE = /^(?:YOUR|INSERT|ENTER|REPLACE)[-_ ][A-Z_ -]+$|^[A-Z_]+_HERE$/;
const LOCATION = /^(?:~?\/[\w.-]{1,19}\/[a-z_.]|\.\.?\/|~\/|[A-Z]:\\|[a-z]{2,12}:\/\/)/;
/** A call, or a property that holds a secret. */
const LOOKUP =
  /^(?:[A-Za-z_$][A-Za-z_$.]*\((?!\d+\w*$)|(?=[\w$.?]*(?:[Pp]ass[wp]|PASS|[Ss]ecret|SECRET|[Tt]oken|TOKEN|[Kk]ey|KEY|env|config))[a-z_$][A-Za-z_$]*(?:\d?\??\.[A-Za-z_$]+)+\d{0,2}!?$|[a-z_$][A-Za-z_$.]*\[(?:[a-z_.]+(?:[+-]\d{0,2})?|-?\d{1,2})(?:\]\.\w+)?$)/;
/** Code, unless it stands in a sentence or an environment file, where it may as well be a password. */
const EXPRESSION =
  /^(?:[A-Za-z_$][A-Za-z_$.]*(?:\[(?:["'\d]?|[a-z]+)$|\[["']|<[A-Za-z]+>)|[a-z_$][A-Za-z_$]*(?:\??\.[A-Za-z_$]+)+!?$|[(|>]-?$|[[{])/;

/** True for what stands where a secret would: a variable, a mask, a path, an expression, an earlier redaction. */
export function isStandIn({ text, quoted }: Pick<Value, "text" | "quoted">, { mayBeCode = true } = {}): boolean {
  const head = text.slice(0, HEAD);
  if (head === "" || [PLACEHOLDER, NO_VALUE, TEMPLATE, LOCATION].some((pattern) => pattern.test(head))) return true;
  return !quoted && (LOOKUP.test(head) || (mayBeCode && EXPRESSION.test(head)));
}

/** True for one word in one case, or capitalised, as prose has them. */
export function isWord(text: string): boolean {
  return /^(?:\p{Lu}?\p{Ll}+(?:['’-]\p{Ll}+)*|\p{Lu}+|\p{Lo}+)!*$/u.test(text);
}

/** True for a string that a machine made up, as opposed to a word, a number or a name from code. */
export function looksGenerated(text: string): boolean {
  const head = text.slice(0, HEAD);
  if (head.length < 8 || /[^!-~]/.test(head)) return false;
  if (/\d/.test(head)) return /[a-z]/i.test(head) || /\d{16}/.test(head);
  return /[a-z]{20}|[A-Z]{20}/.test(head) || (head.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > head.length;
}
