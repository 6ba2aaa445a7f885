import { matchAt, replaceSpans, type Span } from "../spans.js";

export const MEDIA = "[media]";

/** A data URL up to its payload, or how PNG, JPEG, GIF, WebP, WAV and PDF files begin in bare base64. */
const START =
  /\bdata:(?:[a-z]{1,20}\/[\w.+-]{1,80})?(?:;[\w=.-]{1,60}){0,4}?(;base64)?,|(?<![\w+/])(?=iVBORw0KGgo|\/9j\/[42]|R0lGOD[dl]|UklGR|JVBERi0)\W?\w/g;
const BASE64 = /[\w+/=%\\-]*/y;
const ESCAPED = /[^\s")>]*/y;
const LINE_BREAK = /\r?\n[ \t]{0,16}/y;
/** Shorter payloads are examples, and cost nothing. */
const MIN_PAYLOAD = 16;
const MIN_BARE = 200;
const WRAPPED_LINE = 60;

/** The end of base64 that may be wrapped into lines. A short last line must end as a payload does. */
function base64End(text: string, start: number): number {
  let end = start + (matchAt(BASE64, text, start)?.[0].length ?? 0);
  for (let length = end - start; length >= MIN_PAYLOAD && text.charAt(end - 1) !== "="; ) {
    const from = end + (matchAt(LINE_BREAK, text, end)?.[0].length ?? 0);
    const line = matchAt(BASE64, text, from)?.[0] ?? "";
    const isLast = line.endsWith("=") || /[)"']/.test(text.charAt(from + line.length));
    if (line === "" || (line.length < WRAPPED_LINE && !isLast)) break;
    [end, length] = [from + line.length, line.length];
  }
  return text.charAt(end - 1) === "\\" ? end - 1 : end;
}

/** Replaces each inline image, recording or file with "[media]". */
export function withoutMedia(text: string): string {
  const spans: Span[] = [];
  for (let match = matchAt(START, text, 0); match; match = START.exec(text)) {
    const from = START.lastIndex;
    const isUrl = match[0].endsWith(",");
    if (isUrl && !match[1] && !/^data:(?:image|audio|video|font)/.test(match[0])) continue;
    const end = isUrl && !match[1] ? from + (matchAt(ESCAPED, text, from)?.[0].length ?? 0) : base64End(text, from);
    if (end - from >= (isUrl ? MIN_PAYLOAD : MIN_BARE)) spans.push([match.index, end]);
    START.lastIndex = end;
  }
  return spans.length > 0 ? replaceSpans(text, spans, MEDIA) : text;
}
